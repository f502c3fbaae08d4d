"""Abilities, lasting changes, and the effects that contain effects or abilities."""

from __future__ import annotations

from typing import Literal

from manatable.oracle.tree.actions import Action, Cost, Place, Prevent, Terms
from manatable.oracle.tree.values import (
    THIS,
    YOU,
    Amount,
    Condition,
    Duration,
    EventPattern,
    Filter,
    Node,
    Ref,
    TargetSpec,
    Zone,
)
from manatable.oracle.tree.verbs import Verb


class Boost(Node, frozen=True, tag="boost"):
    power: Amount
    toughness: Amount


class SetStats(Node, frozen=True, tag="set_stats"):
    """Base power and toughness; None leaves one alone."""

    power: Amount | None
    toughness: Amount | None


class SwitchStats(Node, frozen=True, tag="switch_stats"):
    pass


class Grant(Node, frozen=True, tag="grant"):
    """Inside the granted abilities, `This` is the object that gains them."""

    abilities: tuple[Ability, ...]


class LoseAbilities(Node, frozen=True, tag="lose_abilities"):
    keywords: tuple[str, ...] | None = None
    """None is every ability."""


class Become(Node, frozen=True, tag="become"):
    """Adds types, after dropping the old card types or subtypes if so marked, and sets the colours."""

    types: tuple[str, ...] = ()
    subtypes: tuple[str, ...] = ()
    colors: str | None = None
    """None leaves them; "" is colourless."""
    replace_types: bool = False
    replace_subtypes: bool = False
    """Only those of the same sort go: a new creature type leaves land types alone."""
    chosen: Literal["color", "type"] | None = None
    """The colour, or one more subtype, is the one that was chosen for the source."""
    add_colors: bool = False
    any_colors: bool = False
    """You pick one or more colours as the effect happens."""
    name: str = ""
    drop: tuple[str, ...] = ()
    """The types that it loses. "creature types" and "land types" stand for all of those."""


class BorrowAbilities(Node, frozen=True, tag="borrow_abilities"):
    """It has all the activated abilities of these objects."""

    of: Ref


class CopyOf(Node, frozen=True, tag="copy_of"):
    """It counts as printed with the face of this `CampaignCard`. Only the engine makes these, for `BecomeCopy`."""

    card: str
    name: str


class CopyDetail(Node, frozen=True, tag="copy_detail"):
    """A way in which a copy differs from its original, which no other change can say."""

    detail: Literal["this ability", "own name", "no mana cost"]


class Control(Node, frozen=True, tag="control"):
    player: Ref = YOU


RuleName = Literal[
    "can't attack",
    "can't block",
    "can't be blocked",
    "can't be blocked by more than one",
    "can't attack alone",
    "can't block alone",
    "can't activate",
    "can't be regenerated",
    "can't be countered",
    "doesn't untap",
    "must attack",
    "must be blocked",
    "all must block",
    "can attack with defender",
    "can block another",
    "exiled if it dies",
    "exiled if it leaves",
    "can't attack you",
    "pays to attack",
    "pays to attack you",
    "pays to block",
    "untaps for others",
    "must block",
    "blockers needed",
    "assigns toughness",
    "assigns no damage",
    "may ignore blockers",
    "may stay tapped",
    "can't crew",
    "crews for more",
    "can't transform",
    "blocks as if with reach",
    "can block shadow",
    "can't gain",
    "can't activate but for mana",
    "can't get counters",
    "can't be targeted by spells",
    "can't be targeted by abilities",
    "its damage can't be prevented",
    "stays despite its protection",
    "may play",
    "may cast with flash",
    "pays differently",
    "spells have",
    "sees top card",
    "shows top card",
    "no maximum hand size",
    "extra land",
    "can't gain life",
    "can't cast",
    "can't play lands",
    "spells a turn",
    "draws a turn",
    "hand size",
    "skips draw step",
    "skips untapping",
    "untaps at most",
    "can't target graveyards",
    "life floor",
    "spells can't be countered",
    "damage can't be prevented",
]
"""Those from "may play" on are about players. In a name, "you" is whoever controls the rule's source."""


class Rule(Node, frozen=True, tag="rule"):
    """A restriction, requirement or permission."""

    name: RuleName
    others: Filter | None = None
    """Only as regards these creatures, spells or sources. `This` in it is the source.

    For the rules about attacking you, it is the permanents of yours that are covered as well. For "can't gain", it
    holds the keywords. A player who "can't activate" cannot use the abilities of these cards.
    """
    excepted: bool = False
    """Turns `others` round: as regards every creature but these ("except by", "can block only")."""
    terms: Terms | None = None
    """For "may play" and "pays differently", where `others` are the cards. Of a library, only the top card counts."""
    grant: Grant | None = None
    """For "spells have": what the spells get as they are cast. The zone of `others`, if any, is where from."""
    amount: Amount = 1
    """How many more blocks or lands, how many blockers, spells or draws, how much mana, or the change in hand size."""


