"""Drawing, milling, scrying, searching and discarding, as Magic has them. A game's ruleset may call or replace them."""

from collections.abc import Iterable, Sequence

from manatable.engine.actions import verbs, zones
from manatable.engine.model.entities import GameObject
from manatable.engine.model.events import GameEvent
from manatable.engine.model.play import Play
from manatable.engine.table import selectors
from manatable.engine.table.command import Step
from manatable.engine.table.questions import Answer, Arrange, Option, Pick, Pile
from manatable.engine.table.table import Table


def options(table: Table, ids: Iterable[str]) -> tuple[Option, ...]:
    """Return a question's options for these objects or players."""
    return tuple(Option(id, table.name(id), id) for id in ids)


def top(table: Table, player: str, count: int) -> list[GameObject]:
    """Look at the top of whatever the game calls a library."""
    table.note_reveal()
    return [table.obj(id) for id in table.rules.library(table, player)[:count]]


def top_for(table: Table, play: Play, player: str, count: int | None = None) -> list[GameObject]:
    """Look at the top of a library as a spell or ability finds it, or at all of it."""
    table.note_reveal()
    return [table.obj(id) for id in selectors.library(table, play, player)[:count]]


def draw(table: Table, player: str, count: int) -> tuple[str, ...]:
    if table.previewing:
        table.say(table.player(player), f" draws {verbs.cards(count)}.")
    drawn = [moved for obj in top(table, player, count) if (moved := zones.move(table, obj, "hand"))]
    if len(drawn) == 1:
        table.say(table.player(player), " draws ", drawn[0], ".")
    elif drawn:
        table.say(table.player(player), f" draws {len(drawn)} cards.")
    return tuple(obj.id for obj in drawn)


def mill(table: Table, player: str, count: int) -> tuple[str, ...]:
    milled = [moved for obj in top(table, player, count) if (moved := zones.move(table, obj, "graveyard"))]
    if milled:
        table.say(table.player(player), " mills ", *verbs.listed(milled), ".")
    for obj in milled:
        table.emit(GameEvent("milled", obj.id, player=player))
    return tuple(obj.id for obj in milled)


def discard(table: Table, player: str, count: int | None, *, at_random: bool = False) -> tuple[str, ...]:
    """Have a player discard `count` cards, or their whole hand for None. Call it from a step: it may ask anyone."""
    table.note_reveal()
    return discard_among(table, table.zone(player, "hand"), count, player, at_random=at_random)


def discard_among(
    table: Table, among: Sequence[str], count: int | None, chooser: str, label: str = "", *, at_random: bool
) -> tuple[str, ...]:
    """Discard `count` of the cards in `among`, and return their ids. `label` names the card that causes it."""
    if count is None or count >= len(among):
        chosen = tuple(among)
    elif at_random:
        chosen = tuple(table.shuffled(among)[:count])
    else:
        title = f"{label}: discard {verbs.cards(count)}" if label else f"Discard {verbs.cards(count)}"
        default = Answer(picks=tuple(among[len(among) - count :]))
        question = Pick(
            options(table, among), count, count, player=chooser, title=title, topic="discard", default=default
        )
        chosen = question.ask(table, table.next_key("discard"))
    verbs.discard(table, map(table.obj, chosen))
    return chosen


class Scrying(Step, frozen=True, tag="scrying"):
    player: str
    count: int
    surveil: bool = False
    """Whether cards that are not kept on top go to the graveyard rather than to the bottom."""

    def run(self, table: Table) -> None:
        seen = top(table, self.player, self.count)
        verb = "Surveil" if self.surveil else "Scry"
        if not seen:
            table.say(table.player(self.player), f" has no cards to {verb.lower()}.")
            return
        ids = tuple(obj.id for obj in seen)
        away = Pile("away", "Graveyard" if self.surveil else "Bottom")
        piles = Arrange(
            options(table, ids),
            (Pile("top", "Top"), away),
            player=self.player,
            title=f"{verb} {len(ids)}",
            topic="scry",
            default=Answer(piles={"top": ids}),
        ).ask(table, "scry")
        zone = seen[0].zone
        rest = [id for id in table.zone(self.player, zone) if id not in ids]
        zones.set_order(table, self.player, zone, (*piles["top"], *rest, *piles["away"]))
        if self.surveil and zone == "library":
            for id in piles["away"]:
                zones.move(table, table.obj(id), "graveyard")
        sums = [f"{len(piles['top'])} on top, {len(piles['away'])} to the {away.label.lower()}"]
        table.say(table.player(self.player), f" {'surveils' if self.surveil else 'scries'} {len(ids)}.", sums=sums)
        table.emit(GameEvent("surveilled" if self.surveil else "scried", player=self.player, amount=len(ids)))


def search(
    table: Table,
    searcher: str,
    among: Sequence[str],
    most: int,
    title: str,
    key: str = "search",
    *,
    suggest: bool = True,
    must_find: bool = False,
) -> list[GameObject]:
    """Choose among cards of a library, offered by name so that their order stays secret. Call it from a step."""
    table.note_reveal()
    if not among:
        return []
    by_name = sorted(options(table, among), key=lambda option: (option.label, option.id))
    most = min(most, len(among))
    default = Answer(picks=tuple(option.id for option in by_name[:most] if suggest))
    least = most if must_find else 0
    question = Pick(tuple(by_name), least, most, player=searcher, title=title, topic="search", default=default)
    return [table.obj(id) for id in question.ask(table, key)]
