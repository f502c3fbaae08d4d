"""Playing cards from other zones and for other costs, by Magic's rules."""

import pytest

from manatable.cards.model import Card
from manatable.engine.actions import combat, damage, turns, zones
from manatable.engine.casting import activating, casting
from manatable.engine.casting.activating import Activate
from manatable.engine.casting.casting import Cast
from manatable.engine.model.damage import Damage
from manatable.engine.model.errors import Refused
from manatable.engine.table.questions import NeedsAnswer
from manatable.oracle import tree
from manatable.oracle.compiler import is_understood
from tests.engine.plain import Duel, creature, instant
from tests.support.play import card

TONIC = card("Tonic", "{1}{G}", "Sorcery", "You gain 3 life.")
SLAY = instant("Destroy target creature.")


@pytest.fixture
def duel():
    return Duel()


def relic(text):
    return card("Relic", "{2}", "Artifact", text)


def two_faced(front, back, layout="transform"):
    return Card(f"two:{front.name}", front.name, (front.front, back.front), layout=layout, origin="custom")


def cast(duel, id, mana, *replies, way="", face=0):
    duel.give_mana(duel.ana, mana)
    duel.do(Cast(duel.ana, id, face, way), *replies, seat=duel.ana_seat)


def use(duel, id, mana="", *replies, nth=0):
    duel.give_mana(duel.ana, mana)
    index = [n for n, it in enumerate(duel.table.stats(id).abilities) if isinstance(it, tree.Activated)][nth]
    duel.do(Activate(id, index), *replies, seat=duel.ana_seat)


def ways(duel, id):
    offers = casting.offers(duel.table, duel.table.player(duel.ana))
    return [it.command.way for it in offers if it.subject == id and not it.why_not]


def pool(duel):
    return len(duel.table.player(duel.ana).pool)


def next_turn(duel, player=None):
    duel.end_turn()
    duel.arrange(lambda table: turns.begin_turn(table, player or duel.ana))
    duel.next_step("main", player or duel.ana)


def test_the_offer_to_foretell_does_not_name_the_later_cost(duel):
    duel.put(card("Omen", "{4}", "Sorcery", "You gain 3 life.\nForetell {G}"), duel.ana, "hand")
    assert [offer.label for offer in activating.offers(duel.table, duel.table.player(duel.ana))] == ["Foretell Omen"]


def test_a_foretold_card_is_secret_and_waits_for_a_later_turn(duel):
    use(duel, duel.put(card("Omen", "{4}", "Sorcery", "You gain 3 life.\nForetell {G}"), duel.ana, "hand"), "CC")
    (omen,) = duel.table.zone(duel.ana, "exile")
    assert "Omen" not in repr(duel.view(duel.bo_seat)) + repr(duel.lines(duel.bo_seat))
    with pytest.raises(Refused, match="earlier turn"):
        cast(duel, omen, "G", way="foretell")
    next_turn(duel)
    assert ways(duel, omen) == ["foretell"]
    cast(duel, omen, "G", way="foretell")
    assert (duel.life(duel.ana), duel.names(duel.ana, "graveyard")) == (23, ["Omen"])


def test_a_bestowed_card_is_an_aura_until_its_creature_is_gone(duel):
    ox = duel.put(creature(), duel.ana)
    nymph = creature("1/1", "Bestow {3}\nEnchanted creature gets +1/+1.", "Nymph", "Enchantment Creature — Nymph")
    nymph = duel.put(nymph, duel.ana, "hand")
    cast(duel, nymph, "CCC", ox, way="bestow")
    assert (duel.size(ox), duel.table.stats(nymph).is_creature) == ("3/3", False)
    duel.cast(SLAY, ox)
    assert (duel.obj(nymph).zone, duel.table.stats(nymph).is_creature) == ("battlefield", True)


def test_a_prototype_has_the_size_colour_and_cost_that_it_was_cast_with(duel):
    golem = duel.put(creature("6/6", "Prototype {1}{R} — 2/1", "Golem", "Artifact Creature", "{7}"), duel.ana, "hand")
    cast(duel, golem, "RR", way="prototype")
    stats = duel.table.stats(golem)
    assert (duel.size(golem), stats.colors, stats.mana_value) == ("2/1", "R", 2)
    duel.cast(SLAY, golem)
    assert duel.size(golem) == "6/6"


