"""The manual verbs, with which any card at all can be played. They go through the same rules as card text does.

It may import `engine.casting` and below.
"""

from manatable.engine.commands.manual import cards, numbers, permanents, steps

__all__ = ["cards", "numbers", "permanents", "steps"]
