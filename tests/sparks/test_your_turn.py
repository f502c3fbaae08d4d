"""Abilities that may be used only during your turn, in a game where rounds are declared before anyone's turn."""

from tests.support.play import card


def test_an_ability_for_your_turn_can_be_declared(game):
    ana = game.join("Ana")
    game.fight()
    game.put(card("Charm", "{1}", "Artifact", "{T}: You gain 2 life. Activate only during your turn."), ana.player)
    game.put(card("Bell", "{1}", "Artifact", "{0}: You gain 2 life. Activate only during combat."), ana.player)
    game.enemies_pass()
    before = game.health("party")
    game.refuses("does not let it be used now", ana.use, "Bell")
    ana.use("Charm")
    game.resolve()
    assert game.health("party") == before + 2


def test_an_ability_for_your_upkeep_can_be_declared(game):
    ana = game.join("Ana")
    game.fight()
    game.put(card("Bell", "{1}", "Artifact", "{T}: You gain 2 life. Activate only during your upkeep."), ana.player)
    game.enemies_pass()
    before = game.health("party")
    ana.use("Bell")
    game.resolve()
    assert game.health("party") == before + 2


def test_an_instant_for_your_turn_can_be_cast_while_the_round_is_declared(game):
    ana = game.join(
        "Ana", None, card("Dawn Sip", "{0}", "Instant", "Cast this spell only during your turn.\nYou gain 2 life.")
    )
    game.fight()
    before = game.health("party")
    ana.cast("Dawn Sip")
    assert game.health("party") == before + 2
