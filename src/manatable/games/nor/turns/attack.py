"""Choosing and announcing an attack."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from manatable.engine.actions import combat, stack, verbs
from manatable.engine.model import marks
from manatable.engine.model.data import Entity
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.errors import Reason, Refused
from manatable.engine.model.events import GameEvent
from manatable.engine.table.command import Command, Offer, Step
from manatable.engine.table.questions import Option, Pick
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import StackEmpties, StackItem
from manatable.games.nor.map import api as board
from manatable.games.nor.model.entities import (
    OPPOSITION,
    in_fight,
    is_roster,
    players_in_turn,
    scene,
    side_in_turn,
    turn_of,
)
from manatable.games.nor.table import figures, timing
from manatable.games.nor.turns.blows import Intercepting

RULE = "attacks"
_OUT_OF_REACH = "It is more than 1 unit away."


class Readied(Entity, frozen=True, tag="nor.readied-attack"):
    """An attack chosen in Main 1, which is made when Combat begins."""

    attacker: str
    target: str
    typed_rolls: tuple[int, ...] = ()

    bears_on_rules: ClassVar[bool] = False


def _why_not_act(table: Table, player: str) -> Reason | None:
    return timing.why_not_act(table, player, sorcery=False)


def why_not_attack(table: Table, obj: GameObject) -> Reason | None:
    """Return why this creature cannot attack now, whatever the target, or None if it can."""
    if reason := table.derive(_why_not_act, obj.controller):
        return reason
    if in_fight(table) and figures.side_of(table, obj) != side_in_turn(table):
        return Reason("Only on your own turn.", RULE)
    if in_fight(table) and scene(table).phase not in ("main1", "combat"):
        return Reason("Attacks are made in Combat.", "turns")
    if figures.unconscious(table, obj):
        return Reason("It is unconscious.", "unconsciousness")
    if marks.ATTACKED.on(obj) or any(it.attacker == obj.id for it in table.all(Readied)):
        return Reason("It has made its attack this turn.", RULE)
    if obj.tapped:
        return Reason("It is tapped.", RULE)
    if combat.is_sick(table, obj):
        return Reason("It was summoned this turn.", "summoning-sickness")
    text = combat.why_not_attack(table, obj)
    return Reason(text, RULE) if text else None


def _gm_is_open(table: Table, attacker: GameObject) -> bool:
    """Return whether the attacker may attack the GM's life total, which a GM with a deck has, from any distance."""
    return attacker.controller != OPPOSITION and not is_roster(table, OPPOSITION)


def target_options(table: Table, attacker: GameObject) -> list[Option]:
    """Return what this creature could attack: foes first, then doors and objects, then friends."""
    foes: list[Option] = []
    friends: list[Option] = []
    for obj in figures.figures(table):
        if obj.id != attacker.id:
            friendly = figures.side_of(table, obj) == figures.side_of(table, attacker)
            near = board.adjacent(table, attacker.id, obj.id)
            why_not = combat.why_not_attack_on(table, attacker, obj.id) if near else _OUT_OF_REACH
            option = Option(obj.id, table.name(obj.id), obj.id, "Ally" if friendly else "", why_not)
            (friends if friendly else foes).append(option)
    if _gm_is_open(table, attacker):
        foes.append(
            Option(
                OPPOSITION,
                table.name(OPPOSITION),
                OPPOSITION,
                "",
                combat.why_not_attack_on(table, attacker, OPPOSITION),
            )
        )
    objects = [Option(id, table.name(id), id, "Object") for id in board.objects_in_reach(table, attacker.id)]
    return [*foes, *objects, *friends]


def _is_allowed(table: Table, attacker: GameObject, target: str) -> bool:
    return not combat.why_not_attack_on(table, attacker, target)


def has_a_blow_to_strike(table: Table, obj: GameObject, *, at_objects: bool = True) -> bool:
    """Return whether this creature can attack now and has something in reach that it could hurt."""
    if not table.stats(obj).is_creature or obj.hidden or why_not_attack(table, obj):
        return False
    strong = table.stats(obj).combat_damage > 0
    side = figures.side_of(table, obj)
    is_open = _is_allowed if at_objects else combat.may_be_made_to_attack
    for foe in figures.figures(table):
        hurts = strong or (figures.has_health(table, foe) and figures.unconscious(table, foe))
        near = hurts and figures.side_of(table, foe) != side and board.adjacent(table, obj.id, foe.id)
        if near and is_open(table, obj, foe.id):
            return True
    return strong and (
        (_gm_is_open(table, obj) and is_open(table, obj, OPPOSITION))
        or (at_objects and board.is_beside_a_breakable(table, obj.id))
    )


