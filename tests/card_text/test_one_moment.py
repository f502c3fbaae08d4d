"""What happens at once, what waits for a spell to finish, and what one mode may know of another."""

import pytest

from manatable.cards.model import Card
from manatable.engine.actions import combat, verbs
from manatable.engine.casting import casting
from manatable.engine.casting.casting import Cast
from manatable.engine.effects import support
from manatable.games import RULESETS
from manatable.oracle.compiler import is_understood
from tests.card_text.stages import stage
from tests.engine.plain import Duel, creature, instant
from tests.support.play import card


@pytest.fixture
def duel():
    return Duel()


def cast(game, text, types="Instant"):
    spell = game.put(card("Trial", "{G}", types, text), game.you, "hand")
    game.play(Cast(game.you, spell), override=True)
    game.finish()
    return spell


def ways(duel, id):
    return [cast.way for cast, _ in casting.possible_casts(duel.table, duel.ana, duel.obj(id))]


def test_damage_from_a_pack_takes_one_counter(duel):
    text = "If damage would be dealt to this creature, prevent that damage. Remove a +1/+1 counter from this creature."
    ghost = duel.put(creature(text=text), duel.bo)
    duel.arrange(lambda table: verbs.add_counters(table, ghost, "+1/+1", 3))
    for name in ("Calf", "Bull"):
        duel.put(creature(name=name), duel.ana)
    duel.cast(instant("Each Ox you control deals damage equal to its power to target creature."), ghost)
    assert duel.size(ghost) == "4/4"


def test_the_next_time_covers_everyone_who_is_hit_at_once(duel):
    oxen = [duel.put(creature("1/1", name=name), duel.ana) for name in ("Calf", "Bull")]
    duel.cast(instant("The next time damage would be dealt to creatures you control this turn, prevent that damage."))
    quake = card("Quake", "{1}", "Instant", "Quake deals 1 damage to each creature.")
    duel.cast(quake)
    assert [duel.obj(id).zone for id in oxen] == ["battlefield"] * 2
    duel.cast(quake)
    assert [duel.obj(id).zone for id in oxen] == ["graveyard"] * 2


@pytest.mark.parametrize("name", ["nor", "sparks"])
def test_nothing_dies_while_a_spell_waits_for_an_answer(name):
    game = stage(name)
    game.wanted = [game.pet]
    text = (
        "Target creature gets -0/-9 until end of turn. You may gain 1 life. Put nine +1/+1 counters on that creature."
    )
    cast(game, text)
    assert game.obj(game.pet).zone == "battlefield"


def test_a_mode_does_not_follow_what_an_earlier_mode_moved(duel):
    ox = duel.put(creature(), duel.bo)
    text = "Choose two —\n• Exile target creature.\n• Return target creature to its owner's hand.\n• Draw a card."
    duel.cast(instant(text), ["0", "1"], ox, ox)
    assert duel.obj(ox).zone == "exile"


def test_modes_that_may_repeat_are_chosen_once(duel):
    text = (
        "Choose three. You may choose the same mode more than once.\n• You gain 1 life.\n• You gain 10 life.\n• Scry 1."
    )
    duel.cast(instant(text), "0", "0", "1")
    assert duel.life(duel.ana) == 32


def test_the_second_mode_can_be_chosen_where_both_might_have_been(duel):
    text = "Choose one. If you control an Ox as you cast this spell, you may choose both instead."
    duel.cast(instant(f"{text}\n• Scry 1.\n• You gain 3 life."), "1")
    assert duel.life(duel.ana) == 23


@pytest.mark.parametrize(
    "text",
    [
        "{T}: Counter target activated ability.",
        "{1}: Search your library for any number of Forest cards, put them onto the battlefield, then shuffle.",
        "{1}: Search your library for a land card, exile it, then shuffle.",
        "{1}: Mill two cards. You gain 1 life for each creature card put into your graveyard this way.",
    ],
)
def test_what_sparks_cannot_carry_out_is_by_hand_there(text):
    ox = creature(text=text)
    assert [support.status(ox, RULESETS[name]) == "automatic" for name in ("nor", "sparks")] == [True, False]


def test_cards_of_your_choice_count_as_discarded_this_way(duel):
    cards = [duel.put(creature(name=name), duel.ana, "hand") for name in ("Calf", "Bull")]
    duel.cast(instant("Discard any number of cards. You gain 2 life for each card discarded this way."))
    duel.answer(cards)
    assert duel.life(duel.ana) == 24


def test_leave_to_cast_a_card_that_may_not_have_been_exiled_is_by_hand():
    text = "Whenever a creature dies, exile it if it's an artifact card. You may cast that card this turn."
    assert not is_understood(creature(text=text).front)


def test_hone_counters_sharpen_equipment(duel):
    ox = duel.put(creature(), duel.ana)
    axe = duel.put(card("Axe", "{1}", "Artifact — Equipment", "Equip {1}"), duel.ana)
    duel.arrange(lambda table: verbs.attach(table, table.obj(axe), ox))
    duel.cast(instant("Put two hone counters on target Equipment."), axe)
    assert duel.size(ox) == "4/2"


