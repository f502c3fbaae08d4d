"""Moving a figure, passing, and spending a point to interact."""

from collections.abc import Callable
from typing import ClassVar

from manatable.engine.model.entities import Side
from manatable.engine.model.errors import Refused
from manatable.engine.table import secrecy
from manatable.engine.table.command import Command, Ids, Offer
from manatable.engine.table.table import Table
from manatable.games.nor.map import order
from manatable.games.nor.map.board import (
    REACH,
    Board,
    adjacent,
    board_of,
    current,
    figure_of,
    seen_feature,
    standing,
    standing_ids,
)
from manatable.games.nor.map.entities import Figure, figure_id
from manatable.games.nor.map.order import RULE
from manatable.games.nor.map.placing import refit
from manatable.games.nor.map.speed import CAPPED
from manatable.games.nor.table.figures import side_of
from manatable.maps.geometry import Place, Point
from manatable.maps.paths import Range, is_taken, range_of, steps_to
from manatable.maps.terrain import Terrain

# How far past its points a refused move is traced, to say how long it is.
_FURTHER = 4
_NO_WAY = "There is no way to it from here."


class Move(Command, frozen=True, tag="nor.move"):
    figure: str
    to: Place

    def run(self, table: Table) -> None:
        board, figure = own_figure(table, self.figure)
        obj = table.obj(figure.obj)
        if not board.grid.holds(self.to):
            raise Refused("That is off the map.", RULE)
        place = board.grid.snap(self.to)
        if place == figure.at:
            raise Refused(f"{table.name(obj.id)} is already there.", RULE)
        if side_of(table, obj) == "party":
            table.require(board.shows(place), "That part of the map has not been revealed.", RULE)
        table.obey(order.why_not_move(table, figure))
        blockers, allies = _in_the_way(table, board, figure)
        if is_taken(board.terrain, place, frozenset((*blockers, *allies))) or not board.terrain.can_stand(place):
            raise Refused("There is no room to stand there.", RULE)
        if figure.travels:
            table.update(figure, at=place, travels=False)
            table.say(obj, " travels across the map.", rule=RULE, house=True)
        elif order.counts_points(table, obj):
            _walk(table, board, figure, place)
        else:
            connected = _is_connected(_terrain_for(table, board, figure), figure.at, place)
            table.require(connected, "There is no way there: a wall or a closed door is between.", RULE)
            table.update(figure, at=place)
            table.say(obj, " moves.")


class WalkUp(Command, frozen=True, tag="nor.walk-up"):
    """Move a figure to the nearest place from which it can touch a door, wall or object."""

    figure: str
    feature: str

    def run(self, table: Table) -> None:
        board, figure = own_figure(table, self.figure)
        feature = seen_feature(table, self.feature)
        if feature.map != board.id:
            raise Refused(_NO_WAY, RULE)
        Move(self.figure, _nearest_place(table, board, figure, lambda it: board.touches(it, feature))).run(table)


class CloseIn(Command, frozen=True, tag="nor.close-in"):
    """Move a figure to within reach of another or, if its points fall short, as near as they take it."""

    figure: str
    target: str

    def run(self, table: Table) -> None:
        board, figure = own_figure(table, self.figure)
        target = table.seen(self.target)
        goal = figure_of(table, target.id)
        if goal is None or goal.obj != target.id:
            raise Refused(f"{table.name(target.id)} is not on the map.", RULE)
        if adjacent(table, self.figure, target.id):
            raise Refused(f"{table.name(target.id)} is within reach already.", RULE)
        if figure.travels or not order.counts_points(table, table.obj(self.figure)):
            Move(self.figure, _nearest_place(table, board, figure, lambda it: _reaches(board, it, goal))).run(table)
        elif reason := order.why_not_move(table, figure):
            raise Refused(reason.text, reason.rule)
        elif step := step_towards(table, self.figure, target.id):
            step.run(table)
        else:
            raise Refused("There is no way to get nearer from here.", RULE)


