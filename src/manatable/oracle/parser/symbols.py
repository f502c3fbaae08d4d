"""The rules that the grammar's modules share, and the half-finished values they pass about."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from manatable.oracle import tree as t
from manatable.oracle.parser.combinators import Position, Rule, Word, table
from manatable.oracle.parser.vocabulary import COLOR_WORDS, MARKER_COUNTERS, NUMBER_WORDS, PLAIN_KEYWORDS
from manatable.oracle.text import NAME

Effects = tuple[t.Effect, ...]
Abilities = tuple[t.Ability, ...]
Changes = tuple[t.Change, ...]
Costs = tuple[t.Cost, ...]
Deed = Callable[[t.Ref], Effects | None]
"""What a player does, once it is known who."""


OWN_COST = t.PayMana("")
OWN_COLORS = "?"
"""These stand for the card's mana cost and its colours, until `faces` fills them in."""


class Mention(t.Recalled, frozen=True, tag="mention"):
    """A reference as the text words it. `binding` replaces every one, so none leaves the compiler.

    Exactly one of `ref`, `target` and `pronoun` is set.
    """

    at: float = 0
    """Where in the text it ends."""
    ref: t.Ref | None = None
    target: t.TargetSpec | None = None
    pronoun: str = ""
    sort: Literal["object", "player", "either"] = "object"
    plural: bool = False
    noun: t.Filter | None = None
    """What the text calls it."""
    bare: bool = False
    """A plural with no "all" before it."""
    each: bool = False
    """A plural that is worded in the singular, so that "it" may mean its members one by one."""
    verb: str = ""
    """What was done to it, for "the sacrificed creature" and "exiled this way"."""
    loose: bool = False
    """Read by a general phrasing that gives way to an idiom: of several readings, those with the fewest such count."""


class LeadingIf(t.If, frozen=True, tag="leading_if"):
    """A sentence that opens with "if". `binding` makes it a plain `If`."""


class Noun(NamedTuple):
    filter: t.Filter
    plural: bool = False


class Quantity(NamedTuple):
    least: t.Amount
    most: t.Amount | None


def pronoun(word: str, at: float, noun: t.Filter | None = None) -> Mention:
    return Mention(at=at, pronoun=word, noun=noun)


def result(at: float, verb: str, noun: t.Filter | None = None, plural: bool = False) -> t.Effect:
    """Lets later words refer to what the effect before this one moved or made. It is dropped if none do."""
    return t.Remember(Mention(at=at + 0.5, ref=t.Context("result"), verb=verb, noun=noun, plural=plural))


def loose(at: float) -> t.Effect:
    """Marks a reading as one that gives way to an idiom. It does nothing, and `binding` drops it."""
    return t.Remember(Mention(at=at + 0.37, ref=t.THIS, verb="unnamed", loose=True))


def plain(ref: t.Ref) -> t.Ref:
    """The reference behind a mention, where that is already known."""
    return ref.ref if isinstance(ref, Mention) and ref.ref else ref


def times(left: t.Amount, right: t.Amount) -> t.Amount:
    if left == 0 or right == 0:
        return 0
    if isinstance(left, int) and isinstance(right, int):
        return left * right
    return right if left == 1 else t.Product(left, right)


def at_least(amount: t.Amount, least: t.Amount = 1) -> t.Condition:
    return t.Compare(amount, ">=", least)


_NUMBERS = {word: value for value, word in enumerate(NUMBER_WORDS.split())}
_PAIR = re.compile(r"([+-]?)([0-9]{1,3}|x)/([+-]?)([0-9]{1,3}|x)")
_MANA = re.compile(r"(\{([0-9]{1,2}|[xwubrgcs]|[2wubrgc]/[wubrg]|[wubrg](/[wubrg])?/p)\})+")
_STAT_COUNTER = re.compile(r"[+-][0-9]/[+-][0-9]")
_UNREAD_COUNTERS = frozenset({"defense", "rad", "exalted", "decayed"})
_NOT_COUNTERS = "a an no or and its many all another additional more of that those the each x"


