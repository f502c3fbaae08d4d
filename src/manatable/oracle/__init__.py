"""Card text in, a typed tree of abilities and effects out. It knows no game.

It imports `cards`.
"""
