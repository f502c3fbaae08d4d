"""The sections of docs/sparks.md that sums and refusals link to."""

from enum import StrEnum
from typing import NamedTuple


class Rule(StrEnum):
    """Each value is the anchor of a heading in the manual."""

    WORLD = "the-world"
    CHARACTER = "character-card"
    SUPPORT = "support-cards"
    BONUS = "bonus-abilities"
    RAGE = "rage"
    EVASION = "evasion"
    WILDER = "wilder"
    CHECK_COST = "the-cost-of-a-check"
    CHECK_PAYMENT = "paying-for-a-check"
    SCENES = "scenes-and-discards"
    OUTSIDE_COMBAT = "spells-outside-a-fight"
    INITIATIVE = "initiative"
    SURPRISE = "surprise"
    ROUND = "the-round"
    HEALTH = "health"
    MANA = "mana"
    ACTIONS = "actions"
    RANGE = "melee-and-range"
    ATTACKS = "attacks-and-blocks"
    DOWNED = "downed"
    TAPPED = "tapped"
    SUMMONS = "summons"
    EQUIPMENT = "equipment"
    CASCADE = "cascade"
    DESTROY = "destroy-exile-and-bounce"
    HEXPROOF = "hexproof-and-shroud"
    LANDS = "lands"
    LIBRARY = "library-and-graveyard"
    EXPERIENCE = "experience"
    ADVANCEMENT = "spending-experience"
    ENCOUNTERS = "building-encounters"
    HIDDEN = "hidden-enemies"
    PAPER = "playing-with-real-cards"


class Reason(NamedTuple):
    """Why something is not allowed, or deserves a second look."""

    text: str
    rule: Rule
