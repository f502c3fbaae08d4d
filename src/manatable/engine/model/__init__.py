"""The plain data of play: entities, the state, stats, dice, log lines and their JSON.

It imports no other part of `engine`.
"""
