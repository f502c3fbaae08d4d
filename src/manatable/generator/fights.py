"""An expedition's fights: who is in them, what they should cost, and what is won."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from manatable.cards.model import Card, cards_by_key
from manatable.games.nor.story import preparation as nor
from manatable.games.sparks.model.budget import ENCOUNTER_XP, Challenge, spell_slots
from manatable.games.sparks.model.world import World
from manatable.games.sparks.story import preparation as sparks
from manatable.generator import mustering, strength
from manatable.generator.cast import affinity, as_said, is_legend, kind_of, nature_of, noun, noun_for
from manatable.generator.dilemmas import SECRET
from manatable.generator.drawing import Drawing, purse
from manatable.generator.strength import muscle, numbers
from manatable.oracle import tree
from manatable.oracle.compiler import compile_face
from manatable.oracle.tree.walk import walk
from manatable.story.model import Difficulty, Outcome, StopKind, Twist

Fight = nor.PreparedFight | sparks.PreparedFight

LOST = "The Road Back"
"""The title of the scene that every defeat leads to."""

TOLLS: dict[str, dict[StopKind, int]] = {
    "nor": {"fight": 32, "dungeon": 38, "elite": 50, "boss": 118},
    "sparks": {"fight": 36, "elite": 50, "boss": 118},
}
"""The percentage of its life that each kind of fight should cost a rested, casual party on a fair expedition.

A defeat counts for more than 100: see `trials.Trial`.
"""
_HARSHNESS: dict[Difficulty, tuple[float, float]] = {
    "easy": (0.6, 0.5),
    "fair": (1, 1),
    "tough": (1.25, 1.13),
    "deadly": (1.55, 1.26),
}
"""What a difficulty multiplies the tolls by, and the boss's, which has less room to grow."""
_AT_FIRST = 0.75
"""The first fight is where people find out what their cards do."""
_COINS = {"fight": 3, "dungeon": 3, "elite": 5}
_LEADERS = {"fight": (0.2, 0.65), "dungeon": (0.3, 0.75), "elite": (0.55, 0.85)}
"""The stretch of the world's creatures, from the weakest to the strongest, that a fight's leader comes from."""
_SIZES = {"nor": (0.25, 0.5, 0.68, 0.82, 0.91, 0.96, 1), "sparks": (0, 0.35, 0.6, 0.78, 0.9, 0.97)}
"""Where the stretches begin and end that a fight's followers come from, one from each, for tuning to choose among."""
_LESSER = 3
"""So many of those sizes are met by a typical party."""
_BREATHER = 15
"""The percentage of its life that a party gets back after a victory."""
_TOO_LOPSIDED = 3
_LEAST_ELITE = 5
"""The least power and toughness together that look the part."""
_MOST_DAMAGE, _MOST_COUNTERS = 4, 2
_SECOND_WIND = 3


def skirmish(drawing: Drawing, kind: StopKind, *, wild: bool) -> Fight:
    """Return a plain or an elite fight, against the villain's followers or against what lives here."""
    run, band = drawing.run, draw_band(drawing, kind, wild=wild)
    written = run.words.elite if kind == "elite" else run.words.fight
    fitting = [it for it in written if nature_of(band[0]) in it.who and it.wild == wild]
    fitting = list(filter(drawing.suits, fitting)) or fitting
    fitting = [it for it in fitting if it.title not in run.used] or fitting
    # A template that suits any enemy is among the fitting ones more often than one that suits only beasts.
    encounter = drawing.chance.choices(fitting, [len(it.who) ** -0.5 for it in fitting])[0]
    run.used.add(encounter.title)
    twists = [replace(encounter.twist, name=drawing.say(encounter.twist.name))] if encounter.twist else []
    return fight_of(drawing, kind, band, encounter.title, encounter.text, encounter.won, twists)


def showdown(drawing: Drawing) -> Fight:
    cast = drawing.run.cast
    band = [cast.villain, *_followers(drawing, cast.villain, wild=False)]
    trick = replace(cast.plot.trick, name=drawing.say(cast.plot.trick.name), when=f"not {SECRET}")
    fight = fight_of(drawing, "boss", band, "{Villain}", "", drawing.fresh(drawing.run.words.victories), [trick])
    leader, *others = fight.enemies
    return replace(fight, enemies=(replace(leader, name=fight.title), *others))


def draw_band(drawing: Drawing, kind: StopKind, *, wild: bool) -> list[Card]:
    """Return a leader and its followers, and make {kind} the leader's."""
    run, colors = drawing.run, set(drawing.place.colors)
    common = [it for it in run.world.enemies if it is not run.cast.villain and not is_legend(it)]
    strangers = [it for it in common if it not in run.cast.followers] or common or list(run.cast.followers)
    pool = ([it for it in strangers if colors & set(it.colors)] or strangers) if wild else list(run.cast.followers)
    ranked = sorted(map(muscle, run.world.enemies))
    least, most = (ranked[int(share * len(ranked))] for share in _LEADERS[kind])
    fitting = [it for it in pool if least <= muscle(it) <= most] or [min(pool, key=lambda it: abs(muscle(it) - most))]
    fitting = [it for it in fitting if _lopsidedness(it, run.recipe.game) < _TOO_LOPSIDED] or fitting
    fitting = [it for it in fitting if kind != "elite" or sum(numbers(it)) >= _LEAST_ELITE] or fitting
    kin = [it for it in fitting if noun("foe", kind_of(it))["foe"] == run.cast.blanks["foe"] and it.key not in run.used]
    by_key = cards_by_key(fitting if wild else kin or fitting)
    leader = by_key[drawing.fresh(by_key)]
    drawing.blanks |= noun_for("kind", leader)
    return [leader, *_followers(drawing, leader, wild=wild)]


