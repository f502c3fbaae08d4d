"""What a part's outcome gives. A part has one outcome at a time, so a new one takes the place of the last."""

from collections.abc import Sequence
from math import ceil
from typing import ClassVar

from msgspec.structs import replace

from manatable.engine.model.data import Entity
from manatable.engine.model.entities import Player
from manatable.engine.table.table import Table
from manatable.story import pages
from manatable.story.entities import Prepared, Progress
from manatable.story.loot import giving, prices
from manatable.story.loot.model import Item
from manatable.story.model import AnyPart, Outcome, Revelation, Way
from manatable.story.rules import story_rules


class Given(Entity, frozen=True, tag="given"):
    """What a part's current outcome gave, so that it can be taken back. Its id is "<scene id>/<part title>"."""

    result: str = ""
    befell: tuple[str, ...] = ()
    """The players to whom the outcome applied."""
    mark: str = ""
    life: dict[str, int] = {}
    """The life gained or lost, keyed as in `StoryRules.lives`."""
    xp: int = 0
    why: str = ""
    earners: tuple[str, ...] = ()
    earlier: dict[str, str] = {}
    """The results of earlier visits to the scene, which stand, and the mark that each left."""
    price: Item | None = None
    """What each of those in `befell` paid."""

    bears_on_rules: ClassVar[bool] = False


def as_mark(typed: str) -> str:
    return " ".join(typed.casefold().split())


def given(table: Table, part: AnyPart) -> Given:
    """Return the record of what this part's outcome gave, which is empty if the part has not ended.

    A save of format 1 may lack the record. The mark and XP are then worked out from the part's result.
    """
    now = table.get(Progress)
    id, result = f"{now.scene}/{part.title}", now.results.get(part.title, "")
    if known := table.find(Given, id):
        return known
    if (outcome := part.outcomes().get(result)) is None:
        return Given(id=id)
    party = tuple(player.id for player in table.players() if player.side == "party")
    return Given(result, party, as_mark(outcome.mark), {}, outcome.xp, _why(now, part), party, id=id)


def bring_about(table: Table, part: AnyPart, result: str, players: Sequence[Player], last: Given) -> None:
    outcome, rules = part.outcomes()[result], story_rules(table)
    price = outcome.price if isinstance(outcome, Way) else None
    if last.price:
        prices.refund(table, last.befell, last.price)
    if result != last.result:
        # The last outcome's loot must go before it can pay this one's price.
        _take_back_finds(table, last)
    if price:
        paying = prices.charge(table, price)
        # The GM may let the party have a way that nobody can pay for. There is then nothing to pay back.
        players, price = (paying, price) if paying else (players, None)
    befell = tuple(player.id for player in players)
    new = replace(last, result=result, befell=befell, mark=as_mark(outcome.mark), price=price)
    if not last.life or (new.result, new.befell) != (last.result, last.befell):
        for id, change in last.life.items():
            rules.change_life(table, list(table.state.find_each(Player, [id])), -change)
        new = replace(new, life=_change_life(table, players, outcome))
    xp = 0 if result in last.earlier else outcome.xp
    if xp != last.xp:
        if last.xp:
            rules.withdraw_award(table, last.earners, last.xp, last.why)
        why = _why(table.get(Progress), part)
        new = replace(new, xp=xp, why=why, earners=rules.award(table, xp, why) if xp else ())
    if (new.result, new.befell) != (last.result, last.befell):
        if result == last.result:
            _take_back_finds(table, last)
        _give_finds(table, part, result, players, last)
    table.put(new)
    now = table.get(Progress)
    held = {mark for other in table.all(Given) for mark in (other.mark, *other.earlier.values())}
    kept = (mark for mark in now.marks if mark != last.mark or mark in held)
    table.update(now, marks=tuple(dict.fromkeys(filter(None, (*kept, new.mark)))))


def _take_back_finds(table: Table, last: Given) -> None:
    if last.result and last.result not in last.earlier:
        giving.take_back(table, f"{last.id}/{last.result}", last.id)
        pages.take_back(table, f"{last.id}/{last.result}")


