"""What the engine asks of a game, as signatures alone: one protocol for each concern, joined by `Ruleset`.

It imports `engine.model` and the rest of `engine.table`. Magic's own answers are `runtime`'s `MagicRules`.
"""
