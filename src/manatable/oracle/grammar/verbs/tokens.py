"""Tokens beyond plain creatures: predefined ones, named ones, other permanents, and those that define their size."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.changes import colors, type_words
from manatable.oracle.grammar.filters import Run, run
from manatable.oracle.grammar.player_actions import made
from manatable.oracle.grammar.tokens import bare_token, token, with_abilities
from manatable.oracle.parser.combinators import Rule, flag, several
from manatable.oracle.parser.symbols import Abilities, action, card_name, granted

_SORCERY = " Activate only as a sorcery."
_PREDEFINED = {
    "Junk": "{T}, Sacrifice this token: Exile the top card of your library. You may play that card this turn."
    + _SORCERY,
    "Mutagen": "{1}, {T}, Sacrifice this token: Put a +1/+1 counter on target creature." + _SORCERY,
    "Powerstone": "{T}: Add {C}. This mana can't be spent to cast a nonartifact spell.",
    "Shard": "{2}, Sacrifice this token: Scry 1, then draw a card.",
}
for name, text in _PREDEFINED.items():
    kind = "Enchantment" if name == "Shard" else "Artifact"
    bare_token.let(f"{name.lower()} tokens?", t.TokenSpec(name, (kind,), (name,), text=text))
bare_token.let("walker tokens?", t.TokenSpec("Walker", ("Creature",), ("Zombie",), "B", 2, 2))


def _sizeless(letters: str, qualities: Run) -> t.TokenSpec | None:
    kinds = type_words(qualities)
    if kinds is None or not kinds[0] or "Aura" in kinds[1]:
        return None
    types, subtypes = kinds
    return t.TokenSpec(" ".join(subtypes or types), types, subtypes, letters)


def _defined(kind: t.TokenSpec, abilities: Abilities) -> t.TokenSpec | None:
    """Give a token without a printed size its abilities. A creature's must define its size."""
    if "Creature" not in kind.types:
        return with_abilities(kind, abilities)
    sizes = [it for one in abilities if isinstance(one, t.Static) and one.defining for it in one.changes]
    is_whole = any(isinstance(it, t.SetStats) and None not in (it.power, it.toughness) for it in sizes)
    return with_abilities(replace(kind, power=0, toughness=0), abilities) if is_whole else None


def _with_name(kind: t.TokenSpec, name: str, abilities: Abilities = ()) -> t.TokenSpec | None:
    return with_abilities(replace(kind, name=name), abilities)


sizeless: Rule[t.TokenSpec] = Rule()
sizeless.add("_ _ tokens?", colors, run, _sizeless)
token.add("_ with _", sizeless, granted, _defined)
token.add(
    "_ named _ with _", sizeless, card_name, granted, lambda kind, name, has: _defined(replace(kind, name=name), has)
)
token.add("_ named _", bare_token, card_name, _with_name)
token.add("_ named _ with _", bare_token, card_name, granted, _with_name)
token.add("_ with _ named _", bare_token, granted, card_name, lambda kind, has, name: _with_name(kind, name, has))
made.add(
    "_ , a _ legendary _",
    card_name,
    flag("tapped"),
    token,
    lambda name, tapped, kind: t.CreateToken(replace(kind, name=name, supertypes=("Legendary",)), tapped=tapped),
)
made.add("a legendary _", token, lambda kind: t.CreateToken(replace(kind, supertypes=("Legendary",))))
action.add("create [your choice of] _", several(made, "or"), lambda options: t.OneOf(tuple((it,) for it in options)))
