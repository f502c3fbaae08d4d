"""Costs and effects that belong to particular ways of casting a card, or to a keyword."""

from typing import Literal

from manatable.oracle.tree.values import Amount, Condition, Filter, Node, Ref


class Discount(Node, frozen=True, tag="discount"):
    """Among costs: so much less generic mana is due or, if negative, more."""

    amount: Amount
    condition: Condition | None = None
    aimed_at: Ref | None = None
    """Only if one of the targets fits this pattern."""


class Offering(Node, frozen=True, tag="offering"):
    """A cost that lowers the mana due: sacrifice a permanent for its mana value, or tap up to one for its power."""

    filter: Filter
    by: Literal["sacrifice", "tap", "exile"]
    each: int = 0
    """If set, any number may be given, and each saves this much."""


class Exert(Node, frozen=True, tag="exert"):
    """A cost: the source does not untap in its controller's next untap step."""


class CollectEvidence(Node, frozen=True, tag="collect_evidence"):
    """A cost: exile cards from your graveyard with at least this total mana value."""

    total: int


class Foretell(Node, frozen=True, tag="foretell"):
    """Exile the source from your hand face down. From the next turn on, it can be cast for its foretell cost."""


class Pair(Node, frozen=True, tag="pair"):
    """Soulbond: pair the source with another creature of yours, if both are unpaired."""

    other: Ref


class SetDaytime(Node, frozen=True, tag="set_daytime"):
    time: Literal["day", "night"]


class Encode(Node, frozen=True, tag="encode"):
    """Cipher: you may exile this spell card, encoded on a creature of yours, whose combat damage then casts copies."""


class Unlock(Node, frozen=True, tag="unlock"):
    """Unlock one door of the source, a Room."""

    door: int


class Unpin(Node, frozen=True, tag="reconfigure_off"):
    """Reconfigure: the source comes off the creature that it is attached to."""


SPECIAL_ACTIONS = ("morph", "foretell", "plot", "unlock")
"""The keywords whose "abilities" happen at once, and do not count as activated."""

KeywordCost = Discount | Offering | Exert | CollectEvidence
KeywordEffect = Foretell | Pair | SetDaytime | Unpin | Unlock | Encode
