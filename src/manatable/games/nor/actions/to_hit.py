"""The ToHit and Backfire tables, for attacks and for spells (N40 to N42)."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from manatable.engine.actions import combat, targets, verbs
from manatable.engine.model import marks
from manatable.engine.model.entities import GameObject
from manatable.engine.model.play import ChosenTarget, Play
from manatable.engine.table import selectors
from manatable.engine.table.command import Command
from manatable.engine.table.questions import Answer, Confirm
from manatable.engine.table.table import Table
from manatable.games.nor.actions import action_points
from manatable.games.nor.actions.action_points import RollReading
from manatable.games.nor.map import api as board
from manatable.games.nor.model.formula import half
from manatable.games.nor.table import figures
from manatable.oracle import tree

WILLING = marks.declare("willing", until=marks.ZONE_CHANGE)
UNWILLING = marks.declare("unwilling", until=marks.ZONE_CHANGE)
Result = Literal["hit", "critical", "reversal", "miss", "nearest"]

PLAIN_HIT = 10
SPELL_CRITICAL = 2
_BACKFIRES: dict[Result, str] = {
    "reversal": "the effect is reversed",
    "miss": "a miss",
    "nearest": "it hits the next nearest",
}


class Landing(Struct, frozen=True):
    result: Result
    target: str = ""
    """The id of whoever is hit, for "hit", "critical" and "nearest"."""


def backfire(roll: int) -> Result:
    if roll <= 5:
        return "reversal"
    return "miss" if roll <= 14 else "nearest"


def critical_power(power: int) -> int:
    return power + half(power)


def accepts(table: Table, target: GameObject, player: str) -> bool:
    """Return whether this player's spells and attacks hit the target without a ToHit roll."""
    if target.controller == player or WILLING.on(target):
        return True
    return figures.side_of(table, target) == table.player(player).side and not UNWILLING.on(target)


def _read_to_hit(roll: int) -> RollReading:
    if roll == 1:
        return RollReading("Backfire", fails=True, working=("Keep it, and you roll on the Backfire table.",))
    return RollReading("Critical" if roll == 20 else "Hit")


def _read_backfire(roll: int) -> RollReading:
    return RollReading(f"Backfire: {_BACKFIRES[backfire(roll)]}", fails=backfire(roll) != "miss")


def roll_to_hit(
    table: Table, player: str, actor: GameObject | str, target: GameObject, others: Sequence[str]
) -> Landing:
    """Roll ToHit, log it, and return where the action lands. A Backfire may send it to the nearest of `others`."""
    die = action_points.roll(table, player, f"to hit {table.name(target.id)}", _read_to_hit, assume=PLAIN_HIT)
    if table.previewing:
        table.say("If ", actor, " hits ", target, ", on a roll of 2 to 19:", rule="tohit")
        return Landing("hit", target.id)
    if die.value == 20:
        table.say(actor, " lands a critical on ", target, ".", die=die, rule="criticals")
        return Landing("critical", target.id)
    if die.value > 1:
        table.say(actor, " hits ", target, ".", die=die, rule="tohit")
        return Landing("hit", target.id)
    table.say(actor, " backfires against ", target, ".", die=die, rule="backfire")
    die = action_points.roll(table, player, "on the Backfire table", _read_backfire, real=die.typed)
    result = backfire(die.value)
    table.say(f"Backfire: {_BACKFIRES[result]}.", die=die, rule="backfire")
    if result == "nearest":
        return _stray(table, target, others)
    return Landing("reversal" if result == "reversal" and _gm_confirms(table, actor) else "miss")


def _stray(table: Table, target: GameObject, others: Sequence[str]) -> Landing:
    tied = board.nearest(table, target.id, list(others))
    if not tied:
        table.say("Nothing else is near, so it misses.", rule="backfire")
        return Landing("miss")
    # Rolled for nobody, so that it comes up the same if the step runs again.
    nearest = tied[table.roll(len(tied), table.next_key("tie")).value - 1] if len(tied) > 1 else tied[0]
    table.say("It strays to ", table.obj(nearest), ", the nearest to its target.", rule="backfire", house=True)
    return Landing("nearest", nearest)


