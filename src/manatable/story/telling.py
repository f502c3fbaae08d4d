"""Playing a prepared scene: reading aloud, beginning its parts, and what comes of them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import ClassVar, Literal, TypeVar

from msgspec.structs import replace

from manatable.cards.model import Card
from manatable.engine.model.entities import Player, Seat
from manatable.engine.model.errors import Refused
from manatable.engine.table.command import Command, Ids
from manatable.engine.table.table import Table
from manatable.story import outcomes
from manatable.story.cards import keys_in
from manatable.story.entities import Decision, Kits, Narration, Prepared, Progress, Solo
from manatable.story.loot import prices
from manatable.story.model import FAILURE, READ, SUCCESS, AnyPart, Battle, Choice, Outcome, Scene, StoryEnemyLine, Way
from manatable.story.people import clear_stage
from manatable.story.places import leave_place, present_place
from manatable.story.rules import story_rules

F = TypeVar("F", bound=StoryEnemyLine)

MAX_TOLD = 100
MAX_REMEMBERED = 200
"""How many decisions, and how many steps of the trail, are kept."""


def progress(table: Table) -> Progress:
    return table.find(Progress) or Progress()


def current_scene(table: Table) -> Scene | None:
    prepared = table.find(Prepared, progress(table).scene)
    return prepared.scene if prepared else None


def current_part(table: Table) -> AnyPart | None:
    scene = current_scene(table)
    return scene.part(progress(table).part) if scene else None


def holds(table: Table, when: str) -> bool:
    wanted = outcomes.as_mark(when)
    return not wanted or (wanted.removeprefix("not ") in progress(table).marks) != wanted.startswith("not ")


def present(table: Table, foes: Iterable[F]) -> list[F]:
    """Return the enemies whose `when` holds and for whom the party is large enough."""
    return [foe for foe in foes if holds(table, foe.when) and foe.party <= max(1, len(table.party()))]


def open_ways(table: Table, part: AnyPart | None) -> list[str]:
    """Return the labels of a choice's ways whose `when` holds and that can be bought. Other parts have none."""
    ways = part.ways if isinstance(part, Choice) else ()
    return [way.label for way in ways if holds(table, way.when) and _can_be_bought(table, way)]


def _can_be_bought(table: Table, way: Way) -> bool:
    """Someone must be able to pay, and a trader sells healing only if someone who pays is wounded."""
    if way.price is None:
        return True
    buyers, scene = prices.payers(table, way.price), current_scene(table)
    only_heals = way.heal and not (way.life or way.xp or way.loot or way.reveal or way.next or way.ends)
    if buyers and only_heals and scene and scene.stop == "trader":
        return outcomes.would_heal(table, [table.player(it.player) for it in buyers])
    return bool(buyers)


def leading_away(table: Table) -> Outcome | None:
    """Return the latest outcome in the present scene that leads to another, or ends the story."""
    scene = current_scene(table)
    for title, result in reversed(progress(table).results.items()):
        part = scene.part(title) if scene else None
        if part and (outcome := part.outcomes().get(result)) and (outcome.next or outcome.ends):
            return outcome
    return None


@contextmanager
def as_gm(table: Table) -> Iterator[None]:
    """Act as the GM within this block, so that a player's command can set off what the GM prepared."""
    sender = table.seat
    table.seat = next(seat for seat in table.all(Seat) if seat.role == "gm")
    try:
        yield
    finally:
        table.seat = sender


def turn_page(table: Table) -> None:
    """Start a new telling: what is told next shows as fresh.

    This counts as revealing a secret, so only the GM can undo it and a preview stops here.
    """
    table.note_reveal()
    now = table.put(progress(table))
    told = now.told[-MAX_TOLD:]
    table.update(now, told=told, fresh=len(told))


def _tell(table: Table, told: Narration) -> None:
    if told.text or told.heading:
        table.update(progress(table), told=(*progress(table).told, told))
    if told.text:
        table.say(told.text, kind="story")


def start(table: Table, id: str, *, onward: bool = False) -> None:
    """Start a scene. If the story has led `onward` to it, what came of an earlier visit stands."""
    table.note_reveal()
    table.barrier = True
    if onward:
        outcomes.let_outcomes_stand(table, id)
    scene = _set_scene(table, id)
    _tell(table, Narration(scene.text))
    outcomes.reveal(table, scene.reveal, id)
    if scene.stop not in ("", "start", "won", "lost"):
        outcomes.provide_for_latecomers(table)
    for part in scene.parts:
        if part.at_once and holds(table, part.when) and not leading_away(table):
            begin(table, part, ())
    _lead_on(table)


