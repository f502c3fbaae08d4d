"""Finds the abilities that what just happened sets off, and puts them on the stack."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from manatable.cards.model import Card
from manatable.engine.actions import history, recollection, targets, verbs
from manatable.engine.casting import announcing, new_targets, paying, spell_copies, trigger_counts, trigger_order
from manatable.engine.effects.resolving import Perform
from manatable.engine.model import marks
from manatable.engine.model.board_cache import BOARD, reads_only, reads_only_board
from manatable.engine.model.entities import GameObject, Player, Zone, zone_id
from manatable.engine.model.events import GameEvent, kinds_of
from manatable.engine.model.modifiers import CurrentStep, Delayed
from manatable.engine.model.play import LastKnown, Play
from manatable.engine.model.stats import Stats
from manatable.engine.table import selectors
from manatable.engine.table.command import Step
from manatable.engine.table.secrecy import in_ambush
from manatable.engine.table.table import Table
from manatable.oracle import tree
from manatable.oracle.compiler import compile_face

HANDLER_MODULES = (
    new_targets,
    paying,
)
"""Importing it fills the rest of `HANDLERS`."""


_MAY_TRIGGER = frozenset((tree.Triggered, tree.Unread))


class _Listener(Struct):
    obj: GameObject
    ability: tree.Triggered | tree.Unread
    index: int
    only_itself: bool = False
    """Whether the object is outside the zone where this ability works, so that only events about itself count."""


class _Heard(Struct):
    event: GameEvent
    kinds: tuple[tree.EventKind, ...]
    position: int


def trigger(table: Table, events: Sequence[GameEvent]) -> None:
    # Steps are half of all events, and leave nothing in the turn's history.
    if {event.kind for event in events} == {"step"} and not _is_awaited(table, ["step"]):
        return
    overt = history.record(table, [event for event in events if kinds_of(event) and not _in_secret(table, event)])
    heard = [_Heard(event, kinds_of(event), position) for position, event in enumerate(overt)]
    if not heard:
        return
    paying.miracles(table, overt)
    if not _may_set_off_anything(table, heard):
        return
    known = {it.subject: selectors.last_known(it.was, it.stats) for it in events if it.was and it.stats}
    for event in overt:
        if event.origin == "graveyard" and not table.find(GameObject, event.subject):
            known |= {event.subject: was} if (was := history.subject_as_it_was(table, event)) else {}
    about: dict[str, list[_Heard]] = {}
    for it in heard:
        about.setdefault(it.event.subject, []).append(it)
    steps = [step for listener in _listeners(table, heard) for step in _fired(table, listener, heard, about, known)]
    steps += _of_states(table)
    steps += _delayed(table, heard, known)
    steps = [replace(step, play=_remembering_its_own(table, step.play)) for step in steps]
    if steps:
        current = table.find(CurrentStep) or CurrentStep()
        steps.sort(key=lambda step: step.play.player not in current.players)
        by_player: dict[str, list[Triggering]] = {}
        for step in steps:
            by_player.setdefault(step.play.player, []).append(step)
        table.start(*chain.from_iterable(map(_in_order, by_player.values())), blocks_stack=True)


def _may_set_off_anything(table: Table, heard: Sequence[_Heard]) -> bool:
    """A quick test that rules out common events, such as a tap, that nothing waits for."""
    places = table.derive(_places)
    for it in heard:
        event = it.event
        if event.stats and _has_triggers(event.stats):
            return True
        is_elsewhere = event.subject and event.subject not in places
        if is_elsewhere and table.find(GameObject, event.subject) and _has_triggers(table.stats(event.subject)):
            return True
    return _is_awaited(table, [kind for it in heard for kind in it.kinds])


def _has_triggers(stats: Stats) -> bool:
    return not _MAY_TRIGGER.isdisjoint(map(type, stats.abilities))


def _is_awaited(table: Table, kinds: list[tree.EventKind]) -> bool:
    """Whether anything but the events' own subjects could trigger on events of these kinds."""
    in_play = not table.derive(_listening_for).keys().isdisjoint((*kinds, "state"))
    return in_play or bool(table.all(Delayed) or table.derive(_listening_from_afar))


def _in_order(steps: Sequence["Triggering"]) -> Sequence[Step]:
    return [Ordering(tuple(steps))] if trigger_order.matters([it.play for it in steps]) else steps


