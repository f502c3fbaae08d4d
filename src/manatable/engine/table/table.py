"""The one handle through which rules read and change a campaign during a command."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar, TypeVarTuple

from msgspec import UNSET
from msgspec.structs import replace

from manatable.cards.model import Card
from manatable.engine.model.board_cache import BOARD, READS, reads_only
from manatable.engine.model.damage import Damage
from manatable.engine.model.data import Data, Entity
from manatable.engine.model.dice import Dice, RandomSource
from manatable.engine.model.entities import (
    Campaign,
    CampaignCard,
    GameObject,
    Player,
    Seat,
    Who,
    Zone,
    ZoneKind,
    zone_id,
)
from manatable.engine.model.errors import PreviewEnds, Reason, Refused, gone
from manatable.engine.model.events import GameEvent
from manatable.engine.model.log import AddressedLine, Line, LineKind, Span
from manatable.engine.model.state import Change, E, State
from manatable.engine.model.stats import Stats
from manatable.engine.table import secrecy
from manatable.engine.table.command import AnyStep
from manatable.engine.table.layers import stats_of
from manatable.engine.table.questions import Answer, NeedsAnswer, Number, Question
from manatable.engine.table.tasks import Rolled, StackItem, Task

if TYPE_CHECKING:
    from manatable.engine.table.hooks.ruleset import Ruleset

T = TypeVar("T")
Key = TypeVar("Key")
Args = TypeVarTuple("Args")

_NO_BOARD: dict[str, Stats] = {}
_NONE: dict[str, Any] = {}


class Panel(Data, frozen=True):
    """One side of a preview: "You deal", 2, "4 − 3 + 1 = 2", "Health 2 → 0: unconscious"."""

    label: str
    amount: int | None = None
    sum: str = ""
    outcome: str = ""
    harmful: bool = False


@reads_only(BOARD)
def _zone_ids(table: "Table", kind: ZoneKind) -> tuple[str, ...]:
    return tuple(zone_id(player.id, kind) for player in table.all(Player))


@reads_only(BOARD, Zone)
def _everyones(table: "Table", kind: ZoneKind) -> list[str]:
    return [id for zone in table.state.find_each(Zone, table.derive(_zone_ids, kind)) for id in zone.objects]


@reads_only(Player)
def _players(table: "Table") -> tuple[Player, ...]:
    return tuple([player for player in table.all(Player) if not player.hidden])


@reads_only(BOARD, GameObject)
def _battlefield(table: "Table") -> tuple[GameObject, ...]:
    return tuple(table.state.find_each(GameObject, table.permanents()))


@reads_only(Campaign)
def _options(table: "Table") -> dict[str, str]:
    return {spec.key: spec.default for spec in table.rules.options} | table.get(Campaign).options


class Table:
    """Writes go straight into the state and into a journal, from which they can be rolled back."""

    # With this many attributes in a dict, Python looks up every method the slow way, which costs a fight 5%.
    __slots__ = (
        "_kinds", "_stats_before", "answers", "barrier", "branches", "chain", "dice_ahead", "events", "in_step",
        "journal", "keys_used", "lines", "logged", "moment", "needs", "next_steps", "offered", "overflowed", "override",
        "panels", "previewing", "quiet_questions", "random_source", "replacing", "revealing", "rolled", "rules", "seat",
        "state", "typed",
    )  # fmt: skip

    def __init__(self, state: State, rules: "Ruleset", seat: Seat) -> None:
        self.state = state
        self.rules = rules
        self.seat = seat
        self._kinds = state.kinds
        dice = state.get(Dice)
        self.random_source = RandomSource(dice.key, dice.rolled, dice.named, dice.stamped)
        self.journal: list[tuple[type[Entity], str, Entity | None]] = []
        self.lines: list[AddressedLine] = []
        self.events: list[GameEvent] = []
        self.moment = 0
        self._stats_before: Mapping[str, Stats] | None = None
        self.needs: set[str] = set()
        self.offered: Mapping[str, Card] = {}
        """The library's present version of the cards that the command names."""
        self.chain = ""
        self.override = False
        self.logged = True
        """False in a simulated fight, where no person reads the log or the notes on a question's options."""
        self.revealing = False
        self.overflowed = False
        """An amount in card text came to more than `MAX_NUMBER`."""
        self.replacing: list[str] = []
        """The replacements that are being applied, and so cannot apply again."""
        self.barrier = False
        """Set it when play moves on to another turn, phase or scene, so that no player undoes past that."""
        # What the running command or step has been told, and what it leaves to be done next.
        self.answers: Mapping[str, Answer] = {}
        self.rolled: dict[str, Rolled] = {}
        self.typed: list[int] = []
        self.keys_used = 0
        self.in_step = False
        """A step's question waits as a prompt. A command's goes back to its sender, so it cannot follow a reveal."""
        self.next_steps: list[AnyStep] = []
        self.branches: list[tuple[AnyStep, ...]] = []
        # What a preview collects.
        self.previewing = False
        self.panels: list[Panel] = []
        self.quiet_questions: dict[str, Question] = {}
        self.dice_ahead: list[int] = []

    # Reading. The first five repeat `State`'s lookups, since passing the call on makes a fight at least 5% slower.

    def find(self, kind: type[E], id: str = "") -> E | None:
        return self._kinds.get(kind, _NONE).get(id)

    def get(self, kind: type[E], id: str = "") -> E:
        try:
            entity: E = self._kinds[kind][id]
        except KeyError:
            raise gone() from None
        return entity

    def all(self, kind: type[E]) -> Collection[E]:
        """A live view, oldest first: copy it before adding or removing entities of this kind."""
        return self._kinds.get(kind, _NONE).values()

    def obj(self, id: str) -> GameObject:
        try:
            obj: GameObject = self._kinds[GameObject][id]
        except KeyError:
            raise gone() from None
        return obj

    def player(self, id: str) -> Player:
        try:
            player: Player = self._kinds[Player][id]
        except KeyError:
            raise gone() from None
        return player

    def who(self, id: str) -> Who:
        """Return a player's seldom-changing fields. Unlike `player`, this keeps a cached view valid as life changes."""
        return self.get(Player, id)

    def find_who(self, id: str) -> Who | None:
        return self._kinds.get(Player, _NONE).get(id)

    def card(self, obj: GameObject | str) -> Card:
        """The card that an object is, by the object or its id."""
        return self.get(CampaignCard, (obj if isinstance(obj, GameObject) else self.get(GameObject, obj)).card).card

    def stats(self, obj: GameObject | str) -> Stats:
        """An object's characteristics now, with all that changes them."""
        # `isinstance` is slow to say no, and this is the busiest line in a fight.
        id: str = obj if type(obj) is str else obj.id  # type: ignore[union-attr]
        state = self.state
        stats: Stats | None = (state.board_stats or state.memo.get("board", _NO_BOARD)).get(id)
        if stats is None:
            return stats_of(self, id) if "board" in state.memo else self._first_stats(id)
        return stats

    def _first_stats(self, id: str) -> Stats:
        """Return stats on the first request after a change, working out the whole board unless it has been kept."""
        state = self.state
        if state.board_stats is not None:
            state.memo["board"] = state.board_stats.copy()
        return stats_of(self, id)

    def name(self, id: str) -> str:
        """Return the name of an object or player, for labels. Give `say` the object itself, so that secrets are
        veiled.
        """
        if obj := self.find(GameObject, id):
            return obj.label or self.stats(id).name
        player = self.find_who(id)
        if player is None and (item := self.find(StackItem, id)):
            return f"the ability of {item.label}"
        return player.name if player else self.rules.name_of(self, id)

    def label(self, id: str) -> str:
        """Return the name for an option of a question, or nothing if no person will read it."""
        return self.name(id) if self.logged else ""

    def zone(self, player: str, kind: ZoneKind) -> tuple[str, ...]:
        zone = self.find(Zone, zone_id(player, kind))
        return zone.objects if zone else ()

    def objects(self, player: str, kind: ZoneKind) -> list[GameObject]:
        zone = self.find(Zone, zone_id(player, kind))
        return list(self.state.find_each(GameObject, zone.objects)) if zone and zone.objects else []

    def everyones(self, kind: ZoneKind) -> list[GameObject]:
        """The objects in every player's zone of this kind, the hidden too."""
        ids = self.derive(_everyones, kind)
        return list(self.state.find_each(GameObject, ids)) if ids else []

    def players(self) -> Collection[Player]:
        """Return the players who take part in play, which leaves out the hidden."""
        return self.derive(_players)

    def party(self) -> list[Player]:
        return [player for player in self.players() if player.side == "party"]

    def battlefield(self) -> tuple[GameObject, ...]:
        """Every permanent that takes part in play, which leaves out the hidden."""
        return self.derive(_battlefield)

    def permanents(self) -> tuple[str, ...]:
        """Return the ids of `battlefield`. Cached values that use only the ids survive a tap or a wound."""
        return self.derive(secrecy.in_play)

    def option(self, key: str) -> str:
        return self.derive(_options)[key]

    def derive(self, work_out: Callable[["Table", *Args], T], *args: *Args) -> T:
        """`work_out(table, *args)`, cached. It may depend on the state and its hashable arguments, not on the seat."""
        key, state = (work_out, args) if args else work_out, self.state
        value: T = state.kept.get(key, UNSET)
        if value is UNSET:
            if work_out in READS:
                value = work_out(self, *args)
                state.keep(key, value, READS[work_out])
            elif (value := state.memo.get(key, UNSET)) is UNSET:
                value = state.memo[key] = work_out(self, *args)
        return value

    def keep_up(self, action: Callable[["Table"], None]) -> None:
        """Run a state-based action marked `reads_only`, unless it has found nothing to do since that last changed."""
        if action not in self.state.kept:
            before = self.checkpoint()
            action(self)
            if before == self.checkpoint():
                self.state.keep(action, None, READS[action])

    def derive_each(self, work_out: Callable[["Table", Key], T], keys: Collection[Key]) -> list[T]:
        return [self.derive(work_out, key) for key in keys]

    def piece(self, work_out: Callable[["Table", *Args], T], *args: *Args) -> T:
        """`work_out(table, *args)`, marked as a part of this seat's view that `ViewCache` may keep."""
        return work_out(self, *args)

    def pieces(self, work_out: Callable[["Table", Key], T], keys: Collection[Key]) -> list[T]:
        return [work_out(self, key) for key in keys]

    def common_piece(self, work_out: Callable[["Table", *Args], T], *args: *Args) -> T:
        """Like `piece`, but shared by all seats. Unlike `derive`, it may read entities that do not bear on the
        rules.
        """
        return work_out(self, *args)

    # The sender

    @property
    def is_gm(self) -> bool:
        return self.seat.role == "gm"

    def controls(self, player: Who) -> bool:
        return self.is_gm or (self.seat.role == "player" and player.seat == self.seat.id)

    def own_players(self) -> list[Player]:
        return [player for player in self.all(Player) if self.controls(player)]

    def seen_player(self, id: str) -> Player:
        player = self.player(id)
        if player.hidden and not self.is_gm:
            raise gone()
        return player

    def own_player(self, id: str) -> Player:
        """Return a player that the sender controls, or refuse. Use this or `seen_player` for every player id sent."""
        player = self.seen_player(id)
        if not self.controls(player):
            raise Refused(f"You do not play {player.name}.")
        return player

    def seen(self, id: str) -> GameObject:
        """Return an object that the sender knows of, or refuse. Use this or `own` for every object id sent."""
        obj = self.obj(id)
        if not secrecy.knows_of(self, self.seat, obj):
            raise gone()
        return obj

    def own(self, id: str) -> GameObject:
        obj = self.seen(id)
        self.own_player(obj.controller)
        return obj

    def require(self, allowed: object, why_not: str, rule: str = "") -> None:
        """Refuse unless `allowed`. The GM can override it, and then the log says so."""
        if allowed:
            return
        if not self.override:
            raise Refused(why_not, rule, overridable=True)
        overruled = AddressedLine(Line((Span(f"The GM overrules: {why_not}"),), "override", rule=rule))
        if overruled not in self.lines:
            self.lines.append(overruled)

    def obey(self, reason: Reason | None) -> None:
        """Refuse with `reason` if there is one. It is `require` for the `why_not` functions that offers also use."""
        if reason:
            self.require(False, reason.text, reason.rule)

    # Writing

    def add(self, entity: E) -> E:
        """Store a new entity under a new id."""
        return self.put(replace(entity, id=self.random_source.new_id()))

    def put(self, entity: E) -> E:
        """Store an entity under its own id."""
        kind = type(entity)
        before = self._kinds.get(kind, _NONE).get(entity.id)
        if before is None:
            self.random_source.stamped += 1
            entity = replace(entity, seq=self.random_source.stamped)
        elif before.seq != entity.seq:
            entity = replace(entity, seq=before.seq)
        if entity != before:
            self.journal.append((kind, entity.id, before))
            self.state.write(kind, entity.id, entity)
        return entity

    def update(self, entity: E, **changes: Any) -> E:
        """Change fields of the entity as it is now, however old the copy passed in."""
        kind = type(entity)
        before = self.get(kind, entity.id)
        after = replace(before, **changes)
        if after != before:
            self.journal.append((kind, before.id, before))
            self.state.write(kind, before.id, after)
        return after

    def remove(self, entity: Entity) -> None:
        kind = type(entity)
        if (before := self.find(kind, entity.id)) is not None:
            self.journal.append((kind, entity.id, before))
            self.state.write(kind, entity.id, None)

    def keep(self, card: Card) -> str:
        """Give the campaign its own copy of a card, unless it has one. Returns the key."""
        self.needs.add(card.key)
        if self.find(CampaignCard, card.key) is None:
            self.put(CampaignCard(card, id=card.key))
        return card.key

    def put_dice_back(self) -> None:
        """Save the random source's counters. Call it last, so that a rolled-back step still uses up its rolls."""
        dice, random_source = self.get(Dice), self.random_source
        if (dice.rolled, dice.named, dice.stamped) != (
            random_source.rolled,
            random_source.named,
            random_source.stamped,
        ):
            self.update(dice, rolled=random_source.rolled, named=random_source.named, stamped=random_source.stamped)

    def roll_back(self, mark: int = 0) -> None:
        while len(self.journal) > mark:
            self.state.write(*self.journal.pop())

    def checkpoint(self) -> tuple[int, int, int]:
        return len(self.journal), len(self.lines), len(self.events)

    def take_back(self, journal: int, lines: int, events: int) -> None:
        """Take back what was written, said and emitted since a `checkpoint`."""
        self.roll_back(journal)
        del self.lines[lines:], self.events[events:]

    def patch(self) -> tuple[Change, ...]:
        first: dict[tuple[type[Entity], str], Entity | None] = {}
        for kind, id, before in self.journal:
            first.setdefault((kind, id), before)
        return tuple([Change(old, new) for (kind, id), old in first.items() if old != (new := self.find(kind, id))])

    # Telling

    def say(
        self,
        *parts: str | GameObject | Player,
        sums: Iterable[str] = (),
        rule: str = "",
        house: bool = False,
        kind: LineKind = "play",
        die: Rolled | None = None,
        hit: Damage | None = None,
        only: Iterable[str] | None = None,
        reveal: bool = False,
    ) -> None:
        """Log a line: `say(attacker, " hits ", defender, ".", sums=["6 − 4 + 1 = 3"], rule="damage")`.

        A line that names a hidden enemy goes to the GM alone, and a card that others cannot see is "a card" to them,
        unless `reveal` shows it. `only` narrows the audience to the GM and those players. `hit` is the damage that
        the line tells of, with the amount that was taken.
        """
        if not self.logged:
            return
        blow = secrecy.blow_of(self, hit) if hit else None
        line = Line((), kind, tuple(sums), rule, house, die.value if die else None, bool(die and die.typed), blow)
        self.lines.append(secrecy.addressed(self, line, parts, only, reveal))

    def emit(self, event: GameEvent) -> None:
        self.events.append(replace(event, moment=self.moment))

    # What happens at once

    def next_moment(self) -> None:
        """Begin a step, or a round of state-based actions. All that happens within one happens at once."""
        self.moment += 1
        self._stats_before = None

    def parting_stats(self, obj: GameObject) -> Stats:
        """Return the stats of a permanent that is about to leave, as they were before any left in this moment."""
        stats = self.stats(obj)
        if self._stats_before is None:
            self._stats_before = self.state.board_stats or self.state.memo["board"]
        return self._stats_before.get(obj.id, stats)

    def timestamp(self) -> int:
        """Return a number later than that of every lasting effect so far."""
        self.random_source.stamped += 1
        return self.random_source.stamped

    # Asking and rolling

    def answer_to(self, key: str, question: Question) -> Answer:
        if question.quiet and question.default is not None:
            self.quiet_questions[key] = question
            if key not in self.answers:
                return question.default
        answer = self.answers.get(key)
        if answer is None:
            raise NeedsAnswer(key, question)
        try:
            question.check(answer, self)
        except Refused as refusal:
            if refusal.overridable:
                raise
            # The table changed since it was answered.
            raise NeedsAnswer(key, question) from None
        return answer

    def next_key(self, stem: str) -> str:
        """A key for a question that may come up several times in one run, the same on each run."""
        self.keys_used += 1
        return f"{stem}:{self.keys_used}"

    def note_reveal(self) -> None:
        """Call it before showing anyone a hidden card. It ends a preview, and only the GM can undo the command."""
        if self.previewing:
            raise PreviewEnds
        self.revealing = True

    def roll(self, sides: int, key: str, player: str = "", *, why: str = "", assume: int | None = None) -> Rolled:
        """Roll a die, or take a typed result. A preview goes on with `assume`, or ends here without it."""
        if self.previewing:
            self.dice_ahead.append(sides)
            if assume is None:
                raise PreviewEnds
            return Rolled(assume)
        if key not in self.rolled:
            roller = self.find(Player, player)
            typed = self.typed.pop(0) if self.typed else None
            if typed is not None and 1 <= typed <= sides:
                self.rolled[key] = Rolled(typed, typed=True)
            elif typed is not None or (roller and roller.types_rolls and not roller.bot):
                title = f"Roll a d{sides}{f' {why}' if why else ''}"
                question = Number(least=1, most=sides, player=player, title=title, topic="roll")
                self.rolled[key] = Rolled(question.ask(self, f"{key}:typed"), typed=True)
            else:
                self.rolled[key] = Rolled(self.random_source.below(sides) + 1)
        self.note_reveal()
        return self.rolled[key]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        self.note_reveal()
        return self.random_source.shuffled(items)

    # Leaving work for later

    def then(self, *steps: AnyStep) -> None:
        """Run these as soon as the present command or step ends, before the rest of its task."""
        self.next_steps.extend(steps)

    def together(self, *branches: Iterable[AnyStep]) -> None:
        """Run each branch as a task of its own, so that their prompts are open at once. `then` waits for them all."""
        self.branches.extend(tuple(branch) for branch in branches)

    def start(self, *steps: AnyStep, blocks_stack: bool = False) -> Task:
        """Begin a task that nothing waits for."""
        return self.add(Task(steps, self.chain, blocks_stack))
