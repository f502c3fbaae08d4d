"""The order of play in SPARKS: fights, rounds and checks.

It imports SPARKS's `actions` and below.
"""
