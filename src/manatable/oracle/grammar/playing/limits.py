"""When a spell may be cast or an ability activated, how often, and by whom."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.abilities import Limit, limit, limits
from manatable.oracle.parser.combinators import Rule, series, table
from manatable.oracle.parser.symbols import Abilities, ability, at_least, condition, integer, keyword


def _any(kind: t.Filter) -> t.Condition:
    return at_least(t.Count(t.Each(kind)))


_ATTACKERS = t.Filter(states=("attacking",))
_ATTACK = _any(_ATTACKERS)
_COMBAT = t.AnyOf((t.TurnOf(t.EVERYONE, ("combat", "end of combat")), _ATTACK))
_NO_BLOCKS = t.Not(_any(t.Filter(states=("blocked",))))
_NONE_LET_THROUGH = t.Not(_any(t.Filter(states=("let through",))))
_BEFORE_ATTACKS = t.AllOf(
    (
        t.TurnOf(t.EVERYONE, ("upkeep", "draw", "main", "combat")),
        t.Compare(t.Tally("attackers declared", t.EVERYONE), "==", 0),
    )
)
moment: Rule[t.Condition] = table(
    {
        "during combat": _COMBAT,
        "during combat on your turn": t.AllOf((_COMBAT, t.TurnOf(t.YOU))),
        "during combat on an opponent 's turn": t.AllOf((_COMBAT, t.TurnOf(t.OPPONENTS))),
        "during combat before blockers are declared": t.AllOf((_COMBAT, _NO_BLOCKS, _NONE_LET_THROUGH)),
        "during the declare attackers step": t.AllOf((_ATTACK, _NO_BLOCKS)),
        "before attackers are declared": _BEFORE_ATTACKS,
        "during an opponent 's turn , before attackers are declared": t.AllOf((t.TurnOf(t.OPPONENTS), _BEFORE_ATTACKS)),
        "during your turn": t.TurnOf(t.YOU),
        "during an opponent 's turn": t.TurnOf(t.OPPONENTS),
        "during your end step": t.TurnOf(t.YOU, ("end",)),
        "during an opponent 's upkeep": t.TurnOf(t.OPPONENTS, ("upkeep",)),
        "during any upkeep step": t.TurnOf(t.EVERYONE, ("upkeep",)),
        "if you've been attacked this step": _any(replace(_ATTACKERS, controller=t.OPPONENTS)),
    }
)
occasion: Rule[t.Condition] = Rule()
occasion.include(moment)
occasion.add("if _", condition, lambda test: test)
ability.add(
    "cast ~ only _ .",
    series(occasion, "[,] and only"),
    lambda tests: (t.CastOnly(tests[0] if len(tests) == 1 else t.AllOf(tests)),),
)


def _during(test: t.Condition) -> Limit | None:
    if test == t.TurnOf(t.YOU):
        return None
    return lambda one: replace(one, condition=t.AllOf((one.condition, test)) if one.condition else test)


limit.add("_", moment, _during)
limit.let("as an instant", lambda one: one)
often: Rule[int] = Rule()
often.let("twice", 2)
often.add("_ times", integer, lambda size: size)
limits.add(
    "activate no more than _ each turn .", often, lambda size: (lambda one: replace(one, limit="turn", uses=size),)
)

users: Rule[Limit] = table(
    {
        "any player may activate": lambda one: replace(one, users="all"),
        "only your opponents may activate": lambda one: replace(one, users="opponents"),
    }
)
limits.add("_ [this ability] .", users, lambda who: (who,))
limits.add("_ [this ability] (but|and) only _ .", users, limit, lambda who, when: (who, when))
limit.let("during their turn", lambda one: replace(one, condition=t.TurnOf(t.YOU)))


def _restricted(abilities: Abilities, restrictions: tuple[Limit, ...]) -> Abilities | None:
    """Read a keyword such as equip that is followed by limits on the ability that it stands for."""
    *named, one = abilities
    if not restrictions or len(named) != 1 or not isinstance(one, t.Activated) or one.keyword not in ("equip", "crew"):
        return None
    for restrict in restrictions:
        one = restrict(one)
    return (*named, one)


ability.add("_ . _", keyword, limits, _restricted)
