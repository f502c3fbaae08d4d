"""Cards that work differently here, by their text and by hand."""

import pytest
from msgspec.structs import replace

from manatable.engine.actions.stack import Resolve
from manatable.engine.casting.casting import Cast
from manatable.engine.commands.manual.cards import MoveCards
from manatable.engine.commands.manual.numbers import DealDamage
from manatable.engine.commands.manual.permanents import Destroy, Sacrifice, Transform
from manatable.games.sparks.commands.by_hand import SetDowned, UseHexproof
from manatable.games.sparks.commands.scenes import EndScene
from tests.sparks.evening import Evening, discard, take_turn
from tests.sparks.invented import BLADE, JAB, SALVE, beast, instant, person, sorcery
from tests.support.play import card


def two_faced():
    night = "At the beginning of each upkeep, if no spells were cast last turn, transform this creature."
    shepherd = person("Shepherd", text=night)
    return replace(shepherd, faces=(shepherd.front, beast("Night Wolf", "", "5/5").front), layout="transform")


@pytest.mark.parametrize(("option", "zone"), [("discard", "graveyard"), ("hand", "hand")])
def test_s1_a_cast_instant_goes_to_the_discard_or_by_option_back_to_hand(option, zone):
    game = Evening(cast_spells=option)
    ana = game.join("Ana", None, SALVE, BLADE)
    game.fight()
    ana.cast(SALVE)
    take_turn(game, ana, BLADE)
    assert (game.obj(ana.card(SALVE)).zone, ana.in_play) == (zone, ["Blade"])


def test_s21_any_target_is_a_creatures_toughness_or_a_sides_health_with_no_spill_over(game):
    ana = game.join("Ana", None, JAB, JAB)
    game.join("Bo")
    rat, _ = game.fight(beast("Rat", stats="1/1"), beast())
    choices = game.preview(Cast(ana.player, ana.card(JAB))).asked.question.options
    assert [it.label for it in choices] == ["Ana", "Bo", "Rat", "Moor Hound", "Party Health", "Enemy Health"]
    ana.cast(JAB, rat)
    assert (rat.downed, game.health("enemy")) == (True, 10)
    ana.cast(JAB, rat.player)
    assert game.health("enemy") == 8


def test_each_opponent_is_the_enemy_pool_once(game):
    dirge = instant("Dirge", "{W}", "Each opponent loses 2 life.")
    ana = game.join("Ana", None, dirge)
    game.fight(game.enemy(count=3))
    ana.cast(dirge)
    assert game.health("enemy") == 8


def test_for_a_hand_each_opponent_is_one_chosen_enemy_and_forced_discard_works(game):
    muddle = instant("Muddle", "{W}", "Each opponent discards a card.")
    ana = game.join("Ana", None, muddle)
    first, second = game.fight(game.enemy(person("Witch"), JAB, count=2))
    ana.cast(muddle)
    game.answer(second.player, seat=ana.seat)
    assert (first.hand, second.hand) == (["Jab"], [])


def test_creatures_you_control_are_you_and_your_summons(game):
    cheer = instant("Cheer", "{W}", "Creatures you control get +1/+1 until end of turn.")
    ana, bo = game.join("Ana", None, cheer), game.join("Bo")
    game.fight()
    pup = game.put(beast("Pup", stats="1/1"), ana.player)
    ana.cast(cheer)
    assert (ana.stats, game.table.stats(pup).power, bo.stats) == ((3, 3), 2, (2, 2))


def test_until_end_of_turn_lasts_the_round(game):
    cheer = sorcery("Cheer", "{W}", "Target creature gets +3/+0 until end of turn.")
    ana, bo = game.join("Ana", None, cheer), game.join("Bo")
    hound = game.fight()
    game.enemies_pass()
    ana.cast(cheer, bo)
    bo.attack(hound)
    game.resolve_unblocked()
    assert (game.health("enemy"), bo.stats) == (5, (2, 2))


def test_each_upkeep_comes_once_a_round_and_there_is_no_draw_step(game):
    ana = game.join("Ana", person(text="At the beginning of each upkeep, you gain 1 life."), JAB)
    game.join("Bo")
    discard(ana, JAB)
    game.fight()
    game.resolve()
    assert (game.health("party"), ana.discard) == (21, ["Jab"])


def test_round_one_has_no_last_turn(game):
    ana = game.join("Ana", two_faced())
    game.fight()
    game.resolve()
    assert ana.stats == (2, 2)
    game.resolve()
    assert ana.stats == (5, 5)


