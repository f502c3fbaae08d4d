"""Compiled text, carried out under Magic's own rules."""

import pytest

from manatable.engine.actions import combat
from manatable.engine.actions.stack import Resolve, top
from manatable.engine.casting.activating import Activate
from manatable.engine.casting.casting import Cast
from manatable.engine.commands.campaign import RuleOnCard
from manatable.engine.commands.manual.numbers import DealDamage
from manatable.engine.commands.manual.permanents import Destroy
from manatable.engine.effects.support import explain
from manatable.engine.model.errors import Refused
from manatable.engine.table.questions import Manual
from tests.engine.plain import PLAIN, Duel, creature, instant
from tests.support.play import card


@pytest.fixture
def duel():
    return Duel()


def use(duel, obj, *replies, nth=0):
    duel.give_mana(duel.ana, ["WUBRG"] * 10)
    offers = [it for it in duel.view(duel.ana_seat).offers if it.subject == obj and isinstance(it.command, Activate)]
    return duel.do(offers[nth].command, *replies, seat=duel.ana_seat)


def test_a_burn_spell_kills_its_target_and_is_spent(duel):
    ox = duel.put(creature("2/2"), duel.bo)
    spell = duel.cast(instant("This spell deals 2 damage to any target."), ox)
    assert (duel.obj(ox).zone, duel.obj(spell).zone) == ("graveyard", "graveyard")


def test_a_boost_ends_with_the_turn(duel):
    ox = duel.put(creature("2/2"), duel.ana)
    duel.cast(instant("Target creature gets +3/+1 and gains flying until end of turn."), ox)
    assert (duel.size(ox), duel.table.stats(ox).keywords) == ("5/3", {"flying"})
    duel.end_turn()
    assert (duel.size(ox), duel.table.stats(ox).keywords) == ("2/2", set())


def test_text_that_is_half_understood_is_played_by_hand_in_full(duel):
    spell = duel.cast(instant("If the moon is full, draw two cards.", "{2}{U}"))
    assert duel.names(duel.ana, "hand") == []
    assert len(duel.table.player(duel.ana).pool) == 7
    question = duel.prompts[0].question
    assert isinstance(question, Manual)
    assert question.text == ("If the moon is full, draw two cards.",)
    duel.answer()
    assert duel.obj(spell).zone == "graveyard"


def test_the_gm_switches_a_card_to_manual(duel):
    gift = instant("You gain 3 life.")
    duel.put(gift, duel.bo, "hand")
    duel.do(RuleOnCard(gift.key, manual=True, ruling="Only at dawn."))
    duel.cast(gift)
    assert duel.life(duel.ana) == 20
    assert duel.prompts[0].question.text == ("You gain 3 life.",)


def test_a_card_with_one_unread_ability_is_assisted():
    found = explain(creature(text="Flying\n{T}: Sing until the moon is full."), PLAIN)
    assert [found.status, *(ability.status for ability in found.abilities)] == ["assisted", "automatic", "assisted"]


def test_x_is_chosen_paid_and_dealt(duel):
    duel.cast(instant("This spell deals X damage to any target.", "{X}{R}"), 4, duel.bo)
    assert (duel.life(duel.bo), len(duel.table.player(duel.ana).pool)) == (16, 5)


def test_only_the_chosen_mode_happens(duel):
    duel.cast(instant("Choose one —\n• You gain 4 life.\n• Draw a card."), "1")
    assert (duel.life(duel.ana), duel.names(duel.ana, "hand")) == (20, ["Pebble"])


def test_a_kicked_spell_does_more(duel):
    text = "Kicker {2}\nYou gain 2 life. If this spell was kicked, draw a card."
    duel.cast(instant(text), False)
    duel.cast(instant(text), True)
    assert (duel.life(duel.ana), duel.names(duel.ana, "hand")) == (24, ["Pebble"])


def test_flashback_casts_from_the_graveyard_and_then_exiles(duel):
    spell = duel.cast(instant("You gain 2 life.\nFlashback {3}"))
    duel.do(Cast(duel.ana, spell, way="flashback"), seat=duel.ana_seat)
    assert (duel.life(duel.ana), duel.obj(spell).zone) == (24, "exile")


def test_a_lord_boosts_the_others_while_it_stays(duel):
    lord = duel.put(creature("2/2", "Other Ox creatures you control get +1/+1."), duel.ana)
    friend, foe = duel.put(creature("1/1"), duel.ana), duel.put(creature("1/1"), duel.bo)
    assert [duel.size(id) for id in (lord, friend, foe)] == ["2/2", "2/2", "1/1"]
    duel.do(Destroy((lord,)))
    assert duel.size(friend) == "1/1"


