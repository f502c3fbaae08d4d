"""Text that replaces events, and choices that later text refers to, under Magic's own rules."""

import pytest

from manatable.engine.actions import combat
from manatable.engine.casting.casting import Cast
from manatable.engine.commands.manual.numbers import DealDamage
from manatable.engine.model.errors import Refused
from tests.engine.plain import Duel, creature, instant
from tests.support.play import card

DOUBLER = "If a source you control would deal damage to a permanent or player, it deals double that damage instead."
JAB = instant("This spell deals 3 damage to any target.")


@pytest.fixture
def duel():
    return Duel()


def rule(duel, text, player=None):
    return duel.put(card(f"Law of {text[-40:]}", "{1}", "Enchantment", text), player or duel.ana)


def test_two_doublers_each_apply_once_and_only_to_your_sources(duel):
    rule(duel, DOUBLER)
    rule(duel, DOUBLER)
    duel.cast(JAB, duel.bo)
    duel.cast(JAB, duel.ana, player=duel.bo)
    assert (duel.life(duel.bo), duel.life(duel.ana)) == (8, 17)


def test_prevention_comes_before_doubling_as_the_victim_would_choose(duel):
    rule(duel, DOUBLER)
    rule(duel, "If a source would deal damage to you, prevent 1 of that damage.", duel.bo)
    duel.cast(JAB, duel.bo)
    assert duel.life(duel.bo) == 16


def test_the_next_two_damage_is_redirected_and_then_no_more(duel):
    ox, wall = duel.put(creature("2/9"), duel.ana), duel.put(creature("0/9"), duel.ana)
    text = "The next 2 damage that would be dealt to target Ox this turn is dealt to another target creature instead."
    duel.cast(instant(text), ox, wall)
    duel.cast(JAB, ox)
    duel.cast(JAB, ox)
    assert (duel.obj(ox).damage, duel.obj(wall).damage) == (4, 2)


def test_two_redirections_to_each_other_end(duel):
    text = "All damage that would be dealt to other creatures you control is dealt to this creature instead."
    first, second = (duel.put(creature("1/9", text, name), duel.ana) for name in ("Ox", "Yak"))
    duel.cast(JAB, first)
    assert duel.obj(first).damage + duel.obj(second).damage == 3


def test_what_was_prevented_is_counted(duel):
    ox = duel.put(creature("2/2"), duel.ana)
    shield = "Prevent the next 2 damage that would be dealt to target creature this turn."
    duel.cast(instant(f"{shield} For each 1 damage prevented this way, put a +1/+1 counter on that creature."), ox)
    duel.cast(JAB, ox)
    assert (duel.size(ox), duel.obj(ox).damage) == ("4/4", 1)


def test_damage_that_cannot_be_prevented_still_costs_a_counter(duel):
    text = "If damage would be dealt to this creature, prevent that damage. Remove a +1/+1 counter from this creature."
    ghost = duel.cast(creature("5/5", f"This creature enters with two +1/+1 counters on it.\n{text}"))
    duel.do(DealDamage(ghost, 9))
    assert (duel.size(ghost), duel.obj(ghost).damage) == ("6/6", 0)
    duel.cast(instant("This spell deals 2 damage to target creature. The damage can't be prevented."), ghost)
    assert (duel.size(ghost), duel.obj(ghost).damage) == ("5/5", 2)


def test_counters_are_added_to_and_then_doubled(duel):
    would = "If one or more +1/+1 counters would be put on a creature you control,"
    rule(duel, f"{would} twice that many +1/+1 counters are put on it instead.")
    rule(duel, f"{would} that many plus one +1/+1 counters are put on it instead.")
    assert duel.size(duel.cast(creature("0/0", "This creature enters with a +1/+1 counter on it."))) == "4/4"


def test_extra_tokens_are_doubled_once(duel):
    would = "If one or more tokens would be created under your control,"
    rule(duel, f"{would} twice that many of those tokens are created instead.")
    rule(duel, f"{would} those tokens plus that many 1/1 green Elf creature tokens are created instead.")
    duel.cast(instant("Create a 2/2 black Zombie creature token."))
    names = duel.names(duel.ana, "battlefield")
    assert (names.count("Zombie"), names.count("Elf")) == (2, 2)


def test_each_draw_is_replaced_but_not_the_draws_in_its_place(duel):
    rule(duel, "If you would draw a card, draw two cards instead.")
    duel.cast(instant("Draw two cards."))
    assert len(duel.names(duel.ana, "hand")) == 4


def test_dredge_mills_in_place_of_a_draw(duel):
    duel.put(creature("1/1", "Dredge 3", "Mire Ox"), duel.ana, "graveyard")
    duel.cast(instant("Draw a card."))
    duel.answer(True)
    assert (duel.names(duel.ana, "hand"), duel.names(duel.ana, "graveyard").count("Pebble")) == (["Mire Ox"], 3)


def test_creatures_that_die_together_with_the_replacement_are_still_exiled_and_do_not_die(duel):
    duel.put(creature("1/1", "If a creature an opponent controls would die, exile it instead."), duel.ana)
    ox = duel.put(creature("2/2", "When this creature dies, you gain 5 life."), duel.bo)
    duel.cast(instant("Destroy all creatures."))
    assert (duel.obj(ox).zone, duel.life(duel.bo)) == ("exile", 20)


