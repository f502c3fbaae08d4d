"""[NoR]RPG, in layers: model, table, map, actions, turns, commands, story, views, then `ruleset` and `duel`.

It may import `views`, `binder`, `story`, `engine` and below, and never SPARKS.
"""
