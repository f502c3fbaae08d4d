"""Which cards an effect follows: a mutated creature's, and copies."""

import pytest

from manatable.engine.casting import activating
from manatable.engine.casting.casting import Cast
from manatable.engine.effects import support
from manatable.games import RULESETS
from tests.engine.plain import Duel, creature, instant
from tests.nor.evening import Evening
from tests.support.play import card

BEAST = creature("4/4", "Mutate {0}\nFlying", "Beast")
BOTH = ["Beast", "Bird"]


@pytest.fixture
def duel():
    return Duel()


def mutated(duel, text=""):
    bird = duel.put(creature("1/1", text, "Bird"), duel.ana)
    duel.do(Cast(duel.ana, duel.put(BEAST, duel.ana, "hand"), 0, "mutate"), bird, seat=duel.ana_seat)
    duel.answer("over")
    return bird


def test_a_flickered_mutated_creature_comes_back_as_its_separate_cards(duel):
    flicker = instant("Exile target creature, then return it to the battlefield under its owner's control.")
    duel.cast(flicker, mutated(duel))
    assert sorted(duel.names(duel.ana, "battlefield")) == BOTH


def test_every_card_of_a_mutated_creature_returns_when_what_exiled_it_leaves(duel):
    text = "When this artifact enters, exile target creature until this artifact leaves the battlefield."
    mutated(duel)
    duel.cast(card("Cage", "{0}", "Artifact", text))
    (cage,) = duel.table.zone(duel.ana, "battlefield")
    duel.cast(instant("Destroy target artifact."), cage)
    assert sorted(duel.names(duel.ana, "battlefield")) == BOTH


def test_a_mutated_creatures_own_trigger_returns_all_its_cards(duel):
    beast = mutated(duel, "When this creature dies, return it to its owner's hand.")
    duel.cast(instant("Destroy target creature."), beast)
    assert sorted(duel.names(duel.ana, "hand")) == BOTH


def test_a_later_spell_returns_only_the_card_that_it_targets(duel):
    beast = mutated(duel)
    duel.cast(instant("Destroy target creature."), beast)
    duel.cast(instant("Return target creature card from your graveyard to your hand."), beast)
    assert duel.names(duel.ana, "hand") == ["Beast"]


def test_a_token_loses_a_mutation_when_a_shift_shuffles_the_card_away():
    game = Evening()
    game.wear(card("Bog Ox", "{0}", "Creature — Ox", stats="4/4"))
    game.do(Cast(game.ana, game.hold_card(BEAST), 0, "mutate"), game.token, rolls=[10])
    assert "flying" in game.table.stats(game.token).keywords
    game.fight()
    assert "flying" not in game.table.stats(game.token).keywords


def test_a_copy_that_is_cast_is_not_a_card_played(duel):
    duel.put(card("Ledger", "{0}", "Artifact", "Whenever you play a card from exile, you gain 5 life."), duel.ana)
    tonic = duel.put(instant("You gain 1 life."), duel.ana, "graveyard")
    text = "Exile target instant card from your graveyard. Copy it. You may cast the copy without paying its mana cost."
    duel.cast(instant(text), tonic)
    while duel.prompts:
        duel.answer()
    assert duel.life(duel.ana) == 21


def test_a_granted_equip_ability_always_has_a_label(duel):
    text = "Equipment you control have equip Knight {0}.\nEquipment you control have equip—Pay 2 life."
    duel.put(card("Armoury", "{0}", "Artifact", text), duel.ana)
    duel.put(card("Lance", "{0}", "Artifact — Equipment"), duel.ana)
    labels = [it.label for it in activating.offers(duel.table, duel.table.player(duel.ana)) if it.kind == "equip"]
    assert labels[0] == "Equip Knight {0}"
    assert all(labels)


def test_a_trigger_that_counts_other_attackers_is_by_hand_whoever_attacks():
    text = "Whenever a creature you control attacks, you gain 1 life for each other attacking creature."
    assert support.explain(card("Banner", "{1}", "Enchantment", text), RULESETS["nor"]).status != "automatic"
