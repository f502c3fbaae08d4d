"""A NoR table with two characters on a map. Places are cells, as (column, row)."""

import math

from manatable.engine.commands.campaign import Configure
from manatable.games.nor.commands.party import CreatePaperCharacter
from manatable.games.nor.map import api
from manatable.games.nor.map.atlas import AddMap, PlaceFigure
from manatable.games.nor.map.moving import Move
from manatable.games.nor.model.entities import OPPOSITION, scene
from manatable.games.nor.model.layout import STATS
from manatable.games.nor.ruleset import RULES
from manatable.maps.plan import MapPlan, PlanPiece
from tests.support.play import Game, card

HALL = MapPlan("Hall", width=12, height=10, start=(0.5, 0.5))
TWO_ROOMS = MapPlan(
    "Two rooms",
    width=8,
    height=3,
    start=(0.5, 0.5),
    pieces=(
        PlanPiece("wall", ((4, 0), (4, 1))),
        PlanPiece("door", ((4, 1), (4, 2))),
        PlanPiece("wall", ((4, 2), (4, 3))),
    ),
)


class Skirmish(Game):
    """Ana plays Vessa and Ben plays Brann; `vessa` and `brann` are their Tokens. It opens in the party's Main 1."""

    def __init__(self, plan, *, active=True, movement="ordered"):
        super().__init__(RULES)
        self.do(Configure(options={"movement": movement}))
        self.ana, self.ben = self.sit("Ana"), self.sit("Ben")
        self.vessa, self.brann = self._character("Vessa", self.ana), self._character("Brann", self.ben)
        if plan:
            self.do(AddMap(plan, show=True))
            if not plan.sketch:
                self.place(self.brann, 0, 1)
        if active:
            self.arrange(lambda table: table.update(scene(table), mode="active"))

    def _character(self, name, seat):
        self.do(CreatePaperCharacter(name, 20, 4, "W", dict.fromkeys(STATS, 2)), seat=seat)
        return next(player.body for player in self.table.players() if player.name == name)

    def ally(self, stats, *cell, types="Creature", **printed):
        return self._enter(card("Ally", "", types, stats=stats, **printed), self.obj(self.vessa).owner, cell)

    def foe(self, stats, *cell, hidden=False, **printed):
        return self._enter(card("Foe", stats=stats, **printed), OPPOSITION, cell, hidden=hidden)

    def _enter(self, printed, player, cell, **options):
        unique = type(printed)(f"{printed.key}:{self.table.random_source.named}", printed.name, printed.faces)
        id = self.put(unique, player, **options)
        if cell:
            self.place(id, *cell)
        return id

    def change(self, id, **changes):
        self.arrange(lambda table: table.update(table.obj(id), **changes))

    def phase(self, phase, side="party"):
        self.arrange(lambda table: (table.update(scene(table), phase=phase, side=side), api.start_main_phase(table)))

    def new_round(self):
        self.arrange(api.refresh_movement)
        self.phase("main1")

    def place(self, id, column, row):
        self.do(PlaceFigure(self.board().id, id, (column + 0.5, row + 0.5)))

    def move(self, id, column, row):
        """As the seat that plays it."""
        seat = self.table.player(self.obj(id).controller).seat
        self.do(Move(id, (column + 0.5, row + 0.5)), seat={"ana": self.ana, "ben": self.ben}.get(seat))

    def board(self, seat=None):
        return self.view(seat).game.map.board

    def figure(self, id, seat=None):
        return next(figure for figure in self.board(seat).figures if figure.id == id)

    def at(self, id):
        return self.board().grid.cell_at(self.figure(id).at)

    def up(self):
        return {figure.id for figure in self.board().figures if figure.up}

    def reach(self, id):
        """The gold cells on Ana's screen."""
        marks, (column, row) = self.figure(id, self.ana).reach, self.at(id)
        side = math.isqrt(len(marks))
        offsets = (divmod(index, side) for index, mark in enumerate(marks) if mark != ".")
        return {(column + across - side // 2, row + down - side // 2) for down, across in offsets}

    def feature(self, x, row, seat=None):
        """The wall or door on the left edge of a cell."""
        return next(item for item in self.board(seat).features if item.points == ((x, row), (x, row + 1)))