def _give_finds(table: Table, part: AnyPart, result: str, players: Sequence[Player], last: Given) -> None:
    if result not in last.earlier:
        outcome, source = part.outcomes()[result], f"{last.id}/{result}"
        reveal(table, outcome.reveal, source)
        for loot in outcome.loot:
            giving.give(table, loot, players, why=_why(table.get(Progress), part), source=source, part=last.id)


def reveal(table: Table, reveals: Sequence[Revelation], source: str) -> None:
    for it in reveals:
        pages.tell(table, source, it.page, secret=it.secret, step=it.step, state=it.state)


def _change_life(table: Table, players: Sequence[Player], outcome: Outcome) -> dict[str, int]:
    """Change the players' life and return the actual changes, which may be smaller: a loss stops at 1 life."""
    rules = story_rules(table)
    before = rules.lives(table)
    if outcome.life:
        rules.change_life(table, players, outcome.life)
    if outcome.heal:
        _heal(table, players, outcome.heal)
    return {id: life - before[id] for id, life in rules.lives(table).items() if life != before[id]}


def _by_life(players: Sequence[Player]) -> dict[str, list[Player]]:
    """Return whom to name when changing each life total, keyed as in `StoryRules.lives`."""
    return {"": [], **{player.id: [player] for player in players}}


def let_excess_fade(table: Table) -> None:
    """Take away life above full, because the way from one stop to the next is long (N54, S39)."""
    rules, concerned = story_rules(table), _by_life(table.party())
    lives = rules.lives(table)
    for id, full in rules.full_lives(table).items():
        if lives[id] > full:
            table.say("Strength above full fades on the road.", house=True)
            rules.change_life(table, concerned[id], full - lives[id])


def provide_for_latecomers(table: Table) -> None:
    """Give those who have joined since a route's start what its passages gave to each character (N54, S39)."""
    starts = [it for it in table.state.find_each(Prepared, table.get(Progress).played) if it.scene.stop == "start"]
    for start in starts[-1:]:
        for part in [it for it in start.scene.parts if it.kind == "passage"]:
            record = table.find(Given, f"{start.id}/{part.title}")
            if record is None or (outcome := part.outcomes().get(record.result)) is None:
                continue
            if late := [it for it in table.party() if it.id not in record.befell]:
                table.update(record, befell=(*record.befell, *(it.id for it in late)))
                for loot in [it for it in outcome.loot if it.to == "each"]:
                    giving.give(table, loot, late, why=start.scene.title, source=f"{record.id}/{record.result}")


def would_heal(table: Table, players: Sequence[Player]) -> bool:
    rules, concerned = story_rules(table), _by_life(players)
    lives = rules.lives(table)
    return any(lives[id] < full for id, full in rules.full_lives(table).items() if id in concerned)


def _heal(table: Table, players: Sequence[Player], percent: int) -> None:
    if not would_heal(table, players):
        return
    rules, concerned = story_rules(table), _by_life(players)
    table.say(f"Wounds heal by up to {percent}% of full strength.", house=True)
    for id, full in rules.full_lives(table).items():
        gain = min(ceil(full * percent / 100), full - rules.lives(table)[id])
        if gain > 0 and id in concerned:
            rules.change_life(table, concerned[id], gain)


def let_life_stand(table: Table) -> None:
    """Make the life that outcomes gave or took permanent, because the story has moved on or the party has healed."""
    for record in [record for record in table.all(Given) if record.life]:
        table.update(record, life={})


def let_outcomes_stand(table: Table, scene: str) -> None:
    """Keep what came of a scene that the story returns to. An outcome that comes again gives no second reward."""
    for record in [it for it in table.all(Given) if it.result and it.id.startswith(f"{scene}/")]:
        table.put(Given(earlier=record.earlier | {record.result: record.mark}, id=record.id))


def _why(now: Progress, part: AnyPart) -> str:
    return now.title if part.kind in ("choice", "passage") else part.title