def test_setting_stats_comes_before_boosts_whatever_the_order_of_casting(duel):
    ox = duel.put(creature("5/5"), duel.ana)
    duel.cast(instant("Target creature gets +2/+2 until end of turn."), ox)
    duel.cast(instant("Target creature has base power and toughness 0/1 until end of turn."), ox)
    assert duel.size(ox) == "2/3"


def test_an_aura_goes_with_its_host_and_equipment_stays(duel):
    ox = duel.put(creature("2/2"), duel.ana)
    aura = duel.cast(card("Yoke", "{G}", "Enchantment — Aura", "Enchant creature\nEnchanted creature gets +1/+2."), ox)
    text = "Equipped creature gets +2/+0.\nWhenever equipped creature dies, you gain 3 life.\nEquip {1}"
    goad = duel.put(card("Goad", "{1}", "Artifact — Equipment", text), duel.ana)
    use(duel, goad, ox)
    assert duel.size(ox) == "5/4"
    duel.do(Destroy((ox,)))
    assert (duel.obj(aura).zone, duel.obj(goad).zone, duel.obj(goad).attached_to) == (
        "graveyard",
        "battlefield",
        "",
    )
    assert duel.life(duel.ana) == 23


def test_a_death_trigger_knows_the_creature_as_it_last_was(duel):
    ox = duel.put(creature("2/2", "When this creature dies, you gain life equal to its power."), duel.ana)
    duel.cast(instant("Target creature gets +3/+0 until end of turn."), ox)
    duel.do(Destroy((ox,)))
    assert duel.life(duel.ana) == 25


def test_creatures_that_die_together_see_each_other_die(duel):
    duel.put(creature("1/1", "Whenever another creature dies, you gain 1 life."), duel.ana)
    duel.put(creature("1/1"), duel.ana)
    duel.put(creature("1/1"), duel.bo)
    duel.cast(instant("Destroy all creatures."))
    assert duel.life(duel.ana) == 22


def test_your_upkeep_is_not_your_opponents(duel):
    duel.put(card("Vigil", "{W}", "Enchantment", "At the beginning of your upkeep, you gain 1 life."), duel.ana)
    duel.next_step("upkeep", duel.bo)
    duel.next_step("upkeep", duel.ana)
    assert duel.life(duel.ana) == 21


def test_an_attack_trigger_fires(duel):
    ox = duel.put(creature("2/2", "Whenever this creature attacks, it gets +2/+0 until end of turn."), duel.ana)
    duel.arrange(lambda table: combat.begin_attack(table, table.obj(ox), duel.bo))
    assert duel.size(ox) == "4/2"


def test_tokens_are_made_and_cease_to_exist_when_they_leave(duel):
    duel.cast(instant("Create two 1/1 white Bird creature tokens with flying."))
    first, second = duel.table.zone(duel.ana, "battlefield")
    assert (duel.size(first), duel.table.stats(first).keywords) == ("1/1", {"flying"})
    duel.cast(instant("Return target creature to its owner's hand."), first)
    assert (duel.obj(first), duel.names(duel.ana, "hand"), duel.obj(second).zone) == (None, [], "battlefield")


def test_what_is_exiled_until_the_source_leaves_comes_back(duel):
    ox = duel.put(creature(), duel.bo)
    text = (
        "When this enchantment enters, exile target creature an opponent controls "
        "until this enchantment leaves the battlefield."
    )
    cage = duel.cast(card("Cage", "{W}", "Enchantment", text))
    assert duel.obj(ox).zone == "exile"
    duel.do(Destroy((cage,)))
    assert (duel.obj(ox).zone, duel.obj(ox).controller) == ("battlefield", duel.bo)


def test_borrowed_control_ends_with_the_turn(duel):
    ox = duel.put(creature(), duel.bo)
    duel.cast(instant("Gain control of target creature until end of turn."), ox)
    assert duel.obj(ox).controller == duel.ana
    duel.end_turn()
    assert duel.obj(ox).controller == duel.bo


def test_a_shield_prevents_only_so_much(duel):
    duel.cast(instant("Prevent the next 3 damage that would be dealt to any target this turn."), duel.ana)
    duel.do(DealDamage(duel.ana, 2))
    duel.do(DealDamage(duel.ana, 2))
    assert duel.life(duel.ana) == 19


def test_regeneration_saves_once(duel):
    ox = duel.put(creature(text="{G}: Regenerate this creature."), duel.ana)
    use(duel, ox)
    duel.do(Destroy((ox,)))
    assert (duel.obj(ox).zone, duel.obj(ox).tapped) == ("battlefield", True)
    duel.do(Destroy((ox,)))
    assert duel.obj(ox).zone == "graveyard"


