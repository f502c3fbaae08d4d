"""The keywords that soften the defender's blow (N15, N33, N34)."""

from manatable.cards.mana import BASIC_LAND_TYPES
from manatable.engine.model.stats import Stats
from manatable.oracle import tree


def is_shadowed(attacker: Stats, defender: Stats) -> bool:
    """Return whether shadow spares the attacker all Recoil."""
    return "shadow" in attacker.keywords and "shadow" not in defender.keywords


def halved_by(attacker: Stats, defender: Stats) -> str:
    """The keyword that halves the Recoil, or "". Several halve it only once."""
    if "flying" in attacker.keywords and defender.keywords.isdisjoint(("flying", "reach")):
        return "Flying"
    for keyword, unmoved_colors in (("intimidate", attacker.colors), ("fear", "B")):
        unmoved = keyword in defender.keywords or "Artifact" in defender.types
        if keyword in attacker.keywords and not unmoved and set(unmoved_colors).isdisjoint(defender.colors):
            return keyword.capitalize()
    for landwalk in attacker.keyword("landwalk"):
        if (land := basic_land_of(landwalk)) and BASIC_LAND_TYPES[land] in defender.colors:
            return f"{land}walk"
    return ""


def basic_land_of(landwalk: tree.Keyword) -> str:
    """Return "Swamp" for swampwalk, and so on. Any landwalk but a plain basic one gives "", for the GM to rule on."""
    walked = landwalk.filter or tree.Filter()
    kinds = [kind for kind in walked.types if kind != "Land"]
    return kinds[0] if len(kinds) == 1 and kinds[0] in BASIC_LAND_TYPES and not walked.not_types else ""
