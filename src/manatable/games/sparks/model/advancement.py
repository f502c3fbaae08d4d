"""What experience buys, and at what price (S34, S35)."""

from typing import Literal, NamedTuple

from manatable.cards.model import Card
from manatable.engine.model.errors import Reason
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.bonus import Slot
from manatable.games.sparks.model.creation import holding_problems, person_problems
from manatable.games.sparks.model.world import RARE, World, classes, grade, races

SWAP_CARD, EXTRA_CARD, IMPROVE_CARD = 1, 2, 3
SWAP_CHARACTER, IMPROVE_CHARACTER = 2, 3


PaperPurchase = Literal["swap card", "extra card", "improve card", "swap character", "improve character"]
ON_PAPER: dict[PaperPurchase, tuple[int, str]] = {
    "swap card": (SWAP_CARD, "Replaces a real card, like for like"),
    "extra card": (EXTRA_CARD, "Gains a real card"),
    "improve card": (IMPROVE_CARD, "Replaces a real card with one a step up"),
    "swap character": (SWAP_CHARACTER, "Takes a new character card, like for like"),
    "improve character": (IMPROVE_CHARACTER, "Takes a new character card, a step up"),
}


class Quote(NamedTuple):
    """The price of a replacement. With a problem, it is what the GM's override would charge."""

    price: int
    step: str
    problems: list[Reason]


def quote_card(world: World, identity: str, old: Card, new: Card, slot: Slot) -> Quote:
    """Replacing a support card: like for like at 1 XP, or one step up at 3."""
    steps, problems = _steps(old, new)
    problems += holding_problems(world, identity, new, slot)
    price = IMPROVE_CARD if steps else SWAP_CARD
    return Quote(price, steps[0] if steps else "Like for like", [] if world.judgement(new).waived else problems)


def quote_character(world: World, old: Card, new: Card) -> Quote:
    """Replacing the character: the same race and class at 2 XP, or the same race and one step up at 3."""
    steps, problems = _steps(old, new)
    problems += person_problems(world, new)
    if not _alike(races(old), races(new)):
        problems.append(Reason(f"{new.name} is not of the same race as {old.name}.", Anchor.ADVANCEMENT))
    if not steps and not _alike(classes(old), classes(new)):
        text = f"{new.name} is of another class, which needs one step up in rarity, colour or cost."
        problems.append(Reason(text, Anchor.ADVANCEMENT))
    price = IMPROVE_CHARACTER if steps else SWAP_CHARACTER
    return Quote(price, steps[0] if steps else "Like for like", [] if world.judgement(new).waived else problems)


def _alike(old: frozenset[str], new: frozenset[str]) -> bool:
    return bool(old & new) or not (old or new)


def _steps(old: Card, new: Card) -> tuple[list[str], list[Reason]]:
    """Return the steps up from one card to the other, and any reasons why one purchase cannot make the change."""
    steps, faults = [], []
    if new.key == old.key:
        faults.append("is the card you already have")
    if new.rarity not in ("common", "uncommon", "rare"):
        faults.append(f"is {new.rarity}, and nothing above rare is for sale")
    elif grade(new) == grade(old) + 1 <= RARE:
        steps.append("One grade rarer")
    elif grade(new) > grade(old):
        faults.append(f"is two grades rarer than {old.name}")

    gained = set(new.cost_colors) - set(old.cost_colors)
    lost = set(old.cost_colors) - set(new.cost_colors)
    if len(gained) == 1 and len(lost) <= 1:
        steps.append("One colour changed" if lost else "One more colour")
    elif gained:
        faults.append(f"differs from {old.name} in more than one colour")
    elif lost:
        faults.append(f"lacks a colour of {old.name}")

    if new.mana_value == old.mana_value + 1:
        steps.append("Costs one more")
    elif new.mana_value > old.mana_value:
        faults.append(f"costs {new.mana_value - old.mana_value} more than {old.name}, and one more is the limit")

    if len(steps) > 1:
        faults.append(f"is {len(steps)} steps up ({', '.join(steps).lower()}), and a purchase buys one")
    return steps, [Reason(f"{new.name} {fault}.", Anchor.ADVANCEMENT) for fault in faults]