def _remembering_its_own(table: Table, play: Play) -> Play:
    """Keep last known information only for the objects that this trigger can refer to.

    Otherwise, when hundreds of creatures die together, each trigger would be saved with all of them.
    """
    named = {play.source, *chain(*play.context.values()), *(target.id for target in play.targets)}
    named.update(selectors.refs(table, play, tree.Attached()))
    return replace(play, last_known={id: play.last_known[id] for id in sorted(named) if id in play.last_known})


def _in_secret(table: Table, event: GameEvent) -> bool:
    obj = table.find(GameObject, event.subject) if event.subject else None
    return obj is not None and in_ambush(table, obj)


def _counts_payments(ability: tree.Ability) -> bool:
    """Two instances of replicate or conspire share one count of payments, so one trigger makes the copies for both."""
    return any(isinstance(it, tree.CopySpell) and isinstance(it.count, tree.TimesPaid) for it in tree.walk(ability))


def _has_a_twin(ability: tree.Ability, others: Sequence[tree.Ability]) -> bool:
    return any(replace(other, text=ability.text) == ability for other in others)


def _listening(obj: GameObject, stats: Stats, zone: str) -> Iterator[_Listener]:
    for index, ability in enumerate(stats.abilities):
        if zone == "stack" and index and _has_a_twin(ability, stats.abilities[:index]) and _counts_payments(ability):
            continue
        if isinstance(ability, tree.Triggered) and not ability.is_mana:
            yield _Listener(obj, ability, index, ability.zone != zone)
        elif isinstance(ability, tree.Unread) and ability.events:
            yield _Listener(obj, ability, index, zone != "battlefield")


@reads_only(BOARD)
def _places(table: Table) -> dict[str, int]:
    return {id: place for place, id in enumerate(table.permanents())}


@reads_only_board
def _listening_for(table: Table) -> dict[tree.EventKind, set[str]]:
    found: dict[tree.EventKind, set[str]] = {}
    for obj in table.battlefield():
        stats = table.stats(obj)
        for listener in _listening(obj, stats, "battlefield") if stats.abilities else ():
            for pattern in listener.ability.events:
                found.setdefault(pattern.kind, set()).add(obj.id)
    return found


def _departed(table: Table, was: GameObject, stats: Stats) -> list[_Listener]:
    """A permanent that has left listens as it last was, except that "from anywhere" is the card's in its graveyard."""
    card = table.find(GameObject, was.id)
    if card is None or card.zone != "graveyard":
        return list(_listening(was, stats, "battlefield"))

    def from_anywhere(listener: _Listener) -> bool:
        return listener.ability.events == (tree.EventPattern("to graveyard", tree.THIS),)

    before = (it for it in _listening(was, stats, "battlefield") if not from_anywhere(it))
    return [*before, *filter(from_anywhere, _listening(card, table.stats(card), "graveyard"))]


def _listeners(table: Table, heard: Sequence[_Heard]) -> list[_Listener]:
    places, listening = table.derive(_places), table.derive(_listening_for)
    ids = {id for it in heard for kind in it.kinds for id in listening.get(kind, ())}
    subjects = {it.event.subject for it in heard if it.event.subject in places}
    found: dict[str, Sequence[_Listener]] = dict.fromkeys(sorted(ids | subjects, key=places.__getitem__), ())
    for id in ids:
        found[id] = list(_listening(table.obj(id), table.stats(id), "battlefield"))
    # Those that have left come first, so that they listen as they last were on the battlefield.
    for event in sorted((it.event for it in heard), key=lambda event: event.stats is None):
        if event.was and event.stats and (event.kind == "dies" or event.subject not in found):
            found[event.subject] = _departed(table, event.was, event.stats)
        elif event.was and event.stats and event.kind == "moves" and event.subject in places:
            found[event.subject] = [*_listening(event.was, event.stats, "battlefield"), *found[event.subject]]
        elif event.subject not in found and (obj := table.find(GameObject, event.subject)):
            found[obj.id] = list(_listening(obj, table.stats(obj), obj.zone))
    for it in heard:
        if "dies" in it.kinds and it.event.was and it.event.was.face_down:
            found[it.event.subject] = [*found[it.event.subject], *_face_up_in_graveyard(table, it.event.subject)]
    for card in map(table.obj, table.derive(_listening_from_afar)):
        if card.id not in found:
            found[card.id] = [it for it in _listening(card, table.stats(card), card.zone) if not it.only_itself]
    return list(chain.from_iterable(found.values()))


