"""Cards and tokens that text calls by name."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.filters import detail
from manatable.oracle.grammar.player_actions import made
from manatable.oracle.grammar.tokens import bare_token, token, with_abilities
from manatable.oracle.parser.combinators import flag, several
from manatable.oracle.parser.symbols import Abilities, card_name, granted

detail.add("named _", card_name, lambda name: t.Filter(named=name))
detail.add(
    "named _", several(card_name, "or"), lambda names: t.Filter(any_of=tuple(t.Filter(named=it) for it in names))
)


def _with_name(kind: t.TokenSpec, name: str, abilities: Abilities = ()) -> t.TokenSpec | None:
    return with_abilities(replace(kind, name=name), abilities)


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
