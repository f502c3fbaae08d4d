"""What one seat sees, built up from what it may know and never cut down from the whole."""

from collections.abc import Iterable
from typing import get_args

from manatable.cards.model import Card
from manatable.engine import runner, secrecy, stack, wording
from manatable.engine.commands import Offer
from manatable.engine.data import Data
from manatable.engine.effects.support import Support, explain
from manatable.engine.entities import Campaign, CampaignCard, Player, Role, Seat, Side, Thing, ZoneKind
from manatable.engine.modifiers import Modifier
from manatable.engine.questions import Arrange, Distribute, Pick, Question
from manatable.engine.ruleset import GameView, Ruleset, Setting
from manatable.engine.state import State
from manatable.engine.table import Table
from manatable.engine.tasks import Pause, Prompt, StackItem

_ZONES: tuple[ZoneKind, ...] = get_args(ZoneKind)


class SeatView(Data, frozen=True):
    id: str
    name: str
    role: Role


class CampaignView(Data, frozen=True):
    name: str
    game: str
    hold: float
    options: dict[str, str]
    settings: tuple[Setting, ...]


class PlayerView(Data, frozen=True):
    id: str
    name: str
    side: Side
    seat: str
    mine: bool
    body: str
    life: int
    pool: tuple[str, ...]
    """Each mana, as the kinds it can pay."""
    counters: dict[str, int]
    numbers: dict[str, int]
    zones: dict[ZoneKind, tuple[str, ...]]
    """The things in each zone that this seat knows of."""
    counts: dict[ZoneKind, int]
    hidden: bool
    paper: bool
    types_rolls: bool
    bot: bool


class ModifierView(Data, frozen=True):
    id: str
    text: str


class ThingView(Data, frozen=True, omit_defaults=True):
    id: str
    name: str
    card: str
    """A key into `View.cards`; empty if this seat sees only its back."""
    owner: str
    controller: str
    zone: ZoneKind
    face: int = 0
    token: bool = False
    tapped: bool = False
    sick: bool = False
    face_down: bool = False
    hidden: bool = False
    """Players do not know of it."""
    revealed: bool = False
    attached_to: str = ""
    counters: dict[str, int] = {}
    # The rest is given only on the battlefield.
    power: int | None = None
    toughness: int | None = None
    colors: str = ""
    types: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    numbers: dict[str, int] = {}
    modifiers: tuple[ModifierView, ...] = ()
    badges: tuple[str, ...] = ()


class CardView(Data, frozen=True):
    card: Card
    support: Support
    manual: bool
    ruling: str
    tags: dict[str, bool]


class StackView(Data, frozen=True):
    id: str
    kind: str
    player: str
    source: str
    label: str
    targets: tuple[str, ...]


class PromptView(Data, frozen=True):
    id: str
    question: Question


class View(Data, frozen=True):
    seat: SeatView
    campaign: CampaignView
    seats: dict[str, SeatView]
    players: dict[str, PlayerView]
    things: dict[str, ThingView]
    cards: dict[str, CardView]
    stack: tuple[StackView, ...]
    """Bottom first."""
    held: str
    """The stack item whose hold is running."""
    paused_by: tuple[str, ...]
    prompts: dict[str, PromptView]
    """Those that this seat can answer."""
    waiting: tuple[str, ...]
    """The players that the table waits for; "" is the GM."""
    offers: tuple[Offer, ...]
    game: GameView


def build_view(state: State, rules: Ruleset, seat: Seat) -> View:
    table = Table(state, rules, seat)
    things: dict[str, ThingView] = {}
    players = {it.id: _player(table, it, things) for it in table.all(Player) if table.is_gm or not it.hidden}
    prompts = {it.id: PromptView(it.id, it.question) for it in table.all(Prompt) if runner.may_answer(table, it)}
    for prompt in prompts.values():
        for thing in asked_about(table, prompt.question):
            things[thing.id] = thing_view(table, thing)
    items = tuple(_stack(table, players, things))
    held = stack.held(state)
    campaign = table.get(Campaign)
    options = {setting.key: table.option(setting.key) for setting in rules.options}
    return View(
        SeatView(seat.id, seat.name, seat.role),
        CampaignView(campaign.name, campaign.game, campaign.hold, options, rules.options),
        {it.id: SeatView(it.id, it.name, it.role) for it in table.all(Seat)},
        players,
        things,
        {key: card_view(table, key) for thing in things.values() if (key := thing.card)},
        items,
        held.id if held and any(item.id == held.id for item in items) else "",
        tuple(pause.seat for pause in table.all(Pause)),
        prompts,
        _waiting(table, players),
        () if seat.role == "spectator" else tuple(rules.offers(table)),
        rules.view(table),
    )


