"""Skill checks, what returns when a scene ends, and spells outside a fight."""

import pytest

from manatable.engine.casting.casting import Cast
from manatable.engine.commands.manual.numbers import ChangeLife, DealDamage
from manatable.games.sparks.commands.scenes import EndScene, SetScene
from manatable.games.sparks.turns.checks import AttemptCheck, CallCheck, FailCheck, JudgeCheck, WithdrawCheck
from manatable.games.sparks.turns.fights import EndFight
from tests.sparks.invented import SALVE, beast, instant, person, sorcery
from tests.support.play import card

KEEPSAKE = instant("Keepsake", "{1}", rarity="uncommon")
HEIRLOOM = instant("Heirloom", "{W}", rarity="rare")


def call(game, figure, difficulty="hard"):
    game.do(CallCheck((figure.player,), "Force the gate", difficulty))
    return game.view(figure.seat).game.checks[-1]


def pay(game, figure, motivation, *cards, difficulty="hard"):
    check = call(game, figure, difficulty)
    figure.do(AttemptCheck(check.id, motivation, tuple(map(figure.card, cards))))
    game.do(JudgeCheck(check.id, motivation))


def test_s12_the_player_proposes_and_nothing_is_paid_until_the_gm_confirms(game):
    ana = game.join("Ana", None, SALVE)
    check = call(game, ana, "extreme")
    assert check.wheel["Order"].cheapest == (ana.card(SALVE),)
    ana.do(AttemptCheck(check.id, "Order", (ana.card(SALVE),)))
    assert (ana.discard, game.view().waiting) == ([], ("",))
    game.refuses("Only the GM", ana.do, JudgeCheck(check.id, "Order"))
    game.do(JudgeCheck(check.id, "Order"))
    assert ana.discard == ["Salve"]
    assert game.told(
        "Ana succeeds out of Order: Force the gate. Extreme 3 − 1 = 2. Order matches white. Paid 1 × 2 = 2"
    )


def test_s12_the_gm_rules_another_motivation_and_the_player_pays_its_price(game):
    ana = game.join("Ana", None, SALVE, KEEPSAKE)
    check = call(game, ana)
    ana.do(AttemptCheck(check.id, "Order", (ana.card(SALVE),)))
    game.do(JudgeCheck(check.id, "Chaos"))
    game.refuses("ruled that the motivation is Chaos", ana.do, AttemptCheck(check.id, "Order", (ana.card(SALVE),)))
    game.refuses("pays 2, and the check costs 3", ana.do, AttemptCheck(check.id, "Chaos", (ana.card(KEEPSAKE),)))
    ana.do(AttemptCheck(check.id, "Chaos", (ana.card(SALVE), ana.card(KEEPSAKE))))
    assert (ana.discard, game.view().game.checks) == (["Salve", "Keepsake"], ())


def test_s13_a_cost_of_nothing_succeeds(game):
    ana = game.join("Ana")
    pay(game, ana, "Order", difficulty="average")
    assert (game.told("Ana succeeds"), ana.discard) == (True, [])


def test_s13_nobody_pools_cards_and_a_discard_cannot_pay_again(game):
    ana, bo = game.join("Ana", None, SALVE), game.join("Bo", None, SALVE)
    pay(game, ana, "Order", SALVE)
    check = call(game, ana)
    game.refuses("does not hold", ana.do, AttemptCheck(check.id, "Order", (bo.card(SALVE),)))
    game.refuses("does not hold", ana.do, AttemptCheck(check.id, "Order", (ana.card(SALVE),)))
    game.refuses("do not play Ana", bo.do, FailCheck(check.id))


def test_a_player_who_will_not_pay_fails(game):
    ana = game.join("Ana")
    ana.do(FailCheck(call(game, ana).id))
    assert (game.told("does not pay, and fails"), ana.discard) == (True, [])


def test_the_gm_withdraws_a_check_and_what_was_put_up_for_it_stays_in_hand(game):
    ana = game.join("Ana", None, SALVE)
    check = call(game, ana)
    ana.do(AttemptCheck(check.id, "Order", (ana.card(SALVE),)))
    game.do(WithdrawCheck(check.id))
    assert (game.view().game.checks, game.view().waiting, ana.discard) == ((), (), [])


def test_s11_a_pet_can_pay_for_a_check_from_play(game):
    pup = beast("Pup", "{W}")
    ana = game.join("Ana", None, bonus="wilder", extra=pup)
    game.fight()
    pay(game, ana, "Order", pup)
    assert (ana.in_play, ana.discard) == ([], ["Pup"])


