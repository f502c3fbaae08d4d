"""An attack as it resolves: the intercept, the roll, and the blows on both sides (N32 to N34)."""

from manatable.engine.actions import combat, stack
from manatable.engine.actions.damage import deal
from manatable.engine.actions.library import options
from manatable.engine.casting import ninjutsu
from manatable.engine.model import marks
from manatable.engine.model.damage import Damage
from manatable.engine.model.entities import GameObject, Player
from manatable.engine.model.stats import Stats
from manatable.engine.table.command import Step
from manatable.engine.table.questions import Answer, Pick
from manatable.engine.table.table import Panel, Table
from manatable.engine.table.tasks import StackItem
from manatable.games.nor.actions import damage, to_hit
from manatable.games.nor.map import api as board
from manatable.games.nor.model import recoil
from manatable.games.nor.model.entities import OPPOSITION, habits_of
from manatable.games.nor.model.formula import damage_taken
from manatable.games.nor.table import figures, health

# It starts with "blocking", so that whatever removes a creature from combat takes it off.
_DEFENDING = marks.declare("blocking-as-target", until=marks.END_OF_COMBAT)


def _attacker(table: Table, id: str) -> GameObject | None:
    """The attacker, if it is still in the attack."""
    obj = figures.in_play(table, id)
    return obj if obj and marks.ATTACKING.on(obj) and not figures.unconscious(table, obj) else None


def _stands_still(table: Table, id: str) -> bool:
    """Return whether the target is an object or the GM's life total, which need no roll and deal no Recoil."""
    return id == OPPOSITION or board.is_object(table, id)


def interceptors(table: Table, attacker: GameObject, target: str, defender: Player) -> list[GameObject]:
    if table.option("blocking") == "none" or combat.blockers_needed(table, attacker) > 1:
        return []
    return [
        obj
        for obj in figures.figures(table)
        if obj.id not in (attacker.id, target)
        and figures.side_of(table, obj) == defender.side
        and not (obj.tapped or figures.unconscious(table, obj))
        and to_hit.accepts(table, obj, defender.id)
        and board.adjacent(table, obj.id, target)
        and not combat.why_not_block(table, obj, attacker)
    ]


class Intercepting(Step, frozen=True, tag="nor.intercepting"):
    attacker: str
    target: str

    def run(self, table: Table) -> None:
        attacker, target = _attacker(table, self.attacker), figures.in_play(table, self.target)
        if attacker is None:
            table.say("The attack comes to nothing.", rule="attacks")
            return
        defender = table.find(Player, target.controller if target else self.target)
        if target and "Battle" in table.stats(target).types:
            defender = next((it for it in table.players() if it.side != figures.side_of(table, target)), None)
        blocker = self._interceptor(table, attacker, defender) if defender else None
        if blocker:
            table.say(blocker, " intercepts ", attacker, ".", rule="intercepts", house=True)
        combat.declare_blocks(table, attacker, [blocker] if blocker else [])
        if not blocker and (ninja := ninjutsu.swap(table, attacker, "attacks")).id != attacker.id:
            attacker = ninja
            if target:
                board.place_beside(table, ninja.id, target.id)
        victim = blocker.id if blocker else self.target
        # The blow is an item of its own, so that what triggers on a block resolves first.
        label = f"{table.name(attacker.id)} strikes"
        steps = (Striking(attacker.id, victim),)
        stack.push(table, StackItem("attack", attacker.controller, attacker.id, label, steps, (victim,), bool(blocker)))

    def _interceptor(self, table: Table, attacker: GameObject, defender: Player) -> GameObject | None:
        able = [obj.id for obj in interceptors(table, attacker, self.target, defender)]
        stats = table.stats(attacker)
        bound = [id for id in able if combat.must_block(table, table.obj(id), attacker)]
        able = bound or able
        must = bool(bound) or stats.under("must be blocked") or stats.under("all must block")
        if not able or table.previewing or not (must or habits_of(table, defender.id).intercepts):
            return None
        picked = Pick(
            options(table, able),
            int(must),
            1,
            player=defender.id,
            title=f"{table.name(attacker.id)} attacks {table.name(self.target)}. Does anyone intercept?",
            topic="nor.intercept",
            subject=attacker.id,
            rule="intercepts",
            house=True,
            default=Answer(picks=tuple(able[:must])),
        ).one(table, "intercept")
        return table.obj(picked) if picked else None


class Striking(Step, frozen=True, tag="nor.striking"):
    attacker: str
    target: str

    def run(self, table: Table) -> None:
        attacker, target = _attacker(table, self.attacker), figures.in_play(table, self.target)
        if attacker and target:
            self._strike(table, attacker, target)
        elif attacker and _stands_still(table, self.target):
            stats = table.stats(attacker)
            if stats.combat_damage <= 0:
                table.say(attacker, " has no power, so the attack does nothing.", rule="damage")
            strikes = 2 if "double strike" in stats.keywords else 1
            for _ in range(strikes):
                if _stands_still(table, self.target):
                    deal(table, Damage(self.target, stats.combat_damage, attacker.id, attacker.controller, combat=True))
        else:
            table.say("The attack comes to nothing.", rule="attacks")

    def _strike(self, table: Table, attacker: GameObject, target: GameObject) -> None:
        landing = to_hit.Landing("hit", target.id)
        if not to_hit.accepts(table, target, attacker.controller):
            others = [obj.id for obj in figures.figures(table) if obj.id != attacker.id]
            landing = to_hit.roll_to_hit(table, attacker.controller, attacker, target, others)
        if landing.result == "reversal":
            table.say("The blow turns on ", attacker, ".", rule="backfire")
            blow = table.stats(attacker).combat_damage
            deal(
                table,
                Damage(attacker.id, blow, attacker.id, attacker.controller, combat=True),
            )
        elif landing.target:
            _DEFENDING.set(table, table.obj(landing.target))
            critical, stray = landing.result == "critical", landing.result == "nearest"
            table.then(*(Exchange(attacker.id, landing.target, first, critical, stray) for first in (True, False)))
            if table.previewing and table.dice_ahead:
                table.then(ShowingOdds(_odds(table, attacker, target)))