def test_disturb_casts_the_back_face_from_the_graveyard(duel):
    monk = two_faced(creature("1/1", "Disturb {W}", "Monk"), creature("3/3", "Flying", "Ghost", cost=""))
    monk = duel.put(monk, duel.ana, "graveyard")
    cast(duel, monk, "W", way="disturb")
    assert (duel.obj(monk).zone, duel.table.stats(monk).name) == ("battlefield", "Ghost")


def test_fuse_casts_both_halves_for_both_costs(duel):
    halves = (
        card("Ebb", "{U}", "Instant", "Draw a card.\nFuse"),
        card("Flow", "{G}", "Instant", "You gain 2 life.\nFuse"),
    )
    both = duel.put(two_faced(*halves, "split"), duel.ana, "hand")
    cast(duel, both, "UG", way="fuse")
    assert (duel.names(duel.ana, "hand"), duel.life(duel.ana), pool(duel)) == (["Pebble"], 22, 0)


def test_spree_charges_for_each_mode_chosen(duel):
    spree = card("Heist", "{G}", "Sorcery", "Spree\n+ {1} — You gain 2 life.\n+ {2} — Draw a card.")
    heist = duel.put(spree, duel.ana, "hand")
    with pytest.raises(Refused, match="short"):
        cast(duel, heist, "GGG", ["0", "1"])
    cast(duel, heist, "GGG", ["1"])
    assert (duel.names(duel.ana, "hand"), duel.life(duel.ana), pool(duel)) == (["Pebble"], 20, 0)


def test_a_promised_gift_goes_to_the_opponent(duel):
    duel.cast(instant("Gift a card\nYou gain 1 life. If the gift was promised, you gain 4 life."), True)
    assert (duel.names(duel.bo, "hand"), duel.life(duel.ana)) == (["Pebble"], 25)


def test_cleave_removes_the_words_in_brackets(duel):
    ox = duel.put(creature(), duel.bo)
    chop = duel.put(instant("Cleave {3}\nDestroy target creature [with flying]."), duel.ana, "hand")
    duel.give_mana(duel.ana, "CCC")
    assert ways(duel, chop) == ["cleave"]
    cast(duel, chop, "CCC", ox, way="cleave")
    assert duel.obj(ox).zone == "graveyard"


def test_a_spliced_card_adds_its_text_and_stays_in_hand(duel):
    echo = duel.put(card("Echo", "{3}", "Instant", "You gain 4 life.\nSplice onto Arcane {1}"), duel.ana, "hand")
    duel.cast(card("Chant", "{1}", "Instant — Arcane", "You gain 1 life."), [echo])
    assert (duel.life(duel.ana), duel.obj(echo).zone, pool(duel)) == (25, "hand", 8)


def test_emerge_costs_less_by_the_mana_value_of_what_is_sacrificed(duel):
    ox = duel.put(creature(), duel.ana)
    horror = duel.put(creature("5/5", "Emerge {4}{U}", "Horror", cost="{8}"), duel.ana, "hand")
    cast(duel, horror, "UUU", ox, way="emerge")
    assert (duel.obj(ox).zone, duel.obj(horror).zone, pool(duel)) == ("graveyard", "battlefield", 0)


def test_each_of_two_kickers_is_paid_by_itself(duel):
    text = "Kicker {R} and/or {W}\nIf this spell was kicked with its {W} kicker, you gain 5 life."
    duel.cast(instant(text), True, False)
    duel.cast(instant(text), False, True)
    assert duel.life(duel.ana) == 25


def test_a_reconfigured_creature_is_no_creature_while_attached(duel):
    ox = duel.put(creature(), duel.ana)
    text = "Equipped creature gets +2/+0.\nReconfigure {1}"
    blade = duel.put(creature("1/1", text, "Blade", "Artifact Creature — Equipment Ox"), duel.ana)
    use(duel, blade, "C", ox)
    assert (duel.size(ox), duel.table.stats(blade).is_creature) == ("4/2", False)
    use(duel, blade, "C", nth=1)
    assert (duel.size(ox), duel.table.stats(blade).is_creature) == ("2/2", True)


