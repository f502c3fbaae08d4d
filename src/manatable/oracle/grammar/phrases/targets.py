"""Targets that must suit one another, or that are taken for each opponent."""

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.grammar.cards import destination
from manatable.oracle.grammar.filters import bare, detail, detailed, narrowed, stat
from manatable.oracle.grammar.player_actions import victims
from manatable.oracle.grammar.references import (
    ONE,
    any_target,
    one_recipient,
    picked_from,
    side,
    target,
    targeted,
    together,
)
from manatable.oracle.grammar.sentences import chain, sentence
from manatable.oracle.parser.combinators import Rule, maybe, series, several, table
from manatable.oracle.parser.rewriting import rewritten
from manatable.oracle.parser.symbols import (
    Effects,
    Mention,
    Noun,
    Quantity,
    comparison,
    here,
    noun,
    picked,
    quantity,
    things,
    whose,
)

Terms = tuple[t.TargetSpec, t.Filter]
"""What the targets must have to do with one another, and where they are."""

_BURIED = t.Filter(zone="graveyard")
mutual: Rule[t.TargetSpec] = table(
    {
        "controlled by the same player": t.TargetSpec(related="controller"),
        "controlled by different players": t.TargetSpec(related="different controllers"),
        "that share a creature type": t.TargetSpec(related="creature type"),
        "with different names": t.TargetSpec(related="different names"),
    }
)
mutual.add(
    "with total _ _",
    stat,
    comparison,
    lambda name, limit: t.TargetSpec(total=t.Bound(name, *limit)) if limit[0] == "<=" else None,
)
terms: Rule[Terms] = Rule()
terms.add("_", mutual, lambda spec: (spec, t.Filter()))
terms.add("_ (from|in) your graveyard", mutual, lambda spec: (spec, replace(_BURIED, controller=t.YOU)))
terms.let("(from|in) a single graveyard", (t.TargetSpec(related="owner"), _BURIED))


def _on_terms(how_many: Quantity, kind: Noun, agreed: Terms, at: int) -> Mention | None:
    mention = targeted(how_many, narrowed(kind, agreed[1]), at)
    if mention is None or mention.target is None or not mention.plural:
        return None
    return replace(mention, target=replace(mention.target, related=agreed[0].related, total=agreed[0].total))


target.add("_ target _ _ _", quantity, noun, terms, here, _on_terms)
target.add("one or more target _ _", noun, here, lambda kind, at: targeted(Quantity(1, None), kind, at))

one_recipient.add(
    "target (_ or battle|battle or _) _", side, here, lambda who, at: any_target(ONE, t.Filter(("Battle",)), who, at)
)


def _one_apiece(who: t.Ref, effects: Effects) -> Effects | None:
    """Read "for each opponent, ... up to one target creature that player controls" as one set of targets."""
    aimed = {node for node in t.walk(effects) if isinstance(node, Mention) and node.target}
    players = {node for node in t.walk(effects) if isinstance(node, Mention) and node.pronoun == "they"}
    if len(aimed) != 1 or len(players) != 1 or len([it for it in effects if not isinstance(it, t.Remember)]) != 1:
        return None
    one, spec = (mention := aimed.pop()), mention.target
    if not (spec and spec.filter and spec.filter.controller in players and (spec.least, spec.most) == (0, 1)):
        return None
    if not isinstance(effects[0], t.Destroy | t.Move | t.Tap | t.Modify | t.PutCounters | t.Damage):
        return None
    kind = replace(spec.filter, controller=who)
    apiece = t.TargetSpec(kind, None, 0, t.Count(who), related="different controllers")
    many = replace(one, target=apiece, plural=True, noun=kind)
    return rewritten(effects, lambda node: many if node == one else None)


sentence.add("for each _ , _", table({"opponent": t.OPPONENTS, "player": t.EVERYONE}), chain, _one_apiece)


def _of_their_choice(kind: Noun, details: tuple[t.Filter, ...], at: int) -> tuple[Mention, ...] | None:
    described = detailed(kind, details)
    chosen = described and picked_from(ONE, described, at)
    return (chosen,) if chosen else None


victims.add("(a|an) _ of their choice _ _", bare, series(detail, ""), here, _of_their_choice)
destination.let("into that player 's graveyard", t.Move(t.THIS, "graveyard"))


def _topmost(kind: Noun, whose: t.Ref, at: int) -> Mention | None:
    uppermost = narrowed(kind, t.Filter(zone="graveyard", controller=whose, topmost=True))
    return uppermost and picked_from(ONE, uppermost, at)


picked.add("the top _ of _ graveyard _", bare, whose, here, _topmost)

card_target: Rule[tuple[Quantity, Noun, int]] = Rule()
card_target.add(
    "_ target _ _",
    maybe(quantity, ONE),
    bare,
    here,
    lambda how_many, kind, at: None if kind.filter.zone else (how_many, kind, at),
)


def _all_from(cards: tuple[tuple[Quantity, Noun, int], ...], at: int) -> Mention | None:
    """Read "target instant card and target sorcery card from your graveyard", where the zone holds for both."""
    yours = replace(_BURIED, controller=t.YOU)
    parts = [targeted(how_many, narrowed(kind, yours), end) for how_many, kind, end in cards]
    return together(tuple(part for part in parts if part), at) if all(parts) else None


things.add("_ from your graveyard _", several(card_target, "and"), here, _all_from)