def _followers(drawing: Drawing, leader: Card, *, wild: bool) -> list[Card]:
    """Return followers of several sizes, the largest first."""
    run, game = drawing.run, drawing.run.recipe.game
    others = sorted((it for it in run.world.enemies if it is not leader and it is not run.cast.villain), key=muscle)
    ranked = [it for it in others if not is_legend(it)] or others

    def appeal(card: Card) -> float:
        suits = affinity(card, leader) + 2 * ((card in run.cast.followers) != wild) - _lopsidedness(card, game)
        return suits - 2.5 * (card.key in run.used) + 3 * drawing.chance.random()

    edges = pairwise(round(share * len(ranked)) for share in _SIZES[game])
    chosen = [max(ranked[least:most], key=appeal) for least, most in edges if least < most]
    run.used.update(it.key for it in chosen[:_LESSER])
    return chosen[::-1]


def _lopsidedness(card: Card, game: str) -> int:
    """A frail enemy hits hard once and falls, and a wall makes a fight drag. NoR's Recoil calls for more toughness."""
    power, toughness = numbers(card)
    return abs(toughness - power - (game == "nor"))


def fight_of(
    drawing: Drawing,
    kind: StopKind,
    band: Sequence[Card],
    title: str,
    text: str,
    won: str,
    twists: Sequence[Twist] = (),
) -> Fight:
    run, recipe, hard = drawing.run, drawing.run.recipe, kind in ("elite", "boss")
    harshness = _HARSHNESS[recipe.difficulty][kind == "boss"] * (_AT_FIRST if drawing.depth == 1 else 1)
    toll = round(TOLLS[recipe.game][kind] * harshness)
    keys, title = run.keep(band), drawing.say(title)
    spells = [
        run.keep(_spells(drawing, card, leads=hard and card is band[0], is_large=card in band[1 : -_LESSER - 1]))
        for card in band
    ]
    challenge: Challenge = "hard" if kind == "boss" else "standard"
    fight: Fight
    if recipe.game == "nor":
        # Every second size of a boss's followers lies in wait for a turn, so that they do not all strike at once.
        # One that had a spell would come out to cast it.
        waiting = keys[-2:0:-2] if kind == "boss" else ()
        pairs = zip(keys, spells, strict=True)
        roster = (
            nor.PreparedEnemy(card=key, cards=held * (key not in waiting), hidden=key in waiting) for key, held in pairs
        )
        fight = nor.PreparedFight(title=title, enemies=tuple(roster))
    else:
        pairs = zip(keys, spells, strict=True)
        group = (
            sparks.PreparedEnemy(card=key, cards=held, leader=kind == "boss" and key == keys[0]) for key, held in pairs
        )
        fight = sparks.PreparedFight(
            tuple(group), challenge, drawing.place.colors, second_wind=_SECOND_WIND, title=title
        )
    as_printed = [
        it for it in mustering.ladder_of(recipe.game, fight.enemies, run.cards, recipe.party) if not it.twists
    ]
    counts = mustering.nearest(
        as_printed, strength.first_guess(recipe.game, recipe.party, replace(fight, toll=toll))
    ).counts
    lines = zip(fight.enemies, counts, strict=True)
    beaten = (
        drawing.say("Defeated {villain} at {place}")
        if kind == "boss"
        else f"Beat {as_said(band[0])} at {drawing.place.said}"
    )
    loot = (*purse(_COINS.get(kind, 0)), drawing.reward(rare=hard))
    xp = ENCOUNTER_XP["hard" if hard else "standard"] if recipe.game == "sparks" else 0
    return replace(
        fight,
        text=drawing.say(text),
        enemies=tuple(replace(line, count=max(1, count), reserve=not count) for line, count in lines),
        twists=tuple(twists),
        toll=toll,
        once=recipe.difficulty != "easy",
        success=Outcome(drawing.say(won), heal=_BREATHER * (kind != "boss"), xp=xp, loot=loot, deed=beaten[:200]),
        failure=Outcome(next=LOST, deed=drawing.say("Fell at {place}")),
    )


def _spells(drawing: Drawing, card: Card, *, leads: bool, is_large: bool) -> list[Card]:
    """SPARKS gives humanoids spells (S37), if fewer than their due. In NoR they are free, so few have one."""
    run = drawing.run
    due = int(leads or is_large) if run.recipe.game == "nor" else min(1 + leads, spell_slots(World(), card, leads))
    affordable = (
        [it for it in run.world.spells.spells_for(card) if it.mana_value <= max(2, card.mana_value)] if due else []
    )
    if run.recipe.game == "nor":
        affordable = [it for it in affordable if _is_bearable(it)]
    elif not leads or run.recipe.difficulty == "easy":
        # An instant can down a character before their player has had a turn.
        affordable = [it for it in affordable if "Instant" not in it.types]
    return affordable[:due]


def _is_bearable(spell: Card) -> bool:
    """Return whether a spell that is cast for nothing on the first turn would leave the fight open."""
    nodes = list(walk(compile_face(spell.front)))
    amounts = [it.amount for it in nodes if isinstance(it, tree.Damage | tree.LoseLife)]
    counters = [it.count for it in nodes if isinstance(it, tree.PutCounters)]
    limited = ((amounts, _MOST_DAMAGE), (counters, _MOST_COUNTERS))
    return all(isinstance(it, int) and it <= most for some, most in limited for it in some)