def test_a_station_is_a_creature_from_its_last_threshold(duel):
    ship = duel.put(card("Ship", "{3}", "Artifact — Spacecraft", "Station\n4+ | Flying", "5/5"), duel.ana)
    oxen = [duel.put(creature(), duel.ana) for _ in range(2)]
    use(duel, ship, "", oxen[0])
    assert not duel.table.stats(ship).is_creature
    use(duel, ship)
    assert (duel.table.stats(ship).is_creature, "flying" in duel.table.stats(ship).keywords) == (True, True)


def test_night_falls_after_a_turn_without_spells_and_two_spells_end_it(duel):
    wolf = duel.cast(two_faced(creature("2/2", "Daybound", "Hunter"), creature("4/4", "Nightbound", "Wolf", cost="")))
    next_turn(duel, duel.bo)
    assert duel.size(wolf) == "2/2"
    duel.cast(instant("You gain 1 life."))
    next_turn(duel)
    assert duel.size(wolf) == "4/4"
    assert duel.size(duel.cast(duel.table.card(wolf))) == "4/4"
    duel.cast(TONIC)
    next_turn(duel, duel.bo)
    assert duel.size(wolf) == "2/2"


def test_speed_rises_once_in_each_of_your_turns_in_which_an_opponent_loses_life(duel):
    racer = duel.cast(creature("1/1", "Start your engines!\nMax speed — This creature gets +2/+2."))
    for speed in (2, 3, 4, 4):
        for _ in range(2):
            duel.cast(instant("Each opponent loses 1 life."))
        assert duel.table.player(duel.ana).counters["speed"] == speed
        assert duel.size(racer) == ("3/3" if speed == 4 else "1/1")
        next_turn(duel)


def test_soulbond_lasts_while_both_creatures_do(duel):
    ox = duel.put(creature(), duel.ana)
    text = "Soulbond\nAs long as this creature is paired with another creature, each of those creatures gets +1/+1."
    friend = duel.cast(creature("1/1", text))
    duel.answer(True)
    assert (duel.size(ox), duel.size(friend)) == ("3/3", "2/2")
    duel.cast(SLAY, ox)
    assert duel.size(friend) == "1/1"


def test_a_permission_for_once_a_turn_covers_one_card_of_its_kind(duel):
    duel.put(relic("Once during each of your turns, you may cast a creature spell from your graveyard."), duel.ana)
    first, second, tonic = (duel.put(it, duel.ana, "graveyard") for it in (creature(), creature(), TONIC))
    duel.give_mana(duel.ana, "GGGG")
    assert (ways(duel, first), ways(duel, tonic)) == (["through Relic"], [])
    cast(duel, first, "GGGG", way="through Relic")
    assert (duel.obj(first).zone, pool(duel), ways(duel, second)) == ("battlefield", 2, [])
    next_turn(duel)
    assert ways(duel, second) == ["through Relic"]


def test_only_its_owner_sees_and_casts_the_top_card(duel):
    text = "You may look at the top card of your library any time.\nYou may cast spells from the top of your library."
    tonic = duel.put(TONIC, duel.ana, "library")
    duel.arrange(lambda table: zones.reorder(table, table.obj(tonic), 0))
    lens = duel.cast(relic(text))
    assert duel.view(duel.ana_seat).players[duel.ana].zones["library"] == (tonic,)
    assert "Tonic" not in repr(duel.view(duel.bo_seat))
    cast(duel, tonic, "GG", way="through Relic")
    assert duel.life(duel.ana) == 23
    duel.cast(instant("Destroy target artifact."), lens)
    assert not duel.view(duel.ana_seat).players[duel.ana].zones.get("library")


def test_playing_one_of_several_exiled_cards_uses_up_the_permission(duel):
    duel.cast(instant("Exile the top two cards of your library. Until end of turn, you may play one of those cards."))
    first, second = duel.table.zone(duel.ana, "exile")
    assert ways(duel, second) == [""]
    cast(duel, first, "CC")
    assert ways(duel, second) == []


