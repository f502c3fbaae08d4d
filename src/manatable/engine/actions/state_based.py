"""State-based actions that both games keep, and Magic's own rules for dying."""

from collections.abc import Iterable

from manatable.engine.actions import combat, designations, stack, turns, verbs, zones
from manatable.engine.model import marks
from manatable.engine.model.board_cache import BOARD, STATS, reads_only, reads_only_board
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.errors import Reason
from manatable.engine.model.events import GameEvent
from manatable.engine.model.modifiers import LASTING, Banished, Designations, Modifier
from manatable.engine.model.play import Play
from manatable.engine.model.stats import Stats
from manatable.engine.table import chosen, selectors
from manatable.engine.table.command import Step
from manatable.engine.table.questions import Answer, Option, Pick
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import StackItem, Task
from manatable.oracle import tree

_CREATURE = tree.Filter(("Creature",))


def upkeep_of_the_board(table: Table) -> None:
    """Apply every state-based action except the deaths of creatures and `cancel_counters`.

    That covers attachments, legends, loyalty, control, and cards exiled until another leaves.
    """
    if table.derive(_may_need_upkeep):
        _keep_up(table)
    if not table.all(StackItem) and (cards := table.everyones("stack")) and stack.is_empty(table.state):
        for card in cards:
            table.rules.put_away(table, card)


@reads_only(STATS, GameObject, Banished, Designations, *LASTING)
def _may_need_upkeep(table: Table) -> bool:
    return table.derive(_more_is_at_stake) or _permanents_may_need_upkeep(table)


@reads_only(STATS, Banished, Designations, *LASTING)
def _more_is_at_stake(table: Table) -> bool:
    at_stake = table.derive(_control_is_at_stake) or table.all(Banished)
    return bool(at_stake or designations.may_need_settling(table) or table.derive(_lasts_on_a_condition))


def _keep_up(table: Table) -> None:
    if _permanents_may_need_upkeep(table):
        _keep_up_permanents(table)
    if table.derive(_control_is_at_stake):
        _settle_control(table)
    if table.all(Banished):
        _return_the_banished(table)
    designations.settle(table)
    if table.derive(_lasts_on_a_condition):
        for modifier in [it for it in table.all(Modifier) if not _still_holds(table, it)]:
            table.remove(modifier)
        turns.expire(table, lambda it: it.until.startswith("source untaps") and not table.obj(it.anchor).tapped)


def _permanents_may_need_upkeep(table: Table) -> bool:
    """Return False if `_keep_up_permanents` has nothing to do, whatever else on the table may change."""
    watched = table.derive(_at_rest_but_for_marks)
    return watched is None or any(map(_is_disturbed, map(table.obj, watched)))


def _is_disturbed(obj: GameObject) -> bool:
    return not marks.FITTED.on(obj) if obj.attached_to else bool(marks.WAS_ON.on(obj))


@reads_only_board
def _at_rest_but_for_marks(table: Table) -> list[str] | None:
    """Return the Auras and Equipment that only a mark could disturb, or None if any permanent needs a closer look."""
    legends, watched, worlds = [], [], 0
    for obj in map(table.obj, table.derive(_in_need_of_upkeep)):
        stats = table.stats(obj)
        if obj.attached_to or "Aura" in stats.subtypes:
            lies = not (obj.attached_to or stats.is_creature) and table.rules.may_lie_unattached(table, obj)
            if not (lies or obj.id in table.derive(_plainly_attached)):
                return None
            watched.append(obj.id)
        elif "Saga" in stats.subtypes or ("Planeswalker" in stats.types and not obj.counters.get("loyalty")):
            return None
        if "Legendary" in stats.types:
            legends.append(obj.id)
        worlds += "World" in stats.types
    return None if worlds > 1 or (len(legends) > 1 and _namesakes(table, legends)) else watched


def _is_plainly_fitted(table: Table, obj: GameObject) -> bool:
    return marks.FITTED.on(obj) and obj.id in table.derive(_plainly_attached)


@reads_only(*LASTING)
def _lasts_on_a_condition(table: Table) -> bool:
    modifiers, lasting = table.all(Modifier), (it for kind in LASTING for it in table.all(kind))
    return bool(modifiers) and (
        any(it.lasts_while is not None for it in modifiers)
        or any(it.until.startswith("source untaps") for it in lasting)
    )


