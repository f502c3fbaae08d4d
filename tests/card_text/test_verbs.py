"""Keyword actions, counters, dice, modes and the ways in which sentences join."""

import pytest

from manatable.engine.actions import zones
from manatable.engine.casting.activating import Activate
from manatable.engine.commands.manual.permanents import Destroy
from manatable.engine.model.errors import Refused
from manatable.oracle.compiler import is_understood
from tests.engine.plain import Duel, Plain, creature, instant
from tests.support.play import card


@pytest.fixture
def duel():
    return Duel()


def abilities(duel, obj):
    duel.give_mana(duel.ana, ["WUBRG"] * 10)
    offers = duel.view(duel.ana_seat).offers
    return [it.command for it in offers if it.subject == obj and isinstance(it.command, Activate)]


def use(duel, obj, *replies):
    return duel.do(abilities(duel, obj)[0], *replies, seat=duel.ana_seat)


def on_top(duel, printed):
    id = duel.put(printed, duel.ana, "library")
    duel.arrange(lambda table: zones.reorder(table, table.obj(id), 0))
    return id


def with_counters(duel, player, **counters):
    id = duel.put(creature(), player)
    duel.arrange(lambda table: table.update(table.obj(id), counters=counters))
    return id


def test_a_manifested_creature_is_a_secret_2_2_until_its_cost_is_paid(duel):
    elk = on_top(duel, creature("4/4", name="Elk"))
    duel.cast(instant("Manifest dread."))
    duel.answer(elk)
    (hidden,) = duel.table.zone(duel.ana, "battlefield")
    assert (duel.size(hidden), duel.names(duel.ana, "graveyard")[0]) == ("2/2", "Pebble")
    assert "Elk" not in repr(duel.view(duel.bo_seat))
    assert "{1}{G}" not in repr(duel.view(duel.bo_seat))
    use(duel, hidden)
    assert (duel.size(hidden), len(duel.table.player(duel.ana).pool)) == ("4/4", 8)


def test_a_cloaked_noncreature_has_ward_and_cannot_turn_up(duel):
    duel.cast(instant("Cloak the top card of your library."))
    (hidden,) = duel.table.zone(duel.ana, "battlefield")
    assert ("ward" in duel.table.stats(hidden).keywords, abilities(duel, hidden)) == (True, [])


def test_an_emblem_works_but_is_no_permanent(duel):
    duel.cast(instant('You get an emblem with "Creatures you control get +2/+2."'))
    duel.cast(instant("Destroy all permanents."))
    duel.cast(instant("You gain 1 life for each permanent you control."))
    assert (duel.life(duel.ana), duel.size(duel.put(creature("1/1"), duel.ana))) == (20, "3/3")


def test_there_is_one_monarch_who_draws_at_their_end_step(duel):
    duel.cast(instant("You become the monarch."))
    duel.cast(instant("Target player becomes the monarch."), duel.bo)
    for player in (duel.ana, duel.bo):
        duel.next_step("end", player)
    assert (duel.names(duel.ana, "hand"), duel.names(duel.bo, "hand")) == ([], ["Pebble"])


def test_the_ring_has_one_bearer_and_gains_a_power_each_time(duel):
    first = duel.put(creature("1/1"), duel.ana)
    duel.cast(instant("The Ring tempts you."))
    assert "skulk" in duel.table.stats(first).keywords
    second = duel.put(creature("2/2"), duel.ana)
    duel.cast(instant("The Ring tempts you."))
    duel.answer(second)
    assert [duel.table.stats(it).is_a("Legendary") for it in (first, second)] == [False, True]
    (ring,) = (it for it in duel.table.battlefield() if duel.table.name(it.id) == "The Ring")
    assert len(duel.table.card(ring).front.text.splitlines()) == 2


class WithMenace(Plain):
    keywords = Plain.keywords | {"menace"}


def test_a_suspect_has_menace_and_cannot_block(duel):
    duel.rules = WithMenace()
    ox = duel.put(creature(), duel.bo)
    duel.cast(instant("Suspect target creature."), ox)
    duel.end_turn()
    assert "menace" in duel.table.stats(ox).keywords
    assert duel.table.stats(ox).under("can't block")