def test_an_opponents_card_is_cast_with_mana_of_any_type_and_exiled(duel):
    tonic = duel.put(TONIC, duel.bo, "graveyard")
    text = (
        "You may cast target sorcery card from an opponent's graveyard this turn, and mana of any type can be spent "
        "to cast that spell. If that spell would be put into a graveyard, exile it instead."
    )
    duel.cast(instant(text), tonic)
    cast(duel, tonic, "RR")
    assert (duel.life(duel.ana), duel.obj(tonic).zone) == (23, "exile")


def test_flash_is_lent_only_to_the_spells_named(duel):
    duel.put(relic("You may cast creature spells as though they had flash."), duel.ana)
    ox, tonic = (duel.put(it, duel.ana, "hand") for it in (creature(), TONIC))
    duel.next_step("end", duel.bo)
    duel.give_mana(duel.ana, "GG")
    assert (ways(duel, ox), ways(duel, tonic)) == ([""], [])


def test_a_discount_for_a_target_is_earned_only_by_that_target(duel):
    awake, asleep = duel.put(creature(), duel.bo), duel.put(creature(), duel.bo, tapped=True)
    text = "This spell costs {2} less to cast if it targets a tapped creature.\nDestroy target creature."
    ambush = duel.put(instant(text, "{3}"), duel.ana, "hand")
    with pytest.raises(Refused, match="2 mana short"):
        cast(duel, ambush, "C", awake)
    cast(duel, ambush, "C", asleep)
    assert duel.obj(asleep).zone == "graveyard"


def test_only_the_next_spell_costs_less(duel):
    duel.cast(instant("The next spell you cast this turn costs {1} less to cast."))
    left = []
    for _ in range(2):
        duel.cast(TONIC)
        left.append(pool(duel))
    assert left == [9, 8]


def test_a_reduction_of_abilities_leaves_one_mana_to_pay(duel):
    text = "Activated abilities of creatures you control cost {2} less to activate. "
    duel.put(relic(text + "This effect can't reduce the mana in that cost to less than one mana."), duel.ana)
    use(duel, duel.put(creature(text="{2}: You gain 1 life."), duel.ana), "CC")
    assert pool(duel) == 1


def test_restricted_mana_pays_for_the_abilities_that_it_names(duel):
    text = "{T}: Add {C}{C}. Spend this mana only to cast artifact spells or activate abilities of artifacts."
    duel.put(card("Forge", "", "Land", text), duel.ana)
    with pytest.raises(Refused, match="short"):
        use(duel, duel.put(creature(text="{2}: You gain 1 life."), duel.ana))
    use(duel, duel.put(relic("{2}: You gain 1 life."), duel.ana))
    assert duel.life(duel.ana) == 21


def test_any_player_may_activate_it_for_themselves(duel):
    well = duel.put(relic("{1}: You gain 2 life. Any player may activate this ability."), duel.bo)
    duel.give_mana(duel.ana, "C")
    (offer,) = activating.offers(duel.table, duel.table.player(duel.ana))
    duel.do(offer.command, seat=duel.ana_seat)
    assert (offer.subject, duel.life(duel.ana), duel.life(duel.bo)) == (well, 22, 20)


def test_a_mutated_creature_has_all_its_abilities_and_its_cards_leave_together(duel):
    bird = duel.put(creature("1/1", "Flying", "Bird"), duel.ana)
    text = "Mutate {G}\nWhenever this creature mutates, you gain X life, where X is the number of times it has mutated."
    for name, place, life in (("Beast", "over", 21), ("Cat", "under", 25)):
        cast(duel, duel.put(creature("4/4", text, name), duel.ana, "hand"), "G", bird, way="mutate")
        duel.answer(place)
        assert duel.life(duel.ana) == life
    stats = duel.table.stats(bird)
    assert (stats.name, duel.size(bird), "flying" in stats.keywords) == ("Beast", "4/4", True)
    duel.cast(instant("Return target creature to its owner's hand."), bird)
    assert sorted(duel.names(duel.ana, "hand")) == ["Beast", "Bird", "Cat"]


