"""The colour wheel: what a skill check costs, and what a card pays toward it (S12, S13)."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from manatable.cards.mana import COLOR_NAMES, sorted_colors
from manatable.cards.model import Card
from manatable.errors import ManatableError
from manatable.games.sparks.model.world import RARE, color_words, grade

Difficulty = Literal["average", "hard", "extreme"]

DIFFICULTIES: dict[Difficulty, int] = {"average": 1, "hard": 2, "extreme": 3}
MOTIVATIONS = {
    "Order": "W",
    "Protection": "W",
    "Structure": "WU",
    "Knowledge": "U",
    "Logic": "U",
    "Ambition": "UB",
    "Corruption": "B",
    "Selfishness": "B",
    "Independence": "BR",
    "Chaos": "R",
    "Passion": "R",
    "Freedom": "RG",
    "Harmony": "G",
    "Preservation": "G",
    "Community": "WG",
}
OPPOSED = {"W": "BR", "U": "RG", "B": "WG", "R": "WU", "G": "UB"}


class CheckCost(NamedTuple):
    cost: int
    modifier: int
    sum: str
    """The working: "Extreme 3 − 1 = 2"."""
    why: str
    house: bool = False
    """Whether the motivation both matches and opposes the character's colours. By house ruling, the match wins."""


def motivation_named(typed: str) -> str:
    """The wheel's spelling of a motivation. The rulebook's own misspelling is accepted."""
    name = typed.strip().capitalize().replace("Seflishness", "Selfishness")
    if name not in MOTIVATIONS:
        raise ManatableError(f"“{typed}” is not a motivation. Choose from {', '.join(MOTIVATIONS)}.")
    return name


def difficulty_named(typed: str) -> Difficulty:
    for difficulty in DIFFICULTIES:
        if difficulty == typed.strip().lower():
            return difficulty
    raise ManatableError(f"“{typed}” is not a difficulty. Choose from {', '.join(DIFFICULTIES)}.")


def identity_named(typed: str) -> str:
    """The colours in "WU", "u,w", "{W}{U}" or "white-blue". "C", or nothing at all, is colourless."""
    by_name = {name: color for color, name in COLOR_NAMES.items()} | {"colorless": "C", "and": ""}
    words = re.split(r"[\s,/{}+-]+", typed.lower())
    letters = set("".join(by_name.get(word, word.upper()) for word in words))
    if not letters <= set("WUBRGC"):
        raise ManatableError(f"“{typed}” is not a colour identity. Use the letters WUBRG, or C for colourless.")
    return sorted_colors(letters)


def check_cost(identity: str, motivation: str, difficulty: Difficulty) -> CheckCost:
    """Return a check's cost: 1 less if the motivation matches a colour of `identity`, else 1 more if it opposes one."""
    base = DIFFICULTIES[difficulty]
    colors = MOTIVATIONS[motivation]
    start = f"{difficulty.capitalize()} {base}"
    opposed = sorted_colors(own for own in identity if set(OPPOSED[own]) & set(colors))
    if matched := sorted_colors(set(identity) & set(colors)):
        why = f"{motivation} matches {color_words(matched)}."
        return CheckCost(base - 1, -1, f"{start} − 1 = {base - 1}", why, house=bool(opposed))
    if opposed:
        return CheckCost(base + 1, 1, f"{start} + 1 = {base + 1}", f"{motivation} opposes {color_words(opposed)}.")
    return CheckCost(base, 0, f"{start} ± 0 = {base}", f"{motivation} neither matches nor opposes.")


def is_aligned(card: Card, motivation: str) -> bool:
    return any(color in MOTIVATIONS[motivation] for color in card.colors)


def payment(card: Card, motivation: str) -> int:
    return grade(card) * (2 if is_aligned(card, motivation) else 1)


def payment_sum(card: Card, motivation: str) -> str:
    return f"{grade(card)} × 2" if is_aligned(card, motivation) else str(grade(card))


def cheapest_payment(cards: Mapping[str, Card], motivation: str, cost: int) -> tuple[str, ...] | None:
    """The ids of the cards that pay `cost` at the least loss, or None if all of them together fall short.

    Least loss means the fewest Rares, which stay away longest; then the fewest cards, the lowest rarity, and the
    lowest mana value.
    """
    best: dict[int, tuple[tuple[int, ...], tuple[str, ...]]] = {0: ((0, 0, 0, 0), ())}
    for card_id, card in cards.items():
        loss = (int(grade(card) == RARE), 1, grade(card), card.mana_value)
        for paid, (loss_so_far, chosen) in list(best.items()):
            total = min(cost, paid + payment(card, motivation))
            new_loss = tuple(a + b for a, b in zip(loss_so_far, loss, strict=True))
            if total not in best or new_loss < best[total][0]:
                best[total] = (new_loss, (*chosen, card_id))
    return best[cost][1] if cost in best else None