@pytest.mark.parametrize(("where", "offered"), [("", True), (" from your hand", False)])
def test_another_price_holds_wherever_a_card_may_be_cast_from(duel, where, offered):
    text = f"You may pay {{0}} rather than pay the mana cost for Ox spells you cast{where}."
    duel.put(card("Yoke", "{1}", "Artifact", text), duel.ana)
    dead = duel.put(creature(), duel.ana, "graveyard")
    assert ways(duel, dead) == []
    duel.put(card("Spade", "{1}", "Artifact", "You may cast creature spells from your graveyard."), duel.ana)
    assert ways(duel, dead) == ["through Yoke"] * offered


@pytest.mark.parametrize(("way", "life"), [("through Pact", 20 - 2 + 10), ("fuse, through Pact", 20 - 5 + 30)])
def test_another_price_goes_by_the_halves_that_are_cast(duel, way, life):
    text = (
        "Once during each of your turns, you may cast an instant spell by paying life equal to its mana value "
        "rather than paying its mana cost."
    )
    duel.put(card("Pact", "{1}", "Artifact", text), duel.ana)
    halves = [
        card(name, f"{{{n + 1}}}", "Instant", f"You gain {n}0 life.\nFuse") for n, name in ((1, "Ebb"), (2, "Flow"))
    ]
    split = duel.put(Card("ebb", "Ebb // Flow", tuple(it.front for it in halves), layout="split"), duel.ana, "hand")
    assert way in ways(duel, split)
    duel.do(Cast(duel.ana, split, 0, way), seat=duel.ana_seat)
    assert duel.life(duel.ana) == life


def test_a_card_does_not_see_itself_leave_the_graveyard(duel):
    text = "Whenever one or more creature cards leave your graveyard, you gain 1 life."
    digger, calf = (duel.put(it, duel.ana, "graveyard") for it in (creature(text=text), creature(name="Calf")))
    for dead, life in ((digger, 20), (calf, 21)):
        duel.cast(instant("Return target creature card from your graveyard to the battlefield."), dead)
        assert duel.life(duel.ana) == life


def test_a_creature_that_dies_or_is_exiled_is_not_a_card_in_a_graveyard(duel):
    text = "Whenever another creature you control dies or is put into exile, you gain 1 life."
    duel.put(creature(text=text), duel.ana)
    duel.cast(instant("Exile target card from a graveyard."), duel.put(creature(name="Calf"), duel.ana, "graveyard"))
    assert duel.life(duel.ana) == 20
    duel.cast(instant("Exile target creature."), duel.put(creature(name="Bull"), duel.ana))
    assert duel.life(duel.ana) == 21


def test_playing_a_card_exiled_with_a_permanent_is_by_hand():
    assert not is_understood(creature(text="Whenever you play a card exiled with this creature, scry 1.").front)


@pytest.mark.parametrize(
    ("text", "spell", "clues"),
    [
        ("When this creature dies, investigate.", "Put target creature on top of its owner's library.", 0),
        (
            "When this card is put into a graveyard from anywhere, shuffle it into its owner's library. Investigate.",
            "Destroy target creature.",
            1,
        ),
    ],
)
def test_in_sparks_the_library_is_not_a_graveyard_to_triggers(text, spell, clues):
    game = stage("sparks")
    game.wanted = [game.put(creature(text=text), game.you)]
    cast(game, spell)
    assert game.obj(game.wanted[0]).zone == "graveyard"
    assert game.names(game.you, "battlefield").count("Clue") == clues


@pytest.mark.parametrize(("price", "toughness"), [(99, 5), (1, 4)])
def test_in_nor_a_creature_discards_only_if_a_card_would_have_been_chosen(price, toughness):
    game = stage("nor")
    text = (
        f"Choose target player. You may pay {price} life. If you do, look at that player's hand and choose a card "
        "from it. The player discards that card."
    )
    cast(game, text)
    assert game.table.stats(game.minion).toughness == toughness


@pytest.mark.parametrize("name", ["nor", "sparks"])
def test_leave_to_cast_during_your_turn_can_be_used(name):
    game = stage(name)
    text = "Once during each of your turns, you may cast a creature spell from your graveyard."
    game.put(card("Spade", "{1}", "Artifact", text), game.you)
    dead = game.put(creature(), game.you, "graveyard")
    game.play(Cast(game.you, dead, 0, "through Spade"))
    game.finish()
    assert game.obj(dead).zone == "battlefield"


def test_in_nor_a_roster_creature_gains_life_as_an_opponent():
    game = stage("nor")
    text = "If an opponent would gain life, that player loses that much life instead."
    game.put(card("Blight", "{1}", "Enchantment", text), game.you)
    game.wanted = [game.minion]
    cast(game, "Target opponent gains 3 life.")
    assert game.obj(game.minion).damage == 3


