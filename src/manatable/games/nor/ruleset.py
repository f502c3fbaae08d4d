"""[NoR]RPG, as the engine sees it. Each hook hands over to the module of its rulebook section."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Literal

from manatable.cards.mana import COLORS, ManaCost
from manatable.cards.model import Card
from manatable.engine.actions import state_based, unfinished
from manatable.engine.effects import game_text
from manatable.engine.effects.base import DONE
from manatable.engine.model.caution import Caution
from manatable.engine.model.damage import Damage
from manatable.engine.model.effect_result import EffectResult
from manatable.engine.model.entities import GameObject, Player, Seat, ZoneKind
from manatable.engine.model.errors import Reason
from manatable.engine.model.events import GameEvent
from manatable.engine.model.play import Play
from manatable.engine.model.stats import Stats
from manatable.engine.runtime.magic_rules import MagicRules
from manatable.engine.table.command import Offer
from manatable.engine.table.hooks import events
from manatable.engine.table.hooks.campaign import CampaignOption
from manatable.engine.table.questions import Option
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import Rolled
from manatable.games.nor.actions import action_points, cards, conversions, remarks, summoning, targeting, to_hit
from manatable.games.nor.actions.damage import excess_damage, players_hit, take_damage
from manatable.games.nor.commands import loot, numbers, opposition, paper
from manatable.games.nor.map import api as board
from manatable.games.nor.model import blanks, drafts
from manatable.games.nor.model.entities import PlayerDeck, SceneState, find_character, in_fight
from manatable.games.nor.model.options import OPTIONS, PRESETS
from manatable.games.nor.story import preparation, solo, stashes
from manatable.games.nor.table import (
    aspects,
    commanders,
    fight_starters,
    figures,
    health,
    mana_burn,
    opponents,
    piles,
    timing,
)
from manatable.games.nor.turns import active, challenges, passive
from manatable.games.nor.views import offers, view
from manatable.games.nor.views.sheet import character_sheet
from manatable.oracle import tree
from manatable.oracle.tree.verbs import Find
from manatable.story import group_checks
from manatable.story.loot.rules import GivesLoot, LootRules
from manatable.story.rules import StoryRules, TellsStories
from manatable.views.sheet import CharacterSheet

DOCUMENT_MODULES = (drafts,)
"""Importing them makes their kinds of document decodable."""


class Nor(MagicRules, TellsStories, GivesLoot):
    name: ClassVar[str] = "nor"
    title: ClassVar[str] = "[NoR]RPG"
    options: ClassVar[tuple[CampaignOption, ...]] = OPTIONS
    presets: ClassVar[Mapping[str, Mapping[str, str]]] = PRESETS
    anchors: ClassVar[Mapping[str, str]] = {"mana": "paying-mana", "targets": "targets", "timing": "timing"}
    keywords: ClassVar[frozenset[str]] = game_text.KEYWORDS
    rule_names: ClassVar[frozenset[str]] = game_text.RULE_NAMES
    story: ClassVar[StoryRules] = preparation.NorStoryRules()
    loot: ClassVar[LootRules] = stashes.NorLootRules()

    # The table

    def set_up(self, table: Table) -> None:
        table.put(SceneState())
        opposition.set_up(table)

    def character_sheet(self, table: Table, player: Player) -> CharacterSheet:
        return character_sheet(table, player)

    def view(self, table: Table) -> view.NorView:
        return view.view(table)

    def offers(self, table: Table) -> Iterable[Offer]:
        return offers.offers(table)

    def awaited(self, table: Table) -> Iterable[str]:
        return active.awaited(table) if in_fight(table) else passive.awaited(table)

    def conceals(self, table: Table, obj: GameObject) -> bool:
        return board.conceals(table, obj)

    def may_relay(
        self, table: Table, sender: Seat, receiver: Seat, subject: str, points: Sequence[tuple[float, float]]
    ) -> bool:
        return board.may_relay(table, sender, receiver, subject, points)

    def name_of(self, table: Table, id: str) -> str:
        return board.name_of(table, id)

    def badges(self, table: Table, obj: GameObject) -> Iterable[str]:
        return numbers.badges(table, obj)

    def numbers(self, table: Table, id: str) -> Mapping[str, int]:
        return numbers.numbers(table, id)

    def set_number(self, table: Table, id: str, label: str, value: int) -> None:
        numbers.set_number(table, id, label, value)

    def settle(self, table: Table) -> None:
        mark = len(table.journal)
        if not unfinished.is_mid_spell(table):
            state_based.upkeep_of_the_board(table)
        health.settle(table)
        opposition.settle(table)
        piles.settle(table)
        table.keep_up(board.settle)
        group_checks.settle(table, challenges.is_making)
        if len(table.journal) == mark:
            active.settle(table)
            solo.settle(table)

    def after(self, table: Table, event: events.HookEvent) -> None:
        match event:
            case events.ObjectMoved(before, after):
                _moved(table, before, after)
            case events.ObjectDeleted(obj):
                aspects.left(table, obj, None)
            case events.AddedByHand(objects):
                opposition.added_by_hand(table, objects)
                loot.added_by_hand(table, objects)
            case events.RemovedByHand(obj):
                loot.removed_by_hand(table, obj)
            case events.ManaSpent(player, amount):
                mana_burn.spend(table, player, amount)
            case events.PlayAnnounced(play):
                _announced(table, play)
            case events.LandPlayed(land):
                timing.land_played(table, land)
            case events.PlayResolved(play):
                fight_starters.after_spell(table, play)
                paper.forget_improvised(table, table.player(play.player))

    # Objects

    def what_leaves(self, table: Table, obj: GameObject, zone: ZoneKind) -> GameObject | Reason:
        return aspects.what_leaves(table, obj)

    def untap(self, table: Table, obj: GameObject) -> None:
        if figures.has_health(table, obj) and figures.unconscious(table, obj):
            table.say(obj, " is unconscious, and cannot untap.", rule="unconsciousness")
        else:
            super().untap(table, obj)

    def restore(self, table: Table, obj: GameObject, by: Literal["regeneration", "totem armor"]) -> None:
        health.restore(table, obj, by)

    # Life, damage and cards

    def life_totals(self, table: Table, play: Play, of: tree.Ref) -> list[int]:
        return opponents.life_totals(table, play, of)

    def gain_life(self, table: Table, target: str, amount: int, by: str) -> int:
        return health.gain_life(table, target, amount)

    def lose_life(self, table: Table, target: str, amount: int, by: str) -> int:
        return health.lose_life(table, target, amount)

    def excess_damage(self, table: Table, damage: Damage) -> int:
        return excess_damage(table, damage)

    def take_damage(self, table: Table, damage: Damage) -> None:
        take_damage(table, damage)

    def draw(self, table: Table, target: str, count: int, by: str, source: str) -> tuple[str, ...]:
        return cards.draw(table, target, count, by)

    def mill(self, table: Table, target: str, count: int, by: str) -> tuple[str, ...]:
        return cards.mill(table, target, count, by)

    def discard(self, table: Table, target: str, count: int | None, by: str, *, at_random: bool) -> tuple[str, ...]:
        return cards.discard(table, target, count, by, at_random=at_random)

    def is_commander(self, table: Table, obj: GameObject) -> bool:
        deck = None if obj.token and not figures.is_token(table, obj) else table.find(PlayerDeck, f"deck:{obj.owner}")
        return deck is not None and obj.card in deck.present.commanders

    def identity(self, table: Table, player: str) -> str:
        sheet = find_character(table, player)
        return sheet.colors if sheet else COLORS

    # Casting and activating

    def reshape(self, table: Table, play: Play) -> Play:
        return commanders.with_tax(table, opposition.reshape(table, play))

    def has_sorcery_timing(self, table: Table, player: str) -> bool:
        return timing.why_not_sorcery(table, player) is None

    def why_not_play(self, table: Table, play: Play, stats: Stats) -> Reason | None:
        return timing.why_not_play(table, play, stats)

    def has_land_play(self, table: Table, player: str) -> bool:
        return super().has_land_play(table, player) and timing.why_no_land(table, player) is None

    def why_not_activate(self, table: Table, play: Play, *, sorcery: bool) -> Reason | None:
        return timing.why_not_activate(table, play, sorcery=sorcery)

    def mana_cost(self, table: Table, play: Play, cost: ManaCost) -> ManaCost:
        # A paper player taps real lands, so the table asks for nothing.
        return ManaCost() if table.player(play.player).paper else opposition.mana_cost(table, play, cost)

    def target_options(self, table: Table, play: Play, spec: tree.TargetSpec, ids: Iterable[str]) -> Iterable[Option]:
        return targeting.target_options(table, play, spec, ids)

    def suggested_x(self, table: Table, play: Play, most: int) -> int:
        return min(most, paper.suggested_x(table, play)) if table.player(play.player).paper else most

    def choices(self, table: Table, play: Play) -> Play:
        return conversions.choose_gift(table, summoning.choose_form(table, play))

    # Resolving

    def aim(self, table: Table, play: Play) -> Play | None:
        return to_hit.aim(table, play)

    def roll(self, table: Table, sides: int, player: str, why: str) -> Rolled:
        return action_points.roll(
            table, player, why, lambda value: action_points.RollReading(f"{value} {why}"), sides=sides
        )

    def effect(self, table: Table, play: Play, effect: tree.Effect) -> EffectResult | None:
        if isinstance(effect, tree.CopyToken | tree.BecomeCopy) and aspects.copies_nothing(table, play, effect):
            return DONE
        if isinstance(effect, tree.PutCounters | tree.RemoveCounters):
            return aspects.with_own_counters(table, play, effect)
        converted = conversions.search_by_text(table, play, effect) if isinstance(effect, tree.Search | Find) else None
        return converted or paper.with_real_cards(table, play, effect)

    def recipients(self, table: Table, play: Play, players: Sequence[str], effect: tree.Effect) -> Sequence[str]:
        return conversions.recipients(table, play, players, effect)

    def within_reach(self, table: Table, play: Play, objects: Sequence[str]) -> list[str]:
        return targeting.within_sight(table, play, objects)

    def summon(self, table: Table, play: Play, card: GameObject) -> None:
        summoning.summon(table, play, card)

    # Card text

    def players_hit(self, table: Table, damage: GameEvent) -> Iterable[str]:
        return players_hit(table, damage)

    def cautions(self, card: Card) -> tuple[Caution, ...]:
        return blanks.of_card(card)

    def why_by_hand(self, ability: tree.Ability) -> str:
        return remarks.why_by_hand(ability)

    def remark(self, ability: tree.Ability) -> str:
        return game_text.remarks(ability, remarks.on)


def _moved(table: Table, before: GameObject | None, after: GameObject) -> None:
    if before:
        aspects.left(table, before, after)
        piles.card_moved(table, before, after)
        commanders.moved(table, before, after)
    if after.zone == "battlefield":
        summoning.entered(table, before, after)


def _announced(table: Table, play: Play) -> None:
    if table.player(play.player).paper:
        paper.count_mana(table, play)
    if play.kind == "spell":
        timing.cast(table, play.player)
    timing.acted(table, play.player)
    opposition.reveal_caster(table, play)
    targeting.name_souls(table, play)


RULES = Nor()
