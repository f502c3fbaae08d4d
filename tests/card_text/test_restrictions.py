"""Rule-like text in each game's own fights, by the house rulings on card text."""

import pytest

from manatable.engine.commands.manual.numbers import DealDamage
from manatable.engine.commands.manual.permanents import Tap
from manatable.engine.model.errors import Refused
from manatable.games.nor.turns.passive import NextTurn
from tests.nor import evening as nor
from tests.sparks import evening as sparks
from tests.sparks.invented import beast, person
from tests.support.play import card

UNBLOCKED = "You may have ~ assign its combat damage as though it weren't blocked."
BY_TOUGHNESS = "This creature assigns combat damage equal to its toughness rather than its power."


def law(text):
    return card("Law", "{0}", "Enchantment", text)


def test_nor_doubles_damage_before_the_formula():
    game = nor.Evening()
    game.own(
        law("If a source you control would deal damage to a permanent or player, it deals double that damage instead.")
    )
    foe = game.foe("0/5")
    game.attack(game.own("3/3"), foe, 10)
    assert game.health(foe) == 5 - (6 - 5 + 1)


def test_nor_blows_and_recoil_by_toughness():
    game = nor.Evening()
    mine, foe = game.own(nor.creature("0/6", BY_TOUGHNESS)), game.foe(nor.creature("0/4", BY_TOUGHNESS))
    game.attack(mine, foe, 10)
    assert (game.health(foe), game.health(mine)) == (4 - 3, 6 - 1)


def test_nor_cant_attack_you_guards_the_token_and_not_a_summon():
    game = nor.Evening()
    game.own(law("Creatures can't attack you."))
    summon, foe = game.own("0/5"), game.foe("1/1")
    with pytest.raises(Refused, match="forbids"):
        game.attack(foe, game.player().body, 10)
    game.attack(foe, summon, 10)
    game.take_defaults()
    assert game.health(summon) == 4


def test_nor_a_creature_that_must_block_must_intercept():
    game = nor.Evening()
    target, guard = game.foe("0/5"), game.foe(nor.creature("0/5", "This creature blocks each combat if able."))
    game.foe("0/4")
    game.attack(game.own("1/1"), target, 10)
    question = game.prompts[0].question
    assert (question.least, [option.id for option in question.options]) == (1, [guard])


def test_nor_only_one_creature_untaps_and_another_may_stay_tapped():
    game = nor.Evening()
    game.own(law("Players can't untap more than one creature during their untap steps."))
    rod = game.own(card("Rod", "{0}", "Artifact", "You may choose not to untap this artifact during your untap step."))
    first, second = game.own("1/1"), game.own("2/2")
    game.do(Tap((rod, first, second)))
    game.do(NextTurn())
    for _ in range(2):
        game.answer(False if game.prompts[0].question.subject == rod else second)
    assert [game.obj(id).tapped for id in (rod, first, second)] == [True, True, False]


def test_sparks_damage_goes_past_a_blocker_who_still_hits_back():
    game = sparks.Evening()
    ana = game.join("Ana")
    hound = sparks.hound_attacks(game, ana, beast(text=UNBLOCKED))
    game.answer(ana, seat=ana.seat)
    game.answer(True)
    assert (game.health("party"), ana.downed, hound.downed) == (18, False, True)


def test_sparks_an_attack_is_paid_for():
    game = sparks.Evening()
    text = "Creatures can't attack you unless their controller pays {2} for each of those creatures."
    ana = game.join("Ana", person(text=text))
    assert len(sparks.hound_attacks(game, ana).mana) == 3 - 2


def test_sparks_forecasting_a_block_draws_no_cards():
    game = sparks.Evening()
    ana = game.join(
        "Ana", person(text="If damage would be dealt to this creature, prevent that damage and draw a card.")
    )
    sparks.discard(ana, *ana.hand[:2])
    sparks.hound_attacks(game, ana)
    assert game.prompts[0].question.options[0].note.startswith("Takes 0")


def test_nor_a_dismissed_aspect_that_would_die_is_exiled():
    game = nor.Evening()
    game.own(law("If a creature you control would die, exile it instead."))
    game.wear("1/1")
    game.do(DealDamage(game.player().body, 2))
    assert (len(game.zone("exile")), len(game.zone("graveyard"))) == (1, 0)


@pytest.mark.parametrize("mana", ["", "GG"])
def test_nor_an_interception_is_paid_for(mana):
    game = nor.Evening()
    guard = game.own(nor.creature("0/5", "This creature can't attack or block unless you pay {2}."))
    game.give_mana(mana)
    game.set(game.player().id, "Life", 10)
    game.attack(game.foe("1/1"), game.player().body, 10)
    if mana:
        game.answer(guard)
    assert (game.health(guard), game.life, game.player().pool) == ((4, 10, ()) if mana else (5, 9, ()))


def test_damage_stops_at_one_life_in_each_game():
    floor = "Damage that would reduce your life total to less than 1 reduces it to 1 instead."
    game = nor.Evening()
    game.own(law(floor))
    game.do(DealDamage(game.player().id, 99))
    other = sparks.Evening()
    ana = other.join("Ana", person(text=floor))
    other.fight()
    other.do(DealDamage(ana.player, 99))
    assert (game.life, other.health("party")) == (1, 1)


def test_nor_permanents_untap_in_the_gms_turn():
    game = nor.Evening().fight()
    muse = game.own(nor.creature("1/1", "Untap all permanents you control during each other player's untap step."))
    game.do(Tap((muse,)))
    game.go_to("gm", "main1")
    assert not game.obj(muse).tapped


def test_s21_damage_to_an_enemy_character_is_not_damage_to_an_opponent():
    game = sparks.Evening()
    ana = game.join(
        "Ana", person(text="If a source would deal damage to an opponent, it deals double that damage instead.")
    )
    hound = game.fight(game.enemy(beast(stats="2/9")))
    game.do(DealDamage(hound.id, 2, ana.id))
    game.do(DealDamage(hound.player, 2, ana.id))
    assert (game.obj(hound.id).damage, game.health("enemy")) == (2, 10 - 4)


def test_sparks_damage_to_the_pool_is_life_lost():
    game = sparks.Evening()
    ana = game.join("Ana", person(text="This creature gets +1/+1 as long as an opponent lost life this turn."))
    game.do(DealDamage(game.fight().player, 2, ana.id))
    assert game.table.stats(ana.id).power == 3