def test_only_the_first_card_of_a_turn_is_a_miracle(duel):
    for _ in range(2):
        wonder = duel.put(card("Wonder", "{20}", "Sorcery", "You gain 5 life.\nMiracle {W}"), duel.ana, "library")
        duel.arrange(lambda table, id=wonder: zones.reorder(table, table.obj(id), 0))
    duel.cast(instant("Draw two cards."))
    assert "Wonder" not in repr(duel.view(duel.bo_seat))
    duel.answer(True)
    assert (duel.life(duel.ana), duel.prompts, duel.names(duel.ana, "hand")) == (25, [], ["Wonder"])


def test_a_copy_is_cast_and_the_card_stays_in_exile(duel):
    tonic = duel.put(TONIC, duel.ana, "graveyard")
    text = "Exile target sorcery card from your graveyard. Copy it. You may cast the copy without paying its mana cost."
    duel.cast(instant(text), tonic)
    duel.answer(True)
    assert (duel.life(duel.ana), duel.names(duel.ana, "exile")) == (23, ["Tonic"])
    assert "Tonic" not in duel.names(duel.ana, "graveyard")


@pytest.mark.parametrize(("casts", "life"), [(True, 23), (False, 19)])
def test_if_you_dont_follows_the_casting(duel, casts, life):
    tonic = duel.put(TONIC, duel.ana, "graveyard")
    duel.cast(instant("You may cast target sorcery card from your graveyard. If you don't, you lose 1 life."), tonic)
    duel.answer(casts)
    assert duel.life(duel.ana) == life


def test_spells_are_lent_convoke_and_storm(duel):
    duel.cast(relic("Sorcery spells you cast have convoke.\nThe first sorcery spell you cast each turn has storm."))
    oxen = [duel.put(creature(), duel.ana) for _ in range(2)]
    cast(duel, duel.put(TONIC, duel.ana, "hand"), "")
    assert (duel.life(duel.ana), [duel.obj(ox).tapped for ox in oxen]) == (26, [True, True])
    duel.cast(TONIC)
    assert duel.life(duel.ana) == 29


def test_cipher_casts_a_copy_whenever_its_creature_hits_a_player(duel):
    ox = duel.put(creature(), duel.ana)
    duel.cast(card("Whisper", "{1}", "Sorcery", "You gain 3 life.\nCipher"))
    duel.answer([ox])
    duel.arrange(lambda table: damage.deal(table, Damage(duel.bo, 2, ox, duel.ana, combat=True)))
    duel.answer(True)
    assert (duel.life(duel.ana), duel.names(duel.ana, "exile"), duel.prompts) == (26, ["Whisper"], [])


def test_reading_ahead_skips_the_earlier_chapters(duel):
    text = "Read ahead\nI — You gain 1 life.\nII — You gain 2 life.\nIII — You gain 4 life."
    saga = duel.cast(card("Tale", "{1}", "Enchantment — Saga", text))
    duel.answer("1")
    assert duel.life(duel.ana) == 22
    next_turn(duel)
    assert (duel.life(duel.ana), duel.obj(saga).zone) == (26, "graveyard")


def test_a_card_allowed_from_the_graveyard_may_be_cast_face_down(duel):
    duel.put(relic("You may cast creature spells from your graveyard."), duel.ana)
    sneak = duel.put(creature("5/5", "Morph {G}", cost="{9}"), duel.ana, "graveyard")
    duel.give_mana(duel.ana, "CCC")
    assert ways(duel, sneak) == ["morph"]
    cast(duel, sneak, "CCC", way="morph")
    assert duel.size(duel.table.zone(duel.ana, "battlefield")[-1]) == "2/2"


def test_a_free_spell_is_judged_by_the_face_that_is_cast(duel):
    errand = card("Errand", "{W}", "Sorcery — Adventure", "You gain 2 life.")
    duel.put(two_faced(creature(cost="{6}"), errand, "adventure"), duel.ana, "hand")
    duel.cast(instant("You may cast a spell with mana value 3 or less from your hand without paying its mana cost."))
    duel.answer()
    duel.answer(True)
    assert (duel.life(duel.ana), len(duel.names(duel.ana, "exile"))) == (22, 1)


def test_a_discount_for_bargaining_needs_something_to_sacrifice(duel):
    text = "Bargain\nThis spell costs {2} less to cast if it's bargained."
    glutton = duel.put(creature(text=text, cost="{3}"), duel.ana, "hand")
    duel.give_mana(duel.ana, "C")
    assert ways(duel, glutton) == []
    duel.put(relic(""), duel.ana)
    cast(duel, glutton, "C", True)
    assert duel.obj(glutton).zone == "battlefield"


