"""Carrying out compiled card text: one handler for each kind of effect.

It imports `engine.actions` and below.
"""