def test_an_earthbent_land_comes_back_tapped(duel):
    moor = duel.put(card("Moor", "", "Land"), duel.ana)
    duel.cast(instant("Earthbend 2."), moor)
    assert duel.size(moor) == "2/2"
    duel.do(Destroy((moor,)))
    assert (duel.obj(moor).zone, duel.obj(moor).tapped, duel.table.stats(moor).is_creature) == (
        "battlefield",
        True,
        False,
    )


def test_a_counter_of_the_chosen_kind_is_moved(duel):
    giver, taker = with_counters(duel, duel.ana, oil=1, flying=2), duel.put(creature(), duel.ana)
    duel.cast(instant("Move a counter from target creature onto another target creature."), giver, taker)
    duel.answer(0)
    assert (duel.obj(giver).counters, duel.obj(taker).counters) == ({"oil": 1, "flying": 1}, {"flying": 1})


def test_a_cost_takes_counters_from_several_creatures(duel):
    well = duel.put(
        card("Well", "{1}", "Artifact", "Remove two counters from among creatures you control: Draw a card."), duel.ana
    )
    first = with_counters(duel, duel.ana, oil=1)
    with pytest.raises(Refused):
        duel.do(Activate(duel.ana, well, 0), seat=duel.ana_seat)
    second = with_counters(duel, duel.ana, ice=1)
    use(duel, well)
    assert (duel.obj(first).counters, duel.obj(second).counters, duel.names(duel.ana, "hand")) == ({}, {}, ["Pebble"])


def test_an_incubator_transforms_into_a_creature(duel):
    duel.cast(instant("Incubate 2."))
    (token,) = duel.table.zone(duel.ana, "battlefield")
    duel.cast(instant("Transform target Incubator token you control."), token)
    assert (duel.size(token), duel.table.stats(token).is_a("Phyrexian"), abilities(duel, token)) == ("2/2", True, [])


def test_counters_are_doubled_and_handed_on(duel):
    ox = duel.put(creature(text="When this creature dies, put its counters on target creature you control."), duel.ana)
    heir = duel.put(creature("3/3"), duel.ana)
    duel.arrange(lambda table: table.update(table.obj(ox), counters={"oil": 1, "ice": 2}))
    duel.cast(instant("Double the number of each kind of counter on target creature."), ox)
    duel.do(Destroy((ox,)))
    while duel.prompts:
        duel.answer()
    assert duel.obj(heir).counters == {"oil": 2, "ice": 4}


def test_a_life_total_is_set(duel):
    duel.cast(instant("Target player's life total becomes 7."), duel.bo)
    assert duel.life(duel.bo) == 7


def test_control_is_exchanged(duel):
    mine, theirs = duel.put(creature(), duel.ana), duel.put(creature("3/3"), duel.bo)
    duel.cast(
        instant("Exchange control of target creature you control and target creature you don't control."), mine, theirs
    )
    assert (duel.obj(mine).controller, duel.obj(theirs).controller) == (duel.bo, duel.ana)


def test_a_roll_picks_one_row_of_its_table(duel):
    duel.cast(
        instant(
            "Roll a d20 and add the number of cards in your library.\n1—10 | You lose 5 life.\n11+ | You gain 3 life."
        )
    )
    assert duel.life(duel.ana) == 23


def test_a_mode_is_chosen_twice(duel):
    duel.cast(
        instant("Choose two. You may choose the same mode more than once.\n• You gain 2 life.\n• Draw a card."),
        "0",
        "0",
    )
    assert (duel.life(duel.ana), duel.names(duel.ana, "hand")) == (24, [])


def test_a_mode_that_was_chosen_is_not_offered_again(duel):
    text = "{0}: Choose one that hasn't been chosen —\n• You gain 2 life.\n• Draw a card."
    well = duel.put(card("Well", "{1}", "Artifact", text), duel.ana)
    use(duel, well, "0")
    with pytest.raises(Refused, match="chosen already"):
        use(duel, well, "0")


