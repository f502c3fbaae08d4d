"""Less common ways to pay, and variations on keywords that are about paying."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.abilities import activated
from manatable.oracle.grammar.filters import bare, merge
from manatable.oracle.grammar.keywords import shorthand
from manatable.oracle.grammar.player_actions import payment
from manatable.oracle.grammar.statics import ADDITIONAL
from manatable.oracle.parser.antecedents import Setting, UnclearError
from manatable.oracle.parser.binding import bind
from manatable.oracle.parser.symbols import Abilities, Costs, Noun, ability, cost, costs, integer, keyword, mana, number

cost.let("exile ~ from your hand", (t.Reveal(t.THIS), t.Move(t.THIS, "exile")))
cost.let("discard another card named ~", (t.Discard(filter=t.Filter(zone="hand", named="")),))
cost.let("pay half your life , rounded up", (t.LoseLife(t.Half(t.StatOf(t.YOU, "life"), True)),))
payment.add("_ {e}", number, lambda size: lambda who: (t.RemoveCounters(who, "energy", size),))

_FORAGING: tuple[Costs, ...] = (
    (t.Move(t.Chosen(t.Filter(zone="graveyard", controller=t.YOU), 3), "exile"),),
    (t.Sacrifice(t.Chosen(t.Filter(("Food",), controller=t.YOU))),),
)
ability.add(f"{ADDITIONAL} forage or _ .", cost, lambda other: (t.AdditionalCost((t.OneOf((*_FORAGING, other)),)),))


def _either_cost(first: str, tap: Costs, one: t.Activated) -> Abilities | None:
    """Read "{3}, {T} or {R}, {T}: ..." as two abilities that differ in cost."""
    return (replace(one, costs=(t.PayMana(first), *tap)), one) if one.limit is None else None


ability.add(
    "_ , _ or _", mana, cost, activated, lambda a, b, one: _either_cost(a, b, one) if b == (t.TapThis(),) else None
)


def _flashback_with_x(paid: Costs) -> Abilities | None:
    try:
        way = bind(t.AlternativeCost(paid, "flashback", "graveyard", then_exile=True), Setting())
    except UnclearError:
        return None
    return shorthand("flashback", (way,)) if t.X() in t.walk(way) else None


def _cheaper_for_each(name: str, counted: t.Ref) -> Abilities:
    return shorthand(name, (t.CostChange(t.Product(-1, t.Count(counted))),))


def _affinity(kind: Noun) -> Abilities | None:
    yours = merge(kind.filter, t.Filter(controller=t.YOU))
    return (
        _cheaper_for_each("affinity", t.Each(yours)) if yours and kind.plural and yours.zone == "battlefield" else None
    )


def _devour(kind: Noun, size: int) -> Abilities | None:
    prey = merge(kind.filter, t.Filter(controller=t.YOU, other_than=t.THIS))
    if prey is None or kind.plural or prey.zone != "battlefield":
        return None
    counted = t.Product(size, t.Count(t.Context("result")))
    meal = (t.Sacrifice(t.Chosen(prey, None, up_to=True)), t.PutCounters(t.THIS, "+1/+1", counted))
    return shorthand("devour", (t.AsEnters((t.May(meal),)),), size)


keyword.add("flashback — _", costs, _flashback_with_x)
keyword.let("undaunted", _cheaper_for_each("undaunted", t.OPPONENTS))
keyword.add("affinity for _", bare, _affinity)
keyword.add("devour _ _", bare, integer, _devour)
