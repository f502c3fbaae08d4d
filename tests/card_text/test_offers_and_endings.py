"""Offers that must be made, and what must still happen when a permanent or its story ends."""

import pytest

from manatable.engine.casting.activating import Activate
from manatable.oracle import tree
from manatable.oracle.compiler import compile_face
from tests.engine.plain import Duel, creature, instant
from tests.support.play import card


@pytest.mark.parametrize(("whose", "owner"), [("your", "ana"), ("target opponent's", "bo")])
def test_a_look_that_something_follows_from_is_offered(whose, owner):
    game = Duel()
    game.put(creature(name="Elk"), getattr(game, owner), "library")
    top = game.table.rules.library(game.table, getattr(game, owner))[0]
    text = f"When this creature enters, you may look at the top card of {whose} library. If you do, exile that card."
    game.cast(creature(text=text))
    game.answer(True)
    assert game.obj(top).zone == "exile"


def test_declining_one_offer_leaves_the_next():
    game = Duel()
    first, second = (game.put(creature(), game.bo) for _ in range(2))
    game.cast(instant("You may tap target creature, then you may tap another target creature."), first, second)
    game.answer(False)
    game.answer(True)
    assert (game.obj(first).tapped, game.obj(second).tapped) == (False, True)


def test_equip_with_a_discount_keeps_its_target():
    game = Duel()
    ox = game.put(creature(), game.ana)
    text = "Equip {2}. This ability costs {2} less to activate if you're the monarch."
    hat = game.put(card("Hat", "{1}", "Artifact — Equipment", text), game.ana)
    game.put(creature(), game.ana)
    game.give_mana(game.ana, "GG")
    game.do(Activate(hat, 1), ox, seat=game.ana_seat)
    assert game.obj(hat).attached_to == ox


def test_a_saga_ends_though_its_last_chapter_has_no_target():
    game = Duel()
    saga = game.cast(card("Tale", "{1}", "Enchantment — Saga", "I — You gain 1 life.\nII — Destroy target artifact."))
    assert game.obj(saga).zone == "battlefield"
    game.next_step("main", game.ana)
    assert game.obj(saga).zone == "graveyard"


@pytest.mark.parametrize(("state", "life"), [("enchanted", 23), ("equipped", 20)])
def test_the_dead_are_remembered_with_what_they_wore(state, life):
    game = Duel()
    ox = game.put(creature(text=f"When this creature dies, if it was {state}, you gain 3 life."), game.ana)
    game.cast(card("Charm", "{1}", "Enchantment — Aura", "Enchant creature"), ox)
    game.cast(instant("Destroy target creature."), ox)
    assert game.life(game.ana) == life


def test_one_choice_for_a_whole_side_to_ignore_blockers_is_by_hand():
    text = "You may have creatures you control assign their combat damage this turn as though they weren't blocked."
    assert isinstance(compile_face(instant(text).front)[0], tree.Unread)


def test_copying_a_countered_spell_is_by_hand():
    text = "Counter target instant spell. You may copy the spell countered this way."
    assert isinstance(compile_face(instant(text).front)[0], tree.Unread)
