"""SPARKS's part of a seat's view.

It may import SPARKS's `story` and below.
"""
