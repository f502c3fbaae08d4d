"""[NoR]RPG, in layers: model, table, map, actions, turns, commands, story, views, then `ruleset`.

It imports `views`, `binder`, `story`, `engine` and `maps`, and never SPARKS.
"""
