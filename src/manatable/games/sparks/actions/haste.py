"""A creature with haste may attack as part of the action that brought it (S26)."""

from msgspec.structs import replace

from manatable.engine.model.entities import GameObject, Player
from manatable.engine.table.command import Step
from manatable.engine.table.questions import Answer, Pick
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import StackEmpties
from manatable.games.sparks.actions import attacks
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.entities import Attack, Turn
from manatable.games.sparks.table import figures, mana


def _newcomers(table: Table, player: str) -> list[GameObject]:
    """Return the permanents that have arrived or changed sides since this character's turn began."""
    return [obj for obj in table.objects(player, "battlefield") if obj.sick]


def watch_for_arrivals(table: Table, player: Player) -> None:
    """Call it as an action begins. Once that has resolved, each creature with haste that it brought may attack."""
    table.then(StackEmpties(), HastyAttack(player.id, tuple(obj.id for obj in _newcomers(table, player.id))))


class HastyAttack(Step, frozen=True, tag="sparks.hasty-attack"):
    player: str
    passed_over: tuple[str, ...]
    """Newcomers that the action did not bring, or that have had their chance."""

    def run(self, table: Table) -> None:
        fight, player = figures.running_fight(table), table.find(Player, self.player)
        if player is None or fight is None or table.find(Attack) or mana.why_peaceful(table, player):
            return
        passed_over = set(self.passed_over)
        brought = (obj for obj in _newcomers(table, player.id) if obj.id not in passed_over)
        if attacker := next((obj for obj in brought if _is_ready(table, obj)), None):
            self._offer(table, player, attacker)
            table.then(replace(self, passed_over=(*self.passed_over, attacker.id)))

    def _offer(self, table: Table, player: Player, attacker: GameObject) -> None:
        if table.previewing:
            table.say(attacker, " has haste, so it may attack at once.", rule=Anchor.SUMMONS, house=True)
            return
        found = attacks.targets(table, attacker)
        in_reach = tuple(option.id for option in found if not option.why_not)
        if not in_reach:
            table.say(attacker, " has haste, but no enemy is within reach.", rule=Anchor.RANGE)
            return
        target = Pick(
            found,
            1 if table.stats(attacker).under("must attack") else 0,
            player=player.id,
            title=f"{table.name(attacker.id)} has haste: attack whom?",
            text=("It may attack as part of the action that brought it.",),
            topic="target:harm",
            subject=attacker.id,
            rule=Anchor.SUMMONS,
            house=True,
            default=Answer(picks=in_reach[:1]),
        ).one(table, "hasty-attack")
        if target:
            table.update(table.get(Turn, player.id), attacked=True)
            attacks.begin(table, player, attacker, table.obj(target))


def _is_ready(table: Table, obj: GameObject) -> bool:
    stats = table.stats(obj)
    return stats.is_creature and "haste" in stats.keywords and attacks.why_not_attack(table, obj) is None
