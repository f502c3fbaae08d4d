"""Descriptions of tokens."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.changes import colors, type_words
from manatable.oracle.grammar.filters import Run, run
from manatable.oracle.parser.combinators import Rule, table
from manatable.oracle.parser.symbols import (
    Abilities,
    Effects,
    Mention,
    action,
    clause,
    granted,
    here,
    number,
    result,
    size_pair,
    things,
)


def _artifact(name: str, text: str) -> t.TokenSpec:
    return t.TokenSpec(name, ("Artifact",), (name,), text=text)


CLUE = _artifact("Clue", "{2}, Sacrifice this token: Draw a card.")
_PREDEFINED = (
    CLUE,
    _artifact("Treasure", "{T}, Sacrifice this token: Add one mana of any color."),
    _artifact("Gold", "Sacrifice this token: Add one mana of any color."),
    _artifact("Food", "{2}, {T}, Sacrifice this token: You gain 3 life."),
    _artifact("Blood", "{1}, {T}, Discard a card, Sacrifice this token: Draw a card."),
    _artifact(
        "Map", "{1}, {T}, Sacrifice this token: Target creature you control explores. Activate only as a sorcery."
    ),
    _artifact(
        "Lander",
        "{2}, {T}, Sacrifice this token: Search your library for a basic land card, put it onto the battlefield tapped,"
        " then shuffle.",
    ),
)


def with_abilities(token: t.TokenSpec, abilities: Abilities) -> t.TokenSpec | None:
    """Add abilities to a token's rules text. Returns None if one has no text, since a token is compiled from text."""
    if not all(ability.text for ability in abilities):
        return None
    # "The exiled card" would be one that the token's maker exiled, which the token cannot know.
    nodes = list(t.walk(abilities))
    if t.Context("exiled") in nodes and not any(isinstance(it, t.Move) and it.to == "exile" for it in nodes):
        return None
    lines = dict.fromkeys((token.text, *(ability.text for ability in abilities)))
    return replace(token, text="\n".join(line for line in lines if line))


def _creature(size: tuple[t.Amount, t.Amount], letters: str, qualities: Run) -> t.TokenSpec | None:
    kinds = type_words(qualities)
    if kinds is None or "Creature" not in kinds[0]:
        return None
    types, subtypes = kinds
    return t.TokenSpec(" ".join(subtypes) or "Creature", types, subtypes, letters, *size)


bare_token: Rule[t.TokenSpec] = Rule()
bare_token.add("_ _ _ tokens?", size_pair, colors, run, _creature)
bare_token.add("_ tokens?", table({token.name.lower(): token for token in _PREDEFINED}), lambda token: token)
token: Rule[t.TokenSpec] = Rule()
token.include(bare_token)
token.add("_ with _", bare_token, granted, with_abilities)

action.let("investigate", t.CreateToken(CLUE))
action.let("investigate twice", t.CreateToken(CLUE, 2))
action.let("populate", t.CopyToken(t.Chosen(t.Filter(("Creature",), controller=t.YOU, states=("token",)))))

_INCUBATOR = replace(
    _artifact("Incubator", "{2}: Transform this token."),
    back=t.TokenSpec("Phyrexian", ("Artifact", "Creature"), ("Phyrexian",), "", 0, 0),
)
_ROLES = {
    "Cursed": "Enchanted creature has base power and toughness 1/1.",
    "Monster": "Enchanted creature gets +1/+1 and has trample.",
    "Royal": "Enchanted creature gets +1/+1 and has ward {1}.",
    "Sorcerer": 'Enchanted creature gets +1/+1 and has "Whenever this creature attacks, scry 1."',
    "Virtuous": "Enchanted creature gets +1/+1 for each enchantment you control.",
    "Wicked": "Enchanted creature gets +1/+1.\nWhen this token dies, each opponent loses 1 life.",
    "Young Hero": (
        'Enchanted creature has "Whenever this creature attacks, if its toughness is 3 or less, put a +1/+1 counter on '
        'it."'
    ),
}


def _just_made(at: int) -> tuple[t.Effect, Mention]:
    """Return an effect that remembers the token just made, and a reference to it that no pronoun can pick up."""
    return result(at - 1, "unnamed"), Mention(at=at - 0.25, pronoun="done", verb="unnamed")


def _incubate(size: t.Amount, at: int) -> Effects:
    note, incubator = _just_made(at)
    return t.CreateToken(_INCUBATOR), note, t.PutCounters(incubator, "+1/+1", size)


def _role(name: str, bearer: Mention, at: int) -> Effects | None:
    """Create a Role attached to a creature. Your older Role on that creature goes to the graveyard."""
    role = t.TokenSpec(name, ("Enchantment",), ("Aura", "Role"), text=f"Enchant creature\n{_ROLES[name]}")
    older = t.Each(t.Filter(("Role",), controller=t.YOU, attached_to=t.Context("each")))
    note, new = _just_made(at)
    steps = (t.Move(older, "graveyard"), t.CreateToken(role), note, t.Attach(new, t.Context("each")))
    still_there = t.Matches(t.Context("each"), t.Filter(states=("in play", "enchantable")))
    return None if bearer.plural else (t.ForEach(bearer, (t.If(still_there, steps),)),)


clause.add("[you] incubate _ _", number, here, _incubate)
clause.add("create a _ role token attached to _ _", table({name.lower(): name for name in _ROLES}), things, here, _role)