def _face_up_in_graveyard(table: Table, id: str) -> list[_Listener]:
    """A trigger for reaching a graveyard "from anywhere" is read from the card there, not from the permanent."""
    card = table.find(GameObject, id)
    listeners = _listening(card, table.stats(card), card.zone) if card else ()
    return [it for it in listeners if all(event.kind == "to graveyard" for event in it.ability.events)]


@reads_only(BOARD)
def _graveyards_and_exiles(table: Table) -> list[str]:
    return [zone_id(player.id, kind) for player in table.players() for kind in ("graveyard", "exile")]


@reads_only(BOARD, Zone)
def _listening_from_afar(table: Table) -> list[str]:
    """Return the cards in graveyards and in exile that have a trigger which works there."""
    ids = [id for zone in table.state.find_each(Zone, table.derive(_graveyards_and_exiles)) for id in zone.objects]
    return [card.id for card in table.state.find_each(GameObject, ids) if _listens_from(table.card(card), card.zone)]


@lru_cache(maxsize=4096)
def _listens_from(card: Card, zone: str) -> bool:
    return any(isinstance(it, tree.Triggered) and it.zone == zone for it in compile_face(card.front))


def _was_there(listener: _Listener, own: Sequence[_Heard], it: _Heard, pattern: tree.EventPattern) -> bool:
    """Return whether the listener was on the battlefield at the right time to see this event.

    Objects that enter together see each other enter, and objects that leave together see each other leave. A permanent
    sees the counters that it enters with, which is how a Saga begins. One that left and returned is two listeners.
    Leaving a graveyard is seen only by what was there before.
    """
    obj, event = listener.obj, it.event
    for move in own:
        if move.event.kind != "moves":
            continue
        stay = move.event.was.moves if move.event.was and move.event.was.id == obj.id else obj.moves - 1
        arrived = "enters" in move.kinds and stay + 1 == obj.moves
        leaves_graveyard = pattern.kind == "moves" and event.origin == "graveyard" and pattern.subject != tree.THIS
        if arrived and leaves_graveyard and move.event.moment == event.moment:
            return False
        if arrived and move.position > it.position:
            with_it = "enters" in it.kinds or (event.kind == "counters" and event.subject == obj.id)
            if not (with_it and move.event.moment == event.moment):
                return False
        elif "leaves" in move.kinds and stay == obj.moves and move.position < it.position:
            looks_back = event.stats is not None and move.event.moment == event.moment
            if not looks_back:
                return False
    return True


def _fired(
    table: Table,
    listener: _Listener,
    heard: Sequence[_Heard],
    about: dict[str, list[_Heard]],
    known: dict[str, LastKnown],
) -> Iterator["Triggering"]:
    """Yield a `Triggering` for each event that sets off the listener's ability.

    `about` is `heard` grouped by subject, so that an ability about its own source need not scan every event.
    """
    ability, obj = listener.ability, listener.obj
    own = about.get(obj.id, ())
    base: Play | None = None
    batched: set[object] = set()
    about_itself = all(pattern.subject == tree.THIS for pattern in ability.events)
    candidates = own if about_itself else heard
    for it in candidates:
        for pattern in ability.events:
            if (
                pattern.kind not in it.kinds
                or pattern in batched
                or (listener.only_itself and pattern.subject != tree.THIS)
            ):
                continue
            base = base or _play_of(table, listener, known)
            blow = _one_blow(pattern, it.event)
            any_part = replace(pattern, least=0) if blow and pattern.least else pattern
            if not (_matches(table, base, any_part, it) and _was_there(listener, own, it, pattern)):
                continue
            play = _handed(table, base, it.event)
            if pattern.other and it.event.kind in ("cast", "copied"):
                aimed = (id for id in _others(table, it.event) if selectors.fits(table, base, pattern.other, id))
                play = replace(play, context=play.context | {"other": tuple(dict.fromkeys(aimed))})
            if blow:
                if blow in batched:
                    continue
                batched.add(blow)
                hits = (hit for hit in candidates if _one_blow(pattern, hit.event) == blow)
                total = sum(hit.event.amount for hit in hits if _matches(table, base, any_part, hit))
                if total < pattern.least:
                    continue
                play = replace(play, amount=total)
            if pattern.kind == "attacks" and pattern.batch:
                # Attacks are made one at a time, so only the turn's first counts as "you attack".
                if pattern.subject is None and it.event.nth != 1:
                    continue
                play = replace(play, limit=play.limit or marks.limit_key("turn", listener.index))
            if pattern.batch:
                batched.add(pattern)
                whole = replace(pattern, ordinal=None)
                play = _as_batch(play, [other.event for other in heard if _matches(table, base, whole, other)])
            yield from _triggerings(table, listener, play, it, heard)
            break


