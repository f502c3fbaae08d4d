"""The order of play in NoR: Passive turns, Challenges, attacks and shifts.

It imports NoR's `actions` and below.
"""
