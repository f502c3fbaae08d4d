"""SPARKS, in layers: model, table, actions, turns, commands, story, views, then `ruleset`.

It imports `views`, `binder`, `story` and `engine`, and never NoR.
"""