def _triggerings(
    table: Table, listener: _Listener, play: Play, cause: _Heard, heard: Sequence[_Heard]
) -> Iterator["Triggering"]:
    ability = listener.ability
    if isinstance(ability, tree.Triggered) and ability.turn_based:
        yield Triggering(play, turn_based=True)
        return
    together = (it.event for it in heard if it.event.moment == cause.event.moment) if cause.event.stats else ()
    rules = trigger_counts.in_force(table, together, play.last_known)
    times = trigger_counts.times(table, rules, play.source, lambda by, pattern: _matches(table, by, pattern, cause))
    for _ in range(times):
        if selectors.holds(table, play, play.condition) and _within_limit(table, listener.obj, play.limit):
            yield Triggering(play, ability.choose if isinstance(ability, tree.Triggered) else (1, 1))


def _of_states(table: Table) -> Iterator["Triggering"]:
    """Yield the abilities whose state has come about. Each waits for it to pass before it can trigger again."""
    waiting = table.derive(_listening_for).get("state", ())
    for id in sorted(waiting, key=table.derive(_places).__getitem__) if waiting else ():
        for listener in _listening(table.obj(id), table.stats(id), "battlefield"):
            if isinstance(listener.ability, tree.Triggered) and listener.ability.events[0].kind == "state":
                play, held = _play_of(table, listener, {}), marks.STATE_HOLDS(listener.index)
                holds = selectors.holds(table, play, play.condition)
                if holds != held.on(table.obj(id)):
                    held.set(table, listener.obj, int(holds))
                    if holds:
                        yield Triggering(replace(play, condition=None), listener.ability.choose)


def _one_blow(pattern: tree.EventPattern, event: GameEvent) -> object:
    """Return a key that is shared by the hits which "deals damage" or "is dealt damage" counts as one, or None."""
    if event.kind != "damage" or pattern.batch or (pattern.subject and pattern.other):
        return None
    return pattern, event.moment, event.subject if pattern.other is None else event.other


def _play_of(table: Table, listener: _Listener, known: dict[str, LastKnown]) -> Play:
    obj, ability = listener.obj, listener.ability
    if obj.zone == "battlefield" and (obj.id not in known or known[obj.id].obj.moves < obj.moves):
        known = known | {obj.id: selectors.last_known(obj, table.stats(obj))}
    play = Play(
        obj.controller,
        obj.id,
        "trigger",
        verbs.ability_label(table, obj),
        x=marks.X.of(obj),
        last_known=known,
    )
    if isinstance(ability, tree.Unread):
        modes = (tree.Mode((), (targets.BY_HAND_TARGETS,)),) if "target" in ability.text.lower() else ()
        return replace(play, modes=modes, by_hand=(ability.text,))
    limit = marks.limit_key(ability.limit, listener.index)
    return replace(play, modes=ability.modes, condition=ability.condition, limit=limit)


def _within_limit(table: Table, obj: GameObject, limit: str) -> bool:
    now = table.find(GameObject, obj.id)
    if not limit or now is None:
        return True
    used = marks.from_key(limit)
    if used.on(now):
        return False
    used.set(table, now)
    return True


def _handed(table: Table, play: Play, event: GameEvent) -> Play:
    parts = {"subject": event.subject, "other": event.other, "player": event.player}
    ids = (play.source, event.subject, event.other)
    follows = {id: obj.moves for id in ids if (obj := table.find(GameObject, id))}
    # An object is followed through one move, and no further.
    for id, was in ((play.source, (last := play.last_known.get(play.source)) and last.obj), (event.subject, event.was)):
        if was and was.id == id and id in follows:
            follows[id] = min(follows[id], was.moves + 1)
    context = play.context | {part: (id,) for part, id in parts.items() if id}
    x = play.x if event.x is None or event.subject != play.source else event.x
    return replace(play, context=context, x=x, amount=event.amount, follows=follows | play.follows)


def _as_batch(play: Play, events: Sequence[GameEvent]) -> Play:
    subjects = tuple(dict.fromkeys(event.subject for event in events))
    amount = sum(event.amount for event in events) or len(subjects)
    return replace(play, context=play.context | {"subject": subjects}, amount=amount)


