"""State-based actions that both games keep, and Magic's own rules for dying."""

from collections.abc import Iterable

from manatable.engine.actions import combat, stack, turns, verbs, zones
from manatable.engine.model.board_cache import rests_on_layout
from manatable.engine.model.entities import Player, Thing
from manatable.engine.model.errors import Reason
from manatable.engine.model.modifiers import Banished, Modifier
from manatable.engine.model.play import Play
from manatable.engine.table import selectors
from manatable.engine.table.stats import Stats
from manatable.engine.table.table import Table
from manatable.oracle import tree


def upkeep_of_the_board(table: Table) -> None:
    """All but the deaths of creatures: attachments, counters, legends, loyalty, control and what is owed back."""
    legends: dict[tuple[str, str], Thing] = {}
    for id in table.derive(_in_need_of_upkeep):
        now = table.find(Thing, id)
        if now is None or now.zone != "battlefield":
            continue
        stats = table.stats(now)
        if now.counters:
            _cancel_counters(table, now)
        if now.attached_to or "Aura" in stats.subtypes:
            _check_attachment(table, now)
        elif "Planeswalker" in stats.types and not now.counters.get("loyalty"):
            _bury(table, now, " has no loyalty left.")
        elif "Legendary" in stats.types:
            if older := legends.get((now.controller, stats.name)):
                _bury(table, older, " gives way to a legend of the same name.")
            legends[now.controller, stats.name] = now
    if table.derive(_control_is_at_stake):
        _settle_control(table)
    _return_the_banished(table)
    if table.all(Modifier):
        turns.expire(table, lambda it: it.until == "source untaps" and not table.thing(it.anchor).tapped)
    if stack.is_empty(table.state):
        for card in table.everyones("stack"):
            table.rules.put_away(table, card)


@rests_on_layout
def _in_need_of_upkeep(table: Table) -> list[str]:
    def may_need(thing: Thing, stats: Stats) -> bool:
        special = "Aura" in stats.subtypes or "Planeswalker" in stats.types or "Legendary" in stats.types
        return special or bool(thing.counters or thing.attached_to)

    return [thing.id for thing in table.battlefield() if may_need(thing, table.stats(thing))]


@rests_on_layout
def _control_is_at_stake(table: Table) -> bool:
    changes = [change for id in table.permanents() for it in table.stats(id).statics for change in it.changes]
    changes += [change for modifier in table.all(Modifier) for change in modifier.changes]
    return any(isinstance(it, tree.Control) for it in changes) or any(it.returns_to for it in table.battlefield())


def _bury(table: Table, thing: Thing, why: str) -> None:
    if table.rules.leaver(table, thing, "graveyard") == thing:
        table.say(thing, why)
        zones.move(table, thing, "graveyard")


def _cancel_counters(table: Table, thing: Thing) -> None:
    if both := min(thing.counters.get("+1/+1", 0), thing.counters.get("-1/-1", 0)):
        counts = {kind: n - both * (kind in ("+1/+1", "-1/-1")) for kind, n in thing.counters.items()}
        table.update(thing, counters={kind: n for kind, n in counts.items() if n})


def _check_attachment(table: Table, thing: Thing) -> None:
    host = table.find(Thing, thing.attached_to)
    stats = table.stats(thing)
    if host and host.zone == "battlefield":
        # What people attached by hand stays, even where the card's text would not allow it; protection still sheds it.
        if not (stats.subtypes & {"Aura", "Equipment"} and combat.protected_from(table, host.id, thing.id)):
            return
    elif table.find(Player, thing.attached_to):
        return
    if "Aura" not in stats.subtypes or stats.is_creature:
        table.update(thing, attached_to="", marks=thing.marks | {f"turn:was-on:{thing.attached_to}": 1})
    elif thing.attached_to or (thing.marks.get("was-cast") and not table.rules.may_lie_unattached(table, thing)):
        _bury(table, thing, " has nothing to enchant.")


