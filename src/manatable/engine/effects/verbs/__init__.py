"""The handlers of the effects in `oracle.tree.verbs`. Importing this package registers them."""

from manatable.engine.effects.verbs import emblems, groups, numbers, turning

__all__ = ["emblems", "groups", "numbers", "turning"]
