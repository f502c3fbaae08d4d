"""Words that point at one of several things mean the right one, or leave the ability to be played by hand."""

import pytest

from manatable.engine.effects import support
from tests.engine.plain import PLAIN, Duel, creature, instant
from tests.support.play import card


def says(text):
    return support.explain(instant(text), PLAIN).abilities[0].does


def test_a_newcomer_is_not_among_those_you_already_control():
    game = Duel()
    text = "Each other Ox you control enters with an additional +1/+1 counter on it for each Ox you already control."
    game.put(creature("2/2", text), game.ana)
    calf = game.cast(creature("1/1"))
    assert game.size(calf) == "2/2"


def test_it_after_that_creature_is_the_one_that_would_be_hurt():
    game = Duel()
    text = (
        "If this creature would deal damage to a creature, "
        "prevent that damage and that creature's owner shuffles it into their library."
    )
    usher = game.put(creature("2/2", text, name="Usher"), game.ana)
    guest = game.put(creature("0/4", name="Guest"), game.bo)
    game.cast(instant("Target creature you control fights target creature you don't control."), [usher], [guest])
    assert game.names(game.ana, "battlefield") == ["Usher"]
    assert "Guest" in game.names(game.bo, "library")


@pytest.mark.parametrize(
    "text",
    [
        "Whenever a player casts a red spell, each other player draws a card.",
        "{T}: Shuffle all cards from your hand and all lands you own into your library, then draw that many cards.",
        "{T}: Destroy target creature that shares a color with each creature you control.",
        "Tap two untapped creatures you control: "
        "Destroy target creature that shares a color with each creature tapped this way.",
        "{T}: Search your library for a Plains card, put it onto the battlefield, then shuffle. "
        "If you control an Ox, untap all Plains put onto the battlefield this way. They become 1/1 creatures.",
    ],
)
def test_what_the_table_would_get_wrong_is_played_by_hand(text):
    assert support.status(card("Puzzle Box", "{2}", "Artifact", text), PLAIN) != "automatic"


def test_a_token_is_described_with_its_name():
    assert "legendary Ox creature token named Bess" in says("Create Bess, a legendary 1/1 red Ox creature token.")


def test_a_red_spell_is_a_red_source():
    game = Duel()
    ox = game.put(creature("2/2"), game.ana)
    game.cast(instant("Prevent all damage that red sources would deal to creatures you control this turn."))
    game.cast(card("Scorch", "{R}", "Instant", "Scorch deals 3 damage to target creature."), [ox])
    assert game.names(game.ana, "battlefield") == ["Ox 2/2"]
