"""Reading and changing SPARKS's figures and their numbers.

It imports SPARKS's `model` and below.
"""