def test_hexproof_bars_opponents_and_the_gm_can_overrule_it(duel):
    ox, _ = duel.put(creature(text="Hexproof"), duel.bo), duel.put(creature(), duel.bo)
    doom = duel.put(instant("Destroy target creature."), duel.ana, "hand")
    duel.give_mana(duel.ana, "B")
    with pytest.raises(Refused, match="hexproof"):
        duel.do(Cast(duel.ana, doom), ox, seat=duel.ana_seat)
    duel.do(Cast(duel.ana, doom), ox, override=True)
    assert duel.obj(ox).zone == "graveyard"
    assert "The GM overrules: It has hexproof." in duel.lines(duel.bo_seat)


def test_a_sacrifice_is_paid_before_the_effect_and_remembered(duel):
    text = "Sacrifice a creature: You gain life equal to the sacrificed creature's toughness."
    altar = duel.put(card("Altar", "{2}", "Artifact", text), duel.ana)
    _, big = duel.put(creature("1/1"), duel.ana), duel.put(creature("1/4"), duel.ana)
    use(duel, altar, big)
    assert (duel.obj(big).zone, duel.life(duel.ana)) == ("graveyard", 24)


def test_a_planeswalker_uses_one_ability_a_turn(duel):
    walker = duel.cast(
        card("Sage", "{U}", "Planeswalker — Sage", "+1: You gain 2 life.\n−5: Draw a card.", loyalty="3")
    )
    with pytest.raises(Refused, match="loyalty"):
        use(duel, walker, nth=1)
    use(duel, walker)
    assert (duel.obj(walker).counters, duel.life(duel.ana)) == ({"loyalty": 4}, 22)
    with pytest.raises(Refused, match="this turn"):
        use(duel, walker)


def test_a_search_takes_a_card_and_shuffles(duel):
    land = duel.put(card("Moor", "", "Basic Land — Forest"), duel.ana, "library")
    before = set(duel.table.zone(duel.ana, "library"))
    duel.cast(instant("Search your library for a basic land card, put it onto the battlefield tapped, then shuffle."))
    duel.answer([land], seat=duel.ana_seat)
    assert (duel.obj(land).zone, duel.obj(land).tapped) == ("battlefield", True)
    assert before.isdisjoint(duel.table.zone(duel.ana, "library"))


def resolve(duel):
    duel.do(Resolve(top(duel.state).id))


def test_responses_resolve_first_and_a_spell_without_its_target_does_nothing():
    duel = Duel(hold=True)
    ox = duel.put(creature(), duel.bo)
    duel.cast(instant("Destroy target creature. You gain 2 life."), ox)
    duel.cast(instant("Return target creature to its owner's hand."), ox, player=duel.bo)
    resolve(duel)
    resolve(duel)
    assert (duel.obj(ox).zone, duel.life(duel.ana)) == ("hand", 20)


@pytest.mark.parametrize(("pays", "life"), [(True, 25), (False, 20)])
def test_a_counterspell_with_a_way_out(pays, life):
    duel = Duel(hold=True)
    gift = duel.cast(instant("You gain 5 life."))
    duel.cast(instant("Counter target spell unless its controller pays {2}."), gift, player=duel.bo)
    resolve(duel)
    duel.reload()
    duel.answer(pays, seat=duel.ana_seat)
    if pays:
        resolve(duel)
    assert (duel.life(duel.ana), duel.obj(gift).zone) == (life, "graveyard")


def test_a_loop_of_triggers_ends_with_the_gm(duel):
    duel.put(card("Echo", "{W}", "Enchantment", "Whenever you gain life, you gain 1 life."), duel.ana)
    duel.cast(instant("You gain 1 life."))
    assert [(it.question.player, it.question.topic) for it in duel.prompts] == [("", "loop")]
    duel.answer(True)
    assert (top(duel.state), duel.prompts) == (None, [])


@pytest.mark.parametrize("keyword", ["Mentor", "Battle cry"])
def test_what_needs_a_second_attacker_is_left_to_people(keyword):
    assert explain(creature(text=keyword), PLAIN).status == "assisted"


def test_a_spell_is_not_offered_while_none_of_its_additional_costs_can_be_paid(duel):
    text = "As an additional cost to cast this spell, sacrifice a creature or discard a card.\nYou gain 3 life."
    spell = duel.put(instant(text), duel.ana, "hand")
    duel.give_mana(duel.ana, ["WUBRG"] * 10)

    def why_not():
        return next(it.why_not for it in duel.view(duel.ana_seat).offers if it.subject == spell)

    assert "additional costs" in why_not().text
    duel.put(creature(), duel.ana)
    assert why_not() is None


def test_a_triggers_question_says_what_will_happen_to_the_target(duel):
    text = "When this creature enters, put a +1/+1 counter on target creature."
    duel.put(creature(), duel.bo)
    duel.cast(card("Tutor Ox", "{G}", "Creature — Ox", text, "1/1"))
    assert duel.prompts[0].question.text == (text,)
