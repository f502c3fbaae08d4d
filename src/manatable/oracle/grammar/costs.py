"""Costs, of abilities and of spells."""

from manatable.oracle import tree as t
from manatable.oracle.grammar.actions import counters
from manatable.oracle.grammar.player_actions import payment
from manatable.oracle.parser.combinators import joined, series
from manatable.oracle.parser.symbols import Costs, Effects, Mention, action, cost, costs, deed, mana, objects


def as_costs(effects: Effects | None) -> Costs | None:
    """The effects as costs, if each is something that can be paid."""
    real = [effect for effect in effects or () if not isinstance(effect, t.Remember)]
    paid = tuple(effect for effect in real if isinstance(effect, t.Cost))
    vague = any(
        (isinstance(node, t.Chosen) and node.up_to) or (isinstance(node, Mention) and node.target)
        for node in t.walk(paid)
    )
    return paid if paid and len(paid) == len(real) and not vague else None


def _paying(effects: Effects | None) -> Costs | None:
    """Like `as_costs`, but refuses "lose 2 life", since losing life is not paying it."""
    return None if effects and isinstance(effects[0], t.LoseLife) else as_costs(effects)


cost.add("_", mana, lambda symbols: (t.PayMana(symbols),))
cost.let("{t}", (t.TapThis(),))
cost.let("{q}", (t.TapThis(untap=True),))
cost.add("put _ on _", counters, objects, lambda placed, on: as_costs((t.PutCounters(on, placed[0], placed[1]),)))
cost.let("discard ~", (t.DiscardThis(),))
cost.add("pay _", payment, lambda pay: as_costs(pay(t.YOU)))
cost.add("_", deed, lambda do: _paying(do(t.YOU)))
cost.add("_", action, lambda effect: as_costs((effect,)))
costs.add("_", series(cost, ",|and|, and"), joined)
