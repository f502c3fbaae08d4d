"""The real server with one game, plain Magic, to test the page's shared parts apart from either game's screens."""

import sys

from manatable import games
from manatable.engine.actions import turns, zones
from manatable.engine.model.entities import Player
from manatable.engine.table.command import Command, Offer
from manatable.engine.table.hooks.campaign import CampaignOption
from manatable.engine.table.questions import Confirm, Distribute, Number, Option
from manatable.engine.table.table import Panel
from manatable.starter import starter_card
from tests.engine.plain import Plain

COMMAND = [sys.executable, "-m", "tests.browser.plain_server"]
LANDS = ["Slag Terraces", "Slag Terraces", "Orchard Rows"]
LIBRARY = ["Lock Antlers", "Slag Shower", "Bramble Vixen", "Sudden Sap"]


class Deal(Command, frozen=True, tag="plain.deal"):
    """A player at 20 life in their main phase, with starter cards by name in each zone."""

    name: str
    seat: str
    zones: dict[str, tuple[str, ...]]

    def run(self, table):
        player = table.add(Player(self.name, "party" if self.seat else "enemy", self.seat, life=20))
        for zone, names in self.zones.items():
            for name in names:
                zones.create(table, starter_card(name), player.id, zone)
        turns.announce(table, "main", [it.id for it in table.all(Player)])


class Leap(Command, frozen=True, tag="plain.leap"):
    player: str

    def run(self, table):
        table.panels.append(Panel("You need", 12, "15 − 3 = 12", "on a d20"))
        table.say(table.player(self.player), f" leaps with a {table.roll(20, 'leap', self.player).value}.")


class Haggle(Command, frozen=True, tag="plain.haggle"):
    player: str

    def run(self, table):
        coins = Number(1, 9, player=self.player, title="How many coins?").ask(table, "coins")
        guards = Option("left", "Left guard"), Option("right", "Right guard")
        shares = Distribute(guards, coins, player=self.player, title="Share them").ask(table, "shares")
        bows = Confirm("Bow", "Stand tall", player=self.player, title="And then?").ask(table, "bow")
        table.say(f"Paid {shares['left']} and {shares['right']}, {'bowing' if bows else 'standing'}.")


class PlainWithButtons(Plain):
    options = (CampaignOption("weather", "Weather", {"fair": "Fair", "foul": "Foul"}, "fair"),)

    def offers(self, table):
        yield from super().offers(table)
        for player in table.own_players():
            yield Offer("Leap", "leap", Leap(player.id), player.id)
            yield Offer("Haggle", "haggle", Haggle(player.id), player.id)

    def name_of_target(self, table, play, target):
        return "a player's life" if table.find(Player, target.id) else ""

    def awaited(self, table):
        return [player.id for player in table.all(Player) if player.seat]


RULES = PlainWithButtons()


def deal(gm, seat, name="Vessa", **cards):
    gm.order({"type": "plain.deal", "name": name, "seat": seat, "zones": cards})


def duel(stage, **device):
    """Ana holds a Cinder Jab and more than she can pay for. The GM, on a bare socket, has an Ox."""
    key = stage.server.create_campaign("plain")["gm_key"]
    gm = stage.server.connect(key)
    ana = stage.sit(stage.server.seat(key, "Ana"), **device)
    gm.order({"type": "configure", "hold": 0})
    deal(gm, ana.client.seat, hand=["Cinder Jab", "Rootbound Ravager"], battlefield=LANDS, library=LIBRARY)
    deal(gm, "", "Foes", battlefield=["Mossback Ox"])
    return gm, ana


if __name__ == "__main__":
    games.GAMES = ("plain",)
    sys.modules["manatable.games.plain.ruleset"] = sys.modules[__name__]

    from manatable.cli.main import main

    main()
