"""Decklists in every common format in, a deck out.

It imports `cards`.
"""
