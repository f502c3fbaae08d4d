"""SPARKS's bot, referee and fight designer.

It imports `sim`, `games.sparks` and below.
"""
