"""What raises or lowers the mana that a spell or ability costs."""

from collections.abc import Iterator

from msgspec.structs import replace

from manatable.cards.mana import ManaCost, parse_cost
from manatable.engine.actions import targets
from manatable.engine.casting import permissions
from manatable.engine.effects import base
from manatable.engine.model import marks
from manatable.engine.model.board_cache import reads_only_board
from manatable.engine.model.entities import GameObject
from manatable.engine.model.play import ON_RESOLUTION, Play
from manatable.engine.model.stats import Stats
from manatable.engine.table import selectors
from manatable.engine.table.stats import as_spell
from manatable.engine.table.table import Table
from manatable.oracle import tree


@reads_only_board
def _changers(table: Table) -> list[tuple[str, tree.CostChange]]:
    abilities = ((id, it) for id in table.permanents() for it in table.stats(id).abilities)
    return [(id, it) for id, it in abilities if type(it) is tree.CostChange and (it.spells or it.abilities)]


def changed(table: Table, play: Play, cost: ManaCost, *, final: bool) -> ManaCost:
    """Apply every increase, and then every reduction.

    Until the cost is `final`, a reduction that depends on a choice still to be made is taken as earned.
    """
    changes = list(_changes(table, play, final))
    if not (changes or play.notes):
        return ManaCost(cost.generic, cost.pips)
    generic, pips = cost.generic, list(cost.pips)
    for size, change in sorted(changes, key=lambda it: (it[0] < 0, not it[1].at_least_one)):
        if not change.symbols:
            floor = min(generic, int(change.at_least_one and not pips))
            generic = max(floor, generic + size)
            continue
        for pip in parse_cost(change.symbols).pips * min(abs(size), 100):
            if size > 0:
                pips.append(pip)
            elif match := next((it for it in pips if pip.kinds in it.kinds), None):
                pips.remove(match)
            elif not change.colored_only:
                generic = max(0, generic - 1)
    if freedom := play.notes.get("any mana"):
        bound = [pip for pip in pips if pip.kinds == "S" or (pip.kinds == "C" and freedom == "color")]
        loose = [replace(pip, kinds="WUBRGC") for pip in pips if pip.phyrexian]
        return ManaCost(generic + len(pips) - len(bound) - len(loose), (*bound, *loose))
    return ManaCost(generic, tuple(pips))


def _changes(table: Table, play: Play, final: bool) -> Iterator[tuple[int, tree.CostChange]]:
    for cost in play.costs:
        if isinstance(cost, tree.Discount):
            change = tree.CostChange(tree.Product(-1, cost.amount), condition=cost.condition, aimed_at=cost.aimed_at)
            yield _size(table, play, play, change, final), change
        elif isinstance(cost, tree.Offering):
            savings = offerings(table, play, cost).values()
            yield -(sum(savings) if cost.each else max(savings, default=0)), tree.CostChange(0)
    if play.kind == "spell":
        yield from _on_spell(table, play, final)
    elif play.kind == "ability" and play.keyword not in (ON_RESOLUTION, *tree.SPECIAL_ACTIONS):
        for id, change in table.derive(_changers):
            theirs = Play(table.obj(id).controller, id)
            if change.abilities and _covers_ability(table, theirs, change, play):
                yield _size(table, theirs, play, change, final), change


def _covers_ability(table: Table, theirs: Play, change: tree.CostChange, play: Play) -> bool:
    kind, source = change.abilities, table.find(GameObject, play.source)
    if kind is None or source is None or kind.zone not in (None, source.zone):
        return False
    if change.keyword not in ("", play.keyword) or (change.spares_mana and play.is_mana):
        return False
    return selectors.matches(table, theirs, kind, source.id)


def _on_spell(table: Table, play: Play, final: bool) -> Iterator[tuple[int, tree.CostChange]]:
    obj = table.obj(play.source)
    stats: Stats = as_spell(table, obj, play)
    for own in (*stats.abilities, *permissions.lent(table, play.player, obj, stats)):
        if type(own) is tree.CostChange and not (own.spells or own.abilities):
            yield _size(table, play, play, own, final), own
    card = obj
    for id, change in table.derive(_changers):
        if card is obj:
            paid = {marks.PAID(name): times for name, times in play.paid.items()}
            card = replace(
                obj, controller=play.player, face=play.face, face_down=play.face_down, marks=marks.saved(paid)
            )
        theirs = Play(table.obj(id).controller, id)
        applies = change.spells and change.cast_from in (None, obj.zone)
        if applies and permissions.seen_as(table, theirs, change.spells, card, stats):
            yield _size(table, theirs, play, change, final), change
    for rule in permissions.price_rules(table, play.player, obj, stats):
        for cost in rule.rule.terms.costs if rule.rule.terms else ():
            if isinstance(cost, tree.Discount):
                yield -selectors.signed(table, Play(rule.player, rule.source), cost.amount), tree.CostChange(0)


def _size(table: Table, owner: Play, play: Play, change: tree.CostChange, final: bool) -> int:
    """How much a change comes to for this play. `owner` is whose text it is."""
    size = selectors.signed(table, owner, change.amount)
    hopeful = size < 0 and not final
    if not selectors.holds(table, owner, change.condition) and not (
        hopeful and _could_be_paid(table, play, change.condition)
    ):
        return 0
    if change.aimed_at is None:
        return size
    aims = [target.id for target in play.targets]
    if hopeful and not aims:
        specs = (spec for mode in play.modes for spec in mode.targets)
        aims = [it.id for spec in specs for it in targets.options(table, play, spec) if not it.why_not]
    return size * any(_is_there(table, owner, change.aimed_at, id) for id in aims)


def _is_there(table: Table, owner: Play, pattern: tree.Ref, id: str) -> bool:
    obj = table.find(GameObject, id)
    elsewhere = isinstance(pattern, tree.Each) and obj is not None and pattern.filter.zone not in (None, obj.zone)
    return not elsewhere and selectors.fits(table, owner, pattern, id)


def _could_be_paid(table: Table, play: Play, condition: tree.Condition | None) -> bool:
    """Return whether a condition asks about an optional cost, such as bargain, that the player has the cards for."""
    match condition:
        case tree.Compare(tree.TimesPaid(name)):
            extras = (it for it in table.stats(play.source).abilities if isinstance(it, tree.AdditionalCost))
            return any(all(_has_cards(table, play, cost) for cost in it.costs) for it in extras if it.name == name)
    return False


def _has_cards(table: Table, play: Play, cost: tree.Node) -> bool:
    match cost:
        case tree.CollectEvidence(total):
            return sum(table.stats(id).mana_value for id in table.zone(play.player, "graveyard")) >= total
        case tree.Sacrifice(tree.Chosen(kind)) | tree.Reveal(tree.Chosen(kind)):
            return bool(selectors.every(table, play, kind))
    return True


def offerings(table: Table, play: Play, cost: tree.Offering) -> dict[str, int]:
    """The permanents that could be given for an offering, each with the mana that it would save."""
    objects = base.present(table, play, selectors.every(table, play, cost.filter))
    if cost.by == "tap":
        untapped = (it for it in objects if not table.rules.counts_as_tapped(table, it))
        return {it.id: cost.each or max(0, table.stats(it).power) for it in untapped}
    spare = (it for it in objects if it.id != play.source and base.can_leave(table, it))
    return {it.id: cost.each or table.stats(it).mana_value for it in spare}