def stand_at(table: Table, id: str, scene: Scene, cards: Iterable[Card], marks: Iterable[str]) -> None:
    """Set a scene as if the story had come to it with exactly these marks. No part of it begins."""
    table.put(Prepared(scene, tuple(cards), id=id))
    table.put(replace(progress(table), marks=tuple(map(outcomes.as_mark, marks))))
    with as_gm(table):
        _set_scene(table, id)


def _set_scene(table: Table, id: str) -> Scene:
    scene, before = table.get(Prepared, id).scene, _lasting(progress(table))
    break_off(table)
    outcomes.let_life_stand(table)
    clear_stage(table)
    leave_place(table)
    story_rules(table).open_scene(table, scene)
    if scene.stop not in ("", "won", "lost"):
        outcomes.let_excess_fade(table)
    if any(isinstance(part, Battle) and part.toll for part in scene.parts):
        table.put(Kits({player.id: story_rules(table).kit(table, player) for player in table.party()}))
    played, trail = tuple(dict.fromkeys((*before.played, id))), (*before.trail, id)[-MAX_REMEMBERED:]
    shown = replace(before, title=scene.title, colors=scene.colors, picture=scene.picture)
    table.put(replace(shown, scene=id, played=played, trail=trail))
    return scene


def _lasting(now: Progress) -> Progress:
    """Return what outlasts a scene."""
    return Progress(marks=now.marks, played=now.played, decisions=now.decisions, trail=now.trail or now.played)


def break_off(table: Table) -> None:
    """End every part that is under way, without an outcome."""
    scene = current_scene(table)
    if scene is None:
        return
    for part in scene.parts:
        _finish(table, part, "")


def _finish(table: Table, part: AnyPart, result: str) -> None:
    now = progress(table)
    if part.title in now.begun:
        table.update(now, begun={title: makers for title, makers in now.begun.items() if title != part.title})
        part.finish(table, result)


def introduce(table: Table, part: AnyPart) -> None:
    now = progress(table)
    if part.kind == "passage":
        table.update(now, results=now.results | {part.title: ""})
        _tell(table, Narration(part.text))
        if READ in part.outcomes():
            _end(table, part, READ)
    elif now.part != part.title:
        if part.title in now.results:
            table.put(outcomes.given(table, part))
        results = {title: result for title, result in now.results.items() if title != part.title}
        table.update(now, part=part.title, results=results, votes={})
        _tell(table, Narration(part.text, part.title))


def begin(table: Table, part: AnyPart, players: tuple[str, ...]) -> None:
    """Introduce a part and, if it is a check, task or fight, start it. With no `players`, everyone makes a check."""
    introduce(table, part)
    if part.kind in ("passage", "choice"):
        return
    _finish(table, part, "")
    everyone = [player.id for player in table.party()]
    if not everyone:
        raise Refused(f"“{part.title}” needs at least one player character.")
    if not set(players) <= set(everyone):
        raise Refused("Only the party's characters can take part.")
    makers = dict.fromkeys(players or everyone) if part.kind == "check" else {}
    table.update(progress(table), begun=progress(table).begun | {part.title: makers})
    _keep_cards(table, part)
    part.begin(table, tuple(makers))


def _keep_cards(table: Table, written: AnyPart | Outcome) -> None:
    named = keys_in(written)
    for card in table.get(Prepared, progress(table).scene).cards:
        if card.key in named:
            table.keep(card)


def conclude(table: Table, part: AnyPart, result: str) -> None:
    """End a part with this result and apply its outcome, in place of any outcome that it had before."""
    _end(table, part, result)
    _lead_on(table)


def _end(table: Table, part: AnyPart, result: str) -> None:
    outcome = part.outcomes().get(result)
    if outcome is None:
        raise Refused(f"“{part.title}” cannot end that way.")
    now, last = progress(table), outcomes.given(table, part)
    makers = [player for player in table.party() if player.id in now.begun.get(part.title, last.befell)]
    results = {title: other for title, other in now.results.items() if title != part.title} | {part.title: result}
    table.put(replace(replace(now, part="", votes={}) if now.part == part.title else now, results=results))
    _finish(table, part, result)
    part.ended(table, result)
    if last.result in part.outcomes():
        _unsay(table, _outcome_told(part, last.result))
    if part.kind == "choice":
        table.say(f"The party chooses: {result}")
        _note_decision(table, Decision(now.title, part.title, result, table.timestamp()), instead_of=last.result)
    _tell(table, _outcome_told(part, result))
    if part.kind == "fight" and result == FAILURE and table.find(Solo):
        story_rules(table).recover(table)
        outcomes.let_life_stand(table)
        last = replace(last, life={})
    _keep_cards(table, outcome)
    outcomes.bring_about(table, part, result, (makers if part.kind == "check" else []) or table.party(), last)


