"""The commands that both games share: seats, chat, settings and playing by hand.

It may import `engine.casting` and below.
"""