def _settle_control(table: Table) -> None:
    takers: dict[str, str] = {}
    for thing in table.battlefield():
        for static in table.stats(thing).statics:
            if any(isinstance(change, tree.Control) for change in static.changes):
                play = Play(thing.controller, thing.id)
                if selectors.holds(table, play, static.condition):
                    takers |= dict.fromkeys(selectors.refs(table, play, static.affects), thing.controller)
    for modifier in table.all(Modifier):
        if any(isinstance(change, tree.Control) for change in modifier.changes):
            takers[modifier.target] = modifier.player
    for thing in table.battlefield():
        due = takers.get(thing.id, thing.returns_to)
        if due and due != thing.controller and table.find(Player, due) and table.rules.may_change_control(table, thing):
            take_control(table, thing, due)


def take_control(table: Table, thing: Thing, player: str) -> None:
    """Until whatever gives the control ends."""
    home = thing.returns_to or thing.controller
    table.update(zones.change_controller(table, thing, player), returns_to="" if home == player else home)
    table.say(table.player(player), " takes control of ", thing, ".")


def _return_the_banished(table: Table) -> None:
    for banished in [it for it in table.all(Banished) if it.returns_to]:
        source, card = table.find(Thing, banished.source), table.find(Thing, banished.target)
        if source is None or source.moves != banished.source_moves:
            table.remove(banished)
            if card and card.moves == banished.moves and banished.returns_to and not card.token:
                table.say(card, " returns.")
                zones.move(table, card, banished.returns_to)


def saved(table: Table, thing: Thing, *, regenerate: bool = True) -> bool:
    """Use up a shield counter, a regeneration or a totem armor in place of its being destroyed."""
    if table.thing(thing.id).counters.get("shield"):
        verbs.add_counters(table, thing.id, "shield", -1)
        return True
    shields = table.thing(thing.id).marks.get("turn:regenerate", 0)
    if shields and regenerate and not table.stats(thing).under("can't be regenerated"):
        turns.mark(table, thing, "turn:regenerate", shields - 1)
        table.say(thing, " regenerates.")
        table.rules.restore(table, table.thing(thing.id), "regeneration")
        table.rules.tap(table, table.thing(thing.id))
        combat.remove_from_combat(table, thing)
        return True
    for aura in zones.attachments(table, thing.id):
        if not table.stats(aura).keywords.isdisjoint(("totem armor", "umbra armor")):
            table.say(aura, " is destroyed in place of ", thing, ".")
            zones.move(table, aura, "graveyard")
            table.rules.restore(table, table.thing(thing.id), "totem armor")
            return True
    return False


def destroy(table: Table, thing: Thing, *, regenerate: bool = True) -> bool:
    leaver = table.rules.leaver(table, thing, "graveyard")
    if isinstance(leaver, Reason):
        table.say(thing, " is not destroyed. ", leaver.text, rule=leaver.rule)
        return False
    if leaver.id == thing.id and "indestructible" in table.stats(thing).keywords:
        table.say(thing, " is indestructible.")
        return False
    if saved(table, thing, regenerate=regenerate):
        return False
    table.say(leaver, " is destroyed.")
    return zones.move(table, thing, "graveyard") is not None


def deaths(table: Table, things: Iterable[Thing]) -> None:
    """Magic's rule: no toughness, lethal damage, or any damage from deathtouch."""
    creatures = [(thing, stats) for thing in things if (stats := table.stats(thing)).is_creature]
    for thing, stats in creatures:
        touched = "deathtouched" in thing.marks
        if touched:
            turns.mark(table, thing, "deathtouched", 0)
        if stats.toughness <= 0:
            _bury(table, table.thing(thing.id), " has no toughness left and dies.")
        elif (touched or thing.damage >= stats.toughness) and "indestructible" not in stats.keywords:
            destroy(table, table.thing(thing.id))