def test_last_turn_is_last_round_and_a_two_faced_card_turns_back_when_the_scene_ends(game):
    ana = game.join("Ana", two_faced())
    bo = game.join("Bo", None, SALVE)
    game.fight()
    game.resolve()
    game.do(Transform(ana.id))
    bo.cast(SALVE)
    game.resolve()
    game.do(Transform(ana.id))
    game.resolve()
    assert ana.stats == (2, 2)
    game.resolve()
    assert ana.stats == (5, 5)
    game.do(EndScene())
    assert ana.stats == (2, 2)


def test_a_characters_enters_ability_fires_as_each_fight_starts_and_its_death_trigger_never(game):
    ana = game.join(
        "Ana", person(text="When this creature enters, you gain 2 life.\nWhen this creature dies, you gain 9 life.")
    )
    assert game.health("party") == 20
    game.fight()
    game.do(DealDamage(ana.id, 5))
    game.do(EndScene())
    game.fight()
    assert game.health("party") == 24


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("Destroy target creature.", "graveyard"),
        ("Exile target creature.", "exile"),
        ("Return target creature to its owner's hand.", "hand"),
    ],
)
def test_s23_only_summons_are_destroyed_exiled_or_bounced_and_the_rest_of_the_spell_resolves(game, text, zone):
    undo = instant("Whisk Off", "{W}", f"{text} You gain 1 life.")
    ana = game.join("Ana", None, undo, undo)
    hound = game.fight()
    rat = game.put(beast("Rat"), hound.player)
    ana.cast(undo, hound)
    ana.cast(undo, rat)
    assert (game.obj(hound.id).zone, game.obj(rat).zone, game.health("party")) == ("battlefield", zone, 22)


def test_s23_a_character_stays_whatever_is_done_by_hand(game):
    ana = game.join("Ana")
    game.do(Destroy((ana.id,)))
    game.do(Sacrifice((ana.id,)))
    game.refuses("cannot be destroyed", game.do, MoveCards((ana.id,), "exile"))
    assert game.obj(ana.id).zone == "battlefield"


def test_s23_a_character_is_no_sacrifice_and_the_table_says_so(game):
    rite = instant("Rite", "{W}", "As an additional cost to cast this spell, sacrifice a creature.\nYou gain 5 life.")
    edict = instant("Edict", "{W}", "Target opponent sacrifices a creature.")
    ana = game.join("Ana", None, rite, edict)
    hound = game.fight()
    game.refuses("A character cannot be sacrificed", ana.cast, rite)
    ana.cast(edict, hound.player)
    assert game.told("Nothing is sacrificed")


def test_s23_stealing_a_character_goes_to_the_gm(game):
    charm = instant("Beguile", "{W}", "Gain control of target creature until end of turn.")
    ana = game.join("Ana", None, charm)
    hound = game.fight()
    ana.cast(charm, hound)
    assert (game.prompts[0].question.player, game.obj(hound.id).controller) == ("", hound.player)


def test_sweepers_damage_everyone_and_destroy_only_summons(game):
    hail = instant("Hail", "{W}", "Hail deals 2 damage to each creature.")
    doom = instant("Doom", "{W}", "Destroy all creatures.")
    ana = game.join("Ana", person(stats="1/5"), hail, doom)
    bo = game.join("Bo")
    hound = game.fight()
    game.put(beast("Ox", stats="1/5"), ana.player)
    ana.cast(hail)
    ana.cast(doom)
    assert (ana.downed, bo.downed, hound.downed, ana.in_play) == (False, True, True, [])


def test_a_fight_effect_needs_no_range_and_prevention_works(game):
    brawl = instant("Brawl", "{W}", "Target creature you control fights target creature you don't control.")
    ward = instant("Ward Off", "{W}", "Prevent the next 2 damage that would be dealt to target creature this turn.")
    ana = game.join("Ana", None, brawl, ward)
    hound = game.fight()
    ana.cast(ward, ana)
    ana.cast(brawl, ana, hound)
    assert (ana.downed, hound.downed) == (False, True)


@pytest.mark.parametrize("keyword", ["Hexproof", "Shroud"])
def test_s29_hexproof_cancels_one_whole_spell_a_scene_and_the_spell_is_spent(game, keyword):
    sting = instant("Sting", "{W}", "Sting deals 2 damage to target creature. You gain 3 life.")
    ana = game.join("Ana", None, sting, sting)
    hound = game.fight(beast(text=keyword))
    ana.cast(sting, hound)
    game.answer(True)
    assert (hound.downed, game.health("party"), ana.discard) == (False, 20, ["Sting"])
    assert hound.badges == ("Hexproof used this scene",)
    ana.cast(sting, hound)
    assert (game.prompts, hound.downed) == ([], True)