def test_s14_commons_and_uncommons_return_with_the_scene_and_a_rare_a_scene_later(game):
    ana = game.join("Ana", None, SALVE, KEEPSAKE, HEIRLOOM)
    pay(game, ana, "Order", SALVE, KEEPSAKE, HEIRLOOM)

    def timers():
        return [game.view().objects[ana.card(name)].badges[0] for name in ana.discard]

    assert timers() == ["Back after this scene", "Back after this scene", "Back after next scene"]
    game.do(EndScene())
    assert (ana.discard, timers()) == (["Heirloom"], ["Back after this scene"])
    game.do(EndScene())
    assert ana.discard == []


def test_s14_a_rare_that_is_cast_waits_as_long_as_one_that_is_paid(game):
    ana = game.join("Ana", None, HEIRLOOM)
    ana.cast(HEIRLOOM)
    game.do(EndScene())
    assert ana.discard == ["Heirloom"]


def test_s14_checks_and_the_fight_after_them_are_one_scene(game):
    ana = game.join("Ana", None, SALVE)
    pay(game, ana, "Order", SALVE)
    game.fight()
    game.do(EndFight())
    assert (ana.discard, game.view().game.scene.number) == (["Salve"], 1)


def test_s15_s16_outside_a_fight_mana_is_not_counted_but_each_card_is_cast_once_a_scene(game):
    ponder = sorcery("Mull", "{6}{W}", "Draw a card.")
    ana = game.join("Ana", None, SALVE, ponder)
    ana.cast(SALVE)
    ana.cast(ponder)
    assert (game.health("party"), ana.discard) == (21, ["Mull"])
    game.refuses("once a scene", ana.cast, SALVE)
    game.do(EndScene())
    ana.cast(SALVE)
    assert game.health("party") == 22


def test_s15_outside_a_fight_an_ability_is_used_once_a_scene(game):
    ana = game.join("Ana", person(text="{1}: This creature gets +2/+0 until end of turn."))
    ana.use()
    game.refuses("once a scene", ana.use)
    assert ana.stats == (4, 2)


def test_s16_nothing_is_cast_in_a_place_with_no_mana(game):
    ana = game.join("Ana", None, SALVE)
    game.do(SetScene(no_mana=True))
    game.refuses("no mana in this place", ana.cast, SALVE)


def test_s16_what_is_cast_beforehand_lasts_through_the_fight_to_the_end_of_the_scene(game):
    cheer = instant("Cheer", "{W}", "Target creature gets +1/+0 until end of turn.")
    halo = card("Halo", "{W}", "Enchantment — Aura", "Enchant creature\nEnchanted creature gets +0/+1.")
    ana = game.join("Ana", None, cheer, halo)
    ana.cast(cheer, ana)
    ana.cast(halo, ana)
    game.fight()
    game.resolve()
    assert ana.stats == (3, 3)
    game.do(EndScene())
    assert (ana.stats, len(ana.hand)) == ((2, 2), 7)


def test_the_gm_caps_x_outside_a_fight(game):
    surge = instant("Surge", "{X}{W}", "You gain X life.")
    ana = game.join("Ana", None, surge)
    game.do(SetScene(most_x=5))
    assert game.preview(Cast(ana.player, ana.card(surge)), seat=ana.seat).asked.question.most == 5


def test_s22_everyone_stands_when_the_scene_ends_but_health_stays_lost(game):
    ana = game.join("Ana")
    game.fight()
    game.do(DealDamage(ana.id, 5))
    game.do(DealDamage(ana.player, 5))
    game.do(EndScene())
    assert (ana.downed, ana.mana, game.health("party"), list(game.view().players)) == (False, "", 15, [ana.player])


@pytest.mark.parametrize("change", [-8, 8])
def test_s32_health_has_no_cap_and_a_new_day_sets_it_to_twenty_without_hurrying_rares(game, change):
    ana = game.join("Ana", None, HEIRLOOM)
    ana.cast(HEIRLOOM)
    game.do(ChangeLife(ana.player, change))
    assert game.health("party") == 20 + change
    game.do(EndScene(new_day=True))
    scene = game.view().game.scene
    assert (game.health("party"), ana.discard, scene.number, scene.day) == (20, ["Heirloom"], 2, 2)


def test_everyone_sees_what_a_check_would_cost_but_not_the_cards_that_could_pay(game):
    ana, bo = game.join("Ana"), game.join("Bo")
    game.do(CallCheck((ana.player,), "Force the gate", "hard"))
    own, other = (game.view(seat).game.checks[0].wheel["Chaos"] for seat in (ana.seat, bo.seat))
    assert (own.cost, len(own.pays)) == (3, 7)
    assert (other.cost, other.pays, other.aligned, other.cheapest) == (3, {}, (), None)