def _gm_confirms(table: Table, actor: GameObject | str) -> bool:
    name = actor if isinstance(actor, str) else table.name(actor.id)
    confirmed = Confirm(
        "Reverse it",
        "Call it a miss",
        player="",
        title=f"{name} backfires: reverse the effect?",
        text=("Harm turns on whoever meant it, and a benefit becomes its opposite.",),
        topic="nor.reversal",
        rule="backfire",
        default=Answer(yes=True),
    ).ask(table, table.next_key("reversal"))
    if not confirmed:
        table.say("The GM calls it a miss.", rule="backfire")
    return confirmed


def aim(table: Table, play: Play) -> Play:
    """Roll for each permanent that a spell or ability targets, and send it where the dice say."""
    aimed = (_aimed(table, play, each) for each in play.targets)
    chosen = tuple(each for each in aimed if each and not _is_warded(table, play, each))
    if len(play.targets) == len(chosen) == 1 and chosen[0].scale == SPELL_CRITICAL:
        doubled = tuple(replace(mode, effects=tuple(map(_doubled, mode.effects))) for mode in play.modes)
        if doubled != play.modes:
            table.say("What its caster gains is doubled too.", rule="criticals", house=True)
        play = replace(play, modes=doubled)
    return replace(play, targets=chosen)


def _doubled(effect: tree.Effect) -> tree.Effect:
    """Double the caster's own draw or life gain on a critical. `ChosenTarget.scale` doubles what the target gets."""
    if isinstance(effect, tree.GainLife) and effect.player == tree.YOU:
        return replace(effect, amount=tree.Product(SPELL_CRITICAL, effect.amount))
    if isinstance(effect, tree.Draw) and effect.player == tree.YOU:
        return replace(effect, count=tree.Product(SPELL_CRITICAL, effect.count))
    return effect


def _is_warded(table: Table, play: Play, target: ChosenTarget) -> bool:
    """Return whether a spell has strayed onto something with protection from it, and log that if so."""
    strayed = all(target.id != chosen.id for chosen in play.targets)
    if strayed and combat.protected_from(table, target.id, play.source):
        table.say(verbs.named(table, target.id), " has protection from it.", rule="keywords")
        return True
    return False


def _aimed(table: Table, play: Play, chosen: ChosenTarget) -> ChosenTarget | None:
    target = figures.in_play(table, chosen.id)
    if target is None or accepts(table, target, play.player):
        return chosen
    actor = figures.actor_of(table, play)
    spec = play.modes[chosen.mode].targets[chosen.spec]
    if figures.is_figure(table, target) or spec.filter is None:
        others = [obj.id for obj in figures.figures(table)]
    else:
        others = selectors.every(table, play, spec.filter)
    others = [id for id in others if actor is None or id != actor.id]
    landing = roll_to_hit(table, play.player, table.find(GameObject, play.source) or play.label, target, others)
    if landing.result == "critical":
        return replace(chosen, scale=SPELL_CRITICAL)
    if landing.result == "reversal":
        return _reversed(table, play, chosen, actor)
    return replace(chosen, id=landing.target) if landing.target else None


def _reversed(table: Table, play: Play, target: ChosenTarget, actor: GameObject | None) -> ChosenTarget | None:
    if targets.intent_of(table, play, target.mode, target.spec) == "help":
        is_aura = play.kind == "spell" and table.stats(play.source).is_a("Aura")
        if is_aura:
            table.say("An Aura has no opposite, so it fails.", rule="backfire", house=True)
        return None if is_aura else replace(target, scale=-1)
    victim = actor.id if actor else play.player
    table.say("It turns on ", verbs.named(table, victim), ".", rule="backfire")
    return replace(target, id=victim)


class Accept(Command, frozen=True, tag="nor.accept"):
    """Set who may hit this permanent without rolling. The default is "allies"."""

    obj: str
    whom: Literal["nobody", "allies", "anyone"]

    def run(self, table: Table) -> None:
        obj = table.own(self.obj)
        WILLING.set(table, obj, int(self.whom == "anyone"))
        UNWILLING.set(table, obj, int(self.whom == "nobody"))
        table.say(obj, f" accepts actions from {self.whom} without a roll.", rule="tohit")
