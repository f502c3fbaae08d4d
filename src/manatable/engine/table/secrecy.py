"""Who may know what. Views, the log and commands all ask here, so that no command decides it for itself."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from msgspec.structs import replace

from manatable.engine.model.board_cache import rests_on_layout
from manatable.engine.model.entities import Player, Seat, Thing
from manatable.engine.model.log import Event, Line, Span

if TYPE_CHECKING:
    from manatable.engine.table.table import Table


def in_ambush(table: "Table", thing: Thing) -> bool:
    """It is hidden, or its controller is, or what it is attached to."""
    if thing.hidden:
        return True
    controller = table.find_who(thing.controller)
    if controller and controller.hidden:
        return True
    host = table.find(Thing, thing.attached_to) if thing.attached_to else None
    return host is not None and in_ambush(table, host)


@rests_on_layout
def in_play(table: "Table") -> tuple[str, ...]:
    return tuple(chain.from_iterable(table.derive_each(in_play_for, table.derive(in_the_open))))


@rests_on_layout
def in_the_open(table: "Table") -> tuple[str, ...]:
    return tuple(player.id for player in table.players())


@rests_on_layout
def in_play_for(table: "Table", player: str) -> list[str]:
    things = table.things(player, "battlefield")
    return [thing.id for thing in things if not (thing.hidden or (thing.attached_to and in_ambush(table, thing)))]


def concealed(table: "Table", thing: Thing) -> bool:
    """Only the GM knows that it exists."""
    return in_ambush(table, thing) or table.rules.conceals(table, thing)


def lies_open(thing: Thing) -> bool:
    return thing.revealed or not (thing.face_down or thing.zone in ("hand", "library"))


def seats_of(table: "Table", players: Iterable[str]) -> set[str]:
    return {player.seat for id in players if (player := table.find_who(id)) and player.seat}


def readers(table: "Table", thing: Thing) -> set[str]:
    """The seats, beside the GM's, that can read a card which does not lie open."""
    return seats_of(table, thing.shown_to if thing.zone == "library" else (thing.controller, *thing.shown_to))


def can_read(table: "Table", seat: Seat, thing: Thing) -> bool:
    if seat.role == "gm":
        return thing.zone != "library" or thing.revealed
    return not concealed(table, thing) and (lies_open(thing) or seat.id in readers(table, thing))


def knows_of(table: "Table", seat: Seat, thing: Thing) -> bool:
    """It can be pointed at, if only as a card face down."""
    if can_read(table, seat, thing):
        return True
    return thing.zone not in ("hand", "library") and not concealed(table, thing)


def addressed(
    table: "Table", line: Line, parts: Sequence[str | Thing | Player], only: Iterable[str] | None, reveal: bool
) -> Event:
    """Word a line for those who may know all of it, and for the rest."""
    full: list[Span] = []
    veiled: list[Span] = []
    seats = None if only is None else seats_of(table, only)
    secret = only is not None
    for part in parts:
        if isinstance(part, str):
            span = Span(part)
        elif isinstance(part, Player):
            span = Span(part.name, part.id)
            if (table.find(Player, part.id) or part).hidden:
                seats, secret = set(), True
        else:
            # The copy passed in may be from before a move: a card that lay open on either side of it is known.
            now = table.find(Thing, part.id) or part
            shown = now if now.zone == "battlefield" or not lies_open(part) else part
            span = Span(shown.label or table.card(shown).face(shown.face).name, part.id)
            if concealed(table, now) or (part.hidden and now.zone != "battlefield"):
                seats, secret = set(), True
            # Naming a card in a hand shows it, but pointing at one that lies face down does not.
            elif not ((reveal and (only is not None or not now.face_down)) or lies_open(part) or lies_open(now)):
                seats = readers(table, now) if seats is None else seats & readers(table, now)
                full.append(span)
                veiled.append(Span("a card"))
                continue
        full.append(span)
        veiled.append(span)
    if seats is None:
        return Event(replace(line, spans=tuple(full)))
    others = None if secret else replace(line, spans=tuple(veiled))
    return Event(replace(line, spans=tuple(full)), tuple(sorted(seats)), others)
