"""What an attack or a block would come to if nobody responded, for those who must choose."""

from manatable.engine.actions import damage, replacements
from manatable.engine.model.damage import Damage
from manatable.engine.model.entities import GameObject
from manatable.engine.table.table import Table
from manatable.games.sparks.model.entities import Attack, Sheet
from manatable.games.sparks.table import figures, health


def power(table: Table, creature: GameObject) -> int:
    """Return the power of a creature's next blow, including any pending Rage."""
    sheet = table.find(Sheet, creature.controller)
    raging = sheet.rage if sheet and figures.is_character(table, creature) else 0
    return max(0, table.stats(creature).combat_damage) + raging


def block(table: Table, attack: Attack, blocker: GameObject, *, hits_back: bool) -> str:
    attacker = table.obj(attack.attacker)
    # Prevention uses up shields as it goes, so it is tried on a copy.
    trial = Table(table.state.fork(), table.rules, table.seat)
    trial.replacing.append(replacements.FORECAST)
    early_in, late_in = _strikes(trial, attacker, blocker)
    early_out, late_out = _strikes(trial, blocker, attacker) if hits_back else (0, 0)

    def fate(victim: GameObject, amount: int, dealer: GameObject) -> str:
        return health.fate_of(table, victim, amount, "deathtouch" in table.stats(dealer).keywords)

    both_stand = fate(blocker, early_in, attacker) == fate(attacker, early_out, blocker) == health.STAYS_UP
    taken, dealt = early_in + late_in * both_stand, early_out + late_out * both_stand
    back = f"Deals {dealt}: the attacker {fate(attacker, dealt, blocker)}." if dealt else "Deals nothing back."
    return f"Takes {taken} and {fate(blocker, taken, attacker)}. {back}"


def _strikes(trial: Table, dealer: GameObject, victim: GameObject) -> tuple[int, int]:
    """Return the damage that gets through as a pair: with first strike, and afterwards."""

    def lands(amount: int) -> int:
        blow = Damage(victim.id, amount, dealer.id, dealer.controller, combat=True)
        return damage.what_lands(trial, blow) if amount > 0 else 0

    stats, first = trial.stats(dealer), lands(power(trial, dealer))
    if "double strike" in stats.keywords:
        return first, lands(stats.combat_damage)
    return (first, 0) if "first strike" in stats.keywords else (0, first)
