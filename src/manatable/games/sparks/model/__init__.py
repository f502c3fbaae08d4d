"""SPARKS's entities, options and formulas, which need no table.

It imports no other part of SPARKS.
"""
