"""What a card is worth in SPARKS, where that differs from Magic. It advises a builder and decides nothing."""

import re

from msgspec import Struct

from manatable.cards.model import Card
from manatable.games.sparks.model import blanks
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.world import World


class Advice(Struct, frozen=True):
    label: str
    detail: str
    rule: Anchor
    warning: bool = False


_REMINDER = re.compile(r"\([^)]*\)")
_ON_TEXT = [
    (
        re.compile(pattern, re.IGNORECASE),
        Advice(label, detail, rule, warning),
    )
    for pattern, label, detail, rule, warning in (
        (
            r"\bheroic —",
            "Ask the GM: heroic",
            "The rulebook bars “heroic” cards. This table takes that to mean legendary, but your GM may not.",
            Anchor.CHARACTER,
            True,
        ),
        (
            r"search your library for [^.]*\b(land|plains|island|swamp|mountain|forest)\b",
            "Gives mana at once",
            "A land search gives one mana for each land that it could find.",
            Anchor.LANDS,
            False,
        ),
        (
            r"tapped for mana[^.]*\badditional\b",
            "Mana when you hold back",
            "It adds its mana at the end of each turn in which you do not attack.",
            Anchor.LANDS,
            False,
        ),
        (
            r"\badditional cost to cast [^.]*\bsacrifice a creature",
            "Needs a summon",
            "A character cannot be sacrificed, so only a summon can pay for this.",
            Anchor.DESTROY,
            False,
        ),
        (
            r"\bdraws? (a|two|three|x) cards?",
            "Draw recovers discards",
            "Each card drawn is one of your choice back from your discard.",
            Anchor.LIBRARY,
            False,
        ),
        (
            r"\bgain (\w+ )?life|\blifelink\b",
            "Revives the downed",
            "Any life gain stands all of your side's downed characters up.",
            Anchor.DOWNED,
            False,
        ),
        (
            r"\b(target|enchanted|equipped) creature[^.]* gets? [+-]\d+/\+[1-9]",
            "Can revive an ally",
            "A boost to toughness stands a downed character up.",
            Anchor.DOWNED,
            False,
        ),
        (
            r"damage to each creature(?! your opponents| target)",
            "Hits your side too",
            "Every creature in the fight takes it, your allies included.",
            Anchor.DOWNED,
            False,
        ),
    )
]
_SUMMON = Advice("Attacks using your action", "A summon blocks freely, but attacks in your place.", Anchor.SUMMONS)
_WALL = Advice("Blocks for free", "A summon blocks without using your action.", Anchor.SUMMONS)
_GEAR = Advice("Returns after each scene", "Cast it with your action, then equip it for mana.", Anchor.EQUIPMENT)
_RANGED = Advice("Ranged weapon", "It attacks without closing to melee.", Anchor.RANGE)


def advise(world: World, card: Card, as_character: bool = False) -> list[Advice]:
    """Return the advice on a card, warnings first."""
    text = _REMINDER.sub("", "\n".join(face.text for face in card.outward_faces))
    blank = (*blanks.of_card(card), *(blanks.as_character(card) if as_character else ()))
    found = [Advice(it.label, it.detail, Anchor(it.rule), warning=True) for it in blank]
    found += [advice for pattern, advice in _ON_TEXT if pattern.search(text)]
    if monstrous := world.monster_types(card):
        detail = f"{' and '.join(monstrous)} cards usually suit monsters only. Ask the GM."
        found.append(Advice("Usually a monster", detail, Anchor.WORLD, warning=True))
    defender = re.search(r"^defender\b", text, re.IGNORECASE | re.MULTILINE)
    if world.is_ranged(card):
        found.append(_RANGED)
    if not as_character and "Creature" in card.front.types:
        found.append(_WALL if defender else _SUMMON)
    if "Equipment" in card.front.subtypes:
        found.append(_GEAR)
    return sorted(found, key=lambda advice: not advice.warning)
