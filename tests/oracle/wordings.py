"""Invented abilities that the grammar reads, one or more for each kind of wording."""

from manatable.cards.model import Face
from manatable.oracle.compiler import compile_face


def permanent(text, name="Bog Ox", cost="{X}{G}", types=("Creature",), **details):
    return Face(name, cost, types=types, text=text, power="2", toughness="2", colors="G", **details)


def sorcery(text, name="Marsh Rite", cost="{X}{G}"):
    return Face(name, cost, types=("Sorcery",), text=text, colors="G")


def only(face):
    (ability,) = compile_face(face)
    return ability


def mode(face):
    (found,) = only(face).modes
    return found


SPELLS = [
    "Marsh Rite deals 7 damage to any target and you gain 1 life.",
    "Marsh Rite deals X damage divided as you choose among any number of target Oxen.",
    "Destroy target nongreen Ox with power 2 or less. It can't be regenerated. Its controller draws two cards.",
    "Exile up to two target artifacts, then return those cards to the battlefield under their owner's control.",
    "Target Ox you control gets +3/+0 and gains reach until end of turn. Then it fights target Elk you don't control.",
    "Counter target Ox spell unless its controller pays {7}.",
    "Each player sacrifices an Elk of their choice, then draws four cards.",
    "Target opponent reveals their hand. You choose an Elk card from it. That player discards that card.",
    "Search your library for up to three Cave cards, put them onto the battlefield tapped, then shuffle.",
    "Look at the top nine cards of your library. Put two of them into your hand and the rest into your graveyard.",
    "Create two 3/1 blue Elk creature tokens with reach. Sacrifice them at the beginning of the next end step.",
    "Choose one or both —\n• Tap target Elk.\n• Untap target Ox.",
    "Prevent the next 9 damage that would be dealt to target Elk this turn.",
    "Target Elk gets -1/-0 until end of turn. If you control a Cave, it gets -5/-0 until end of turn instead.",
    "You may discard two cards. If you do, you gain 1 life for each Elk card in your graveyard.",
    "Flip a coin. If you win the flip, scry 5. If you lose the flip, you lose 5 life.",
    "Gain control of target Elk until end of turn. Untap it.",
]
PERMANENTS = [
    "Reach, haste, protection from blue",
    "Bushido 4",
    "Ward {6}",
    "Kicker—Sacrifice an Elk.",
    "Equip {9}",
    "Morph {5}{G}{U}",
    "When this creature enters, if it was kicked, return another target Elk to its owner's hand.",
    "Whenever another Elk you control dies, you may pay {5}. When you do, put two +1/+1 counters on target Ox.",
    "Whenever Bog Ox deals combat damage to a player, that player mills that many cards.",
    "At the beginning of each opponent's upkeep, that player loses 3 life unless they sacrifice an Elk.",
    "Landfall — Whenever a Cave you control enters, Oxen you control get +0/+3 until end of turn.",
    "{4}, {T}, Sacrifice another Elk: You gain life equal to the sacrificed creature's toughness.",
    "{5}{G}: Return this card from your graveyard to the battlefield tapped. Activate only during your upkeep.",
    "{T}, Pay 3 life: Add {G}{G} or {U}{U}.",
    "−4: Each opponent discards three cards at random.",
    "Other Oxen you control get +0/+3 and have reach.",
    "As long as you control four or more Elks, Bog Ox has haste and can't be blocked by Oxen.",
    'Enchanted creature has "{T}: Target Elk gets +4/+4 until end of turn."',
    "This creature enters tapped with X +1/+1 counters on it.",
    "Bog Ox's power is equal to the number of Caves you control.",
    "Elk spells you cast cost {3} less to cast.",
    "As an additional cost to cast this spell, exile two Elk cards from your graveyard.",
    "Prevent all combat damage that would be dealt to Elks you control.",
]
FACES = [*map(sorcery, SPELLS), *map(permanent, PERMANENTS)]
