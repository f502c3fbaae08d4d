"""Casting spells, activating abilities and triggering them, with their costs.

It imports `engine.effects` and below.
"""