def _keep_up_permanents(table: Table) -> None:
    legends: list[str] = []
    for id in table.derive(_in_need_of_upkeep):
        now = table.find(GameObject, id)
        if now is None or now.zone != "battlefield":
            continue
        stats = table.stats(now)
        if now.attached_to or "Aura" in stats.subtypes:
            if not _is_plainly_fitted(table, now):
                _check_attachment(table, now)
        elif "Planeswalker" in stats.types and not now.counters.get("loyalty"):
            _bury(table, now, " has no loyalty left.")
        elif "Saga" in stats.subtypes and _is_told(table, now, stats):
            verbs.sacrifice(table, now)
        if "Legendary" in stats.types:
            legends.append(id)
    if len(legends) > 1:
        _apply_legend_rule(table, legends)
    _apply_world_rule(table)


def _apply_world_rule(table: Table) -> None:
    worlds = [table.obj(id) for id in table.derive(_in_need_of_upkeep) if "World" in table.stats(id).types]
    for older in sorted(worlds, key=lambda it: it.since)[:-1]:
        _bury(table, older, " gives way to a newer world.")


def _is_told(table: Table, saga: GameObject, stats: Stats) -> bool:
    """Whether its last chapter is over. One that resolves ends the Saga itself, but one without a target does not."""
    if table.events or not stack.is_empty(table.state) or any(isinstance(it, tree.Unread) for it in stats.abilities):
        return False
    events = (event for it in stats.abilities if isinstance(it, tree.Triggered) for event in it.events)
    last = max((event.reaching or 0 for event in events if event.counter == "lore"), default=0)
    return 0 < last <= saga.counters.get("lore", 0) and table.rules.what_leaves(table, saga, "graveyard") == saga


def _namesakes(table: Table, legends: Iterable[str]) -> list[list[GameObject]]:
    """Group the permanents that share a name and a controller, oldest first."""
    groups: dict[tuple[str, str], list[GameObject]] = {}
    for id in legends:
        if (obj := table.find(GameObject, id)) and obj.zone == "battlefield":
            groups.setdefault((obj.controller, table.stats(obj).name), []).append(obj)
    return [group for group in groups.values() if len(group) > 1]


def _apply_legend_rule(table: Table, legends: Iterable[str]) -> None:
    for group in _namesakes(table, legends):
        if any(table.rules.what_leaves(table, obj, "graveyard") != obj for obj in group):
            # Choosing could not end the clash, since the game keeps one of them on the board.
            _give_way(table, group, group[-1].id)
        elif not awaits_a_choice(table):
            table.start(KeepALegend(tuple(obj.id for obj in group)), blocks_stack=True)


def awaits_a_choice(table: Table) -> bool:
    """Return whether a state-based action is unfinished, because somebody must say which legend stays."""
    return any(isinstance(step, KeepALegend) for task in table.all(Task) for step in task.steps)


def _give_way(table: Table, group: Iterable[GameObject], kept: str) -> None:
    for obj in group:
        if obj.id != kept:
            _bury(table, obj, " gives way to a legend of the same name.")


class KeepALegend(Step, frozen=True, tag="keep-a-legend"):
    legends: tuple[str, ...]

    def run(self, table: Table) -> None:
        for group in _namesakes(table, self.legends):
            newest = group[-1]
            question = Pick(
                tuple(Option(it.id, table.name(it.id), it.id, "newest" if it is newest else "older") for it in group),
                player=newest.controller,
                title=f"The legend rule: which {table.name(newest.id)} stays?",
                default=Answer((newest.id,)),
            )
            _give_way(table, group, question.one(table, table.next_key("legend")))


@reads_only_board
def _in_need_of_upkeep(table: Table) -> list[str]:
    def may_need(obj: GameObject, stats: Stats) -> bool:
        special = stats.subtypes & {"Aura", "Saga"} or stats.types & {"Planeswalker", "Legendary", "World"}
        return bool(special or obj.attached_to)

    return [obj.id for obj in table.battlefield() if may_need(obj, table.stats(obj))]


