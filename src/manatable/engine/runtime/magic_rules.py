"""Magic's own answer to each hook. What a hook means is told in `engine.table.hooks`."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Literal

from manatable.cards.mana import ManaCost
from manatable.cards.model import Card, Face
from manatable.engine.actions import (
    combat,
    defaults,
    library,
    recollection,
    stack,
    state_based,
    targets,
    unfinished,
    verbs,
    zones,
)
from manatable.engine.casting import activating, casting, triggers
from manatable.engine.effects import dispatch, entering, support
from manatable.engine.model.caution import Caution
from manatable.engine.model.damage import Damage
from manatable.engine.model.effect_result import EffectResult
from manatable.engine.model.entities import GameObject, Player, Seat, ZoneKind
from manatable.engine.model.errors import Reason
from manatable.engine.model.events import GameEvent
from manatable.engine.model.modifiers import CurrentStep
from manatable.engine.model.play import ChosenTarget, Play
from manatable.engine.model.stats import Stats
from manatable.engine.table import selectors
from manatable.engine.table.command import Offer
from manatable.engine.table.hooks.campaign import CampaignOption
from manatable.engine.table.hooks.events import HookEvent
from manatable.engine.table.hooks.ruleset import Ruleset
from manatable.engine.table.hooks.views import GameView
from manatable.engine.table.questions import Option
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import Rolled
from manatable.oracle import tree


class MagicRules(Ruleset):
    """A game subclasses this, and keeps, wraps or replaces each rule."""

    options: ClassVar[tuple[CampaignOption, ...]] = ()
    presets: ClassVar[Mapping[str, Mapping[str, str]]] = {}
    anchors: ClassVar[Mapping[str, str]] = {}
    keywords: ClassVar[frozenset[str]] = support.ENGINE_KEYWORDS
    rule_names: ClassVar[frozenset[str]] = support.ENGINE_RULES
    """The keywords and `Rule`s that take effect in this game. Abilities with any other are played by hand."""

    # The campaign

    def set_up(self, table: Table) -> None:
        return

    def card_sets(self, table: Table) -> tuple[str, ...]:
        return ()

    def answers_stand_alone(self, table: Table) -> bool:
        return False

    def settle(self, table: Table) -> None:
        if unfinished.is_mid_spell(table):
            return
        state_based.upkeep_of_the_board(table)
        state_based.deaths(table, table.battlefield())

    def after(self, table: Table, event: HookEvent) -> None:
        return

    # Views

    @abstractmethod
    def view(self, table: Table) -> GameView:
        """Magic has no view of its own."""

    def offers(self, table: Table) -> Iterable[Offer]:
        for player in table.own_players():
            yield from casting.offers(table, player)
            yield from activating.offers(table, player)

    def awaited(self, table: Table) -> Iterable[str]:
        return ()

    def conceals(self, table: Table, obj: GameObject) -> bool:
        return False

    def may_relay(
        self, table: Table, sender: Seat, receiver: Seat, subject: str, points: Sequence[tuple[float, float]]
    ) -> bool:
        return not subject

    def name_of(self, table: Table, id: str) -> str:
        return "something"

    def name_of_target(self, table: Table, play: Play, target: ChosenTarget) -> str:
        return ""

    def badges(self, table: Table, obj: GameObject) -> Iterable[str]:
        return ()

    def numbers(self, table: Table, id: str) -> Mapping[str, int]:
        return {"Life": self.life(table, id)} if table.find(Player, id) else {"Damage": table.obj(id).damage}

    def set_number(self, table: Table, id: str, label: str, value: int) -> None:
        if player := table.find(Player, id):
            table.update(player, life=value)
        else:
            table.update(table.obj(id), damage=max(0, value))

    # Objects

    def printed_face(self, table: Table, obj: GameObject) -> Face:
        return table.card(obj).face(obj.face)

    def what_leaves(self, table: Table, obj: GameObject, zone: ZoneKind) -> GameObject | Reason:
        return obj

    def destination(self, table: Table, obj: GameObject, zone: ZoneKind) -> ZoneKind:
        return defaults.destination(table, obj, zone)

    def may_change_control(self, table: Table, obj: GameObject) -> bool:
        return table.player(obj.owner).body != obj.id

    def may_lie_unattached(self, table: Table, aura: GameObject) -> bool:
        return False

    def counts_as_tapped(self, table: Table, obj: GameObject) -> bool:
        return obj.tapped

    def tap(self, table: Table, obj: GameObject) -> None:
        verbs.set_tapped(table, obj, True)
        table.say(obj, " is tapped.")

    def untap(self, table: Table, obj: GameObject) -> None:
        verbs.set_tapped(table, obj, False)
        table.say(obj, " is untapped.")

    def destroy(self, table: Table, obj: GameObject, *, regenerate: bool = True) -> bool:
        return state_based.destroy(table, obj, regenerate=regenerate)

    def restore(self, table: Table, obj: GameObject, by: Literal["regeneration", "totem armor"]) -> None:
        table.update(obj, damage=0)

    # Life and damage

    def life(self, table: Table, player: str) -> int:
        return table.player(player).life

    def life_totals(self, table: Table, play: Play, of: tree.Ref) -> list[int]:
        return [self.life(table, player) for player in selectors.players(table, play, of)]

    def gain_life(self, table: Table, target: str, amount: int, by: str) -> int:
        return defaults.change_life(table, target, amount)

    def lose_life(self, table: Table, target: str, amount: int, by: str) -> int:
        return -defaults.change_life(table, target, -amount)

    def amplify(self, table: Table, damage: Damage) -> Damage:
        return damage

    def excess_damage(self, table: Table, damage: Damage) -> int:
        return defaults.excess_damage(table, damage)

    def take_damage(self, table: Table, damage: Damage) -> None:
        defaults.take_damage(table, damage)

    def players_hit(self, table: Table, damage: GameEvent) -> Iterable[str]:
        return ()

    # Cards

    def library(self, table: Table, player: str) -> Sequence[str]:
        return table.zone(player, "library")

    def draw(self, table: Table, target: str, count: int, by: str, source: str) -> tuple[str, ...]:
        return library.draw(table, table.player(target).id, count)

    def mill(self, table: Table, target: str, count: int, by: str) -> tuple[str, ...]:
        return library.mill(table, table.player(target).id, count)

    def discard(self, table: Table, target: str, count: int | None, by: str, *, at_random: bool) -> tuple[str, ...]:
        return library.discard(table, table.player(target).id, count, at_random=at_random)

    def is_commander(self, table: Table, obj: GameObject) -> bool:
        return False

    def identity(self, table: Table, player: str) -> str:
        return ""

    # Casting and activating

    def reshape(self, table: Table, play: Play) -> Play:
        return play

    def has_sorcery_timing(self, table: Table, player: str) -> bool:
        current = table.find(CurrentStep) or CurrentStep()
        return player in current.players and current.step in ("main", "second main") and stack.is_empty(table.state)

    def why_not_play(self, table: Table, play: Play, stats: Stats) -> Reason | None:
        return self.why_not_activate(table, play, sorcery=not casting.is_instant(stats))

    def has_land_play(self, table: Table, player: str) -> bool:
        return player in (table.find(CurrentStep) or CurrentStep()).players

    def why_not_activate(self, table: Table, play: Play, *, sorcery: bool) -> Reason | None:
        if sorcery and not self.has_sorcery_timing(table, play.player):
            return Reason("Only in your main phase, with nothing on the stack.", self.anchors.get("timing", ""))
        return None

    def is_sick(self, table: Table, obj: GameObject) -> bool:
        return combat.is_sick(table, obj)

    def why_not_tap(self, table: Table, obj: GameObject) -> Reason | None:
        if obj.tapped:
            return Reason("It is tapped.")
        return Reason("It has summoning sickness.") if self.is_sick(table, obj) else None

    def taps_itself_for_mana(self, table: Table, obj: GameObject) -> bool:
        return self.why_not_tap(table, obj) is None

    def mana_cost(self, table: Table, play: Play, cost: ManaCost) -> ManaCost:
        return cost

    def target_options(self, table: Table, play: Play, spec: tree.TargetSpec, ids: Iterable[str]) -> Iterable[Option]:
        return [Option(id, table.name(id), id, why_not=targets.why_untouchable(table, play, id)) for id in ids]

    def suggested_x(self, table: Table, play: Play, most: int) -> int:
        return most

    def choices(self, table: Table, play: Play) -> Play:
        return play

    def postpones(self, table: Table, play: Play) -> bool:
        return False

    def pay_tap(self, table: Table, obj: GameObject) -> None:
        verbs.set_tapped(table, obj, True)

    # Resolving

    def aim(self, table: Table, play: Play) -> Play | None:
        return play

    def roll(self, table: Table, sides: int, player: str, why: str) -> Rolled:
        return table.roll(sides, table.next_key("die"), player, why=why)

    def effect(self, table: Table, play: Play, effect: tree.Effect) -> EffectResult | None:
        return None

    def recipients(self, table: Table, play: Play, players: Sequence[str], effect: tree.Effect) -> Sequence[str]:
        return players

    def within_reach(self, table: Table, play: Play, objects: Sequence[str]) -> list[str]:
        return list(objects)

    def count(self, table: Table, play: Play, of: tree.Ref) -> int | None:
        return None

    def compare(self, table: Table, play: Play, condition: tree.Compare) -> bool | None:
        return None

    def basic_land_types(self, table: Table) -> frozenset[str]:
        return frozenset()

    def summon(self, table: Table, play: Play, card: GameObject) -> None:
        defaults.summon(table, play, card)

    def put_away(self, table: Table, card: GameObject) -> None:
        zones.move(table, card, "graveyard")

    # Card text

    __hash__ = object.__hash__

    def adapt(self, abilities: tuple[tree.Ability, ...]) -> tuple[tree.Ability, ...]:
        return abilities

    def can_be_played(self, card: Card) -> bool:
        return True

    def cautions(self, card: Card) -> tuple[Caution, ...]:
        return ()

    def why_by_hand(self, ability: tree.Ability) -> str:
        return support.why_by_hand(ability, self.keywords, self.rule_names)

    def remark(self, ability: tree.Ability) -> str:
        return ""

    # Upcalls

    def entering(self, table: Table, obj: GameObject) -> None:
        entering.enter(table, obj)

    def happened(self, table: Table, play: Play, amount: tree.Happened) -> int:
        return recollection.happened(table, play, amount)

    def involved(self, table: Table, play: Play, ref: tree.Involved) -> list[str]:
        return recollection.involved(table, play, ref)

    def instead(self, table: Table, play: Play, effects: tuple[tree.Effect, ...]) -> None:
        dispatch.at_once(table, play, effects)

    def reflex(self, table: Table, play: Play) -> None:
        table.start(triggers.Triggering(play), blocks_stack=True)