def _note_decision(table: Table, decision: Decision, instead_of: str) -> None:
    now, replaced = progress(table), (decision.scene, decision.choice, instead_of)
    kept = [it for it in now.decisions if (it.scene, it.choice, it.way) != replaced]
    table.update(now, decisions=(*kept, decision)[-MAX_REMEMBERED:])


def _outcome_told(part: AnyPart, result: str) -> Narration:
    text = part.outcomes()[result].text
    if part.kind in ("choice", "passage"):
        return Narration(text, result if part.kind == "choice" else "")
    if part.kind == "fight":
        return Narration(text, part.title, "won" if result == SUCCESS else "lost")
    return Narration(text, part.title, "success" if result == SUCCESS else "failure")


def _unsay(table: Table, told: Narration) -> None:
    now = progress(table)
    said = [(it.heading, it.text) for it in now.told]
    if (told.heading, told.text) in said:
        place = said.index((told.heading, told.text))
        table.update(now, told=now.told[:place] + now.told[place + 1 :], fresh=now.fresh - (place < now.fresh))


def _is_worth_asking(table: Table, choice: Choice) -> bool:
    """Return whether a way is open. Where there are prices, one that only walks away does not count."""
    offered, sells = open_ways(table, choice), any(way.price for way in choice.ways)
    return any(way.label in offered and not (sells and way == Way(label=way.label)) for way in choice.ways)


def _lead_on(table: Table) -> None:
    """In solo play, introduce the scene's next parts until one needs the player to act or leads away."""
    scene = current_scene(table)
    if scene is None or table.find(Solo) is None:
        return
    for part in scene.parts:
        now = progress(table)
        if now.part or leading_away(table):
            return
        playable = holds(table, part.when) and (not isinstance(part, Choice) or _is_worth_asking(table, part))
        if playable and part.title not in now.results:
            introduce(table, part)


def check_decided(table: Table, player: str, title: str, *, passed: bool) -> None:
    """Record one player's result in a prepared check. A game calls this whenever any check becomes final.

    Once everyone has rolled, the check succeeds if at least half of them passed.
    """
    now, scene = progress(table), current_scene(table)
    part = scene.part(title) if scene else None
    if part is None or player not in now.begun.get(title, ()):
        return
    makers = now.begun[title] | {player: passed}
    table.update(now, begun=now.begun | {title: makers})
    passes = [value for id, value in makers.items() if table.find(Player, id)]
    if None not in passes:
        turn_page(table)
        with as_gm(table):
            conclude(table, part, SUCCESS if 2 * passes.count(True) >= len(passes) else FAILURE)


def _part(table: Table, title: str) -> AnyPart:
    scene = current_scene(table)
    part = scene.part(title) if scene else None
    if part is None:
        raise Refused("That is not part of the scene being played.")
    return part


class StartScene(Command, frozen=True, tag="start-scene"):
    id: str
    onward: bool = False
    """Whether the story leads here. If so, what came of an earlier visit stands; if not, playing it replaces that."""
    sender: ClassVar[Literal["gm"]] = "gm"

    def documents(self) -> tuple[str, ...]:
        return (self.id,)

    def run(self, table: Table) -> None:
        start(table, self.id, onward=self.onward)


class CloseScene(Command, frozen=True, tag="close-scene"):
    """Take the scene's text off the screens. Play goes on as it stands."""

    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        table.put(present_place(table))
        table.put(_lasting(progress(table)))
        table.say("The GM puts the scene away.", only=())


class PlayPart(Command, frozen=True, tag="play-part"):
    title: str
    players: Ids = ()
    """Who makes the check. Empty means the whole party."""
    only_read: bool = False
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        part = _part(table, self.title)
        if progress(table).part != part.title:
            turn_page(table)
        if self.only_read:
            introduce(table, part)
        else:
            begin(table, part, self.players)


class EndPart(Command, frozen=True, tag="end-part"):
    """The GM gives a part its result, whether or not it was played."""

    title: str
    result: str
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        part = _part(table, self.title)
        turn_page(table)
        conclude(table, part, self.result)