def asked_about(table: Table, question: Question) -> list[Thing]:
    """The cards that a question shows to whoever answers it. It shows no hidden enemy to a player."""
    options = question.options if isinstance(question, Pick | Arrange | Distribute) else ()
    things = (table.find(Thing, option.ref) for option in options)
    return [it for it in things if it and it.zone in ("hand", "library") and not secrecy.in_ambush(table, it)]


def _player(table: Table, player: Player, things: dict[str, ThingView]) -> PlayerView:
    zones: dict[ZoneKind, tuple[str, ...]] = {}
    counts: dict[ZoneKind, int] = {"library": len(table.zone(player.id, "library"))}
    for kind in _ZONES:
        if kind != "library":
            there = [it for it in table.things(player.id, kind) if table.is_gm or not secrecy.concealed(table, it)]
            known = [it for it in there if secrecy.knows_of(table, table.seat, it)]
            zones[kind], counts[kind] = tuple(thing.id for thing in known), len(there)
            for thing in known:
                readable = secrecy.can_read(table, table.seat, thing)
                things[thing.id] = thing_view(table, thing) if readable else _back(thing)
    return PlayerView(
        player.id,
        player.name,
        player.side,
        player.seat,
        table.controls(player),
        player.body if player.body in things else "",
        table.rules.life(table, player.id),
        tuple(mana.kinds for mana in player.pool),
        player.counters,
        dict(table.rules.numbers(table, player.id)),
        zones,
        counts,
        player.hidden,
        player.paper,
        player.types_rolls,
        player.bot,
    )


def _back(thing: Thing) -> ThingView:
    owner, controller = thing.owner, thing.controller
    return ThingView(
        thing.id,
        "A face-down card",
        "",
        owner,
        controller,
        thing.zone,
        tapped=thing.tapped,
        face_down=True,
        counters=thing.counters,
    )


def thing_view(table: Table, thing: Thing) -> ThingView:
    """The same for every seat that can read the card."""
    return table.remember(("thing view", thing.id), lambda: _thing_view(table, thing))


def _thing_view(table: Table, thing: Thing) -> ThingView:
    in_play = thing.zone == "battlefield"
    stats = table.stats(thing) if in_play else None
    creature = stats if stats and stats.is_creature else None
    modifiers = (it for it in table.all(Modifier) if it.target == thing.id) if in_play else ()
    return ThingView(
        thing.id,
        thing.label or (stats.name if stats and not thing.face_down else table.card(thing).faces[thing.face].name),
        thing.card,
        thing.owner,
        thing.controller,
        thing.zone,
        thing.face,
        thing.token,
        thing.tapped,
        thing.sick and creature is not None and "haste" not in creature.keywords,
        thing.face_down,
        secrecy.concealed(table, thing),
        thing.revealed,
        thing.attached_to,
        thing.counters,
        creature.power if creature else None,
        creature.toughness if creature else None,
        stats.colors if stats else "",
        tuple(sorted(stats.types | stats.subtypes)) if stats else (),
        tuple(sorted(stats.keywords)) if stats else (),
        dict(table.rules.numbers(table, thing.id)) if in_play else {},
        tuple(ModifierView(it.id, wording.modifier(it)) for it in modifiers),
        tuple(table.rules.badges(table, thing)),
    )


def card_view(table: Table, key: str) -> CardView:
    kept = table.get(CampaignCard, key)
    return CardView(kept.card, explain(kept.card, table.rules, kept.manual), kept.manual, kept.ruling, kept.tags)


def _stack(table: Table, players: dict[str, PlayerView], things: dict[str, ThingView]) -> Iterable[StackView]:
    def known(id: str) -> bool:
        return id in things or id in players or not (table.find(Thing, id) or table.find(Player, id))

    for item in table.all(StackItem):
        source = table.find(Thing, item.source)
        if item.player in players and (table.is_gm or source is None or not secrecy.concealed(table, source)):
            shown = item.source if item.source in things else ""
            yield StackView(item.id, item.kind, item.player, shown, item.label, tuple(filter(known, item.targets)))


def _waiting(table: Table, players: dict[str, PlayerView]) -> tuple[str, ...]:
    """An open prompt comes before any turn, so only when there is none does the game say whose move it is."""
    questions = (prompt.question for prompt in table.all(Prompt))
    asked = [
        it.player for it in questions if (table.is_gm or not it.secret) and (not it.player or it.player in players)
    ]
    awaited = asked or [id for id in table.rules.awaited(table) if not id or id in players]
    return tuple(dict.fromkeys(awaited))