Change = (
    Boost
    | SetStats
    | SwitchStats
    | Grant
    | LoseAbilities
    | BorrowAbilities
    | CopyOf
    | CopyDetail
    | Become
    | Control
    | Rule
)


class Modify(Node, frozen=True, tag="modify"):
    """Changes objects or players for a time. Who is affected, and the amounts, are fixed when it happens."""

    what: Ref
    changes: tuple[Change, ...]
    """In their amounts, `Context("each")` is the one that is changed."""
    duration: Duration = "end of turn"
    lasts_while: Condition | None = None
    """It also ends for good once this is false. `Context("each")` is the one that is changed."""


class TokenSpec(Node, frozen=True, tag="token_spec"):
    name: str
    types: tuple[str, ...]
    subtypes: tuple[str, ...] = ()
    colors: str = ""
    power: Amount | None = None
    toughness: Amount | None = None
    text: str = ""
    """Its rules text, which `compile_face` is sure to read in full."""
    supertypes: tuple[str, ...] = ()
    back: TokenSpec | None = None
    """What it transforms into."""


class CreateToken(Node, frozen=True, tag="create_token"):
    token: TokenSpec
    count: Amount = 1
    player: Ref = YOU
    tapped: bool = False
    attacking: bool = False


class CopyToken(Node, frozen=True, tag="copy_token"):
    """You create tokens that are copies of each object."""

    of: Ref
    count: Amount = 1
    changes: tuple[Change, ...] = ()
    """How the copies differ, for good: "except it's a white Zombie"."""
    player: Ref = YOU
    tapped: bool = False


class BecomeCopy(Node, frozen=True, tag="become_copy"):
    """Permanents become copies of one object, but for the `changes`. `then` happens only if there was one to copy."""

    what: Ref
    of: Ref
    changes: tuple[Change, ...] = ()
    duration: Duration = "forever"
    then: tuple[Effect, ...] = ()


class GetEmblem(Node, frozen=True, tag="get_emblem"):
    """A player gets an emblem. The monarchy and the Ring are emblems too."""

    stages: tuple[TokenSpec, ...]
    """Getting it again moves on to the next, as far as the last."""
    player: Ref = YOU
    replaces: Literal["own", "any"] | None = None
    """Whose earlier one it takes the place of."""


class If(Node, frozen=True, tag="if"):
    condition: Condition
    then: tuple[Effect, ...]
    otherwise: tuple[Effect, ...] = ()


class May(Node, frozen=True, tag="may"):
    """One player is offered `do`. If they take it, `do` and `then` happen; if not, `otherwise`.

    With `then` or `otherwise`, it is on offer only if the steps of `do` that are of a `Cost` kind can be done in full.
    "Counter it unless its controller pays {2}" is May((PayMana,), otherwise=(CounterSpell,), player=ControllerOf).
    """

    do: tuple[Effect, ...]
    then: tuple[Effect, ...] = ()
    otherwise: tuple[Effect, ...] = ()
    player: Ref = YOU
    forced: bool = False
    """Nobody is asked: it is taken if it can be. "Sacrifice a creature. If you do, ..."."""
    anyone: bool = False
    """Each of `player` is asked in turn until one takes it. That one is `Context("each")` in `do` and `then`."""


class OneOf(Node, frozen=True, tag="one_of"):
    """You pick one option as the effect happens: "tap or untap", "your choice of flying or haste"."""

    options: tuple[tuple[Effect, ...], ...]


class ForEach(Node, frozen=True, tag="for_each"):
    """Runs the effects once for each object or player, which is `Context("each")` meanwhile. Never nested."""

    of: Ref
    effects: tuple[Effect, ...]


class Repeat(Node, frozen=True, tag="repeat"):
    times: Amount
    effects: tuple[Effect, ...]


class Gamble(Node, frozen=True, tag="gamble"):
    """You flip a coin, or clash with an opponent."""

    game: Literal["coin", "clash"]
    win: tuple[Effect, ...] = ()
    lose: tuple[Effect, ...] = ()


class Delay(Node, frozen=True, tag="delay"):
    """Sets up a trigger, for the next time that the event happens; with no event ("when you do"), it triggers at once.

    It keeps the source, X and the `Recalled` slots. `Target` and `Context` inside are the new trigger's own.
    """

    event: EventPattern | None
    mode: Mode
    this_turn: bool = False
    """It lapses at the end of the turn."""
    repeats: bool = False
    """It triggers every time until it lapses."""
    until: Duration | None = None
    """When it lapses, if that is later than this turn."""


