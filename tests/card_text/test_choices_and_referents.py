"""Choices that Magic leaves to a player, and words that could be taken for the wrong card or player."""

import pytest

from manatable.engine.actions import zones
from manatable.engine.model.entities import Player
from manatable.engine.table.questions import Answer
from manatable.oracle.compiler import is_understood
from tests.engine.plain import Duel, creature, instant
from tests.support.play import card


@pytest.fixture
def duel():
    return Duel()


@pytest.mark.parametrize("keep", [0, 1])
def test_the_controller_of_two_like_legends_chooses_which_stays(duel, keep):
    legend = creature(name="Old Brindle", types="Legendary Creature — Ox")
    both = [duel.put(legend, duel.ana), duel.cast(legend)]
    duel.answer(Answer((both[keep],)))
    assert [duel.table.obj(id).zone for id in (both[keep], both[1 - keep])] == ["battlefield", "graveyard"]


@pytest.mark.parametrize(
    "text",
    [
        "Look at the top three cards of your library. "
        "Put one of those cards into your hand and the rest on the bottom of "
        "your library in any order.",
        "Look at the top three cards of your library. Exile one of them, then put the rest on the bottom of your "
        "library in any order.",
    ],
)
def test_cards_go_to_the_bottom_in_the_order_given(duel, text):
    for name in "ABC":
        duel.put(creature(name=name), duel.ana, "library")
    duel.arrange(lambda table: zones.set_order(table, duel.ana, "library", table.zone(duel.ana, "library")[::-1]))
    first, second, third = duel.table.zone(duel.ana, "library")[:3]
    duel.cast(instant(text))
    duel.answer(Answer((first,)))
    duel.answer(Answer(piles={"bottom": (third, second)}))
    assert [duel.table.name(id) for id in duel.table.zone(duel.ana, "library")[-2:]] == ["A", "B"]


def test_the_creature_that_died_is_not_the_target(duel):
    text = (
        "Whenever a creature you control dies, target creature you control gets +X/+0 until end of turn, where X is "
        "the power of the creature that died."
    )
    duel.put(card("Wake", "{1}", "Enchantment", text), duel.ana)
    duel.put(creature("5/1"), duel.ana)
    heir = duel.put(creature("1/4"), duel.ana)
    duel.cast(instant("Destroy all creatures with power 5 or greater."))
    if duel.prompts:
        duel.answer(Answer((heir,)))
    assert duel.size(heir) == "6/4"


@pytest.mark.parametrize("test", ["controls two or more creatures", "controls more creatures than you"])
def test_what_two_opponents_have_is_not_added_up(duel, test):
    cy = duel.arrange(lambda table: table.add(Player("Cy", "enemy", "cy", life=20)).id)
    for player in (duel.ana, duel.bo, cy):
        duel.put(creature(), player)
    spell = instant(f"If an opponent {test}, you gain 3 life.")
    duel.cast(spell)
    assert duel.life(duel.ana) == 20
    duel.put(creature(), cy)
    duel.cast(spell)
    assert duel.life(duel.ana) == 23


def test_that_creature_is_the_one_that_the_spell_targets(duel):
    text = "Whenever you cast a spell that targets only a single creature, put a +1/+1 counter on that creature."
    duel.put(card("Echo", "{1}", "Enchantment", text), duel.ana)
    ox = duel.put(creature("2/2"), duel.ana)
    duel.cast(instant("Untap target creature."), answers={"target:0:0": Answer((ox,))})
    assert duel.size(ox) == "3/3"


@pytest.mark.parametrize(
    ("types", "text"),
    [
        ("Sorcery", "Each player chooses two lands they control. Tap all other permanents."),
        (
            "Artifact",
            "Sacrifice a land, Exile a creature card from your graveyard: Create a token that's a copy of the "
            "exiled card.",
        ),
        (
            "Enchantment — Aura",
            "Enchant artifact\nAs long as enchanted artifact isn't a creature, it's an artifact "
            "creature with base power and toughness 3/3.",
        ),
        ("Instant", "Choose one —\n• You gain 2 life.\n• Scry 2.\nDraw a card."),
        ("Instant", "Exile target creature. You gain 1 life for each card exiled from your hand this way."),
        (
            "Instant",
            "Choose a creature you control. Until end of turn, all damage that would be dealt to creatures you "
            "control is dealt to that creature instead.",
        ),
        (
            "Instant",
            "Until end of turn, whenever a creature dies, exile the top card of your library. You may play it this "
            "turn.",
        ),
        (
            "Enchantment",
            "Whenever a creature dies, return it to the battlefield under your control at the beginning of the next "
            "end step. That creature is a Spirit in addition to its other types.",
        ),
        (
            "Artifact",
            "As this artifact enters, choose a creature type.\n{T}: Choose a color. Add an amount of mana of that "
            "color equal to the number of Elves you control of the chosen type.",
        ),
    ],
)
def test_text_that_would_be_played_wrongly_is_left_to_people(types, text):
    assert not is_understood(card("Riddle", "{1}", types, text).front)