def test_in_nor_a_search_that_exiles_costs_a_creature_two_a_card():
    game = stage("nor")
    cast(game, "Search target opponent's library for a card and exile it face down. Then that player shuffles.")
    assert game.table.stats(game.minion).toughness == 3


@pytest.mark.parametrize("kind", ["without flying", "with power 2 or less"])
def test_a_ban_on_blocking_follows_what_each_creature_is_now(duel, kind):
    ox = duel.put(creature(), duel.bo)
    duel.cast(instant(f"Creatures {kind} can't block this turn."))
    calf = duel.cast(creature(name="Calf"))
    assert [duel.table.stats(id).under("can't block") for id in (ox, calf)] == [True, True]
    duel.cast(instant("Target creature gets +1/+1 and gains flying until end of turn."), ox)
    assert not duel.table.stats(ox).under("can't block")


def test_an_attacker_is_not_unblocked_until_blockers_are_declared(duel):
    ox = duel.put(creature(), duel.ana)
    boost = instant("Each unblocked creature gets +1/+1 until end of turn.")
    duel.arrange(lambda table: combat.begin_attack(table, table.obj(ox), duel.bo))
    duel.cast(boost)
    assert duel.size(ox) == "2/2"
    duel.arrange(lambda table: combat.declare_blocks(table, table.obj(ox), []))
    duel.cast(boost)
    assert duel.size(ox) == "3/3"


@pytest.mark.parametrize(("own", "life"), [(True, 21), (False, 20)])
def test_only_your_own_aura_modifies_your_creature(duel, own, life):
    duel.put(creature(text="Whenever a modified creature you control dies, you gain 1 life."), duel.ana)
    calf = duel.put(creature(name="Calf"), duel.ana)
    charm = duel.put(card("Charm", "{1}", "Enchantment — Aura", "Enchant creature"), duel.ana if own else duel.bo)
    duel.arrange(lambda table: verbs.attach(table, table.obj(charm), calf))
    duel.cast(instant("Destroy target creature."), calf)
    assert duel.life(duel.ana) == life


def test_a_shadow_counter_gives_shadow(duel):
    ox = duel.put(creature(), duel.ana)
    duel.cast(instant("Put a shadow counter on target creature."), ox)
    assert "shadow" in duel.table.stats(ox).keywords


def test_only_the_newest_world_stays(duel):
    worlds = [duel.cast(card(name, "{1}", "World Enchantment", "Players can't gain life.")) for name in ("Old", "New")]
    assert [duel.obj(id).zone for id in worlds] == ["graveyard", "battlefield"]


@pytest.mark.parametrize(("calves", "life"), [(1, 20), (2, 21)])
def test_damage_dealt_at_once_adds_up_to_a_threshold(duel, calves, life):
    text = "Whenever this creature is dealt 3 or more damage, you gain 1 life."
    ox = duel.put(creature(text=text), duel.bo)
    for _ in range(calves):
        duel.put(creature(name="Calf"), duel.ana)
    duel.cast(instant("Each creature you control deals 2 damage to target creature."), ox)
    assert duel.life(duel.bo) == life


@pytest.mark.parametrize(
    "text",
    [
        "{1}: Draw X cards, where X is the number of differently named lands you control.",
        "{1}: Search your library for a Goat or Plains card, reveal it, put it into your hand, then shuffle.",
        "Goats you control are Plains lands in addition to their other types.",
        "{1}: This enchantment becomes a 1/4 Goat creature until end of combat. Activate only during combat.",
    ],
)
def test_what_sparks_has_no_place_for_is_by_hand(text):
    survey = card("Survey", "{1}", "Enchantment", text)
    assert [support.status(survey, RULESETS[name]) == "automatic" for name in ("nor", "sparks")] == [True, False]


def test_in_sparks_a_search_for_a_basic_land_or_a_gate_gives_mana():
    game = stage("sparks")
    cast(game, "Search your library for a basic land card or a Gate card, put it onto the battlefield, then shuffle.")
    assert any("gains 1 mana of any colour" in line for line in game.lines())


def test_counting_the_other_attackers_is_by_hand():
    rush = instant("Attacking creatures you control get +0/+2 until end of turn for each other attacking creature.")
    assert is_understood(rush.front)
    assert support.status(rush, RULESETS["nor"]) != "automatic"


def test_in_sparks_an_attacker_counts_as_becoming_untapped():
    game = stage("sparks")
    text = "Whenever this creature becomes untapped, put a page counter on it."
    ox = game.put(creature(text=text), game.you)
    game.pass_a_round()
    assert not game.obj(ox).counters
    game.attack_with(ox)
    assert game.obj(ox).counters == {"page": 1}


def test_in_nor_a_creature_that_discards_all_of_a_kind_discards_one():
    game = stage("nor")
    cast(game, "Target player reveals their hand and discards all Trap cards.")
    assert game.table.stats(game.minion).toughness == 4
