"""`Table`, through which rules read and write, with its questions, secrets, stats and hooks.

It imports `engine.model` and below. Its modules alone may name each other's types in a cycle.
"""
