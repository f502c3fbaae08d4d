"""Facts about players, and players picked out by them: "each opponent who controls more lands than you"."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.amounts import count_of, counted
from manatable.oracle.grammar.conditions import Limit, fact, some, someone
from manatable.oracle.grammar.costs import as_costs
from manatable.oracle.grammar.filters import bare, narrowed, others, stat
from manatable.oracle.grammar.keywords import shorthand
from manatable.oracle.grammar.phrases.descriptions import extreme, foremost
from manatable.oracle.grammar.player_actions import as_player, doings
from manatable.oracle.grammar.references import Side, side
from manatable.oracle.grammar.sentences import price, whole
from manatable.oracle.parser.combinators import Rule, flag, table
from manatable.oracle.parser.rewriting import rewritten
from manatable.oracle.parser.symbols import (
    Deed,
    Effects,
    Mention,
    Noun,
    at_least,
    comparison,
    condition,
    here,
    integer,
    keyword,
    player,
    whose,
)

CITYS_BLESSING = t.CountersOn(t.YOU, "city's blessing")

# These stand for the subject of a fact until a rule below says over whom it ranges. Binding refuses any that are left.
_WHO, _A_PLAYER, _NO_PLAYER, _NO_OPPONENT = (
    Mention(pronoun=word, sort="player") for word in ("who", "a player", "no player", "no opponent")
)
someone.let("who", _WHO)
someone.let("(a|any) player", _A_PLAYER)
someone.let("no player", _NO_PLAYER)
someone.let("no opponent", _NO_OPPONENT)


def _about(subject: Mention, test: t.Condition) -> t.Condition | None:
    asked = rewritten(test, lambda node: t.CANDIDATE_PLAYER if node == subject else None)
    return None if asked == test else asked


def _for_some(test: t.Condition) -> t.Condition | None:
    subject = next((node for node in t.walk(test) if node in (_A_PLAYER, _NO_PLAYER, _NO_OPPONENT)), None)
    if not isinstance(subject, Mention) or not (asked := _about(subject, test)):
        return None
    fitting = t.Count(t.PlayersWho(t.OPPONENTS if subject == _NO_OPPONENT else t.EVERYONE, asked))
    return at_least(fitting) if subject == _A_PLAYER else t.Compare(fitting, "==", 0)


condition.add("_", fact, _for_some)


def _in_hand(who: t.Ref) -> t.Amount:
    return t.Count(t.Each(t.Filter(zone="hand", controller=who)))


such: Rule[t.Condition] = Rule()
such.add("_", fact, lambda test: _about(_WHO, test))
such.add("with _ cards? in hand", comparison, lambda limit: t.Compare(_in_hand(t.CANDIDATE_PLAYER), *limit))
picked_out: Rule[t.Ref] = Rule()
picked_out.add("_ _", side, such, lambda who, test: t.PlayersWho(t.Players(who), test))
player.add("each _ _", picked_out, here, lambda ref, at: Mention(at=at, ref=ref, sort="player", plural=True))


def _target_such(who: Side, test: t.Condition, once: bool, at: int) -> Mention:
    return Mention(at=at, target=t.TargetSpec(None, who, who=test, who_once=once), sort="player")


player.add("target _ _ _ _", side, such, flag("as you activate"), here, _target_such)
counted.add("[your] _", picked_out, t.Count)

# Comparing players

Holding = t.Amount
"""How much of something `CANDIDATE_PLAYER` has."""
_LIFE = t.StatOf(t.CANDIDATE_PLAYER, "life")


def _controlled(kind: Noun) -> Holding | None:
    theirs = narrowed(kind, t.Filter(controller=t.CANDIDATE_PLAYER))
    return theirs and count_of(theirs)


def _of(who: t.Ref, holding: Holding) -> t.Amount:
    if holding == _LIFE:
        return t.StatOf(who, "life", greatest=who == t.OPPONENTS)
    return rewritten(holding, lambda node: who if node == t.CANDIDATE_PLAYER else None)


def _more(who: t.Ref, op: t.Operator, holding: Holding | None, rival: t.Ref, margin: int = 0) -> t.Condition | None:
    if holding is None or (isinstance(who, Mention) and who.plural):
        return None
    if isinstance(rival, Mention) and rival.plural:
        return t.Compare(_of(who, holding), op, t.MostOf(rival, holding)) if op == ">" else None
    if holding != _LIFE and t.OPPONENTS in (who, rival):
        # "An opponent" is one of them, so what several have is not added up.
        left, right = (holding if it == t.OPPONENTS else _of(it, holding) for it in (who, rival))
        test = t.Compare(left, op, t.Sum((right, margin)) if margin else right)
        return at_least(t.Count(t.PlayersWho(t.OPPONENTS, test)))
    theirs = _of(rival, holding)
    if holding == _LIFE and op == "<" and who == t.OPPONENTS:
        return t.Compare(t.StatOf(who, "life", least=True), op, theirs)
    if holding == _LIFE and op == ">" and rival == t.OPPONENTS:
        theirs = t.StatOf(rival, "life", least=True)
    return t.Compare(_of(who, holding), op, t.Sum((theirs, margin)) if margin else theirs)


direction: Rule[t.Operator] = table({"more": ">", "(fewer|less)": "<"})
owned: Rule[Holding] = table({"life": _LIFE, "cards in hand": _in_hand(t.CANDIDATE_PLAYER)})
rival: Rule[t.Ref] = Rule()
rival.add("_ [do|does]", player, lambda who: who)
rival.let("an opponent", t.OPPONENTS)
fact.add("_ (have|has) _ _ than _", someone, direction, owned, rival, _more)
fact.add(
    "_ controls? _ _ than _",
    someone,
    direction,
    bare,
    rival,
    lambda who, op, kind, other: _more(who, op, _controlled(kind), other),
)
fact.add(
    "_ (have|has) at least _ more _ than _",
    someone,
    integer,
    owned,
    rival,
    lambda who, margin, holding, other: _more(who, ">=", holding, other, margin),
)
fact.add(
    "_ controls? at least _ more _ than _",
    someone,
    integer,
    bare,
    rival,
    lambda who, margin, kind, other: _more(who, ">=", _controlled(kind), other, margin),
)


def _leads(who: t.Ref, holding: Holding | None) -> t.Condition | None:
    return None if holding is None else at_least(_of(who, holding), t.MostOf(t.EVERYONE, holding))


TIED = "or (is|are) tied for [the] most"
fact.add(f"_ (have|has) the most _ {TIED} [life]", someone, owned, _leads)
fact.add(f"_ controls? the most _ {TIED}", someone, bare, lambda who, kind: _leads(who, _controlled(kind)))
fact.add("who controls the most _", bare, lambda kind: _leads(_WHO, _controlled(kind)))


def _holds_foremost(who: t.Ref, kind: Noun, most: bool, name: t.Stat, again: bool, same: t.Stat) -> t.Condition | None:
    best = narrowed(kind, t.Filter(controller=who), foremost(most, name, t.Each(kind.filter)))
    size = best and count_of(best)
    return at_least(size) if size and (most, name) == (again, same) else None


ranking: Rule[tuple[bool, t.Stat]] = Rule()
ranking.add("the _ _", extreme, stat, lambda most, name: (most, name))
fact.add(
    "_ controls? the _ with _ or tied for _",
    someone,
    bare,
    ranking,
    ranking,
    lambda who, kind, first, second: _holds_foremost(who, kind, *first, *second),
)

# What one player has


def _controls_group(who: t.Ref, limit: Limit, kind: Noun, measure: t.Variety | t.Alike) -> t.Condition | None:
    theirs = narrowed(kind, t.Filter(controller=who))
    return t.Compare(replace(measure, of=t.Each(theirs.filter)), *limit) if theirs and limit[0] == ">=" else None


measure: Rule[t.Variety | t.Alike] = table(
    {
        "with different names": t.Variety(t.THIS, "names"),
        "with different mana values": t.Variety(t.THIS, "mana values"),
        "with the same name [as one another]": t.Alike(t.THIS, "name"),
        "that share a creature type": t.Alike(t.THIS, "creature type"),
    }
)
fact.add("_ controls? _ _ _", someone, comparison, others, measure, _controls_group)
fact.add("_ (is|are) poisoned", someone, lambda who: at_least(t.CountersOn(as_player(who), "poison")))
fact.add("you have _ opponents", comparison, lambda limit: t.Compare(t.Count(t.OPPONENTS), *limit))
_ASCENDS = t.Triggered(
    (t.EventPattern("enters", t.Each(t.Filter(controller=t.YOU))),),
    t.AllOf((t.Compare(CITYS_BLESSING, "==", 0), at_least(t.Count(t.Each(t.Filter(controller=t.YOU))), 10))),
    modes=(t.Mode((t.PutCounters(t.YOU, CITYS_BLESSING.kind),)),),
)
keyword.let("ascend", shorthand("ascend", (_ASCENDS, replace(_ASCENDS, events=(t.EventPattern("cast", t.THIS),)))))
fact.let("you have the city 's blessing", at_least(CITYS_BLESSING))
fact.let("you don't have the city 's blessing", t.Compare(CITYS_BLESSING, "==", 0))
fact.add("it 's _ turn", whose, lambda who: None if who.ref == t.YOU else t.TurnOf(who))
fact.add("(it 's not|it isn't) _ turn", whose, lambda who: t.Not(t.TurnOf(who)))
fact.let("it 's an opponent 's turn", t.TurnOf(t.OPPONENTS))


def _fullest_graveyard(limit: Limit, kind: Noun) -> t.Condition | None:
    buried = narrowed(kind, t.Filter(zone="graveyard", controller=t.CANDIDATE_PLAYER))
    size = buried and count_of(buried)
    return t.Compare(t.MostOf(t.EVERYONE, size), *limit) if size and limit[0] == ">=" else None


fact.add("(a graveyard has _ _ in it|there are _ _ in a single graveyard)", some, bare, _fullest_graveyard)


def _each_unless(who: Mention, do: Deed, avoid: Deed) -> Effects | None:
    """Build "each opponent loses 2 life unless they discard a card", which each of them decides alone."""
    one = Mention(at=who.at + 0.1, ref=t.Context("each"), sort="player")
    paid, effects = as_costs(avoid(one)), do(one)
    if not who.plural or paid is None or effects is None:
        return None
    return (t.ForEach(who, (t.May(paid, otherwise=effects, player=one),)),)


whole.add("_ _ unless (they|that player) _", player, doings, price, _each_unless)
