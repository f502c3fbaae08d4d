"""The rules that both games share, in layers: model, table, actions, effects, casting, commands, runtime.

It may import `oracle`, `decks` and below, and never asks which game it is running.
"""
