"""What the engine asks of a game. Each hook's body is Magic's rule, which a game keeps, wraps or replaces."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Literal, Protocol

from manatable.cards.mana import ManaCost
from manatable.cards.model import Face
from manatable.engine.actions import combat, defaults, library, stack, state_based, targets, verbs, zones
from manatable.engine.casting import activating, casting, triggers
from manatable.engine.effects import entering, support
from manatable.engine.model.damage import Damage
from manatable.engine.model.data import Data
from manatable.engine.model.effect_result import EffectResult
from manatable.engine.model.entities import GameObject, Player, Seat, ZoneKind
from manatable.engine.model.errors import Reason
from manatable.engine.model.events import GameEvent
from manatable.engine.model.modifiers import CurrentStep
from manatable.engine.model.play import ChosenTarget, Play
from manatable.engine.model.stats import Stats
from manatable.engine.table.command import Offer
from manatable.engine.table.hooks.events import HookEvent
from manatable.engine.table.questions import Option
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import Rolled
from manatable.oracle import tree


class CampaignOption(Data, frozen=True):
    """A campaign option. Read it with `Table.option`."""

    key: str
    label: str
    choices: dict[str, str]
    """Value to label."""
    default: str
    rule: str = ""
    number: str = ""
    """If set, any whole number is a value too, and this labels it."""


class GameView(Data, frozen=True, tag_field="game"):
    """A game's part of a view. Subclass it, tagged with the game's name."""


class Ruleset(Protocol):
    """One stateless instance serves every campaign of its game. Hooks that change things also log them.

    A hook may ask questions unless it only reads. `target` is a player's id or an object's; `by` is who is responsible.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    options: ClassVar[tuple[CampaignOption, ...]] = ()
    anchors: ClassVar[Mapping[str, str]] = {}
    """Where the manual explains the engine's own refusals: "mana", "targets", "timing"."""
    keywords: ClassVar[frozenset[str]] = support.ENGINE_KEYWORDS
    rule_names: ClassVar[frozenset[str]] = support.ENGINE_RULES
    """The keywords and `Rule`s that take effect in this game. Abilities with any other are played by hand."""

    def __hash__(self) -> int:
        """What is compiled for a game is cached under its ruleset."""
        return id(self)

    # The table

    def set_up(self, table: Table) -> None:
        """Add a new campaign's entities."""
        return

    def view(self, table: Table) -> GameView:
        """Build it up from what `table.seat` may see."""
        raise NotImplementedError

    def offers(self, table: Table) -> Iterable[Offer]:
        """What `table.seat` may do."""
        for player in table.own_players():
            yield from casting.offers(table, player)
            yield from activating.offers(table, player)

    def awaited(self, table: Table) -> Iterable[str]:
        """The players whose move it is, beside those with a prompt; "" for the GM. It is the same for every seat."""
        return ()

    def answers_stand_alone(self, table: Table) -> bool:
        """Whether an answer given now is undone by itself, with what follows, and not with the action that asked."""
        return False

    def conceals(self, table: Table, obj: GameObject) -> bool:
        """Only the GM knows of it, though it is not marked hidden."""
        return False

    def may_relay(
        self, table: Table, sender: Seat, receiver: Seat, subject: str, points: Sequence[tuple[float, float]]
    ) -> bool:
        """Whether a drag of `subject`, or a ping if there is none, may be passed on."""
        return not subject

    def card_sets(self, table: Table) -> tuple[str, ...]:
        """The sets whose printings this campaign prefers."""
        return ()

    def name_of(self, table: Table, id: str) -> str:
        """The name of something of the game's own that can be targeted."""
        return "something"

    def name_of_target(self, table: Table, play: Play, target: ChosenTarget) -> str:
        """What to call a target that stands for something else; "" for its own name. Everyone reads it."""
        return ""

    def badges(self, table: Table, obj: GameObject) -> Iterable[str]:
        """States and timers in plain words. Whoever can read the card reads them."""
        return ()

    def numbers(self, table: Table, id: str) -> Mapping[str, int]:
        """An object's or player's public numbers that can be set by hand, by label."""
        return {"Life": self.life(table, id)} if table.find(Player, id) else {"Damage": table.obj(id).damage}

    def set_number(self, table: Table, id: str, label: str, value: int) -> None:
        """`label` is one of `numbers`. The caller logs it."""
        if player := table.find(Player, id):
            table.update(player, life=value)
        else:
            table.update(table.obj(id), damage=max(0, value))

    def settle(self, table: Table) -> None:
        """State-based actions. Called until it changes nothing, and it may not ask: `table.start` a step for that."""
        state_based.upkeep_of_the_board(table)
        state_based.deaths(table, table.battlefield())

    def after(self, table: Table, event: HookEvent) -> None:
        """Called at once, by whatever caused the event. A game matches the events that it has a rule for."""
        return

    # Objects

    def printed_face(self, table: Table, obj: GameObject) -> Face:
        """What a permanent is before anything modifies it. It may not read any stats."""
        return table.card(obj).face(obj.face)

    def what_leaves(self, table: Table, obj: GameObject, zone: ZoneKind) -> GameObject | Reason:
        """What leaves the battlefield when this permanent is told to, or why nothing does. It only reads."""
        return obj

    def destination(self, table: Table, obj: GameObject, zone: ZoneKind) -> ZoneKind:
        """Where a card that is sent to a zone ends up."""
        return defaults.destination(table, obj, zone)

    def may_change_control(self, table: Table, obj: GameObject) -> bool:
        """If not, the effect goes to the GM."""
        return table.player(obj.owner).body != obj.id

    def may_lie_unattached(self, table: Table, aura: GameObject) -> bool:
        return False

    def counts_as_tapped(self, table: Table, obj: GameObject) -> bool:
        return obj.tapped

    def tap(self, table: Table, obj: GameObject) -> None:
        """An effect taps it."""
        verbs.set_tapped(table, obj, True)
        table.say(obj, " is tapped.")

    def untap(self, table: Table, obj: GameObject) -> None:
        verbs.set_tapped(table, obj, False)
        table.say(obj, " is untapped.")

    def destroy(self, table: Table, obj: GameObject, *, regenerate: bool = True) -> bool:
        """Returns whether anything was destroyed."""
        return state_based.destroy(table, obj, regenerate=regenerate)

    def restore(self, table: Table, obj: GameObject, by: Literal["regeneration", "totem armor"]) -> None:
        """Undo its wounds, now that it has been saved."""
        table.update(obj, damage=0)

    # Life, damage and cards

    def life(self, table: Table, player: str) -> int:
        return table.player(player).life

    def gain_life(self, table: Table, target: str, amount: int, by: str) -> int:
        """Returns how much was gained. Call `verbs.gain_life`, not this."""
        return defaults.change_life(table, target, amount)

    def lose_life(self, table: Table, target: str, amount: int, by: str) -> int:
        """Returns how much was lost. Call `verbs.lose_life`, not this."""
        return -defaults.change_life(table, target, -amount)

    def amplify(self, table: Table, damage: Damage) -> Damage:
        """The damage that is about to be dealt, before any is prevented."""
        return damage

    def take_damage(self, table: Table, damage: Damage) -> None:
        """The game's formula. Call `damage.deal`, not this."""
        defaults.take_damage(table, damage)

    def library(self, table: Table, player: str) -> Sequence[str]:
        """Top card first."""
        return table.zone(player, "library")

    def draw(self, table: Table, target: str, count: int, by: str) -> tuple[str, ...]:
        """Returns the cards drawn. Call `verbs.draw`, not this."""
        return library.draw(table, table.player(target).id, count)

    def mill(self, table: Table, target: str, count: int, by: str) -> tuple[str, ...]:
        return library.mill(table, table.player(target).id, count)

    def discard(self, table: Table, target: str, count: int | None, by: str, *, at_random: bool) -> tuple[str, ...]:
        """None is the whole hand. Only a step calls it."""
        return library.discard(table, table.player(target).id, count, at_random=at_random)

    # Casting and activating, in the order in which the hooks are called

    def reshape(self, table: Table, play: Play) -> Play:
        """Rewrite a spell's or ability's modes and costs before anything is chosen. It only reads."""
        return play

    def has_sorcery_timing(self, table: Table, player: str) -> bool:
        current = table.find(CurrentStep) or CurrentStep()
        return player in current.players and current.step in ("main", "second main") and stack.is_empty(table.state)

    def why_not_play(self, table: Table, play: Play, stats: Stats) -> Reason | None:
        """Timing and turn limits, for a spell or a land."""
        return self.why_not_activate(table, play, sorcery=not casting.is_instant(stats))

    def why_not_activate(self, table: Table, play: Play, *, sorcery: bool) -> Reason | None:
        if sorcery and not self.has_sorcery_timing(table, play.player):
            return Reason("Only in your main phase, with nothing on the stack.", self.anchors.get("timing", ""))
        return None

    def is_sick(self, table: Table, obj: GameObject) -> bool:
        """Whether having just arrived holds it back."""
        return combat.is_sick(table, obj)

    def why_not_tap(self, table: Table, obj: GameObject) -> Reason | None:
        """Whether it can pay {T}."""
        if obj.tapped:
            return Reason("It is tapped.")
        return Reason("It has summoning sickness.") if self.is_sick(table, obj) else None

    def taps_itself_for_mana(self, table: Table, obj: GameObject) -> bool:
        """Whether a payment may tap it without being told to."""
        return self.why_not_tap(table, obj) is None

    def mana_cost(self, table: Table, play: Play, cost: ManaCost) -> ManaCost:
        """The last word on what it costs. It only reads."""
        return cost

    def target_options(self, table: Table, play: Play, spec: tree.TargetSpec, ids: Iterable[str]) -> Iterable[Option]:
        """Add to, drop from or dim what the text may target. Asked again on resolution. It only reads."""
        return [Option(id, table.name(id), id, why_not=targets.why_untouchable(table, play, id)) for id in ids]

    def suggested_x(self, table: Table, play: Play, most: int) -> int:
        """Where the choice of X opens. `most` is the largest that the table would take payment for."""
        return most

    def choices(self, table: Table, play: Play) -> Play:
        """Ask the game's own questions, and keep the answers in `play.notes`."""
        return play

    def postpones(self, table: Table, play: Play) -> bool:
        """Keep the play, to `announcing.announce` it later."""
        return False

    def pay_tap(self, table: Table, obj: GameObject) -> None:
        """It is tapped as a cost."""
        verbs.set_tapped(table, obj, True)

    # Resolving

    def aim(self, table: Table, play: Play) -> Play | None:
        """Its targets are still legal: roll to hit, and drop, replace or scale them. None cancels it."""
        return play

    def roll(self, table: Table, sides: int, player: str, why: str) -> Rolled:
        """A die that card text calls for."""
        return table.roll(sides, table.next_key("die"), player, why=why)

    def effect(self, table: Table, play: Play, effect: tree.Effect) -> EffectResult | None:
        """Carry out an effect in the game's own way; None leaves it to the engine."""
        return None

    def recipients(self, table: Table, play: Play, players: Sequence[str], effect: tree.Effect) -> Sequence[str]:
        """Who gets an untargeted effect on these players ("you", "each opponent"). Objects may stand in for them."""
        return players

    def within_reach(self, table: Table, play: Play, objects: Sequence[str]) -> list[str]:
        """Which of these permanents an untargeted effect can touch."""
        return list(objects)

    def count(self, table: Table, play: Play, of: tree.Ref) -> int | None:
        """How many there are, where the game does not count them as they lie. It may not read any stats."""
        return None

    def basic_land_types(self, table: Table) -> frozenset[str]:
        """Those that every player counts as having."""
        return frozenset()

    def summon(self, table: Table, play: Play, card: GameObject) -> None:
        """A permanent spell resolves."""
        defaults.summon(table, play, card)

    def put_away(self, table: Table, card: GameObject) -> None:
        """A spell has resolved or failed."""
        zones.move(table, card, "graveyard")

    # Card text

    def players_hit(self, table: Table, damage: GameEvent) -> Iterable[str]:
        """The players who count as dealt this damage too, for "deals damage to a player". It only reads."""
        return ()

    def adapt(self, abilities: tuple[tree.Ability, ...]) -> tuple[tree.Ability, ...]:
        """A face's compiled abilities, rewritten where this game reads them differently."""
        return abilities

    def why_by_hand(self, ability: tree.Ability) -> str:
        """Why this game cannot carry out an ability that was read; "" if it can."""
        return support.why_by_hand(ability, self.keywords, self.rule_names)

    def remark(self, ability: tree.Ability) -> str:
        """How this game changes an ability, in a sentence; "" if it does not."""
        return ""

    # The engine reaches these through the ruleset only because they stand above it. Games leave them alone.

    def entering(self, table: Table, obj: GameObject) -> None:
        entering.enter(table, obj)

    def reflex(self, table: Table, play: Play) -> None:
        table.start(triggers.Triggering(play), blocks_stack=True)