class Attack(Command, frozen=True, tag="nor.attack"):
    attacker: str

    def run(self, table: Table) -> None:
        attacker = table.own(self.attacker)
        if attacker.zone != "battlefield" or not table.stats(attacker).is_creature:
            raise Refused("Only a creature in play can attack.", RULE)
        table.obey(why_not_attack(table, attacker))
        offered = target_options(table, attacker)
        if not offered:
            raise Refused("There is nothing to attack.", RULE)
        title = f"Attack with {table.name(attacker.id)}"
        question = Pick(
            tuple(offered), player=attacker.controller, title=title, topic="nor.attack", subject=attacker.id, rule=RULE
        )
        target = question.one(table, "target")
        early = in_fight(table) and scene(table).phase == "main1" and not table.override
        if early and not table.previewing:
            _ready(table, attacker, target)
            return
        if early:
            table.say("This ends your Main 1. The blow lands in Combat.", rule="turns", house=True)
        launch(table, attacker, target)


def _ready(table: Table, attacker: GameObject, target: str) -> None:
    table.add(Readied(attacker.id, target, tuple(table.typed)))
    table.typed.clear()
    turn = turn_of(table, attacker.controller)
    table.put(replace(turn, done=turn.done or "phase"))
    board.stay_put(table, attacker.controller)
    if board.awaited(table) or not all(turn_of(table, player.id).done for player in players_in_turn(table)):
        table.say(attacker, " readies an attack on ", verbs.named(table, target), ".", rule="turns", house=True)


def launch_readied(table: Table, readied: Readied) -> None:
    table.remove(readied)
    attacker = figures.in_play(table, readied.attacker)
    if attacker is None:
        return
    reason = why_not_attack(table, attacker)
    option = next((it for it in target_options(table, attacker) if it.id == readied.target), None)
    if why_not := reason.text if reason else option.why_not if option else "Its target has gone.":
        table.say(attacker, f" calls off the attack. {why_not}", rule=RULE)
        return
    table.typed = list(readied.typed_rolls)
    launch(table, attacker, readied.target)


def launch(table: Table, attacker: GameObject, target: str) -> None:
    if attacker.hidden:
        attacker = table.update(attacker, hidden=False)
        table.revealing = True
    table.say(attacker, " attacks ", verbs.named(table, target), ".", rule=RULE)
    if "vigilance" not in table.stats(attacker).keywords:
        verbs.set_tapped(table, attacker, True)
    combat.begin_attack(table, attacker, target)
    timing.acted(table, attacker.controller)
    label = f"{table.name(attacker.id)} attacks {table.name(target)}"
    steps = (Intercepting(attacker.id, target),)
    stack.push(table, StackItem("attack", attacker.controller, attacker.id, label, steps, (target,)))
    if not in_fight(table):
        table.start(StackEmpties(), EndOfScuffle(attacker.controller))


class EndOfScuffle(Step, frozen=True, tag="nor.end-of-scuffle"):
    """End combat after an attack in Passive mode, which has no Combat phase."""

    player: str = ""
    """The attacking player, until "at end of combat" has triggered."""

    def run(self, table: Table) -> None:
        if self.player:
            table.emit(GameEvent("step", player=self.player, detail="end of combat"))
            table.then(StackEmpties(), EndOfScuffle())
        else:
            combat.end_combat(table)


def offers(table: Table, player: Player) -> Iterator[Offer]:
    return filter(None, table.pieces(_offer, table.zone(player.id, "battlefield")))


def _offer(table: Table, id: str) -> Offer | None:
    if not table.stats(id).is_creature:
        return None
    obj = table.obj(id)
    note = "Ends your Main 1" if in_fight(table) and scene(table).phase == "main1" else ""
    why_not = why_not_attack(table, obj)
    if why_not is None and not _has_a_target(table, obj):
        why_not = Reason("Nothing is within 1 unit.", "movement")
    return Offer("Attack", "attack", Attack(id), obj.controller, id, note, why_not)


def _has_a_target(table: Table, attacker: GameObject) -> bool:
    near = (id != attacker.id and board.adjacent(table, attacker.id, id) for id in figures.figure_ids(table))
    return any(near) or _gm_is_open(table, attacker) or bool(board.objects_in_reach(table, attacker.id))
