"""Encounters saved for reuse, and how one measures up to the party (S36, S37)."""

from collections.abc import Callable, Mapping
from typing import ClassVar, Literal

from manatable.binder.document import Body
from manatable.binder.scenes import keep_cards
from manatable.cards.model import Card
from manatable.engine.model.data import Data
from manatable.engine.table.table import Table
from manatable.games.sparks.model import budget, creation
from manatable.games.sparks.model.entities import Encounter, Enemy
from manatable.games.sparks.model.world import World
from manatable.games.sparks.table import figures, paper


class EncounterDocument(Body, frozen=True, tag="sparks.encounter"):
    encounter: Encounter

    noun: ClassVar[str] = "encounter"
    title_at: ClassVar[tuple[str | int, ...]] = ("encounter", "name")

    def check(self, cards: Mapping[str, Card], table: Table | None) -> None:
        assert table
        keep_cards(table, self.encounter, cards)
        for enemy in self.encounter.enemies:
            paper.enemy(table, enemy)


class Budget(Data, frozen=True):
    party_costs: tuple[int, ...]
    standard: tuple[int, int]
    hard: int


def party_budget(table: Table) -> Budget:
    costs = tuple(table.card(player.body).mana_value for player in figures.characters(table, "party"))
    return Budget(costs, budget.budget(costs, "standard"), sum(costs))


class EnemyAppraisal(Data, frozen=True):
    card: Card
    identity: str
    spells: tuple[Card, ...]
    cost: int
    """The total cost of all copies of this enemy."""
    slots: int
    extra_toughness: int


class Appraisal(Data, frozen=True):
    budget: Budget
    spent: int
    verdict: Literal["under", "within", "over"]
    health: int
    xp: int
    enemies: tuple[EnemyAppraisal, ...]
    advice: tuple[str, ...]


def appraise(world: World, party: Budget, encounter: Encounter, card_of: Callable[[str], Card]) -> Appraisal:
    """Compare an encounter with the party's budget. This is only advice: any encounter can be started."""
    enemies = tuple(_appraise_enemy(world, party, enemy, card_of) for enemy in encounter.enemies)
    advice = [line for enemy in enemies for line in _spell_advice(enemy)]
    leaders = sum(enemy.leader for enemy in encounter.enemies)
    if enemies and leaders != (encounter.challenge == "hard"):
        advice.insert(0, "A hard encounter has one leader, and a standard one has none.")
    spent = sum(enemy.cost for enemy in enemies)
    least, most = budget.budget(party.party_costs, encounter.challenge)
    return Appraisal(
        party,
        spent,
        "under" if spent < least else "over" if spent > most else "within",
        budget.ENEMY_HEALTH[encounter.challenge],
        budget.ENCOUNTER_XP[encounter.challenge],
        enemies,
        tuple(advice),
    )


def _appraise_enemy(world: World, party: Budget, enemy: Enemy, card_of: Callable[[str], Card]) -> EnemyAppraisal:
    card = card_of(enemy.card) if enemy.card else paper.read_creature(enemy.line, paper.NAMELESS_ENEMY)
    return EnemyAppraisal(
        card,
        card.cost_colors,
        tuple(map(card_of, enemy.cards)),
        card.mana_value * enemy.count,
        budget.spell_slots(world, card, enemy.leader),
        len(party.party_costs) * enemy.leader,
    )


def _spell_advice(enemy: EnemyAppraisal) -> list[str]:
    name = enemy.card.front.name
    advice = [
        f"{spell.name} is outside {name}'s colours."
        for spell in enemy.spells
        if not creation.fits_identity(spell, enemy.card.cost_colors)
    ]
    if len(enemy.spells) != enemy.slots:
        advice.append(f"{name} is due {enemy.slots} spell{'s' * (enemy.slots != 1)}, and has {len(enemy.spells)}.")
    return advice