@reads_only_board
def _control_is_at_stake(table: Table) -> bool:
    changes = [change for id in table.permanents() for it in table.stats(id).statics for change in it.changes]
    changes += [change for modifier in table.all(Modifier) for change in modifier.changes]
    return any(isinstance(it, tree.Control) for it in changes) or any(it.returns_to for it in table.battlefield())


def _still_holds(table: Table, modifier: Modifier) -> bool:
    if modifier.lasts_while is None:
        return True
    play = Play(modifier.player, modifier.source, context={"each": (modifier.target,)})
    return selectors.holds(table, play, modifier.lasts_while)


def _bury(table: Table, obj: GameObject, why: str) -> None:
    if table.rules.what_leaves(table, obj, "graveyard") == obj:
        table.say(obj, why)
        zones.move(table, obj, "graveyard")


@reads_only(BOARD)
def _with_opposite_counters(table: Table) -> list[str]:
    return [obj.id for obj in table.battlefield() if "-1/-1" in obj.counters and "+1/+1" in obj.counters]


def cancel_counters(table: Table) -> None:
    """Remove +1/+1 and -1/-1 counters in pairs. It follows the deaths, since a creature that dies still had both."""
    for id in table.derive(_with_opposite_counters):
        obj = table.obj(id)
        both = min(obj.counters["+1/+1"], obj.counters["-1/-1"])
        counts = {kind: n - both * (kind in ("+1/+1", "-1/-1")) for kind, n in obj.counters.items()}
        table.update(obj, counters={kind: n for kind, n in counts.items() if n})


@reads_only_board
def _plainly_attached(table: Table) -> set[str]:
    """Return the Auras and Equipment that ask only for a creature, and are on one that has no protection."""
    in_play, found = set(table.permanents()), set()
    for obj in map(table.obj, table.derive(_in_need_of_upkeep)):
        if obj.attached_to in in_play:
            stats, host = table.stats(obj), table.stats(obj.attached_to)
            is_plain = not stats.is_creature and all(it.filter == _CREATURE for it in stats.keyword("enchant"))
            if is_plain and host.is_creature and "protection" not in host.keywords:
                found.add(obj.id)
    return found


def _check_attachment(table: Table, obj: GameObject) -> None:
    host = table.find(GameObject, obj.attached_to)
    stats = table.stats(obj)
    if host and host.zone == "battlefield":
        if stats.subtypes.isdisjoint(("Aura", "Equipment")) or _holds_on(table, obj, host):
            return
    elif table.find(Player, obj.attached_to):
        return
    if "Aura" not in stats.subtypes or stats.is_creature or marks.PAID("bestow").on(obj):
        marks.put(table, obj, {marks.WAS_ON(obj.attached_to): 1}, attached_to="")
        if obj.attached_to:
            table.emit(GameEvent("unattached", obj.id, obj.attached_to, obj.controller))
    elif (
        obj.attached_to
        or marks.WAS_ON.on(obj)
        or (marks.WAS_CAST.on(obj) and not table.rules.may_lie_unattached(table, obj))
    ):
        _bury(table, obj, " has nothing to enchant.")


def _holds_on(table: Table, obj: GameObject, host: GameObject) -> bool:
    """Return whether an Aura or Equipment stays on. What people attached against its text stays, but for protection."""
    if combat.protected_from(table, host.id, obj.id) and not _only_by_its_own_gift(table, obj, host):
        return False
    stats = table.stats(obj)
    if (stats.is_creature and "Equipment" in stats.subtypes) or not combat.suits(table, obj, host.id):
        return not marks.FITTED.on(obj)
    if not marks.FITTED.on(obj):
        marks.FITTED.set(table, obj)
    return True


def _only_by_its_own_gift(table: Table, aura: GameObject, host: GameObject) -> bool:
    """Whether the only protection from an Aura is what it gives itself, and says does not remove it."""
    stats = table.stats(aura)
    if not stats.under("stays despite its protection"):
        return False
    changes = chosen.filled_in(tuple(it for one in stats.statics for it in one.changes), list(marks.CHOSEN.on(aura)))
    qualities = table.stats(host).keyword("protection")
    for given in (it for change in changes if isinstance(change, tree.Grant) for it in change.abilities):
        if isinstance(given, tree.Keyword) and given in qualities:
            qualities.remove(given)
    play = Play(host.controller, host.id)
    return not any(it.filter is None or selectors.matches(table, play, it.filter, aura.id) for it in qualities)


