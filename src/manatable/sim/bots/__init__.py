"""What the bots of both games share: what they may see, and how they judge a move.

It may import `views`, `engine` and below.
"""
