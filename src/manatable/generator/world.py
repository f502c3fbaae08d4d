"""The cards that an expedition is drawn from: which can be enemies, prizes and places."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from zlib import crc32

from manatable.cards.library import CardLibrary
from manatable.cards.model import Card
from manatable.engine.effects.support import status
from manatable.errors import ManatableError
from manatable.games import RULESETS
from manatable.games.nor.commands.loot import is_gear
from manatable.games.nor.model import blanks as nor_blanks
from manatable.games.sparks.model import blanks as sparks_blanks
from manatable.games.sparks.model.world import World
from manatable.oracle import tree
from manatable.oracle.compiler import compile_face
from manatable.oracle.tree.walk import walk
from manatable.sim.theme import Theme, attacks, has_numbers, is_of_use
from manatable.starter.loader import SET_CODE

FEWEST_ENEMIES = 8
FEWEST_PRIZES = 15
_MOST_CARDS = 700
"""A larger world is sampled, since reading each card's text is what takes the time."""
_MOST_OF_A_THEME = 250
_ENOUGH_FOR_A_WORLD = 350
_DEAREST_PRIZE = {"nor": 5, "sparks": 4}
_UNBEATABLE = frozenset(("indestructible", "lifelink", "protection", "shadow"))
"""An enemy's lifelink heals it by more than most blows take off in NoR, and stands its whole side up in SPARKS."""
_STORY_SETS = ("expansion", "core", "starter set")


@dataclass(frozen=True)
class CardWorld:
    game: str
    sets: tuple[str, ...]
    cards: tuple[Card, ...]
    enemies: tuple[Card, ...]
    """Creatures that play themselves, attack and can be beaten."""
    prizes: tuple[Card, ...]
    lands: tuple[Card, ...]
    """Those with a name of their own."""
    kinds: Counter[str]
    """How many creatures there are of each type."""
    spells: Theme


def open_world(library: CardLibrary, game: str, sets: Sequence[str] = (), theme: str = "") -> CardWorld:
    """Return the world of these sets, or raise ManatableError saying what to change.

    With a theme, every enemy matches it. With no sets, they are those where the theme is commonest, or the starter set.
    """
    if game not in _DEAREST_PRIZE:
        raise ManatableError(f"There is no game called “{game[:40]}”. Choose nor or sparks.")
    codes, theme = _known_sets(library, sets), theme.strip()
    themed = _themed(library, theme, codes) if theme else []
    codes = codes or sets_for(library, themed)
    whole = library.in_sets(codes)
    cards = _sample(whole, _MOST_CARDS)
    enemies = tuple(card for card in themed or cards if _is_an_enemy(card, game))
    prizes = tuple(card for card in cards if _is_a_prize(card, game))
    if len(enemies) < FEWEST_ENEMIES:
        source = f"The theme “{theme[:80]}”" if theme else _named(library, codes)
        remedy = "Widen the theme, or add sets." if theme else "Add a set."
        raise ManatableError(
            f"{source} is too small for an expedition: it needs {FEWEST_ENEMIES} creatures that attack and play "
            f"themselves, and has {len(enemies)}. {remedy}"
        )
    if len(prizes) < FEWEST_PRIZES:
        raise ManatableError(
            f"{_named(library, codes)} is too small for an expedition: it needs {FEWEST_PRIZES} cards to give as "
            f"rewards, and has {len(prizes)}. Add a set."
        )
    lands = tuple(it for it in whole if "Land" in it.front.types and "Basic" not in it.front.supertypes)
    kinds = Counter(kind for it in (*cards, *themed) if "Creature" in it.front.types for kind in it.front.subtypes)
    return CardWorld(game, codes, tuple(cards), enemies, prizes, lands, kinds, Theme(cards, RULESETS[game]))


def _named(library: CardLibrary, codes: tuple[str, ...]) -> str:
    names = {it.code: it.name for it in library.sets()}
    listed = ", ".join(names.get(code) or code for code in codes[:8])
    return "The starter set" if codes == (SET_CODE,) else f"The world of {listed}"


def sets_for(library: CardLibrary, cards: Iterable[Card]) -> tuple[str, ...]:
    """Return the sets that hold the most of these cards, enough to make a world. With no cards, the starter set."""
    keys = {card.key for card in cards if "Land" not in card.front.types}
    if not keys or all(key.startswith("starter:") for key in keys):
        return (SET_CODE,)
    sets = [it for it in library.sets() if it.kind in _STORY_SETS] or library.sets()
    held = library.sets_holding(keys)
    chosen, size = [], 0
    for it in sorted(sets, key=lambda it: (-held[it.code], it.code)):
        if size >= _ENOUGH_FOR_A_WORLD:
            break
        chosen.append(it.code)
        size += it.cards
    return tuple(chosen)


