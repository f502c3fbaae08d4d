"""Random fights over any cards, and the checks that every fight must pass. The soak and the benchmarks share them."""

from collections import Counter
from contextlib import suppress
from itertools import islice
from random import Random
from typing import get_args

from msgspec.structs import replace

from manatable.cards.model import cards_by_key
from manatable.engine.commands.campaign import Configure
from manatable.engine.model.entities import GameObject, Zone
from manatable.engine.table.table import Table
from manatable.games import RULESETS
from manatable.games.nor.commands.opposition import GiveDeck, caster_of
from manatable.games.nor.model.entities import OPPOSITION, is_roster
from manatable.games.nor.turns.shifts import StartFight
from manatable.games.sparks.commands import selection
from manatable.games.sparks.model import creation
from manatable.games.sparks.model.bonus import Bonus, starting_slots
from manatable.games.sparks.model.world import World
from manatable.maps.plan import MapPlan
from manatable.sim.driver import BOTS
from manatable.sim.fight import SimulatedFight, Stuck, setup_of
from manatable.sim.lineup import SimulatedEnemy, cards_of
from manatable.sim.nor import setup as nor
from manatable.sim.referee import referee_for
from manatable.sim.sparks import setup as sparks
from manatable.sim.sparks.designer import SparksDesigner
from manatable.sim.theme import Theme
from manatable.starter import starter_card, starter_cards, starter_decks
from tests.support.idling import idlers

BONUSES = get_args(Bonus)
BLOCKS = {"Innistrad": ("ISD", "DKA", "AVR"), "Zendikar": ("ZEN", "WWK", "ROE"), "Theros": ("THS", "BNG", "JOU")}
HALL = MapPlan(
    "Hall",
    sketch=(
        "################",
        "#......#.......#",
        "#..o...#...o...#",
        "#.@....+.......#",
        "#..............#",
        "#..o...#...o...#",
        "#......#.......#",
        "################",
    ),
)


def sensible_party(pool, sets, chance, size=4):
    """As the builder's "Surprise me" makes them: legal, and automatic where the sets allow."""
    table = Table(sparks.campaign_of([], sets), RULESETS["sparks"], BOTS)
    party = []
    for number in range(size):
        build = selection.surprise(
            table, pool, lambda cards: chance.sample(cards, len(cards)), chance.sample(BONUSES, 5)
        )
        held = tuple(listing.card for listing in build.support)
        party.append(sparks.PartyMember(f"Hero {number + 1}", build.character.card, build.ability, held))
    return party


def any_party(pool, chance, size=4):
    """Legal characters who hold any cards of their colours, as if they had spent much experience."""
    characters = [card for card in pool if not creation.character_problems(World(), card)]
    party = []
    for number in range(size):
        card, bonus = chance.choice(characters), chance.choice(BONUSES)
        held, colors = [], card.cost_colors
        for slot in starting_slots(bonus):
            tried = (chance.choice(pool) for _ in pool)
            held += islice((it for it in tried if not any(creation.holding_problems(World(), colors, it, slot))), 1)
        party.append(sparks.PartyMember(f"Hero {number + 1}", card, bonus, tuple(held)))
    return party


def budget_setup(state, pool, challenge, chance):
    """A random encounter within the rulebook's budget, on one random colour of terrain."""
    theme = Theme(pool, RULESETS["sparks"], chance.getrandbits(31))
    designer = SparksDesigner(state, theme, challenge, chance.choice("WUBRG"))
    return designer.set_up(designer.armed(chance.choice(designer.ladder(chance))))


def wild_lineup(pool, chance):
    creatures = [card for card in pool if "Creature" in card.front.types]
    spells = [card for card in pool if "Land" not in card.types]
    return tuple(
        SimulatedEnemy(
            chance.choice(creatures), chance.randint(1, 2), tuple(chance.sample(spells, chance.randint(0, 3)))
        )
        for _ in range(chance.randint(1, 3))
    )


def any_options(game, chance, but=()):
    settings = (it for it in RULESETS[game].options if it.key not in but and chance.random() < 0.3)
    return Configure(options={setting.key: chance.choice(list(setting.choices)) for setting in settings})


def wild_sparks(pool, sets, chance):
    """Any creatures with any spells, under any options, some of them hidden or surprised."""
    state = sparks.campaign_of(any_party(pool, chance, chance.randint(1, 4)), sets)
    state = setup_of(state, [any_options("sparks", chance)]).state()
    lineup = wild_lineup(pool, chance)
    plan = sparks.encounter_of(lineup, chance.choice(("standard", "hard")), chance.choice("WUBRG"))
    enemies = (replace(it, hidden=chance.random() < 0.1, surprised=chance.random() < 0.1) for it in plan.enemies)
    return sparks.against(
        state, replace(plan, enemies=tuple(enemies), in_melee=chance.random() < 0.3), cards_of(lineup)
    )


def wild_nor(decks, chance):
    """`decks` are lists of cards. The enemies come from one of them, as a roster or, now and then, as a deck."""
    party = [nor.PartyMember(f"Hero {n + 1}", tuple(chance.choice(decks))) for n in range(chance.randint(1, 3))]
    state = nor.campaign_of(party, HALL if chance.random() < 0.4 else None)
    state = setup_of(state, [any_options("nor", chance, but=["opposition"])]).state()
    theirs = chance.choice([deck for deck in decks if any("Creature" in card.front.types for card in deck)])
    if chance.random() < 0.2:
        return against_deck(state, theirs)
    lineup = wild_lineup(list(theirs), chance)
    roster = [replace(enemy, hidden=chance.random() < 0.1) for enemy in nor.roster_of(lineup)]
    return nor.against(state, roster, cards_of(lineup))


