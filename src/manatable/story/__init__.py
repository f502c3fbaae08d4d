"""Prepared scenes and adventures as they are played, with a GM or solo.

It imports `engine` and below.
"""