def _settle_control(table: Table) -> None:
    claims: list[tuple[int, str, str]] = []
    for obj in table.battlefield():
        for static in table.stats(obj).statics:
            if any(isinstance(change, tree.Control) for change in static.changes):
                play = Play(obj.controller, obj.id)
                if selectors.holds(table, play, static.condition):
                    prizes = selectors.refs(table, play, static.affects)
                    claims += [(obj.since or obj.seq, id, obj.controller) for id in prizes]
    for modifier in table.all(Modifier):
        if any(isinstance(change, tree.Control) for change in modifier.changes):
            claims.append((modifier.seq, modifier.target, modifier.player))
    takers = {prize: player for _, prize, player in sorted(claims)}
    for obj in table.battlefield():
        due = takers.get(obj.id, obj.returns_to)
        if due and due != obj.controller and table.find(Player, due) and table.rules.may_change_control(table, obj):
            take_control(table, obj, due)


def take_control(table: Table, obj: GameObject, player: str) -> None:
    """Give a player control of a permanent until the effect that gives it ends."""
    home = obj.returns_to or obj.controller
    table.update(zones.change_controller(table, obj, player), returns_to="" if home == player else home)
    table.say(table.player(player), " takes control of ", obj, ".")


def _return_the_banished(table: Table) -> None:
    for banished in [it for it in table.all(Banished) if it.returns_to]:
        source, card = table.find(GameObject, banished.source), table.find(GameObject, banished.target)
        if source is None or source.moves != banished.source_moves:
            table.remove(banished)
            if card and card.moves == banished.moves and banished.returns_to and not card.token:
                table.say(card, " returns.")
                zones.move(table, card, banished.returns_to)


def saved(table: Table, obj: GameObject, *, regenerate: bool = True) -> bool:
    """Try to replace destruction with a shield counter, regeneration or totem armor. Return whether that worked."""
    if table.obj(obj.id).counters.get("shield"):
        verbs.add_counters(table, obj.id, "shield", -1)
        return True
    shields = marks.REGENERATION_SHIELDS.of(table.obj(obj.id))
    if shields and regenerate and not table.stats(obj).under("can't be regenerated"):
        marks.REGENERATION_SHIELDS.set(table, obj, shields - 1)
        table.say(obj, " regenerates.")
        table.rules.restore(table, table.obj(obj.id), "regeneration")
        table.rules.tap(table, table.obj(obj.id))
        combat.remove_from_combat(table, obj)
        return True
    for aura in zones.attachments(table, obj.id):
        if not table.stats(aura).keywords.isdisjoint(("totem armor", "umbra armor")):
            table.say(aura, " is destroyed in place of ", obj, ".")
            zones.move(table, aura, "graveyard")
            table.rules.restore(table, table.obj(obj.id), "totem armor")
            return True
    return False


def destroy(table: Table, obj: GameObject, *, regenerate: bool = True) -> bool:
    leaving = table.rules.what_leaves(table, obj, "graveyard")
    if isinstance(leaving, Reason):
        table.say(obj, " is not destroyed. ", leaving.text, rule=leaving.rule)
        return False
    if leaving.id == obj.id and "indestructible" in table.parting_stats(obj).keywords:
        table.say(obj, " is indestructible.")
        return False
    if saved(table, obj, regenerate=regenerate):
        return False
    table.say(leaving, " is destroyed.")
    return zones.move(table, obj, "graveyard") is not None


def deaths(table: Table, objects: Iterable[GameObject]) -> None:
    """Put into the graveyard the creatures with no toughness, lethal damage, or any damage from deathtouch."""
    creatures = [(obj, stats) for obj in objects if (stats := table.stats(obj)).is_creature]
    for obj, stats in creatures:
        touched = marks.DEATHTOUCHED.on(obj)
        if touched:
            marks.DEATHTOUCHED.clear(table, obj)
        if stats.toughness <= 0:
            _bury(table, table.obj(obj.id), " has no toughness left and dies.")
        elif (touched or obj.damage >= stats.toughness) and "indestructible" not in stats.keywords:
            destroy(table, table.obj(obj.id))