def test_s29_hexproof_is_optional_and_does_not_stop_abilities(game):
    ana = game.join("Ana", person(text="{W}: This creature deals 1 damage to any target."), JAB)
    hound = game.fight(beast(stats="1/3", text="Hexproof"), in_melee=True)
    ana.use(None, hound)
    ana.cast(JAB, hound)
    game.answer(False)
    assert (hound.downed, hound.badges) == (True, ("Down until life gain",))


def test_s29_hexproof_granted_in_response_counts():
    game = Evening(hold=True)
    veil = instant("Veil", "{W}", "Target creature you control gains hexproof until end of turn.")
    ana = game.join("Ana", None, veil)
    witch = game.fight(game.enemy(person("Witch"), JAB))
    witch.cast(JAB, ana)
    ana.cast(veil, ana)
    while game.view().held:
        game.do(Resolve(game.view().held))
    game.answer(True, seat=ana.seat)
    assert not ana.downed


def test_hexproof_by_hand_cancels_the_spell_on_the_stack():
    game = Evening(hold=True)
    ana = game.join("Ana")
    witch = game.fight(game.enemy(person("Witch"), JAB))
    witch.cast(JAB, ana)
    ana.do(UseHexproof(ana.id))
    assert (game.view().stack, witch.discard, ana.downed) == ((), ["Jab"], False)
    game.refuses("cancelled a spell this scene", ana.do, UseHexproof(ana.id))


def test_either_half_of_a_hybrid_symbol_pays(game):
    ana = game.join("Ana", None, instant("Both Ways", "{W/B}", "You gain 1 life."))
    game.fight()
    ana.cast("Both Ways")
    assert (ana.mana, game.health("party")) == ("WW", 21)


def test_s27_equipment_takes_the_action_then_equips_even_an_ally_for_mana_and_returns_with_the_scene(game):
    ana, bo = game.join("Ana", None, BLADE), game.join("Bo")
    hound = game.fight()
    take_turn(game, ana, BLADE)
    game.refuses("used this round's action", ana.attack, hound)
    ana.use(BLADE, bo)
    assert (bo.stats, ana.mana, game.round) == ((3, 2), "CWW", 2)
    game.do(EndScene())
    assert (bo.stats, ana.in_play, "Blade" in ana.hand) == ((2, 2), [], True)


def test_an_aura_that_stops_attacks_and_blocks_does_not_stop_spells(game):
    calm = card("Calm", "{W}", "Enchantment — Aura", "Enchant creature\nEnchanted creature can't attack or block.")
    ana = game.join("Ana", None, calm)
    witch = game.fight(game.enemy(person("Witch"), JAB))
    take_turn(game, ana, calm, witch)
    game.refuses("can't attack", witch.attack, ana)
    witch.cast(JAB, ana)
    assert ana.downed


def test_s27_tokens_are_summons_that_vanish_with_the_scene(game):
    rally = sorcery("Rally", "{W}", "Create two 1/1 white Spirit creature tokens.")
    ana = game.join("Ana", None, rally)
    ana.cast(rally)
    assert len(ana.in_play) == 2
    game.do(EndScene())
    assert (ana.in_play, len(ana.hand)) == ([], 7)


def test_x_is_paid_from_the_pool_and_phyrexian_mana_from_the_sides_health(game):
    surge = instant("Surge", "{X}{W}", "You gain X life.")
    graft = instant("Graft", "{W/P}", "Graft deals 1 damage to any target.")
    ana = game.join("Ana", None, surge, graft)
    hound = game.fight()
    ana.cast(surge, 2)
    ana.cast(graft, hound)
    assert (ana.mana, game.health("party")) == ("", 20 + 2 - 2)


def test_a_planeswalker_is_a_prop_with_loyalty(game):
    ana = game.join("Ana", None, JAB)
    hound = game.fight()
    walker = game.put(card("Far Walker", "{3}", "Planeswalker", loyalty="3"), hound.player)
    ana.cast(JAB, walker)
    assert game.obj(walker).counters == {"loyalty": 1}


def test_winning_the_game_is_for_the_gm_to_narrate(game):
    ana = game.join("Ana", None, instant("Checkmate", "{W}", "You win the game."))
    game.fight()
    ana.cast("Checkmate")
    assert (game.prompts[0].question.player, game.view().game.fight.phase) == ("", "declare")


def test_a_character_can_be_downed_and_stood_up_by_hand(game):
    ana = game.join("Ana")
    game.do(SetDowned(ana.id, downed=True))
    assert ana.downed
    game.do(SetDowned(ana.id, downed=False))
    assert not ana.downed
