"""The top of the grammar: one paragraph of a card, or all the instructions of a spell."""

import re
from functools import lru_cache

from manatable.oracle import tree as t
from manatable.oracle.grammar import (
    casting,
    conditions,
    hands,
    lasting,
    passages,
    phrases,
    playing,
    replacing,
    stack,
    statics,
    verbs,
)
from manatable.oracle.grammar.abilities import body, label, loyalty_cost
from manatable.oracle.grammar.keywords import keyword_line
from manatable.oracle.grammar.triggers import delayed, harm, player_history, this_way
from manatable.oracle.parser.antecedents import Setting
from manatable.oracle.parser.combinators import Rule, joined
from manatable.oracle.parser.reading import MAX_TOKENS, read, targeting_as_paid
from manatable.oracle.parser.symbols import Abilities, ability, at_least, costs, events
from manatable.oracle.text import tokens_of

PHRASINGS = (
    lasting,
    stack,
    delayed,
    harm,
    player_history,
    this_way,
    playing,
    replacing,
    phrases,
    verbs,
    casting,
    conditions,
    hands,
    passages,
    statics,
)
"""Modules that only add phrasings to shared rules, and that nothing else would import."""

paragraph: Rule[Abilities] = Rule()
paragraph.add("_ _", label, ability, lambda _, found: found)
spell: Rule[Abilities] = Rule()
spell.add("_", body, lambda modes: (t.Spell(modes=modes[0], choose=modes[1]),))
cost_only: Rule[Abilities] = Rule()
cost_only.add("_ _", label, costs, lambda _, price: (t.Activated(price, modes=()),))
cost_only.add("_", loyalty_cost, lambda price: (t.Activated(price, modes=()),))
trigger_only: Rule[Abilities] = Rule()
trigger_only.add("_ _", label, events, lambda _, awaited: (t.Triggered(awaited, modes=()),))


@lru_cache(maxsize=4096)
def read_keywords(line: str) -> tuple[Abilities, ...] | None:
    """Each keyword on the line, with what it stands for."""
    tokens = tokens_of(line)
    readings = set(keyword_line.readings(tokens)) if len(tokens) <= MAX_TOKENS else set()
    return readings.pop() if len(readings) == 1 else None


@lru_cache(maxsize=4096)
def read_paragraph(line: str, setting: Setting) -> Abilities | None:
    return read(paragraph, tokens_of(line, setting.subtypes), setting)


def read_spell(lines: list[str], setting: Setting) -> Abilities | None:
    if any("•" in line for line in lines[:-1]):
        # A paragraph after the modes belongs to them all, but would be read as the end of the last.
        return None
    return read(spell, joined(tuple(tokens_of(line) for line in lines)), setting)


def read_overloaded(lines: list[str], setting: Setting) -> Abilities | None:
    """One spell that reads "each" for "target" if its overload cost was paid."""
    aimed = read_spell(lines, setting)
    sweeping = read_spell([re.sub(r"\b[Tt]arget\b", "each", line) for line in lines], setting)
    match aimed, sweeping:
        case (t.Spell(modes=(one,)),), (t.Spell(modes=(every,)),):
            both = t.If(at_least(t.TimesPaid("overload")), every.effects, one.effects)
            return (t.Spell(modes=(targeting_as_paid(t.Mode((both,), one.targets)),)),)
    return None


def unread(line: str, setting: Setting) -> t.Unread:
    """What can still be known of a paragraph that was not understood: its cost, or its trigger."""
    tokens = tokens_of(line, setting.subtypes)
    if re.match(r"([^—\"]{1,40} — )?(When|Whenever|At) ", line):
        found = read(trigger_only, tokens[: tokens.index(",")], setting) if "," in tokens else None
        return t.Unread("triggered", events=found[0].events if found and isinstance(found[0], t.Triggered) else ())
    if ":" in tokens:
        found = read(cost_only, tokens[: tokens.index(":")], setting)
        return t.Unread("activated", found[0].costs if found and isinstance(found[0], t.Activated) else None)
    return t.Unread()
