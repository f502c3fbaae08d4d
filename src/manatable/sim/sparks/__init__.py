"""SPARKS's bot, referee and fight designer.

It imports `sim` and `games.sparks`.
"""
