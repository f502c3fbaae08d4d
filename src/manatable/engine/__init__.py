"""The rules that both games share, in layers: model, table, actions, effects, casting, commands, runtime.

It imports `cards`, `oracle` and `decks`, and never asks which game it is running.
"""
