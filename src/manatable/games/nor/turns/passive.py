"""The Passive turn: the leak, three mana, charging and scrying (N21, N22, N25, N27)."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from msgspec.structs import replace

from manatable.engine.actions import library, stack, turns
from manatable.engine.model.entities import Mana, Player
from manatable.engine.model.errors import Reason, Refused
from manatable.engine.table.command import Command, Offer, Step
from manatable.engine.table.table import Panel, Table
from manatable.engine.table.tasks import StackEmpties
from manatable.games.nor.actions import action_points
from manatable.games.nor.actions.action_points import RollReading
from manatable.games.nor.model.entities import (
    Character,
    character,
    forget_turns,
    in_fight,
    is_under_way,
    scene,
    turn_of,
)
from manatable.games.nor.table import fight_starters, figures, timing
from manatable.story.entities import Solo

RULE = "passive-mana"
BASE_MANA = 3


def untap(table: Table, player: Player) -> None:
    """Begin a player's turn and untap their permanents, except the unconscious, in either mode."""
    turns.begin_turn(table, player.id)
    awake = [obj for obj in table.objects(player.id, "battlefield") if not figures.unconscious(table, obj)]
    turns.untap_all(table, player.id, awake)


def empty_pools(table: Table) -> None:
    for player in list(table.all(Player)):
        table.update(player, pool=())


def fill_pool(table: Table, sheet: Character) -> None:
    table.update(table.player(sheet.player), pool=(Mana(sheet.colors),) * (BASE_MANA + sheet.charge))


def leak_of(table: Table, sheet: Character) -> int:
    """Return how much life above HP the character will lose in the next Passive turn."""
    excess = table.player(sheet.player).life - sheet.hp
    return max(0, min(excess, 2 if sheet.fight_excess else 1))


def _leak(table: Table, sheet: Character) -> None:
    if leak := leak_of(table, sheet):
        player = table.player(sheet.player)
        table.update(player, life=player.life - leak)
        table.update(sheet, fight_excess=max(0, sheet.fight_excess - leak))
        sums = [f"Life {player.life} → {player.life - leak}"]
        table.say(player, f" is over their HP, and leaks {leak}.", sums=sums, rule="life-above-hp")


class BeginPassiveTurn(Step, frozen=True, tag="nor.begin-passive-turn"):
    def run(self, table: Table) -> None:
        turns.end_turn(table)
        forget_turns(table)
        empty_pools(table)
        now = table.update(scene(table), turn=scene(table).turn + 1)
        table.say(f"Turn {now.turn}", kind="heading")
        for player in table.players():
            untap(table, player)
        for sheet in list(table.all(Character)):
            _leak(table, sheet)
            fill_pool(table, sheet)
        turns.announce(table, "upkeep", [player.id for player in table.players()])
        table.then(StackEmpties(), BeginPassiveMain())


class BeginPassiveMain(Step, frozen=True, tag="nor.begin-passive-main"):
    def run(self, table: Table) -> None:
        turns.announce(table, "main", [player.id for player in table.players()])


def why_not_next_turn(table: Table) -> Reason | None:
    return None if stack.is_empty(table.state) else Reason("Something is still on the stack.", "timing")


class NextTurn(Command, frozen=True, tag="nor.next-turn"):
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        if in_fight(table) or is_under_way(table, BeginPassiveTurn):
            raise Refused("There is no Passive turn to end.", "passive-mode")
        table.obey(why_not_next_turn(table))
        fight_starters.forget(table)
        turns.announce(table, "end", [player.id for player in table.players()])
        table.then(StackEmpties(), BeginPassiveTurn())


def why_not_pass(table: Table, player: str) -> Reason | None:
    if turn_of(table, player).acted:
        return Reason("You have already acted this turn.", RULE)
    return timing.why_not_act(table, player, sorcery=False)


class PassTurn(Command, frozen=True, tag="nor.pass-turn"):
    player: str
    to: Literal["charge", "scry"]

    def run(self, table: Table) -> None:
        player, sheet = table.own_player(self.player), character(table, self.player)
        if in_fight(table):
            raise Refused("Charging and scrying belong to Passive mode.", RULE)
        table.obey(why_not_pass(table, player.id))
        table.put(replace(turn_of(table, player.id), passed=self.to, done="turn"))
        if self.to == "scry":
            table.panels.append(Panel("This passes your turn", outcome="Roll a d20, and scry that many cards."))
            table.then(RollingScry(player.id))
            return
        charge = table.update(sheet, charge=sheet.charge + 1).charge
        sums = [f"{BASE_MANA} + {charge} = {BASE_MANA + charge}"]
        table.say(player, f" charges: {BASE_MANA + charge} mana next turn.", sums=sums, rule=RULE)


class RollingScry(Step, frozen=True, tag="nor.rolling-scry"):
    player: str

    def run(self, table: Table) -> None:
        die = action_points.roll(table, self.player, "to scry", lambda roll: RollReading(f"Scry {roll}"))
        player = table.player(self.player)
        table.say(player, f" passes to scry {die.value}.", die=die, rule=RULE)
        if not player.paper:
            table.then(library.Scrying(player.id, die.value))


def awaited(table: Table) -> list[str]:
    """Return the players who have yet to act this turn or, failing those, the GM (""), who ends it."""
    idle = [
        sheet.player
        for sheet in table.all(Character)
        if not (turn_of(table, sheet.player).done or why_not_pass(table, sheet.player))
    ]
    return idle or ([""] if table.all(Character) and not table.find(Solo) else [])


def offers(table: Table, player: Player) -> Iterator[Offer]:
    why_not = why_not_pass(table, player.id)
    next_mana = BASE_MANA + character(table, player.id).charge + 1
    note = f"Pass: {next_mana} mana next turn"
    yield Offer("Charge", "charge", PassTurn(player.id, "charge"), player.id, note=note, why_not=why_not)
    yield Offer("Scry", "scry", PassTurn(player.id, "scry"), player.id, note="Pass: scry 1d20", why_not=why_not)
