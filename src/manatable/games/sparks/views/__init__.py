"""SPARKS's part of a seat's view.

It imports SPARKS's `story` and below.
"""
