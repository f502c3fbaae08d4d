"""The verbs of play: move, damage, draw, pay, target, and the state-based actions.

It imports `engine.table` and below.
"""