def test_a_card_shuffles_itself_away_from_any_zone(duel):
    text = "If this card would be put into a graveyard from anywhere, shuffle it into its owner's library instead."
    duel.put(creature("9/9", text, "Towering Ox"), duel.ana, "hand")
    duel.cast(instant("Discard your hand."))
    assert "Towering Ox" in duel.names(duel.ana, "library")


def test_what_a_replacement_exiles_is_exiled_with_its_source(duel):
    text = "If a creature an opponent controls would die, exile it instead."
    keeper = duel.put(creature("1/1", f"{text}\nThis creature gets +1/+1 for each card exiled with it."), duel.ana)
    duel.cast(JAB, duel.put(creature("2/2"), duel.bo))
    assert duel.size(keeper) == "2/2"


def test_an_aura_gives_protection_from_its_own_chosen_colour_and_stays(duel):
    ox = duel.put(creature("2/2"), duel.ana)
    text = "Enchanted creature has protection from the chosen color. This effect doesn't remove this Aura."
    ward = duel.cast(
        card("Ward", "{W}", "Enchantment — Aura", f"Enchant creature\nAs this Aura enters, choose a color.\n{text}"), ox
    )
    duel.answer("W")
    assert duel.obj(ward).attached_to == ox
    with pytest.raises(Refused):
        duel.cast(instant("Tap target creature.", "{W}"), ox)


def test_a_creature_is_the_chosen_type(duel):
    duel.put(creature("1/1", "Other Elf creatures you control get +1/+1.", types="Creature — Elf"), duel.ana)
    text = "As ~ enters, choose a creature type.\n~ is the chosen type in addition to its other types."
    mimic = duel.cast(creature("2/2", text))
    duel.answer("Elf")
    assert duel.size(mimic) == "3/3"


@pytest.mark.parametrize(
    ("sort", "answer", "shown"), [("creature type", "Elf", "Elf"), ("color", "U", "blue"), ("player", "", "Bo")]
)
def test_everyone_sees_a_lasting_choice_on_its_permanent(duel, sort, answer, shown):
    idol = duel.cast(creature("2/2", f"As ~ enters, choose a {sort}."))
    duel.answer(answer or duel.bo)
    assert duel.view(duel.bo_seat).objects[idol].badges[-1] == f"Chosen: {shown}"


def test_a_type_of_your_choice_is_asked_for_as_the_spell_resolves(duel):
    ox, elf = duel.put(creature("2/2"), duel.ana), duel.put(creature("1/1", types="Creature — Elf"), duel.ana)
    duel.cast(instant("Creatures of the creature type of your choice get +2/+2 until end of turn."))
    duel.answer("Elf")
    assert (duel.size(ox), duel.size(elf)) == ("2/2", "3/3")


def test_a_named_spell_cannot_be_cast(duel):
    duel.put(JAB, duel.bo, "graveyard")
    duel.cast(creature("2/2", "As ~ enters, choose a nonland card name.\nSpells with the chosen name can't be cast."))
    duel.answer(JAB.name)
    with pytest.raises(Refused, match="stops you casting"):
        duel.cast(JAB, duel.ana, player=duel.bo)


def test_one_spell_and_one_card_a_turn(duel):
    rule(
        duel,
        "Each player can't cast more than one spell each turn.\nEach player can't draw more than one card each turn.",
    )
    duel.cast(instant("Draw a card. Draw two cards."))
    assert duel.names(duel.ana, "hand") == ["Pebble"]
    with pytest.raises(Refused, match="more spells"):
        duel.cast(JAB, duel.bo)


def test_a_rule_for_the_turn_binds_a_creature_that_arrives_later(duel):
    attacker = duel.put(creature("2/2"), duel.ana)
    duel.cast(instant("Creatures without flying can't block this turn."))
    late = duel.put(creature("1/1"), duel.bo)
    assert combat.why_not_block(duel.table, duel.obj(late), duel.obj(attacker))
    duel.end_turn()
    later = duel.put(creature("1/2"), duel.bo)
    assert not any(combat.why_not_block(duel.table, duel.obj(id), duel.obj(attacker)) for id in (late, later))


def test_a_rule_remembers_the_player_that_it_named(duel):
    attacker, ally = (duel.put(creature(stats), duel.ana) for stats in ("1/1", "2/2"))
    foe = duel.put(creature("3/3"), duel.bo)
    text = "Target creature can't be blocked this turn by creatures target player controls."
    duel.cast(instant(text), attacker, duel.bo)
    barred = [bool(combat.why_not_block(duel.table, duel.obj(id), duel.obj(attacker))) for id in (ally, foe)]
    assert barred == [False, True]


def test_cards_delved_for_a_creature_are_exiled_with_it(duel):
    duel.put(JAB, duel.ana, "graveyard")
    text = "Delve\nThis creature enters with a +1/+1 counter on it for each instant card exiled with it."
    drake = duel.put(creature("2/2", text, cost="{1}"), duel.ana, "hand")
    duel.do(Cast(duel.ana, drake), seat=duel.ana_seat)
    assert duel.size(drake) == "3/3"