def _odds(table: Table, attacker: GameObject, target: GameObject) -> str:
    mine, theirs = table.stats(attacker), table.stats(target)
    dealt = to_hit.critical_power(mine.combat_damage)
    taken = damage_taken(dealt, theirs.toughness, deathtouch="deathtouch" in mine.keywords)
    return f"1 backfires, 2–19 hits, 20 is a critical for {taken.value}"


class ShowingOdds(Step, frozen=True, tag="nor.showing-odds"):
    """Show the odds at the end of an attack's preview, below the sums for a plain hit."""

    odds: str

    def run(self, table: Table) -> None:
        table.panels.append(Panel("To hit", outcome=self.odds))


def _strikes(stats: Stats, *, first: bool) -> bool:
    return "double strike" in stats.keywords or ("first strike" in stats.keywords) == first


class Exchange(Step, frozen=True, tag="nor.exchange-blows"):
    """One round of blows, which land together: the first strikes, or the rest."""

    attacker: str
    defender: str
    first: bool
    critical: bool = False
    stray: bool = False
    """A Backfire sent the blow here, so nobody hits back."""

    def run(self, table: Table) -> None:
        if not self.first:
            health.settle(table)
        attacker, defender = _attacker(table, self.attacker), figures.in_play(table, self.defender)
        if attacker is None or defender is None or not _DEFENDING.on(defender):
            return
        mine, theirs = table.stats(attacker), table.stats(defender)
        awake = theirs.is_creature and not figures.unconscious(table, defender)
        hits_back = awake and not self.stray and theirs.combat_damage > 0
        if self.first and _strikes(mine, first=True) != (hits_back and _strikes(theirs, first=True)):
            table.say(attacker if _strikes(mine, first=True) else defender, " strikes first.", rule="attacks")
        if _strikes(mine, first=self.first):
            if not self.stray and combat.ignores_blockers(table, attacker):
                self._blow_past(table, attacker, mine)
            else:
                self._blow(table, attacker, defender, mine)
        if hits_back and _strikes(theirs, first=self.first):
            _recoil(table, attacker, defender, mine, theirs)

    def _blow_past(self, table: Table, attacker: GameObject, stats: Stats) -> None:
        """Strike whoever was attacked, in spite of the interceptor."""
        for id in marks.ATTACKS.on(attacker):
            if target := figures.in_play(table, id):
                self._blow(table, attacker, target, stats)
            elif _stands_still(table, id):
                deal(table, Damage(id, stats.combat_damage, attacker.id, attacker.controller, combat=True))

    def _blow(self, table: Table, attacker: GameObject, defender: GameObject, stats: Stats) -> None:
        if stats.combat_damage > 0:
            power = to_hit.critical_power(stats.combat_damage) if self.critical else stats.combat_damage
            if self.critical:
                sums = [f"{stats.combat_damage} × 1.5, rounded up = {power}"]
                table.say(attacker, f" deals {power}.", sums=sums, rule="criticals")
            notes = (damage.TRAMPLE,) if "trample" in stats.keywords else ()
            deal(table, Damage(defender.id, power, attacker.id, attacker.controller, True, notes))
        elif _can_finish(table, attacker, defender):
            outcome = health.wound(table, defender, 0)
            table.say(attacker, " finishes ", defender, ".", sums=[outcome], rule="unconsciousness")
            table.panels.append(Panel(f"Damage to {table.name(defender.id)}", 0, "Any hit will do", outcome))
        else:
            table.say(attacker, " has no power, so the attack does nothing.", rule="damage")
            table.panels.append(Panel(f"Damage to {table.name(defender.id)}", 0, "No power, no damage"))


def _can_finish(table: Table, attacker: GameObject, defender: GameObject) -> bool:
    helpless = figures.has_health(table, defender) and figures.unconscious(table, defender)
    return helpless and not combat.protected_from(table, defender.id, attacker.id)


def _recoil(table: Table, attacker: GameObject, defender: GameObject, mine: Stats, theirs: Stats) -> None:
    if recoil.is_shadowed(mine, theirs):
        table.say(attacker, " has shadow, and takes no Recoil.", rule="keywords")
        table.panels.append(Panel(f"Recoil to {table.name(attacker.id)}", 0, "Shadow takes no Recoil"))
        return
    keyword = recoil.halved_by(mine, theirs)
    notes = (damage.RECOIL, damage.HALVED_BY + keyword) if keyword else (damage.RECOIL,)
    deal(table, Damage(attacker.id, theirs.combat_damage, defender.id, defender.controller, True, notes))
