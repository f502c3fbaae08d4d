"""SPARKS's answers to the engine's questions. The rules themselves are in the modules beside this one."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from msgspec.structs import replace

from manatable.cards.mana import ManaCost
from manatable.cards.model import Card
from manatable.engine.actions import defaults, state_based, unfinished
from manatable.engine.casting import activating, casting
from manatable.engine.effects import game_text, support
from manatable.engine.model.caution import Caution
from manatable.engine.model.damage import Damage
from manatable.engine.model.effect_result import EffectResult
from manatable.engine.model.entities import GameObject, Player, ZoneKind
from manatable.engine.model.errors import Reason
from manatable.engine.model.play import ChosenTarget, Play
from manatable.engine.model.stats import Stats
from manatable.engine.runtime.magic_rules import MagicRules
from manatable.engine.table import selectors
from manatable.engine.table.command import Offer
from manatable.engine.table.hooks.campaign import CampaignOption
from manatable.engine.table.hooks.events import HookEvent, ObjectMoved
from manatable.engine.table.questions import Option
from manatable.engine.table.table import Table
from manatable.games.sparks.actions import aiming, card_text, defence, rage
from manatable.games.sparks.commands import actions, by_hand, scenes
from manatable.games.sparks.commands.loot import SparksLootRules
from manatable.games.sparks.model import blanks, drafts, lacks, options, untapped_lands
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.entities import PARTY_HEALTH, CampaignWorld, Check, Fighter, Health, SceneState, Turn
from manatable.games.sparks.model.world import World
from manatable.games.sparks.story import preparation
from manatable.games.sparks.table import discards, figures, health, initiative, lands, tapping
from manatable.games.sparks.turns import checks, fights, intents, rounds, spells
from manatable.games.sparks.views import badges, view
from manatable.games.sparks.views.sheet import character_sheet
from manatable.oracle import tree
from manatable.story import group_checks
from manatable.story.loot.rules import GivesLoot, LootRules
from manatable.story.rules import StoryRules, TellsStories
from manatable.views.sheet import CharacterSheet

COMMAND_MODULES = (by_hand, drafts, scenes)
"""Importing them, with all that the hooks use, makes every command and document of the game decodable."""


class Sparks(MagicRules, TellsStories, GivesLoot):
    name: ClassVar[str] = "sparks"
    title: ClassVar[str] = "SPARKS"
    options: ClassVar[tuple[CampaignOption, ...]] = options.OPTIONS
    story: ClassVar[StoryRules] = preparation.SparksStoryRules()
    loot: ClassVar[LootRules] = SparksLootRules()
    anchors: ClassVar[Mapping[str, str]] = {"mana": Anchor.MANA, "targets": Anchor.RANGE, "timing": Anchor.ACTIONS}
    keywords: ClassVar[frozenset[str]] = game_text.KEYWORDS
    rule_names: ClassVar[frozenset[str]] = game_text.RULE_NAMES - {"may stay tapped"}
    """{T} taps nothing here (S3), so there is nothing to keep tapped."""

    # The table

    def set_up(self, table: Table) -> None:
        table.put(CampaignWorld(World()))
        table.put(SceneState())
        table.put(Health(PARTY_HEALTH, PARTY_HEALTH, id="party"))

    def character_sheet(self, table: Table, player: Player) -> CharacterSheet | None:
        return character_sheet(table, player)

    def view(self, table: Table) -> view.SparksView:
        return view.build(table)

    def offers(self, table: Table) -> Iterable[Offer]:
        fight = figures.running_fight(table)
        for player in table.own_players():
            yield from casting.offers(table, player)
            yield from activating.offers(table, player)
            if fight:
                yield from actions.offers(table, player)
                yield from rage.offers(table, player)
                if fight.phase == "declare":
                    yield from initiative.offers(table, player, table.get(Fighter, player.id))
        yield from checks.offers(table)
        if table.is_gm and fight and fight.phase == "declare":
            yield rounds.resolve_offer(table, fight)

    def awaited(self, table: Table) -> Iterable[str]:
        for check in table.all(Check):
            yield check.player if check.payment is None else ""
        fight = figures.running_fight(table)
        if fight and fight.phase == "declare":
            late = intents.undeclared(table, "enemy") or intents.undeclared(table, "party")
            yield from [player.id for player in late if options.declares_first(table)] or [""]
        elif fight and fight.turn and table.get(Turn, fight.turn).choosing:
            yield fight.turn

    def answers_stand_alone(self, table: Table) -> bool:
        """Make each answer its own undo step while a round resolves, or one undo would take back the whole round."""
        fight = figures.running_fight(table)
        return fight is not None and fight.phase == "resolve"

    def card_sets(self, table: Table) -> tuple[str, ...]:
        return figures.world_of(table).sets

    def badges(self, table: Table, obj: GameObject) -> Iterable[str]:
        return badges.badges(table, obj)

    def numbers(self, table: Table, id: str) -> Mapping[str, int]:
        if player := table.find(Player, id):
            return {health.POOL_NAMES[player.side]: health.health(table, player.side)}
        return {"Damage": table.obj(id).damage}

    def set_number(self, table: Table, id: str, label: str, value: int) -> None:
        if player := table.find(Player, id):
            table.update(table.get(Health, player.side), now=max(0, value))
        else:
            table.update(table.obj(id), damage=max(0, value))

    def settle(self, table: Table) -> None:
        if unfinished.is_mid_spell(table):
            return
        state_based.upkeep_of_the_board(table)
        table.keep_up(health.settle)
        table.keep_up(fights.settle)
        defence.renew_prompts(table)
        group_checks.settle(table, checks.is_making)

    def after(self, table: Table, event: HookEvent) -> None:
        if isinstance(event, ObjectMoved):
            discards.start_timer(table, event.before, event.after)

    # Objects

    def what_leaves(self, table: Table, obj: GameObject, zone: ZoneKind) -> GameObject | Reason:
        if figures.is_character(table, obj):
            return Reason("A character cannot be destroyed, exiled, bounced or sacrificed.", Anchor.DESTROY)
        return obj

    def destination(self, table: Table, obj: GameObject, zone: ZoneKind) -> ZoneKind:
        return "graveyard" if zone == "library" else defaults.destination(table, obj, zone)

    def may_lie_unattached(self, table: Table, aura: GameObject) -> bool:
        return lands.enchants_land(table, aura)

    def is_sick(self, table: Table, obj: GameObject) -> bool:
        return figures.is_sick(table, obj)

    def counts_as_tapped(self, table: Table, obj: GameObject) -> bool:
        return obj.tapped or tapping.TAP_USED.on(obj) or figures.DOWNED.on(obj)

    def tap(self, table: Table, obj: GameObject) -> None:
        tapping.tap(table, obj)

    def untap(self, table: Table, obj: GameObject) -> None:
        tapping.untap(table, obj)

    # Life, damage and cards

    def life(self, table: Table, player: str) -> int:
        return health.health(table, table.player(player).side)

    def gain_life(self, table: Table, target: str, amount: int, by: str) -> int:
        return health.gain_life(table, _character(table, target), amount)

    def lose_life(self, table: Table, target: str, amount: int, by: str) -> int:
        return health.lose_life(table, _character(table, target), amount)

    def amplify(self, table: Table, damage: Damage) -> Damage:
        return rage.amplify(table, damage)

    def take_damage(self, table: Table, damage: Damage) -> None:
        health.take_damage(table, damage)

    def library(self, table: Table, player: str) -> Sequence[str]:
        return table.zone(player, "graveyard")

    def draw(self, table: Table, target: str, count: int, by: str, source: str) -> tuple[str, ...]:
        return discards.recover(table, _character(table, target), count, source)

    def mill(self, table: Table, target: str, count: int, by: str) -> tuple[str, ...]:
        table.say(_character(table, target), " has no library, so milling does nothing.", rule=Anchor.LIBRARY)
        return ()

    def discard(self, table: Table, target: str, count: int | None, by: str, *, at_random: bool) -> tuple[str, ...]:
        return discards.force(table, _character(table, target), count, at_random=at_random)

    def is_commander(self, table: Table, obj: GameObject) -> bool:
        return obj.id == table.who(obj.owner).body

    def identity(self, table: Table, player: str) -> str:
        return figures.identity(table, table.player(player)) if table.who(player).body else ""

    # Casting and activating

    def reshape(self, table: Table, play: Play) -> Play:
        aura = play.kind == "spell" and lands.enchants_land(table, table.obj(play.source))
        return replace(play, modes=()) if aura else play

    def why_not_play(self, table: Table, play: Play, stats: Stats) -> Reason | None:
        return spells.why_not_cast(table, play, stats)

    def has_land_play(self, table: Table, player: str) -> bool:
        return False

    def why_not_activate(self, table: Table, play: Play, *, sorcery: bool) -> Reason | None:
        return spells.why_not_activate(table, play, sorcery=sorcery)

    def why_not_tap(self, table: Table, obj: GameObject) -> Reason | None:
        return tapping.why_not_pay(table, obj)

    def taps_itself_for_mana(self, table: Table, obj: GameObject) -> bool:
        return False

    def mana_cost(self, table: Table, play: Play, cost: ManaCost) -> ManaCost:
        return spells.mana_cost(table, play, cost)

    def target_options(self, table: Table, play: Play, spec: tree.TargetSpec, ids: Iterable[str]) -> Iterable[Option]:
        return aiming.options(table, play, spec, ids)

    def name_of_target(self, table: Table, play: Play, target: ChosenTarget) -> str:
        return aiming.pool_aimed_at(table, play, target)

    def postpones(self, table: Table, play: Play) -> bool:
        return spells.take_over(table, play)

    def pay_tap(self, table: Table, obj: GameObject) -> None:
        tapping.pay(table, obj)

    # Resolving

    def aim(self, table: Table, play: Play) -> Play | None:
        return None if aiming.is_cancelled(table, play) else play

    def effect(self, table: Table, play: Play, effect: tree.Effect) -> EffectResult | None:
        return card_text.carry_out(table, play, effect)

    def recipients(self, table: Table, play: Play, players: Sequence[str], effect: tree.Effect) -> Sequence[str]:
        return aiming.recipients(table, play, players, effect)

    def count(self, table: Table, play: Play, of: tree.Ref) -> int | None:
        if isinstance(of, tree.PlayersWho) and of.among == tree.OPPONENTS:
            return min(1, len(selectors.refs(table, play, of)))
        return 1 if of == tree.OPPONENTS else lands.count(table, play, of)

    def compare(self, table: Table, play: Play, condition: tree.Compare) -> bool | None:
        return card_text.side_has_attacked(table, play) if condition == card_text.YOU_ATTACKED else None

    def basic_land_types(self, table: Table) -> frozenset[str]:
        return lands.terrain_types(table)

    def put_away(self, table: Table, card: GameObject) -> None:
        spells.put_away(table, card)

    # Card text

    def adapt(self, abilities: tuple[tree.Ability, ...]) -> tuple[tree.Ability, ...]:
        adapted = lands.adapt(tuple(card_text.reaching_declarations(untapped_lands.as_mana(it)) for it in abilities))
        return tuple(card_text.without_what_never_happens(card_text.without_counting_found_lands(it)) for it in adapted)

    def can_be_played(self, card: Card) -> bool:
        return blanks.can_be_played(card)

    def cautions(self, card: Card) -> tuple[Caution, ...]:
        return blanks.of_card(card)

    def why_by_hand(self, ability: tree.Ability) -> str:
        if lands.needs_a_land(ability):
            return "SPARKS has no lands, so the GM decides what this does (house ruling)."
        return lacks.why_by_hand(ability) or support.why_by_hand(ability, self.keywords, self.rule_names)

    def remark(self, ability: tree.Ability) -> str:
        return game_text.remarks(ability, card_text.remark_on)


def _character(table: Table, id: str) -> Player:
    """The character meant by a player's id, or by that of a permanent they control."""
    return table.find(Player, id) or table.player(table.obj(id).controller)


RULES = Sparks()