def test_a_legendary_sorcery_needs_a_legend(duel):
    epic = duel.put(card("Epic", "{1}", "Legendary Sorcery", "You gain 1 life."), duel.ana, "hand")
    duel.give_mana(duel.ana, "C")
    assert ways(duel, epic) == []
    duel.put(creature(types="Legendary Creature — Ox"), duel.ana)
    assert ways(duel, epic) == [""]


def test_each_door_of_a_room_works_from_when_it_is_unlocked(duel):
    hall = card("Hall", "{W}", "Enchantment — Room", "When you unlock this door, you gain 1 life.")
    text = "When you unlock this door, you gain 2 life.\nCreatures you control get +1/+1."
    room = duel.put(two_faced(hall, card("Attic", "{2}{R}", "Enchantment — Room", text), "split"), duel.ana, "hand")
    ghost = duel.put(creature("1/1", "Whenever you fully unlock a Room, draw a card."), duel.ana)
    cast(duel, room, "W")
    assert (duel.life(duel.ana), duel.size(ghost), duel.table.stats(room).mana_value) == (21, "1/1", 1)
    use(duel, room, "RRR", nth=1)
    assert (duel.life(duel.ana), duel.size(ghost), duel.table.stats(room).mana_value) == (23, "2/2", 4)
    assert (duel.names(duel.ana, "hand"), activating.offers(duel.table, duel.table.player(duel.ana))) == (
        ["Pebble"],
        [],
    )


def test_a_suspended_card_is_cast_however_its_last_counter_goes(duel):
    later = duel.put(card("Later", "{9}", "Sorcery", "You gain 3 life.\nSuspend 2—{W}"), duel.ana, "hand")
    use(duel, later, "W")
    duel.cast(instant("Remove two time counters from target permanent or suspended card."), later)
    duel.answer(True)
    assert duel.life(duel.ana) == 23


def test_a_permission_that_the_table_would_get_wrong_is_left_unread():
    text = "Exile the top card of your library. For as long as it remains exiled, you may play it if you control an Ox."
    assert not is_understood(instant(text).front)


def test_unleash_says_that_the_counter_stops_it_blocking(duel):
    cast(duel, duel.put(card("Brute", "{R}", "Creature — Ox", "Unleash", stats="2/2"), duel.ana, "hand"), "R")
    assert "can't block" in " ".join(duel.prompts[0].question.text)


def test_enlist_says_that_whoever_is_chosen_is_tapped(duel):
    duel.put(creature(), duel.ana)
    captain = duel.put(creature("2/2", "Enlist"), duel.ana)
    duel.arrange(turns.end_turn)
    duel.arrange(lambda table: combat.begin_attack(table, table.obj(captain), duel.bo))
    assert "tap" in " ".join(duel.prompts[0].question.text).lower()


@pytest.mark.parametrize(("keyword", "cost"), [("Bargain", "sacrifice"), ("Kicker—Pay 3 life.", "3 life")])
def test_an_optional_cost_is_named_as_it_is_asked_for(duel, keyword, cost):
    duel.put(relic(""), duel.ana)
    brute = duel.put(card("Brute", "{R}", "Creature — Ox", keyword, stats="2/2"), duel.ana, "hand")
    duel.give_mana(duel.ana, "R")
    with pytest.raises(NeedsAnswer) as asked:
        casting.choose(duel.table, casting.drafted(duel.table, Cast(duel.ana, brute)))
    assert cost in " ".join(asked.value.question.text)


@pytest.mark.parametrize(("way", "catch"), [("evoke", "sacrifice"), ("dash", "hand"), ("blitz", "sacrifice")])
def test_a_cheaper_way_to_cast_says_what_follows(duel, way, catch):
    duel.put(card("Brute", "{5}", "Creature — Ox", f"{way.title()} {{R}}", stats="2/2"), duel.ana, "hand")
    notes = {it.command.way: it.note for it in casting.offers(duel.table, duel.table.player(duel.ana))}
    assert (notes[""], catch in notes[way].lower()) == ("", True)