def _matches(table: Table, play: Play, pattern: tree.EventPattern, heard: _Heard) -> bool:
    event = heard.event
    if pattern.kind not in heard.kinds or not recollection.circumstances_fit(pattern, event):
        return False
    if event.kind == "landfall":
        return recollection.is_landfall(table, play, pattern, event.player)
    if event.kind == "step" and (pattern.step != event.detail or _has_heard(pattern, event)):
        return False
    if event.kind in ("blocked", "damage") and event.again and pattern.other is None:
        return False
    if event.kind == "damage" and _names_a_spell(pattern.subject) and not _is_spell(table, play, event.subject):
        return False
    if pattern.nth not in (None, event.nth) or (event.kind == "counters" and not _counted(table, pattern, event)):
        return False
    if pattern.sole and len(set(_others(table, event))) != 1:
        return False
    if event.kind == "expends" and not (event.nth or 0) - event.amount < (pattern.reaching or 0) <= (event.nth or 0):
        return False
    return (
        (selectors.fits(table, play, pattern.subject, event.subject) or recollection.needs_no_card(pattern))
        and selectors.fits(table, play, pattern.player, event.player)
        and (
            pattern.other is None or any(selectors.fits(table, play, pattern.other, id) for id in _others(table, event))
        )
        and (pattern.ordinal is None or recollection.ordinal(table, play, pattern, event) == pattern.ordinal)
    )


def _names_a_spell(ref: tree.Ref | None) -> bool:
    return isinstance(ref, tree.Each) and ref.filter.zone == "stack"


def _is_spell(table: Table, play: Play, source: str) -> bool:
    """Judge by its types, since a spell has left the stack by the time that its damage is heard of."""
    found = selectors.facts(table, play, source)
    return found is not None and not found[1].types.isdisjoint(("Instant", "Sorcery"))


def _has_heard(pattern: tree.EventPattern, step: GameEvent) -> bool:
    if pattern.player in (tree.OPPONENTS, tree.EVERYONE):
        return step.again_on_side
    return step.again and pattern.player is None


def _others(table: Table, event: GameEvent) -> Sequence[str]:
    if event.kind in ("cast", "copied"):
        return selectors.targets_of(table, event.subject)
    if event.kind == "targeted":
        return [event.other] if event.detail == "spell" else []
    return [event.other, *event.players_hit]


def _counted(table: Table, pattern: tree.EventPattern, event: GameEvent) -> bool:
    obj = table.find(GameObject, event.subject)
    now = obj.counters.get(event.detail, 0) if obj else 0
    return pattern.reaching is None or now - event.amount < pattern.reaching <= now


def _delayed(table: Table, heard: Sequence[_Heard], known: dict[str, LastKnown]) -> Iterator["Triggering"]:
    for delayed in list(table.all(Delayed)):
        pattern = delayed.delay.event
        play = replace(delayed.play, last_known=delayed.play.last_known | known)
        for it in heard:
            later_attack = pattern and pattern.kind == "attacks" and pattern.subject is None and it.event.nth != 1
            if pattern and not later_attack and _matches(table, play, pattern, it):
                moved = table.find(GameObject, it.event.subject) if it.event.kind == "moves" else None
                followed = replace(play, follows=play.follows | {moved.id: moved.moves}) if moved else play
                yield Triggering(_handed(table, followed, it.event))
                if not delayed.delay.repeats:
                    table.remove(delayed)
                    break


class Triggering(Step, frozen=True, tag="triggering"):
    """Choose a triggered ability's modes and targets, and put it on the stack."""

    play: Play
    choose: tuple[int, int] = (1, 1)
    turn_based: bool = False

    def run(self, table: Table) -> None:
        if table.find(Player, self.play.player) is None:
            return
        if self.turn_based:
            table.then(Perform.of(self.play))
            return
        play = table.rules.reshape(table, spell_copies.as_triggered(table, self.play))
        if targets.why_not_aimable(table, play, self.choose[0]):
            return
        play = targets.choose_targets(table, targets.choose_modes(table, play, self.choose))
        aimed = verbs.aimed_at(table, play)
        source = table.find(GameObject, play.source)
        whose = f"'s {play.label}" if source and play.label != table.name(source.id) and source.label else ""
        table.say(source or play.label, f"{whose} triggers", *aimed, ".", reveal=True)
        announcing.push(table, play, held=bool(play.targets))


class Ordering(Step, frozen=True, tag="ordering-triggers"):
    """Have a player order their abilities that triggered together."""

    triggers: tuple[Triggering, ...]

    def run(self, table: Table) -> None:
        plays = [it.play for it in self.triggers]
        if table.find(Player, plays[0].player):
            table.then(*(self.triggers[index] for index in trigger_order.ask(table, plays)))
