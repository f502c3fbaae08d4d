"""Card selection: the sets in play, and what the rulebook leaves to the GM's eye (S4, S5, S7)."""

import re

from msgspec import Struct

from manatable.cards.mana import COLOR_NAMES
from manatable.cards.model import Card

CLASSES = frozenset(
    """Advisor Ally Archer Artificer Assassin Barbarian Bard Berserker Citizen Cleric Detective Doctor Druid Employee
    Flagbearer Hero Knight Mercenary Minion Monger Monk Mystic Ninja Noble Nomad Peasant Performer Pilot Pirate Ranger
    Rebel Rigger Rogue Samurai Scientist Scout Shaman Soldier Sorcerer Spellshaper Survivor Villain Warlock Warrior
    Wizard""".split()  # noqa: SIM905
)
_HUMANOID_RACES = frozenset(
    """Aetherborn Angel Azra Centaur Cyclops Dauthi Devil Djinn Dryad Dwarf Efreet Elf Faerie Giant Gith Gnoll Gnome
    Goblin Gorgon Hag Halfling Human Kithkin Kobold Kor Merfolk Metathran Minotaur Moonfolk Naga Noggle Nymph Ogre Orc
    Satyr Siren Soltari Surrakar Thalakos Tiefling Troll Vampire Vedalken Viashino""".split()  # noqa: SIM905
)
# A class implies hands, so a Cat Warrior is humanoid. These classes do not count, as beasts have them too.
_NO_TRADE = frozenset({"Ally", "Minion", "Scout", "Hero", "Villain"})
HUMANOID = tuple(sorted(_HUMANOID_RACES | (CLASSES - _NO_TRADE)))
MONSTER_ONLY = (
    "Changeling", "Eldrazi", "Horror", "Phyrexian", "Shapeshifter", "Skeleton", "Sliver", "Spirit", "Zombie",
)  # fmt: skip

COMMON, UNCOMMON, RARE = 1, 2, 3
GRADE_NAMES = {COMMON: "Common", UNCOMMON: "Uncommon", RARE: "Rare"}

_BULKY_TYPES = frozenset({"Vehicle", "Fortification", "Spacecraft", "Attraction", "Contraption"})
_BULKY_NAME = re.compile(
    r"\b(altar|anvil|arch|ballista|barricade|boulder|bridge|cannon|catapult|citadel|coffin|crypt|door|engine|factory"
    r"|forge|foundry|fountain|furnace|gate|gateway|guillotine|kiln|mill|millstone|mine|monolith|monument|obelisk"
    r"|pillar|pit|portal|portcullis|sarcophagus|ship|shrine|spire|statue|temple|throne|tomb|tower|trebuchet|vat|vault"
    r"|wagon|wall|well)s?\b",
    re.IGNORECASE,
)
_RANGED_NAME = re.compile(
    r"\b(\w*(?<!rain)(?<!el)bow(m[ae]n|master)?|archer|arbalest\w*|sling(er|shot)?|marksm[ae]n|sharpshooter|sniper"
    r"|gunner|musketeer|javelin\w*|harpoon\w*|quiver|dart|blowgun|shuriken|boomerang|pistol|rifle|blunderbuss)s?\b",
    re.IGNORECASE,
)
_DAMAGE_WITHOUT_ATTACKING = re.compile(r":[^.\n]*\bdeals\b[^.\n]*\bdamage\b[^.\n]*\btarget\b")


class Judgement(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What the GM has decided about one card. None leaves the default."""

    humanoid: bool | None = None
    portable: bool | None = None
    ranged: bool | None = None
    waived: bool = False
    """Any character may take this card, whatever the limits."""


_UNJUDGED = Judgement()


class World(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    sets: tuple[str, ...] = ()
    """Set codes. None at all means the starter set."""
    humanoid: tuple[str, ...] = HUMANOID
    monster_only: tuple[str, ...] = MONSTER_ONLY
    judgements: dict[str, Judgement] = {}
    """By card key."""

    def judgement(self, card: Card) -> Judgement:
        return self.judgements.get(card.key, _UNJUDGED)

    def includes(self, card: Card) -> bool:
        """Whether this printing is from the world's sets."""
        return card.printing.set_code in self.sets if self.sets else card.origin == "starter"

    def is_humanoid(self, card: Card) -> bool:
        judged = self.judgement(card).humanoid
        if judged is not None:
            return judged
        return "Creature" in card.front.types and any(kind in self.humanoid for kind in card.front.subtypes)

    def monster_types(self, card: Card) -> list[str]:
        kinds = set(card.front.subtypes)
        if re.search(r"^Changeling\b", card.front.text, re.MULTILINE):
            kinds.add("Changeling")
        return [kind for kind in self.monster_only if kind in kinds]

    def is_portable(self, card: Card) -> bool:
        """Return whether a card is small enough to carry. Only a noncreature artifact can be too big by default."""
        judged = self.judgement(card).portable
        if judged is not None:
            return judged
        face = card.front
        if "Artifact" not in face.types or "Creature" in face.types or "Equipment" in face.subtypes:
            return True
        return _BULKY_TYPES.isdisjoint(face.subtypes) and not _BULKY_NAME.search(face.name)

    def is_ranged(self, card: Card) -> bool:
        """Return whether a card is or has a ranged weapon. Until the GM judges the art, its name and text decide."""
        judged = self.judgement(card).ranged
        if judged is not None:
            return judged
        face = card.front
        if "Equipment" in face.subtypes:
            return bool(_RANGED_NAME.search(face.name) or _DAMAGE_WITHOUT_ATTACKING.search(face.text))
        return "Creature" in face.types and ("Archer" in face.subtypes or bool(_RANGED_NAME.search(face.name)))


def grade(card: Card) -> int:
    """Common 1, Uncommon 2, Rare 3. Anything rarer counts as Rare."""
    return {"common": COMMON, "uncommon": UNCOMMON}.get(card.rarity, RARE)


def races(card: Card) -> frozenset[str]:
    return frozenset(card.front.subtypes) - CLASSES


def classes(card: Card) -> frozenset[str]:
    return frozenset(card.front.subtypes) & CLASSES


def color_words(colors: str, joiner: str = "and") -> str:
    """Name colours in words: "WU" gives "white and blue"."""
    return f" {joiner} ".join(COLOR_NAMES[color] for color in colors or "C")
