"""Bots, and the simulator that plays fights with them.

It imports `starter` and below, but not `store`.
"""
