"""The manual verbs, with which any card at all can be played. They go through the same rules as card text does."""

from manatable.engine.manual import cards, numbers, permanents

__all__ = ["cards", "numbers", "permanents"]
