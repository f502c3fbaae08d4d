"""NoR's bot, referee and fight designer.

It imports `sim`, `games.nor` and below.
"""
