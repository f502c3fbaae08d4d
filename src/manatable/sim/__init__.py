"""Bots, and the simulator that plays fights with them.

It may import `starter` and below, but not `store`.
"""
