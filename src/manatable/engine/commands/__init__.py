"""The commands that both games share: seats, chat, settings and playing by hand.

It imports `engine.casting` and below.
"""
