"""What a card is worth in SPARKS, where that differs from Magic. It advises a builder and decides nothing."""

import re

from msgspec import Struct

from manatable.cards.model import Card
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
            r"\b(destroy|exile|return|untap|tap) (up to \w+ )?(target|all) (nonbasic )?lands?\b",
            "No lands here",
            "SPARKS has no lands, so this has none to aim at.",
            Anchor.LANDS,
            True,
        ),
        (
            r"\bmills?\b|top (\w+ )?cards? of \w+( or her)? library into \w+( or her)? graveyard",
            "Mill does nothing",
            "Your discard is both library and graveyard, so milling moves nothing.",
            Anchor.LIBRARY,
            True,
        ),
        (
            r"\b(destroy|exile) (up to \w+ )?(target|all|each) [^.]*?\bcreatures?\b(?! cards?)"
            r"|\breturn (up to \w+ )?target [^.]*?\b(creature|permanent)s?\b(?! cards?)[^.]* to \w+ owners?'s? hand"
            r"|\b(player|opponent) sacrifices an? creature",
            "Summons only",
            "Characters cannot be destroyed, exiled, bounced or sacrificed, and most enemies are characters.",
            Anchor.DESTROY,
            True,
        ),
        (
            r"\bbeginning of [^,.]*\bdraw step",
            "No draw step",
            "A turn here has no draw step, so this never triggers unless the GM says so.",
            Anchor.ROUND,
            True,
        ),
        (
            r"^(destroy|exile) target (artifact|enchantment)( or (artifact|enchantment))?\.$",
            "Seldom has a target",
            "Enemies carry few artifacts and enchantments, so this will mostly pay for checks.",
            Anchor.ENCOUNTERS,
            True,
        ),
        (
            r"\bvigilance\b",
            "Vigilance does nothing",
            "Attacking taps nobody in SPARKS, so vigilance adds nothing.",
            Anchor.TAPPED,
            True,
        ),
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
    found = [advice for pattern, advice in _ON_TEXT if pattern.search(text)]
    if monstrous := world.monster_types(card):
        detail = f"{' and '.join(monstrous)} cards usually suit monsters only. Ask the GM."
        found.append(Advice("Usually a monster", detail, Anchor.WORLD, warning=True))
    if as_character and re.search(r"\bwhen (this creature|[^,.]{1,40}) dies", text, re.IGNORECASE):
        found.append(
            Advice("Never dies", "A character is downed, so this never triggers.", Anchor.DOWNED, warning=True)
        )
    own_name = re.escape(card.front.name)
    if as_character and re.search(rf"\bsacrifice (this creature|{own_name})\b", text, re.IGNORECASE):
        detail = "A character cannot be sacrificed, so that part of its text never happens."
        found.append(Advice("Cannot be sacrificed", detail, Anchor.DESTROY, warning=True))
    if as_character and re.search(r"\b(regenerate|indestructible|undying|persist)\b", text, re.IGNORECASE):
        detail = "A character is downed, not destroyed, so nothing that cheats death keeps it up."
        found.append(Advice("Still goes down", detail, Anchor.DOWNED, warning=True))
    defender = re.search(r"^defender\b", text, re.IGNORECASE | re.MULTILINE)
    if as_character and defender:
        found.append(
            Advice("Cannot attack", "With defender you can only block and cast.", Anchor.ATTACKS, warning=True)
        )
    if world.is_ranged(card):
        found.append(_RANGED)
    if not as_character and "Creature" in card.front.types:
        found.append(_WALL if defender else _SUMMON)
    if "Equipment" in card.front.subtypes:
        found.append(_GEAR)
    return sorted(found, key=lambda advice: not advice.warning)