class Pass(Command, frozen=True, tag="nor.pass-move"):
    """These figures give up their go in this Main Phase and keep their points. From the GM, it skips anyone's."""

    figures: Ids

    def run(self, table: Table) -> None:
        for id in self.figures:
            _, figure = own_figure(table, id)
            if not figure.had_go:
                table.update(figure, had_go=True)
                obj = table.obj(id)
                player = table.player(obj.controller)
                skipped = table.is_gm and player.seat not in ("", table.seat.id) and not player.bot
                table.say(obj, " is skipped by the GM." if skipped else " stays put.", rule=RULE)


class HoldPoints(Command, frozen=True, tag="nor.hold-points"):
    """The GM's figures sit out the rest of the party's turn, and move in the GM's own."""

    sender: ClassVar = "gm"

    def run(self, table: Table) -> None:
        if board := current(table):
            for figure, obj in standing(table, board.id):
                if side_of(table, obj) == "enemy":
                    table.update(figure, held=True, carrying_on=False)
        table.say("The GM holds all movement for the GM's turn.", rule=RULE, house=True)


class Interact(Command, frozen=True, tag="nor.interact"):
    """Spend a point on a lever, a chest or a word with someone."""

    figure: str

    def run(self, table: Table) -> None:
        own_figure(table, self.figure)
        table.say(table.obj(self.figure), " interacts.", sums=interact(table, self.figure), rule=RULE)


def own_figure(table: Table, id: str) -> tuple[Board, Figure]:
    obj = table.own(id)
    refit(table)
    board, figure = current(table), figure_of(table, id)
    if board is None or figure is None or figure.obj != id:
        raise Refused(f"{table.name(obj.id)} is not on the map.", RULE)
    return board, figure


def interact(table: Table, id: str) -> list[str]:
    """Spend the point that interacting costs, or refuse. Returns the sum to log, if points are being counted."""
    figure = figure_of(table, id)
    if figure is None:
        return []
    table.obey(order.why_not_spend(table, figure, least=1))
    if not order.counts_points(table, table.obj(figure.obj)):
        return []
    figure = table.update(figure, spent=figure.spent + 1)
    return [f"1 movement point, {order.points_left(table, figure):g} left"]


def teleport(table: Table, id: str) -> None:
    """Let the figure's next move go to any revealed place, past walls and out of order, for no points."""
    if figure := figure_of(table, id):
        table.update(figure, travels=True)


def range_for(table: Table, board: Board, figure: Figure, points: float) -> Range:
    return range_of(_terrain_for(table, board, figure), figure.at, points, *_in_the_way(table, board, figure))


def can_close_in(table: Table, board: Board, reach: Range, target: str) -> bool:
    """Return whether some place in a figure's range is within reach of the target."""
    goal = figure_of(table, target)
    return goal is not None and any(_reaches(board, place, goal) for place in reach.places)


def _reaches(board: Board, place: Point, goal: Figure) -> bool:
    return board.grid.distance(place, goal.at) <= REACH and board.terrain.sees(place, goal.at)


def _nearest_place(table: Table, board: Board, figure: Figure, will_do: Callable[[Point], bool]) -> Point:
    """Return the nearest free place that will do, however many points the walk would take, or refuse."""
    blockers, allies = _in_the_way(table, board, figure)
    taken, is_enemy = frozenset((*blockers, *allies)), side_of(table, table.obj(figure.obj)) == "enemy"
    for place, _ in _terrain_for(table, board, figure).spread(figure.at):
        if (is_enemy or board.shows(place)) and not is_taken(board.terrain, place, taken) and will_do(place):
            return place
    raise Refused(_NO_WAY, RULE)


def step_towards(table: Table, id: str, target: str) -> Move | None:
    """The legal move that ends nearest to a target by the way round the walls, if any gets nearer."""
    board, figure, goal = current(table), figure_of(table, id), figure_of(table, target)
    if not (board and figure and goal) or adjacent(table, id, target) or order.why_not_move(table, figure):
        return None
    known = board.as_known if side_of(table, table.obj(figure.obj)) == "party" else board
    grid, terrain = board.grid, known.terrain
    steps = steps_to(known.unbarred, goal.at)

    def remaining(place: Point) -> float:
        if terrain.sees(place, goal.at):
            return max(1, grid.distance(place, goal.at))
        centre = grid.centre(grid.cell_at(place))
        return 1.5 * steps[centre] + 1 if centre in steps and terrain.sees(place, centre) else float("inf")

    places = range_for(table, board, figure, order.points_left(table, figure)).places
    best = min(places, key=lambda place: (remaining(place), places[place]), default=None)
    return Move(id, best) if best and remaining(best) < remaining(figure.at) else None


