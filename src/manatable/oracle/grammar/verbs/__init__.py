"""What spells and abilities do, as steps that compose. Importing this adds its phrasings to the shared rules."""

from manatable.oracle.grammar.verbs import (
    chance,
    groups,
    keyword_actions,
    libraries,
    modes,
    named,
    permanents,
    structure,
    tokens,
)

__all__ = ["chance", "groups", "keyword_actions", "libraries", "modes", "named", "permanents", "structure", "tokens"]