def _integer(token: str) -> int | None:
    return int(token) if token.isascii() and token.isdecimal() and len(token) < 4 else _NUMBERS.get(token)


def _pair(token: str, signed: bool) -> tuple[t.Amount, t.Amount] | None:
    match = _PAIR.fullmatch(token)
    if not match or bool(match[1]) != signed or bool(match[3]) != signed:
        return None
    power, toughness = (
        times(-1 if sign == "-" else 1, t.X() if size == "x" else int(size))
        for sign, size in (match.group(1, 2), match.group(3, 4))
    )
    return power, toughness


def _known_counter(token: str) -> str | None:
    return token if _STAT_COUNTER.fullmatch(token) or token in MARKER_COUNTERS.split() else None


def _any_counter(token: str) -> str | None:
    is_other_word = token in _NOT_COUNTERS.split() or token in _NUMBERS or token in _UNREAD_COUNTERS
    return token if token.isalpha() and not is_other_word else _known_counter(token)


here = Position()
integer = Word(_integer)
boost_pair = Word(lambda token: _pair(token, signed=True))
size_pair = Word(lambda token: _pair(token, signed=False))
mana = Word(lambda token: token.upper() if _MANA.fullmatch(token) else None)
card_name = Word(lambda token: token[1:] if token.startswith(NAME) and token[1:] else None)
color = table(COLOR_WORDS)
plain_keyword = table({name: name for name in PLAIN_KEYWORDS.split("|")})
known_counter = Word(_known_counter)
counter_kind: Rule[str] = Rule()
counter_kind.include(Word(_any_counter), table({name: name for name in ("first strike", "double strike")}))

number: Rule[t.Amount] = Rule()
"""3, three, X."""
number.include(integer)
number.let("x", t.X())
count: Rule[t.Amount] = Rule()
"""A number before a noun: also "a" and "that many"."""
amount: Rule[t.Amount] = Rule()
"""What follows "equal to"."""
per: Rule[t.Amount] = Rule()
"""What follows "for each"."""
quantity: Rule[Quantity] = Rule()
comparison: Rule[tuple[t.Operator, t.Amount]] = Rule()
"""A comparison with a number: "3 or less", "two or more"."""
condition: Rule[t.Condition] = Rule()

noun: Rule[Noun] = Rule()
"""A description with no article: "nonblack creature you control"."""
this: Rule[Mention] = Rule()
things: Rule[Mention] = Rule()
"""Objects that need no choice on resolution: this, targets, all of a kind, pronouns."""
picked: Rule[Mention] = Rule()
"""Objects that are chosen on resolution: "a land you control"."""
objects: Rule[Mention] = Rule()
"""`things` or `picked`."""
player: Rule[Mention] = Rule()
whose: Rule[Mention] = Rule()
"""A player's possessive."""
its: Rule[Mention] = Rule()
"""An object's possessive."""
recipient: Rule[Mention] = Rule()
"""Whatever can be dealt damage."""

action: Rule[t.Effect] = Rule()
clause: Rule[Effects] = Rule()
deed: Rule[Deed] = Rule()
"""A player's action as an order: "draw a card"."""
deeds: Rule[Deed] = Rule()
"""A player's action in the third person: "draws a card"."""
instructions: Rule[Effects] = Rule()
"""Whole sentences, with their full stops."""
changes: Rule[Changes] = Rule()
duration: Rule[t.Duration] = Rule()
granted: Rule[Abilities] = Rule()
"""A list of keywords and quoted abilities."""
keyword: Rule[Abilities] = Rule()
quoted: Rule[Abilities] = Rule()
cost: Rule[Costs] = Rule()
costs: Rule[Costs] = Rule()
events: Rule[tuple[t.EventPattern, ...]] = Rule()
"""From "when", "whenever" or "at" up to the comma."""
ability: Rule[Abilities] = Rule()
"""One paragraph of a permanent, or one of a spell that is not an instruction."""
