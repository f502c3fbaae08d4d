"""`Table`, through which rules read and write, with its questions, secrets and stats.

It imports `engine.model`.
"""