Replaceable = Literal["damage", "gains life", "draws", "counters put", "creates", "enters", "dies", "to graveyard"]


class Replace(Node, frozen=True, tag="replace"):
    """For a time, an event that would happen is changed, or something else happens in its place.

    `subject` and `source` are patterns, None being anything. In the other fields, `Context("affected")` is what the
    event happens to, `Context("dealer")` is the source of damage, and `EventAmount` is the event's amount.
    """

    event: Replaceable
    subject: Ref | None = None
    """What would be dealt damage, get counters, enter or die; who would gain life, draw one card or create tokens."""
    source: Ref | None = None
    combat: bool | None = None
    sort: str = ""
    """Only counters of this kind, or tokens of this type."""
    by_effect: bool = False
    """Not counters that are a cost, or come of damage."""
    condition: Condition | None = None
    optional: bool = False
    amount: Amount | None = None
    """What the amount becomes. With 0 the event does not happen; None leaves it."""
    prevents: bool = False
    """The damage that it takes off is prevented, and that much is the `EventAmount` of `effects`."""
    to: Ref | None = None
    """The damage that it takes off is dealt to this."""
    place: Place | None = None
    """Where the card goes in place of the graveyard."""
    effects: tuple[Effect, ...] = ()
    most: Amount | None = None
    """ "The next 3 damage": it ends once it has taken off so much."""
    once: bool = False
    duration: Duration = "end of turn"


Effect = (
    Replace
    | Action
    | Verb
    | Repeat
    | GetEmblem
    | Modify
    | CreateToken
    | CopyToken
    | BecomeCopy
    | If
    | May
    | OneOf
    | ForEach
    | Gamble
    | Delay
)


class Picking(Node, frozen=True, tag="picking"):
    """A further rule on the choice of modes."""

    repeats: bool = False
    random: bool = False
    once: Literal["turn", "ever"] | None = None
    """Each mode can be chosen only once in that time."""
    wider_if: Condition | None = None
    wider: tuple[int, int] = (1, 1)
    """The least and the most modes to choose, if that condition holds."""


class Mode(Node, frozen=True, tag="mode"):
    effects: tuple[Effect, ...]
    targets: tuple[TargetSpec, ...] = ()
    text: str = ""
    """The bullet's text, if the ability has several modes."""
    picking: Picking | None = None
    """The same on every mode of the ability."""


class Printed(Node, frozen=True, kw_only=True):
    text: str = ""
    """The text it was read from, without reminders. Abilities that come from one sentence or keyword share it."""


class Keyword(Printed, frozen=True, tag="keyword"):
    """A keyword by its lower-case name: "flying", "first strike", "protection", "landwalk", "enchant", "ward"."""

    name: str
    number: int | None = None
    costs: tuple[Cost, ...] = ()
    filter: Filter | None = None
    """Protection or hexproof from what; which land is walked; what is enchanted (None: a player)."""
    shorthand: bool = False
    """All that it does is spelled out by the abilities that follow it, so it needs no code: it is only a name."""


class Resolving(Printed, frozen=True, kw_only=True):
    modes: tuple[Mode, ...]
    choose: tuple[int, int] = (1, 1)
    """The least and the most modes to choose."""


class Spell(Resolving, frozen=True, tag="spell"):
    """All the instructions of an instant or sorcery. A face has at most one."""


class Activated(Resolving, frozen=True, tag="activated"):
    costs: tuple[Cost, ...] = ()
    zone: Zone = "battlefield"
    sorcery: bool = False
    """Only when you could cast a sorcery."""
    limit: Literal["turn", "ever"] | None = None
    """Only once each turn, or only once."""
    condition: Condition | None = None
    is_mana: bool = False
    loyalty: bool = False
    """One loyalty ability of a permanent each turn. Its cost is in `costs`, and `sorcery` is set."""
    keyword: str = ""
    """The keyword it spells out, if any: "equip", "cycling", "crew"."""
    uses: int = 1
    """How often `limit` allows."""
    users: Literal["you", "opponents", "all"] = "you"
    """Who may activate it, from its controller's side."""


class Triggered(Resolving, frozen=True, tag="triggered"):
    events: tuple[EventPattern, ...]
    """Any of these triggers it."""
    condition: Condition | None = None
    """The intervening "if": checked on triggering and again on resolving."""
    zone: Zone = "battlefield"
    """Where the source must be. An event whose subject is `This` triggers it wherever that event leaves the source."""
    limit: Literal["turn", "ever"] | None = None
    is_mana: bool = False
    """Extra mana from a land tapped for mana: the event is "tapped", but only for mana, and it resolves at once."""
    turn_based: bool = False
    """It is part of the turn, as a Saga's lore counter is, and so never goes on the stack."""


