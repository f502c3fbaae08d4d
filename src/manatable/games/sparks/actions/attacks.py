"""An attack, from its announcement to its damage (S20, S21, S26, S31)."""

from collections.abc import Iterator

from manatable.engine.actions import combat, damage, stack, turns
from manatable.engine.model import marks
from manatable.engine.model.damage import Damage
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.errors import Reason, Refused
from manatable.engine.model.modifiers import CurrentStep
from manatable.engine.table.command import Step
from manatable.engine.table.questions import Option
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import StackEmpties, StackItem
from manatable.games.sparks.actions import defence, evasion, rage
from manatable.games.sparks.model import options
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.entities import Attack, Turn
from manatable.games.sparks.table import figures, positions, tapping


def why_not_attack(table: Table, attacker: GameObject) -> Reason | None:
    if attacker.zone != "battlefield":
        return Reason(f"{table.name(attacker.id)} is no longer in play.", Anchor.ATTACKS)
    if reason := figures.why_helpless(table, attacker):
        return reason
    if figures.is_sick(table, attacker):
        return Reason("A summon cannot attack until its owner's next turn.", Anchor.SUMMONS)
    text = combat.why_not_attack(table, attacker)
    return Reason(text, Anchor.ATTACKS) if text else None


def why_out_of_reach(table: Table, attacker: GameObject, target: GameObject) -> str:
    """Return why the target is out of reach, or "". An attacker with a free Move left can always close in."""
    if forbidden := combat.why_not_attack_on(table, attacker, target.id):
        return forbidden
    if positions.reaches(table, attacker, target):
        return ""
    if options.move_costs_action(table):
        return "Out of reach: moving there takes an action."
    return "Out of reach, and the Move is used." if table.get(Turn, attacker.controller).moved else ""


def targets(table: Table, attacker: GameObject) -> tuple[Option, ...]:
    return tuple(
        Option(foe.id, table.label(foe.id), foe.id, _note(table, attacker, foe), why_out_of_reach(table, attacker, foe))
        for foe in foes_of(table, attacker)
    )


def foes_of(table: Table, attacker: GameObject) -> Iterator[GameObject]:
    return map(table.obj, table.derive(figures.creature_ids, figures.other_side(figures.side_of(table, attacker))))


def _note(table: Table, attacker: GameObject, foe: GameObject) -> str:
    if not table.logged:
        return ""
    stats = table.stats(foe)
    standing = "Down" if figures.is_downed(table, foe) else f"{stats.power}/{stats.toughness}"
    if positions.together(table, attacker, foe):
        return f"{standing} · in melee"
    return f"{standing} · {'at range' if figures.has_ranged_weapon(table, attacker) else 'move to it'}"


def begin(table: Table, player: Player, attacker: GameObject, target: GameObject) -> None:
    if table.find(Attack):
        raise Refused("Another attack is still being resolved.")
    if not positions.reaches(table, attacker, target):
        positions.move(table, player, target.controller)
    at_range = not positions.together(table, attacker, target)
    table.put(Attack(attacker.id, target.id, target.controller, at_range))
    table.put(CurrentStep((player.id,), "combat"))
    if attacker.id == player.body:
        table.say(attacker, " shoots at " if at_range else " attacks ", target, ".", rule=Anchor.ATTACKS)
    else:
        table.say(player, " orders ", attacker, " to attack ", target, ".", rule=Anchor.SUMMONS)
    tapping.note_attack(table, attacker)
    combat.begin_attack(table, attacker, target.id)
    table.then(
        StackEmpties(),
        evasion.OfferEvasion(),
        defence.OfferBlocks(),
        defence.DeclareBlocks(),
        StackEmpties(),
        rage.RageAfterBlocks(player.id),
        WindUp(),
        StackEmpties(),
        Strike(second=True),
        StackEmpties(),
        EndAttack(player.id),
    )


class WindUp(Step, frozen=True, tag="sparks.wind-up"):
    """Put the blow on the stack, so that anyone may respond after seeing the blocks."""

    def run(self, table: Table) -> None:
        if attack := defence.live_attack(table):
            attacker = table.obj(attack.attacker)
            label = "Attack" if figures.is_character(table, attacker) else f"{table.name(attacker.id)} attacks"
            hit = attack.blockers or (attack.target,)
            stack.push(table, StackItem("attack", attacker.controller, attacker.id, label, (Strike(),), hit))


class Strike(Step, frozen=True, tag="sparks.strike"):
    """Combat damage. If anyone has first strike they deal theirs alone, and the second strike is for the rest."""

    second: bool = False

    def run(self, table: Table) -> None:
        attack = defence.live_attack(table)
        if attack is None or (self.second and attack.struck_first is None):
            return
        attacker = table.obj(attack.attacker)
        blockers = [obj for obj in figures.creatures(table) if marks.BLOCKS(attacker.id).on(obj)]
        standing = [obj for obj in blockers if not figures.is_downed(table, obj)]
        strikers = [attacker, *(obj for obj in standing if defence.hits_back(table, attack, obj))]
        if self.second:
            early = attack.struck_first or ()
            strikers = [it for it in strikers if it.id not in early or "double strike" in table.stats(it).keywords]
        elif quick := [it for it in strikers if table.stats(it).keywords & {"first strike", "double strike"}]:
            strikers = quick
            table.update(attack, struck_first=tuple(obj.id for obj in quick))
        # Blows land together, so all are measured before any is dealt.
        blows = [blow for striker in strikers for blow in _blows(table, attack, striker, standing)]
        damage.deal_together(table, blows)


def _blows(table: Table, attack: Attack, striker: GameObject, blockers: list[GameObject]) -> list[Damage]:
    stats = table.stats(striker)
    left, notes = max(0, stats.combat_damage), tuple[str, ...]()
    if figures.is_character(table, striker):
        left, notes = rage.spend(table, striker.controller, left)
    shares: dict[str, int] = {}
    if striker.id != attack.attacker:
        shares[attack.attacker] = left
    elif combat.ignores_blockers(table, striker):
        shares[attack.defender] = left
    else:
        tramples = "trample" in stats.keywords
        for blocker in blockers:
            lethal = 1 if "deathtouch" in stats.keywords else max(0, table.stats(blocker).toughness - blocker.damage)
            shares[blocker.id] = min(left, lethal) if tramples or blocker is not blockers[-1] else left
            left -= shares[blocker.id]
        if tramples or not attack.blockers:
            shares[attack.defender] = left
    return [Damage(id, share, striker.id, striker.controller, True, notes) for id, share in shares.items()]


class EndAttack(Step, frozen=True, tag="sparks.end-attack"):
    player: str

    def run(self, table: Table) -> None:
        if attack := table.find(Attack):
            table.remove(attack)
            turns.announce(table, "end of combat", [self.player])
            table.then(StackEmpties(), LeaveCombat(self.player))


class LeaveCombat(Step, frozen=True, tag="sparks.leave-combat"):
    player: str

    def run(self, table: Table) -> None:
        combat.end_combat(table)
        table.put(CurrentStep((self.player,), "main"))
