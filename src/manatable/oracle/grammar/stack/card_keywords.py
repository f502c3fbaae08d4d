"""Keywords that are written straight into the tree: amplify, ripple, recover. Poisonous is toxic by an older name."""

from manatable.oracle import tree as t
from manatable.oracle.grammar.keywords import price, shorthand, spelled
from manatable.oracle.parser.symbols import Abilities, Costs, integer, keyword

_SHOWN = t.Recalled()
_POISON = "Whenever ~ deals combat damage to a player, that player gets {} poison counters."


def _amplify(size: int) -> Abilities:
    kin = t.Filter(zone="hand", controller=t.YOU, shares=("creature type", t.THIS))
    counters = t.PutCounters(t.THIS, "+1/+1", t.Product(size, t.Count(_SHOWN)))
    return shorthand("amplify", (t.AsEnters((t.Remember(t.Chosen(kin, None)), t.Reveal(_SHOWN), counters)),), size)


def _ripple(size: int) -> Abilities:
    steps = (
        t.Remember(t.Top(t.YOU, size)),
        t.Reveal(_SHOWN),
        t.CastCard(t.Each(t.Filter(zone="library", among=_SHOWN, named=""))),
        t.Move(t.Each(t.Filter(zone="library", among=_SHOWN)), "bottom"),
    )
    return shorthand(
        "ripple", (t.Triggered((t.EventPattern("cast", t.THIS),), modes=(t.Mode((t.May(steps),)),)),), size
    )


def _recover(paid: Costs) -> Abilities:
    death = t.EventPattern("dies", t.Each(t.Filter(("Creature",), owner=t.YOU, other_than=t.THIS)))
    offer = t.May(paid, (t.Move(t.THIS, "hand"),), (t.Move(t.THIS, "exile"),))
    return shorthand("recover", (t.Triggered((death,), zone="graveyard", modes=(t.Mode((offer,)),)),), price=paid)


keyword.add("amplify _", integer, _amplify)
keyword.add("ripple _", integer, _ripple)
keyword.add("recover _", price, _recover)
keyword.add(
    "poisonous _",
    integer,
    lambda size: shorthand("poisonous", spelled(_POISON.format(size)), size),
)
