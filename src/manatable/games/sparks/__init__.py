"""SPARKS, in layers: model, table, actions, turns, commands, story, views, then `ruleset`.

It may import `views`, `binder`, `story`, `engine` and below, and never NoR.
"""