def against_deck(state, deck, life=20):
    setup = [
        Configure(options={"opposition": "deck"}),
        GiveDeck(nor.deck_list(nor.PartyMember("GM", tuple(deck))), life),
    ]
    return setup_of(state, setup, [StartFight()], cards_by_key(deck))


def sparks_mirror(party, sets):
    """The same characters and cards on both sides, with the same Health. Enemies have no bonus abilities."""
    party = [replace(hero, bonus="savant", cards=hero.cards[:6]) for hero in party]
    lineup = tuple(SimulatedEnemy(hero.card, 1, hero.cards) for hero in party)
    setup = sparks.against(sparks.campaign_of(party, sets), sparks.encounter_of(lineup, "hard"), cards_of(lineup))
    state = setup.state()
    table = Table(state, setup.rules, BOTS)
    for player in table.players():
        setup.rules.set_number(table, player.id, "", 20)
    return setup_of(state)


def nor_mirror(deck):
    """One character against a GM who plays the same deck, with the same life."""
    state = nor.campaign_of([nor.PartyMember("Hero", tuple(deck))])
    life = next(it.life for it in Table(state, RULESETS["nor"], BOTS).players() if it.side == "party")
    return against_deck(state, deck, life)


def bot_wins(setup, seed, rival=None):
    """The sharp bot's wins in two fights, one from each side, against a random legal player or another rival."""
    referee = referee_for(setup.game)
    rival = rival or referee.random_player
    wins = 0
    for own, other in (("party", "enemy"), ("enemy", "party")):
        # A rival may get a fight stuck. That is no win.
        with suppress(Stuck):
            fight = SimulatedFight(setup, setup.state(), seed, 0, {own: referee.sharp_player, other: rival})
            wins += fight.play().winner == own
    return wins


def faults(setup, seed, random_sides=frozenset()):
    return examine(setup, seed, random_sides)[1]


def examine(setup, seed, random_sides=frozenset()):
    """Play one fight. Return its ending, and what went wrong in it. An exception, or being stuck, is raised."""
    fight = SimulatedFight(setup, setup.state(), seed, 0, at_random(setup, random_sides))
    ending = fight.play()
    forfeit = _forfeit(fight, setup)
    before = _cards(setup.state(), setup.game, forfeit)
    lines = (addressed.line for move in fight.moves for addressed in move.entry.lines)
    found = [f"Warning: {line.text}" for line in lines if line.kind == "warning"]
    after = _cards(fight.state, setup.game, forfeit)
    found += [f"Lost: {card}" for card in before - after] + [f"Doubled: {card}" for card in after - before]
    listed = Counter((zone.id, id) for zone in fight.state.all(Zone) for id in zone.objects)
    lying = Counter((f"{obj.controller}:{obj.zone}", obj.id) for obj in fight.state.all(GameObject))
    found += [f"Misplaced: {place}" for place in (listed - lying) + (lying - listed)]
    if "enemy" not in random_sides:
        found += [f"Passed twice running: {name}" for name in idlers(setup, setup.state(), fight.moves)]
    return ending, found + ([] if random_sides else [f"Refused: {refusal}" for refusal in fight.driver.refusals])


def _forfeit(fight, setup):
    """A roster creature's unspent spells leave the game with it, and a roster's dead go as a fight starts."""
    if setup.game != "nor" or not is_roster(Table(fight.state, setup.rules, BOTS), OPPOSITION):
        return set()
    gone = set()
    for move in fight.moves:
        starts = any(addressed.line.text == "A fight begins" for addressed in move.entry.lines)
        removed = (it.before for it in move.entry.patch if it.after is None and isinstance(it.before, GameObject))
        # A card that is cast face down takes a new id, and stays in the game.
        made = {it.after.card for it in move.entry.patch if it.before is None and isinstance(it.after, GameObject)}
        gone |= {
            it.id for it in removed if (caster_of(it) and it.card not in made) or (starts and it.owner == OPPOSITION)
        }
    return gone


def _cards(state, game, but):
    """Every card by owner. A NoR Token is left out, since it shows whatever it wears."""
    table = Table(state, RULESETS[game], BOTS)
    bodies = {player.body for player in table.players()} if game == "nor" else set()
    objects = (obj for obj in state.all(GameObject) if not (obj.token or obj.id in bodies or obj.id in but))
    return Counter((obj.owner, table.card(obj).name) for obj in objects)


def seeded(*parts):
    return Random(":".join(map(str, parts)))


def starter_party():
    return sensible_party(list(starter_cards()), (), Random(1))


def starter_foes(*names):
    return tuple(SimulatedEnemy(starter_card(name)) for name in names)


def four_against_four(game):
    """On the starter set. The SPARKS encounter is a hard one, and the NoR fight is on a map."""
    if game == "sparks":
        spells = tuple(map(starter_card, ("Blight Psalm", "Marsh Ague", "Clutching Briar")))
        lineup = (
            SimulatedEnemy(starter_card("Mire Abbot"), 1, spells, leader=True),
            SimulatedEnemy(starter_card("Reed Cutthroat"), 1, spells[:1]),
            *starter_foes("Peat Shambler", "Silt Lurker"),
        )
        encounter = sparks.encounter_of(lineup, "hard", "G")
        return sparks.against(sparks.campaign_of(starter_party()), encounter, cards_of(lineup))
    party = [nor.PartyMember(deck.name, deck.cards) for deck in starter_decks()[:4]]
    lineup = starter_foes("Culvert Troll", "Vault Gnasher", "Peat Shambler", "Gibbet Rook")
    return nor.against(nor.campaign_of(party, HALL), nor.roster_of(lineup), cards_of(lineup))


def at_random(setup, sides):
    return dict.fromkeys(sides, referee_for(setup.game).random_player)
