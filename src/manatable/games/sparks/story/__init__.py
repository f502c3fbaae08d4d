"""SPARKS's parts of a prepared scene, and its guidance in solo play.

It imports SPARKS's `commands` and below.
"""
