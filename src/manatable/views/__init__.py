"""What each seat may see, built up from the state, cached, and sent as differences.

It imports `story`, `engine` and below.
"""