class Static(Printed, frozen=True, tag="static"):
    """Changes that hold while the source is on the battlefield (for "can't be countered", on the stack)."""

    affects: Ref
    changes: tuple[Change, ...]
    condition: Condition | None = None
    defining: bool = False
    """It defines the source's own */*, in every zone."""
    zone: Zone = "battlefield"
    """Where the source must be, if that is its graveyard."""


class TriggerCount(Printed, frozen=True, tag="trigger_count"):
    """Abilities of such permanents trigger once more for these events (for any, if none is given)."""

    events: tuple[EventPattern, ...]
    sources: Filter = Filter()
    never: bool = False
    """Instead, the events trigger no ability at all."""


class AsEnters(Printed, frozen=True, tag="as_enters"):
    """Happens as a permanent enters, before anything sees it there: it enters tapped, with counters, or after a choice.

    Where `what` is not `This`, the entering permanent is `Context("subject")`.
    """

    effects: tuple[Effect, ...]
    what: Ref = THIS
    copying: bool = False
    """It makes the permanent a copy, and so comes before all the others."""


class Prevention(Printed, frozen=True, tag="prevention"):
    """A shield that holds while the source is on the battlefield; its duration is ignored."""

    shield: Prevent
    condition: Condition | None = None


class Replacement(Printed, frozen=True, tag="replacement"):
    """A `Replace` that holds while the source is on the battlefield; its duration is ignored.

    One that keeps its own card from a graveyard holds in every zone.
    """

    rule: Replace
    condition: Condition | None = None
    zone: Literal["battlefield", "graveyard"] = "battlefield"
    """Only a draw is replaced from a graveyard: dredge."""


class CostChange(Printed, frozen=True, tag="cost_change"):
    """Spells cost so much generic mana more or, if negative, less."""

    amount: Amount
    spells: Filter | None = None
    """None is this spell itself, unless `abilities` is set."""
    condition: Condition | None = None
    symbols: str = ""
    """Coloured symbols, which count in place of each generic mana."""
    colored_only: bool = False
    aimed_at: Ref | None = None
    """Only if one of the targets fits this pattern."""
    cast_from: Zone | None = None
    abilities: Filter | None = None
    """It changes the activated abilities of these objects, and no spell."""
    keyword: str = ""
    """Only the abilities that spell out this keyword."""
    spares_mana: bool = False
    at_least_one: bool = False
    """It cannot take the mana in a cost below one."""


class AdditionalCost(Printed, frozen=True, tag="additional_cost"):
    """Paid on top of the mana cost. One named "buyback" returns the spell to hand; "entwine" chooses every mode."""

    costs: tuple[Cost | OneOf, ...]
    name: str = ""
    optional: bool = False
    repeatable: bool = False
    mode: int | None = None
    """Due only if the mode with this index is chosen. One named "escalate" is due for each mode after the first."""
    condition: Condition | None = None
    """An optional cost is on offer only if this holds."""


class AlternativeCost(Printed, frozen=True, tag="alternative_cost"):
    """The card may be cast from `zone` for these costs in place of its mana cost."""

    costs: tuple[Cost, ...]
    name: str = ""
    zone: Zone = "hand"
    condition: Condition | None = None
    then_exile: bool = False
    """The spell is exiled when it leaves the stack, as with flashback."""
    face_down: bool = False
    """It is cast as a face-down 2/2, which keeps only the abilities whose `keyword` is "morph"."""
    transformed: bool = False
    """It is cast with its back face up."""
    flash: bool = False
    modes: tuple[Mode, ...] = ()
    """If set, all of these are the spell's instructions, in place of its own."""
    size: tuple[int, int] | None = None
    """Prototype: it has this power and toughness, and the cost paid is its mana cost."""


class CastOnly(Printed, frozen=True, tag="cast_only"):
    """The spell can be cast only if the condition holds."""

    condition: Condition


class Unread(Printed, frozen=True, tag="unread"):
    """Text that was not understood in full, and is played by hand in full."""

    kind: Literal["spell", "activated", "triggered", "other"] = "other"
    costs: tuple[Cost, ...] | None = None
    """An activated ability's costs, if they were understood, so that the table can still take them."""
    events: tuple[EventPattern, ...] = ()
    """A triggered ability's events, if they were understood, so that the table can give a reminder."""


Ability = (
    Keyword
    | Spell
    | Activated
    | Triggered
    | Static
    | TriggerCount
    | AsEnters
    | Prevention
    | Replacement
    | CostChange
    | AdditionalCost
    | AlternativeCost
    | CastOnly
    | Unread
)
