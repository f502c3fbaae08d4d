"""Choices that add to a spell and to its cost: modes with a price, spliced cards and offerings."""

from typing import cast

from msgspec.structs import replace

from manatable.engine.actions import library, targets
from manatable.engine.casting import costs, prices
from manatable.engine.model.errors import Reason
from manatable.engine.model.play import Play
from manatable.engine.model.stats import Stats
from manatable.engine.table.questions import Answer, Option, Pick
from manatable.engine.table.table import Table
from manatable.oracle import tree
from manatable.oracle.describe import describe_costs

_OFFERED, _SPLICED = tree.Recalled(-3), tree.Recalled(-4)


def _fixed(extra: tree.AdditionalCost) -> tuple[tree.Cost, ...]:
    return tuple(cost for cost in extra.costs if not isinstance(cost, tree.OneOf))


def is_for_modes(extra: tree.AdditionalCost) -> bool:
    return extra.mode is not None or extra.name == "escalate"


def _mode_prices(stats: Stats) -> dict[int, tuple[tree.Cost, ...]]:
    extras = (it for it in stats.abilities if isinstance(it, tree.AdditionalCost))
    return {it.mode: _fixed(it) for it in extras if it.mode is not None}


def _why_not_with(table: Table, play: Play, more: tuple[tree.Cost, ...]) -> str:
    reason = None if table.override else costs.why_not(table, replace(play, costs=play.costs + more))
    return reason.text if reason else ""


def _mode_options(table: Table, play: Play, priced: dict[int, tuple[tree.Cost, ...]]) -> tuple[Option, ...]:
    def why_not(n: int, mode: tree.Mode) -> str:
        aimable = targets.has_targets(table, play, mode)
        return _why_not_with(table, play, priced.get(n, ())) if aimable else "There is nothing it can target."

    return tuple(Option(str(n), mode.text, why_not=why_not(n, mode)) for n, mode in enumerate(play.modes))


def why_no_mode(table: Table, play: Play, stats: Stats) -> Reason | None:
    """Return why no mode of a spell with spree can be both aimed and paid for, or None."""
    priced = _mode_prices(stats)
    if priced and play.modes and all(it.why_not for it in _mode_options(table, play, priced)):
        return Reason("None of its modes can be both aimed and paid for.")
    return None


def choose_modes(table: Table, play: Play, stats: Stats, limits: tuple[int, int]) -> Play:
    """Ask for a spell's modes, and add what they cost."""
    if (priced := _mode_prices(stats)) and play.modes:
        offered = _mode_options(table, play, priced)
        default = Answer(tuple(it.id for it in offered if not it.why_not)[:1])
        title = f"{play.label}: choose what to pay for"
        question = Pick(offered, *limits, player=play.player, title=title, topic="mode", default=default)
        picks = sorted(map(int, question.ask(table, "modes")))
        more = tuple(cost for n in picks for cost in priced.get(n, ()))
        table.require(not (reason := _why_not_with(table, play, more)), reason)
        return replace(play, modes=tuple(play.modes[n] for n in picks), costs=play.costs + more)
    each = next((_fixed(it) for it in stats.abilities if isinstance(it, tree.AdditionalCost) and is_for_modes(it)), ())
    most = limits[1]
    while each and most > 1 and _why_not_with(table, play, each * (most - 1)):
        most -= 1
    play = targets.choose_modes(table, play, (limits[0], most))
    return replace(play, costs=play.costs + each * (len(play.modes) - 1)) if each else play


def splice(table: Table, play: Play, stats: Stats) -> Play:
    """Offer to add the text of cards in hand that can be spliced onto this spell."""
    if stats.types.isdisjoint(("Instant", "Sorcery")):
        return play
    able: dict[str, tuple[tuple[tree.Cost, ...], tree.Mode]] = {}
    for card in table.objects(play.player, "hand"):
        theirs = table.stats(card)
        for keyword in theirs.keyword("splice") if card.id != play.source else ():
            modes = next((it.modes for it in theirs.abilities if isinstance(it, tree.Spell)), ())
            kinds = (keyword.filter.any_of or (keyword.filter,)) if keyword.filter else ()
            fits = len(modes) == 1 and any(all(map(stats.is_a, kind.types)) for kind in kinds)
            if fits and targets.has_targets(table, play, modes[0]) and not _why_not_with(table, play, keyword.costs):
                able[card.id] = keyword.costs, replace(modes[0], text=f"Spliced from {theirs.name}")
    if not able:
        return play
    title = f"Splice any cards onto {play.label}?"
    offered = tuple(Option(id, table.name(id), id, describe_costs(price)) for id, (price, _) in able.items())
    question = Pick(offered, 0, len(able), player=play.player, title=title, default=Answer())
    picks = tuple(question.ask(table, "splice"))
    if not picks:
        return play
    more = (*(cost for id in picks for cost in able[id][0]), tree.Reveal(_SPLICED))
    play = replace(play, context=play.context | {f"slot:{_SPLICED.slot}": picks})
    table.require(not (reason := _why_not_with(table, play, more)), reason)
    return replace(play, modes=(*play.modes, *(able[id][1] for id in picks)), costs=play.costs + more)


def offer_up(table: Table, play: Play) -> Play:
    """Ask what is given to lower the cost, as for emerge, and put plain costs in place of the `Offering`."""
    offering = next((cost for cost in play.costs if isinstance(cost, tree.Offering)), None)
    if offering is None:
        return play
    rest = tuple(cost for cost in play.costs if cost != offering)
    worth = prices.offerings(table, play, offering)
    bare = replace(play, costs=rest)
    picks = (_several if offering.each else _one)(table, bare, offering, worth) if worth else ()
    if not picks:
        return bare
    giving = {"sacrifice": tree.Sacrifice(_OFFERED), "tap": tree.Tap(_OFFERED), "exile": tree.Move(_OFFERED, "exile")}
    saved = tree.Discount(sum(worth[id] for id in picks))
    context = play.context | {f"slot:{_OFFERED.slot}": picks}
    return replace(play, costs=(*rest, saved, cast(tree.Cost, giving[offering.by])), context=context)


def _one(table: Table, play: Play, offering: tree.Offering, worth: dict[str, int]) -> tuple[str, ...]:
    offered = tuple(
        Option(
            id, table.name(id), id, f"Saves {{{worth[id]}}}", _why_not_with(table, play, (tree.Discount(worth[id]),))
        )
        for id in sorted(worth, key=worth.__getitem__)
    )
    needed = offering.by == "sacrifice" or bool(_why_not_with(table, play, ()))
    default = Answer(tuple(it.id for it in offered if not it.why_not)[:needed])
    title = f"{play.label}: {offering.by} which?"
    return tuple(Pick(offered, int(needed), 1, player=play.player, title=title, default=default).ask(table, "offering"))


def _several(table: Table, play: Play, offering: tree.Offering, worth: dict[str, int]) -> tuple[str, ...]:
    enough = (n for n in range(len(worth)) if not _why_not_with(table, play, (tree.Discount(n * offering.each),)))
    least = next(enough, len(worth))
    title = f"{play.label}: {offering.by} any, to pay {{{offering.each}}} less for each"
    default = Answer(tuple(worth)[:least])
    question = Pick(library.options(table, worth), least, len(worth), player=play.player, title=title, default=default)
    return tuple(question.ask(table, "offering"))
