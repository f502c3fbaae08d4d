"""What spells and abilities do, as steps that compose. Importing this package adds its phrasings to the shared rules."""

from manatable.oracle.grammar.verbs import groups, libraries

__all__ = ["groups", "libraries"]