def offers(table: Table) -> list[Offer]:
    board = current(table)
    if board is None:
        return []
    own = table.piece(_own_players)
    found = [offer for offer in table.common_piece(_offers_to_stay) if offer.player in own]
    if any(table.who(player).side == "enemy" for player in {offer.player for offer in found}):
        found.append(Offer("Hold for the GM's turn", "hold-points", HoldPoints()))
    to_interact = table.derive_each(_offer_to_interact, table.derive(standing_ids, board.id))
    return found + [offer for offer in to_interact if offer and offer.player in own]


def _own_players(table: Table) -> set[str]:
    return {player.id for player in table.own_players()}


def _offers_to_stay(table: Table) -> list[Offer]:
    return [Offer("Stay put", "pass-move", Pass((it.id,)), it.controller, it.id) for _, it in order.yet_to_go(table)]


def _offer_to_interact(table: Table, id: str) -> Offer | None:
    obj = table.obj(id)
    if not order.counts_points(table, obj) or order.why_not_spend(table, table.get(Figure, figure_id(id)), 1):
        return None
    return Offer("Interact", "interact", Interact(id), obj.controller, id, "1 movement point")


def _walk(table: Table, board: Board, figure: Figure, place: Point) -> None:
    obj, left = table.obj(figure.obj), order.points_left(table, figure)
    route = range_for(table, board, figure, left).route(place)
    if route is None:
        route = range_for(table, board, figure, left + _FURTHER).route(place)
        has = f"{table.name(obj.id)} has {left:g} left"
        table.require(
            False, f"That is {route[0]:g} away, and {has}." if route else f"That is out of reach: {has}.", RULE
        )
    cost = route[0] if route else board.grid.distance(figure.at, place)
    order.take_go(table, figure)
    figure = table.update(figure, at=place, spent=round(figure.spent + cost, 2))
    speed = f"SPD {order.speed_of(table, obj.id)[1]}"
    # Coming out of the fog, the length of the walk would say where from.
    if board.shows(route[1][0] if route else place):
        told = f" moves {cost:g}, with {order.points_left(table, figure):g} left."
        table.say(obj, told, sums=[speed], rule=RULE, house=CAPPED in speed)
    else:
        table.say(obj, " moves.", rule=RULE)


def _terrain_for(table: Table, board: Board, figure: Figure) -> Terrain:
    return board.party_terrain if side_of(table, table.obj(figure.obj)) == "party" else board.terrain


def _in_the_way(table: Table, board: Board, figure: Figure) -> tuple[list[Point], list[Point]]:
    """Return two lists: the places that a figure cannot cross, and those that it can cross but not stop on."""
    blockers, allies = table.derive(_places_taken, board.id, side_of(table, table.obj(figure.obj)))
    return blockers, [place for place in allies if place != figure.at]


def _places_taken(table: Table, map_id: str, side: Side) -> tuple[list[Point], list[Point]]:
    """Return the places that block this side, and those of its own figures. No secret blocks the party."""
    board = board_of(table, map_id)
    blockers = [item.points[0] for item in board.obstacles if side == "enemy" or item.id in board.known]
    allies = []
    for other, obj in standing(table, map_id):
        if side_of(table, obj) == side:
            allies.append(other.at)
        elif not secrecy.concealed(table, obj):
            blockers.append(other.at)
    return blockers, allies


def _is_connected(terrain: Terrain, start: Point, end: Point) -> bool:
    if terrain.sees(start, end):
        return True
    near = set(map(terrain.grid.centre, terrain.grid.cells(end, 1))) if terrain.grid.kind == "none" else {end}
    return any(place in near and terrain.sees(place, end) for place, _ in terrain.spread(start))
