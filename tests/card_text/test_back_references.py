"""What "it" and "that" mean where a nearer noun is not the one meant, and what happens once for several things."""

import pytest

from manatable.engine.actions import damage, zones
from manatable.engine.casting.casting import Cast
from manatable.engine.model.damage import Damage
from manatable.oracle.compiler import is_understood
from tests.card_text.stages import stage
from tests.engine.plain import Duel, creature, instant
from tests.support.play import card


@pytest.fixture
def duel():
    return Duel()


@pytest.mark.parametrize(
    "text",
    [
        "{1}: Exile target creature. Then if there are two or more cards exiled with this enchantment, transform it.",
        "At the beginning of your end step, if enchanted Equipment is attached to a creature, tap that creature.",
    ],
)
def test_a_word_that_points_at_nothing_named_is_played_by_hand(text):
    assert not is_understood(card("Riddle", "{1}", "Enchantment", text).front)


def test_it_is_the_enchanted_creature_whichever_event_came(duel):
    ox, biter = duel.put(creature("2/5"), duel.bo), duel.put(creature("1/1"), duel.ana)
    text = "Enchant creature\nWhen enchanted creature becomes tapped or is dealt damage, exile it."
    aura = duel.put(card("Thin Ice", "{1}", "Enchantment — Aura", text), duel.ana, "hand")
    duel.arrange(lambda table: zones.move(table, table.obj(aura), "battlefield", attached_to=ox))
    duel.cast(instant("Each creature you control deals 1 damage to target creature an opponent controls."), ox)
    assert [duel.table.obj(id).zone for id in (ox, biter)] == ["exile", "battlefield"]


def test_a_creature_becomes_a_copy_of_the_one_chosen_before_it(duel):
    small, big = duel.put(creature("1/1"), duel.ana), duel.put(creature("5/5"), duel.bo)
    text = "Choose a creature an opponent controls. Target creature you control becomes a copy of that creature."
    duel.cast(instant(text), small)
    assert duel.size(small) == duel.size(big) == "5/5"


def test_each_search_of_a_loop_finds_another_card(duel):
    for _ in range(2):
        duel.put(creature(), duel.ana)
    elks = [duel.put(creature(name="Elk"), duel.ana, "library") for _ in range(2)]
    text = (
        "For each creature you control, you may search your library for a creature card. "
        "Put those cards onto the battlefield, then shuffle."
    )
    duel.cast(instant(text))
    while duel.prompts:
        offered = getattr(duel.prompts[0].question, "options", ())
        duel.answer(min(option.id for option in offered) if offered else True)
    assert [duel.obj(id).zone for id in elks] == ["battlefield"] * 2


def test_hits_that_land_together_use_up_one_counter(duel):
    text = "If damage would be dealt to this creature, prevent that damage. Remove a +1/+1 counter from this creature."
    ghost, knight = duel.put(creature("1/1", text), duel.ana), duel.put(creature("1/1"), duel.ana)
    duel.arrange(lambda table: table.update(table.obj(ghost), counters={"+1/+1": 3}))
    duel.arrange(lambda table: table.update(table.obj(knight), counters={"shield": 1}))
    oxen = [duel.put(creature(), duel.bo) for _ in range(2)]
    hits = [Damage(target, 2, ox, duel.bo, combat=True) for ox in oxen for target in (ghost, knight)]
    duel.arrange(lambda table: damage.deal_together(table, hits))
    assert duel.size(ghost) == "3/3"
    assert (duel.table.obj(knight).zone, duel.table.obj(knight).counters) == ("battlefield", {})


def test_a_creature_that_stands_in_for_an_opponent_discards_as_many_as_are_picked():
    game = stage("nor")
    game.arrange(lambda table: [zones.move(table, it, "exile") for it in table.everyones("hand")])
    text = "Target opponent reveals their hand. You choose two cards from it. That player discards those cards."
    game.play(Cast(game.you, game.put(instant(text), game.you, "hand")), override=True)
    game.finish()
    assert any("discards 2 cards" in line for line in game.lines())


def test_a_rule_for_a_player_binds_the_controller_of_the_creature_that_stands_in():
    game = stage("nor")
    text = "Creatures target opponent controls don't untap during their next untap step."
    game.play(Cast(game.you, game.put(instant(text), game.you, "hand")), override=True)
    game.finish()
    game.arrange(lambda table: table.update(table.obj(game.foe), tapped=True))
    game.pass_a_round()
    assert game.obj(game.foe).tapped


def test_their_total_power_is_as_they_last_stood(duel):
    duel.put(creature("3/3"), duel.ana)
    text = "Destroy all creatures, then exile the top X cards of your library, where X is their total power."
    duel.cast(instant(text))
    assert len(duel.table.zone(duel.ana, "library")) == 7