def test_both_modes_need_their_condition(duel):
    spell = instant(
        "Choose one. If you control an Ox as you cast this spell, you may choose both instead.\n"
        "• You gain 2 life.\n• Draw a card."
    )
    with pytest.raises(AssertionError, match="most=1"):
        duel.cast(spell)
    duel.put(creature(), duel.ana)
    duel.cast(spell, ["0", "1"])
    assert (duel.life(duel.ana), "Pebble" in duel.names(duel.ana, "hand")) == (22, True)


@pytest.mark.parametrize(("answers", "life", "hand"), [((False, True), 15, []), ((False, False), 20, ["Pebble"])])
def test_any_player_may_stop_an_effect(duel, answers, life, hand):
    duel.cast(instant("Any player may have this spell deal 5 damage to them. If no one does, draw a card."))
    for answer in answers:
        duel.answer(answer)
    assert (duel.life(duel.bo), duel.names(duel.ana, "hand")) == (life, hand)


def test_a_deed_that_cannot_be_done_is_no_way_out(duel):
    duel.cast(instant("Target opponent sacrifices a creature of their choice or pays 3 life."), duel.bo)
    assert (duel.life(duel.bo), duel.prompts) == (17, [])


def test_only_those_who_cannot_suffer(duel):
    ox = duel.put(creature(), duel.ana)
    duel.cast(instant("Each player sacrifices a creature of their choice. Each player who can't loses 2 life."))
    assert (duel.obj(ox).zone, duel.life(duel.ana), duel.life(duel.bo)) == ("graveyard", 20, 18)


def test_each_of_several_creatures_deals_its_own_damage(duel):
    duel.put(creature("2/2"), duel.ana)
    duel.put(creature("5/5"), duel.bo)
    duel.cast(instant("Each creature deals damage equal to its power to its controller."))
    assert (duel.life(duel.ana), duel.life(duel.bo)) == (18, 15)


def test_instead_replaces_the_sentence_with_another_kind_of_effect(duel):
    ox = duel.put(creature("5/5"), duel.bo)
    spell = instant(
        "This spell deals 2 damage to target creature. If you control an Ox, destroy that creature instead."
    )
    duel.cast(spell, ox)
    assert duel.obj(ox).damage == 2
    duel.put(creature(), duel.ana)
    duel.cast(spell, ox)
    assert duel.obj(ox).zone == "graveyard"


def test_x_keeps_the_value_that_it_was_given(duel):
    duel.put(creature(), duel.ana)
    duel.cast(
        instant(
            "Create X 1/1 green Ox creature tokens, where X is the number of creatures you control. You gain X life."
        )
    )
    assert duel.life(duel.ana) == 21


def test_what_each_player_chose_is_gathered(duel):
    oxen = [duel.put(creature(), player) for player in (duel.ana, duel.bo)]
    duel.cast(instant("Each player chooses a creature they control. Destroy those creatures."))
    assert [duel.obj(it).zone for it in oxen] == ["graveyard", "graveyard"]


def test_another_target_cannot_be_the_same_player(duel):
    spell = instant("This spell deals 2 damage to any target and 1 damage to any other target.")
    duel.put(creature(), duel.bo)
    with pytest.raises(AssertionError, match="Unanswered") as asked:
        duel.cast(spell, duel.bo)
    assert "label='Bo'" not in str(asked.value)
    duel.cast(spell, duel.bo, duel.ana)
    assert (duel.life(duel.ana), duel.life(duel.bo)) == (19, 18)


@pytest.mark.parametrize(
    "text",
    [
        "You gain life equal to the result.",
        "Target creature gets +1/+1 and gains flying this turn. If you control an Ox, it gets +2/+2 this turn instead.",
        "Roll a d6. Roll a d20. You gain life equal to the result.",
        "Draw a card. If no one does, you gain 2 life.",
        "Target creature gets +2/+2 until end of turn. Untap it. If you control an Ox, it gets +4/+4 instead.",
    ],
)
def test_doubtful_joins_are_unread(text):
    assert not is_understood(instant(text).front)