def _known_sets(library: CardLibrary, typed: Sequence[str]) -> tuple[str, ...]:
    codes = tuple(sorted({code.strip().upper() for code in typed if code.strip()}))
    known = {it.code for it in library.sets()} if codes else set()
    for code in codes:
        if code not in known:
            close = get_close_matches(code[:20], known, 1)
            guess = f"Did you mean {close[0]}?" if close else "Use set codes, such as ISD."
            advice = guess if library.counts().real else "Get real cards first, with `manatable cards update`."
            raise ManatableError(f"The card library has no set “{code[:20]}”. {advice}")
    return codes


def _themed(library: CardLibrary, theme: str, codes: Sequence[str]) -> list[Card]:
    within = f"t:creature ({' or '.join(f'set:{code}' for code in codes)})" if codes else "t:creature"
    keys = sorted(library.matching_keys(theme, within), key=_scrambled)[:_MOST_OF_A_THEME]
    cards = [card for key in keys if (card := library.get(key, codes)) and "Creature" in card.front.types]
    if not cards:
        where = f" in {', '.join(codes[:8])}" if codes else ""
        raise ManatableError(
            f"No creature{where} matches the theme “{theme[:80]}”. Try a search for creatures, such as t:zombie."
        )
    return cards


def _scrambled(key: str) -> tuple[int, str]:
    return crc32(key.encode()), key


def _sample(cards: Iterable[Card], most: int) -> list[Card]:
    return sorted(cards, key=lambda card: _scrambled(card.key))[:most]


def _plays_itself(card: Card, game: str) -> bool:
    blanks = nor_blanks if game == "nor" else sparks_blanks
    return not card.token and status(card, RULESETS[game]) == "automatic" and not blanks.of_card(card)


def _is_a_fighter(card: Card) -> bool:
    """Return whether a creature attacks, with no drawback that would take it or its friends out of the fight."""
    if "Creature" not in card.front.types or not (card.mana_value and has_numbers(card) and attacks(card)):
        return False
    triggers = [it for it in compile_face(card.front) if not isinstance(it, tree.Activated)]
    return not any(isinstance(node, tree.Sacrifice | tree.Move) for node in walk(tuple(triggers)))


def _is_an_enemy(card: Card, game: str) -> bool:
    if not (_is_a_fighter(card) and _plays_itself(card, game)):
        return False
    if game == "sparks" and sparks_blanks.as_character(card):
        return False
    # An enemy that cannot be hurt, or that makes others without end, would keep a fight from finishing.
    for node in (node for face in card.faces for node in walk(compile_face(face))):
        if isinstance(node, tree.Regenerate) or (isinstance(node, tree.Keyword) and node.name in _UNBEATABLE):
            return False
        if isinstance(node, tree.Prevention) or (isinstance(node, tree.PutCounters) and node.kind in _UNBEATABLE):
            return False
        if isinstance(node, tree.Activated) and any(isinstance(it, tree.CreateToken) for it in walk(node)):
            return False
        # Each of a crowd of these would put a question before the fight could start.
        if isinstance(node, tree.AsEnters) and not all(isinstance(it, tree.PutCounters) for it in node.effects):
            return False
    return True


def _is_a_prize(card: Card, game: str) -> bool:
    if not 0 < card.mana_value <= _DEAREST_PRIZE[game] or not card.types.isdisjoint(("Land", "Planeswalker")):
        return False
    if "Creature" in card.front.types:
        useful = _is_a_fighter(card)
    elif is_gear(card):
        useful = strengthens(card) and World().is_portable(card)
    else:
        useful = len(card.faces) == 1 and is_of_use(card, frozenset())
    return useful and _plays_itself(card, game)


def strengthens(gear: Card) -> bool:
    """Return whether an artifact or enchantment makes creatures stronger. In NoR it goes on its winner's own Token."""
    nodes = list(walk(compile_face(gear.front)))
    boosts = [(it.power, it.toughness) for it in nodes if isinstance(it, tree.Boost)]
    helps = all(isinstance(amount, int) and amount >= 0 for boost in boosts for amount in boost)
    elsewhere = "Aura" in gear.front.subtypes and not gear.front.text.startswith("Enchant creature")
    return (
        bool(boosts)
        and helps
        and not elsewhere
        and not any(isinstance(it, tree.Rule | tree.Sacrifice | tree.AsEnters) for it in nodes)
    )
