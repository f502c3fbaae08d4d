"""Finds the abilities that what just happened sets off, and puts them on the stack."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from manatable.cards.model import Card
from manatable.engine.actions import history, targets, turns, verbs
from manatable.engine.casting import announcing, paying
from manatable.engine.model.board_cache import rests_on_layout
from manatable.engine.model.entities import Player, Thing, Zone, zone_id
from manatable.engine.model.events import Happening
from manatable.engine.model.modifiers import Delayed, Moment
from manatable.engine.model.play import LastKnown, Play
from manatable.engine.table import selectors
from manatable.engine.table.command import Step
from manatable.engine.table.secrecy import in_ambush
from manatable.engine.table.stats import Stats
from manatable.engine.table.table import Table
from manatable.oracle import tree
from manatable.oracle.compiler import compile_face

HANDLER_MODULES = (paying,)
"""Importing it fills the rest of `HANDLERS`."""

_EVENT_KINDS: dict[str, tuple[tree.EventKind, ...]] = {
    "cast": ("cast",),
    "targeted": ("targeted",),
    "damage": ("damage",),
    "life-gained": ("gains life",),
    "life-lost": ("loses life",),
    "drawn": ("draws",),
    "discarded": ("discards",),
    "sacrificed": ("sacrifices",),
    "tapped": ("tapped",),
    "untapped": ("untapped",),
    "counters": ("counters put",),
    "scried": ("scries",),
    "surveilled": ("surveils",),
    "copied": ("copies",),
    "cycled": ("cycles",),
    "turned-face-up": ("turned face up",),
    "transformed": ("transforms",),
    "attacks": ("attacks",),
    "blocks": ("blocks",),
    "blocked": ("becomes blocked",),
    "unblocked": ("unblocked",),
    "enters": ("enters",),
    "dies": ("dies", "leaves", "to graveyard"),
    "landfall": ("enters",),
    "step": ("step",),
}


class _Listener(Struct):
    thing: Thing
    ability: tree.Triggered | tree.Unread
    index: int
    only_itself: bool = False
    """It is not where its abilities work, so it hears only of itself."""


class _Heard(Struct):
    happening: Happening
    kinds: tuple[tree.EventKind, ...]
    position: int


def _kinds(happening: Happening) -> tuple[tree.EventKind, ...]:
    if happening.kind != "moves":
        return _EVENT_KINDS[happening.kind]
    if happening.destination == "battlefield":
        return ("enters",)
    left: tuple[tree.EventKind, ...] = ("leaves",) if happening.origin == "battlefield" else ()
    if happening.destination != "graveyard":
        return left
    return (*left, "dies", "to graveyard") if left else ("to graveyard",)


def trigger(table: Table, happenings: Sequence[Happening]) -> None:
    heard = [
        _Heard(history.record(table, happening), kinds, position)
        for position, happening in enumerate(happenings)
        if (kinds := _kinds(happening)) and not _in_secret(table, happening)
    ]
    if not heard:
        return
    known = {it.subject: selectors.last_known(it.was, it.stats) for it in happenings if it.was and it.stats}
    about: dict[str, list[_Heard]] = {}
    for it in heard:
        about.setdefault(it.happening.subject, []).append(it)
    steps = [step for listener in _listeners(table, heard) for step in _fired(table, listener, heard, about, known)]
    steps += _delayed(table, heard, known)
    steps = [replace(step, play=_remembering_its_own(table, step.play)) for step in steps]
    if steps:
        moment = table.find(Moment) or Moment()
        steps.sort(key=lambda step: step.play.player not in moment.players)
        table.start(*steps, blocks_stack=True)


def _remembering_its_own(table: Table, play: Play) -> Play:
    """Only what it can name. When hundreds die together, each trigger would otherwise be saved with all of them."""
    named = {play.source, *chain(*play.context.values()), *(aim.id for aim in play.aims)}
    named.update(selectors.refs(table, play, tree.Attached()))
    return replace(play, last_known={id: play.last_known[id] for id in sorted(named) if id in play.last_known})


def _in_secret(table: Table, happening: Happening) -> bool:
    thing = table.find(Thing, happening.subject)
    return thing is not None and in_ambush(table, thing)


def _listening(thing: Thing, stats: Stats, zone: str) -> Iterator[_Listener]:
    for index, ability in enumerate(stats.abilities):
        if isinstance(ability, tree.Triggered) and not ability.is_mana:
            yield _Listener(thing, ability, index, ability.zone != zone)
        elif isinstance(ability, tree.Unread) and ability.events:
            yield _Listener(thing, ability, index, zone != "battlefield")


@rests_on_layout
def _places(table: Table) -> dict[str, int]:
    return {id: place for place, id in enumerate(table.permanents())}


@rests_on_layout
def _listening_for(table: Table) -> dict[tree.EventKind, set[str]]:
    found: dict[tree.EventKind, set[str]] = {}
    for thing in table.battlefield():
        for listener in _listening(thing, table.stats(thing), "battlefield"):
            for event in listener.ability.events:
                found.setdefault(event.kind, set()).add(thing.id)
    return found


def _listeners(table: Table, heard: Sequence[_Heard]) -> list[_Listener]:
    places, listening = table.derive(_places), table.derive(_listening_for)
    ids = {id for it in heard for kind in it.kinds for id in listening.get(kind, ())}
    subjects = {it.happening.subject for it in heard if it.happening.subject in places}
    found: dict[str, Sequence[_Listener]] = dict.fromkeys(sorted(ids | subjects, key=places.__getitem__), ())
    for id in ids:
        found[id] = list(_listening(table.thing(id), table.stats(id), "battlefield"))
    # Those that have left come first, so that they listen as they last were on the battlefield.
    for happening in sorted((it.happening for it in heard), key=lambda happening: happening.stats is None):
        if happening.was and happening.stats and (happening.kind == "dies" or happening.subject not in found):
            departed = list(_listening(happening.was, happening.stats, "battlefield"))
            found[happening.subject] = departed
        elif happening.subject not in found and (thing := table.find(Thing, happening.subject)):
            found[thing.id] = list(_listening(thing, table.stats(thing), thing.zone))
    for zone in table.state.find_each(Zone, table.derive(_graveyards_and_exiles)):
        for card in map(table.thing, zone.things):
            if card.id not in found and _listens_from(table.card(card), card.zone):
                found[card.id] = [it for it in _listening(card, table.stats(card), card.zone) if not it.only_itself]
    return list(chain.from_iterable(found.values()))


@rests_on_layout
def _graveyards_and_exiles(table: Table) -> list[str]:
    return [zone_id(player.id, kind) for player in table.players() for kind in ("graveyard", "exile")]


@lru_cache(maxsize=4096)
def _listens_from(card: Card, zone: str) -> bool:
    return any(isinstance(it, tree.Triggered) and it.zone == zone for it in compile_face(card.front))


def _was_there(listener: _Listener, heard: Sequence[_Heard], it: _Heard) -> bool:
    """Things that enter together see each other enter, and things that leave together see each other leave.

    A permanent hears of the counters that it enters with, which is how a Saga begins.
    """
    if it.happening.kind == "counters" and it.happening.subject == listener.thing.id:
        return True
    for move in heard:
        if move.happening.kind == "moves" and move.happening.subject == listener.thing.id and move is not it:
            arrived_later = "enters" in move.kinds and move.position > it.position and "enters" not in it.kinds
            left_earlier = "leaves" in move.kinds and move.position < it.position and "enters" in it.kinds
            if (arrived_later and "leaves" not in it.kinds) or left_earlier:
                return False
            if arrived_later and it.happening.subject != listener.thing.id:
                return False
    return True


def _fired(
    table: Table,
    listener: _Listener,
    heard: Sequence[_Heard],
    about: dict[str, list[_Heard]],
    known: dict[str, LastKnown],
) -> Iterator["Triggering"]:
    """`about` is `heard` by subject, so that each of a crowd need not go through what befell all the others."""
    ability, thing = listener.ability, listener.thing
    own = about.get(thing.id, ())
    base: Play | None = None
    batched: set[tree.Event] = set()
    for it in own if all(event.subject == tree.THIS for event in ability.events) else heard:
        for event in ability.events:
            if event.kind not in it.kinds or event in batched or (listener.only_itself and event.subject != tree.THIS):
                continue
            base = base or _play_of(table, listener, known)
            if not (_matches(table, base, event, it) and _was_there(listener, own, it)):
                continue
            play = _handed(table, base, it.happening)
            if event.batch:
                batched.add(event)
                play = _as_batch(play, [other.happening for other in heard if _matches(table, base, event, other)])
            if selectors.holds(table, play, play.condition) and _within_limit(table, thing, play.limit):
                yield Triggering(play, ability.choose if isinstance(ability, tree.Triggered) else (1, 1))
            break


def _play_of(table: Table, listener: _Listener, known: dict[str, LastKnown]) -> Play:
    thing, ability = listener.thing, listener.ability
    if thing.zone == "battlefield" and thing.id not in known:
        known = known | {thing.id: selectors.last_known(thing, table.stats(thing))}
    play = Play(
        thing.controller,
        thing.id,
        "trigger",
        verbs.ability_label(table, thing),
        x=thing.marks.get("x", 0),
        last_known=known,
    )
    if isinstance(ability, tree.Unread):
        modes = (tree.Mode((), (targets.BY_HAND_TARGETS,)),) if "target" in ability.text.lower() else ()
        return replace(play, modes=modes, by_hand=(ability.text,))
    limit = {"turn": f"turn:used:{listener.index}", "ever": f"used:{listener.index}"}.get(ability.limit or "", "")
    return replace(play, modes=ability.modes, condition=ability.condition, limit=limit)


def _within_limit(table: Table, thing: Thing, limit: str) -> bool:
    now = table.find(Thing, thing.id)
    if not limit or now is None:
        return True
    if limit in now.marks:
        return False
    turns.mark(table, now, limit)
    return True


def _handed(table: Table, play: Play, happening: Happening) -> Play:
    parts = {"subject": happening.subject, "other": happening.other, "player": happening.player}
    ids = (play.source, happening.subject, happening.other)
    follows = {id: thing.moves for id in ids if (thing := table.find(Thing, id))}
    context = play.context | {part: (id,) for part, id in parts.items() if id}
    return replace(play, context=context, amount=happening.amount, follows=follows | play.follows)


def _as_batch(play: Play, happenings: Sequence[Happening]) -> Play:
    subjects = tuple(dict.fromkeys(happening.subject for happening in happenings))
    amount = sum(happening.amount for happening in happenings) or len(subjects)
    return replace(play, context=play.context | {"subject": subjects}, amount=amount)


def _matches(table: Table, play: Play, event: tree.Event, heard: _Heard) -> bool:
    happening = heard.happening
    if event.kind not in heard.kinds or event.combat not in (None, happening.combat):
        return False
    if happening.kind == "landfall":
        return _is_landfall(table, play, event, happening.player)
    if happening.kind == "step" and (event.step != happening.detail or _has_heard(event, happening)):
        return False
    if happening.kind == "blocked" and happening.again and event.other is None:
        return False
    if event.nth not in (None, happening.nth) or (
        happening.kind == "counters" and not _counted(table, event, happening)
    ):
        return False
    return (
        selectors.fits(table, play, event.subject, happening.subject)
        and selectors.fits(table, play, event.player, happening.player)
        and (
            event.other is None or any(selectors.fits(table, play, event.other, id) for id in _others(table, happening))
        )
    )


def _has_heard(event: tree.Event, step: Happening) -> bool:
    if event.player in (tree.OPPONENTS, tree.EVERYONE):
        return step.again_on_side
    return step.again and event.player is None


def _others(table: Table, happening: Happening) -> Sequence[str]:
    if happening.kind in ("cast", "copied"):
        return selectors.targets_of(table, happening.subject)
    if happening.kind == "targeted":
        return [happening.other] if happening.detail == "spell" else []
    return [happening.other, *happening.players_hit]


def _is_landfall(table: Table, play: Play, event: tree.Event, player: str) -> bool:
    if not (isinstance(event.subject, tree.Each) and event.subject.filter.types == ("Land",)):
        return False
    return selectors.fits(table, play, event.subject.filter.controller, player)


def _counted(table: Table, event: tree.Event, happening: Happening) -> bool:
    if event.counter not in ("", happening.detail):
        return False
    thing = table.find(Thing, happening.subject)
    now = thing.counters.get(happening.detail, 0) if thing else 0
    return event.reaching is None or now - happening.amount < event.reaching <= now


def _delayed(table: Table, heard: Sequence[_Heard], known: dict[str, LastKnown]) -> Iterator["Triggering"]:
    for delayed in list(table.all(Delayed)):
        event = delayed.delay.event
        play = replace(delayed.play, last_known=delayed.play.last_known | known)
        for it in heard:
            if event and _matches(table, play, event, it):
                moved = table.find(Thing, it.happening.subject) if it.happening.kind == "moves" else None
                followed = replace(play, follows=play.follows | {moved.id: moved.moves}) if moved else play
                yield Triggering(_handed(table, followed, it.happening))
                if not delayed.delay.repeats:
                    table.remove(delayed)
                    break


class Triggering(Step, frozen=True, tag="triggering"):
    """Choose a triggered ability's modes and targets, and put it on the stack."""

    play: Play
    choose: tuple[int, int] = (1, 1)

    def run(self, table: Table) -> None:
        if table.find(Player, self.play.player) is None:
            return
        play = table.rules.reshape(table, self.play)
        if targets.why_not_aimable(table, play, self.choose[0]):
            return
        play = targets.choose_targets(table, targets.choose_modes(table, play, self.choose))
        aimed = verbs.aimed_at(table, play)
        source = table.find(Thing, play.source)
        whose = f"'s {play.label}" if source and play.label != table.name(source.id) and source.label else ""
        table.say(source or play.label, f"{whose} triggers", *aimed, ".", reveal=True)
        announcing.push(table, play, held=bool(play.aims))
