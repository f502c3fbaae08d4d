"""Effects on groups of cards, counters and life totals, and Magic's keyword actions. None contains another effect."""

from typing import Literal

from manatable.oracle.tree.values import YOU, Amount, Filter, Node, Recalled, Ref, Sum, X, Zone

SEARCHED = Recalled(-10)
"""The players whose library the last `Find` looked through."""
ROLLED = Sum((X(),))
"""The result of the last `RollDice`. It is X, in a form that is refused where no dice were rolled."""


class Find(Node, frozen=True, tag="find"):
    """`player` searches for up to `count` cards of each kind. The result is the cards; nothing is moved or shuffled."""

    kinds: tuple[Filter, ...]
    count: Amount | None = 1
    """None is any number."""
    zones: tuple[Zone, ...] = ("library",)
    player: Ref = YOU
    owner: Ref | None = None
    """Whose zones, if not the searcher's own."""
    any_zones: bool = False
    """ "And/or": the searcher may leave the library alone."""
    must_find: bool = False
    """As for `Search`. With no `count` it is "all": only those in a hidden zone may be left."""


class RevealUntil(Node, frozen=True, tag="reveal_until"):
    """Reveals cards from the top of a library until `count` of them match. The result is all that were revealed."""

    filter: Filter
    count: Amount = 1
    player: Ref = YOU
    exile: bool = False


class DiscardCards(Node, frozen=True, tag="discard_cards"):
    """`player` discards these very cards. The result is those discarded."""

    what: Ref
    player: Ref = YOU


class Separate(Node, frozen=True, tag="separate"):
    """One player makes two piles, and another picks one. The result is that pile."""

    what: Ref
    divider: Ref
    chooser: Ref


class Manifest(Node, frozen=True, tag="manifest"):
    """The cards enter as face-down 2/2s. A creature card can be turned face up for its mana cost."""

    what: Ref
    player: Ref = YOU
    cloak: bool = False
    """They have ward {2} while face down."""


class TurnFaceDown(Node, frozen=True, tag="turn_face_down"):
    what: Ref


class Discover(Node, frozen=True, tag="discover"):
    most: Amount


class MoveCounters(Node, frozen=True, tag="move_counters"):
    """Takes counters off each of `source` and, if there is a `to`, puts them there."""

    source: Ref
    to: Ref | None = None
    kind: str = ""
    """Empty is any kind, of your choice."""
    count: Amount | None = 1
    """None is all of them."""
    up_to: bool = False


class CopyCounters(Node, frozen=True, tag="copy_counters"):
    """Each of `to` gets as many counters as `model` has, or last had. With no model, each doubles its own."""

    to: Ref
    model: Ref | None = None
    kind: str = ""
    """Empty is every kind."""


class SetLife(Node, frozen=True, tag="set_life"):
    """The player gains or loses the difference."""

    amount: Amount
    player: Ref = YOU


class ExchangeControl(Node, frozen=True, tag="exchange_control"):
    """Swaps the controllers of exactly two permanents, for good."""

    what: Ref


class SetX(Node, frozen=True, tag="set_x"):
    """X is this from here on."""

    amount: Amount


class ChooseX(Node, frozen=True, tag="choose_x"):
    """You choose a number, which is X from here on."""

    most: Amount
    least: int = 0
    of: str = ""
    """What it is a number of, for the question."""


class RollDice(Node, frozen=True, tag="roll_dice"):
    """You roll dice, or flip coins and count the wins. The result is X from here on."""

    sides: int
    """2 is a coin, which counts 1 if won and 0 if lost."""
    count: Amount = 1
    keep: Literal["sum", "highest", "until lost"] = "sum"
    plus: Amount = 0


class Unattach(Node, frozen=True, tag="unattach"):
    what: Ref


class RemoveFromCombat(Node, frozen=True, tag="remove_from_combat"):
    what: Ref


class PhaseOut(Node, frozen=True, tag="phase_out"):
    """Until its controller's next turn, it and what is attached to it are treated as though they did not exist."""

    what: Ref


class ChangeTargets(Node, frozen=True, tag="change_targets"):
    """You give each target of a spell or ability another that is legal, where there is one."""

    what: Ref
    optional: bool = False
    to: Ref | None = None
    """If set, only one target changes, and only to this."""


Verb = (
    PhaseOut
    | ChangeTargets
    | Find
    | RevealUntil
    | DiscardCards
    | Separate
    | Manifest
    | TurnFaceDown
    | Discover
    | MoveCounters
    | CopyCounters
    | SetLife
    | ExchangeControl
    | SetX
    | ChooseX
    | RollDice
    | Unattach
    | RemoveFromCombat
)
