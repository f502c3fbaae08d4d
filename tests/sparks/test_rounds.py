"""The round, actions, movement and tapping."""

from manatable.engine.commands.manual.numbers import ChangeLife, DealDamage
from manatable.engine.commands.manual.permanents import Tap
from manatable.games.sparks.commands.actions import GiveMana, MinorAction, Move, TakeBack
from manatable.games.sparks.commands.by_hand import GrantAction, PlaceCharacter, SetSurprised
from manatable.games.sparks.turns.fights import SetTerrain
from manatable.games.sparks.turns.rounds import ResolveRound
from tests.sparks.evening import Evening
from tests.sparks.invented import JAB, SMITE, beast, instant, person, sorcery
from tests.support.play import card


def test_s17_the_gm_declares_first_in_the_open_and_nothing_is_paid_until_the_turn(game):
    ana = game.join("Ana", None, SMITE)
    hound = game.fight()
    game.refuses("enemies declare first", ana.cast, SMITE, hound)
    hound.attack(ana)
    assert game.view(ana.seat).game.fight.order[1].plan[0].text == "Attack Ana"
    ana.cast(SMITE, hound)
    assert (ana.mana, hound.downed, game.view().waiting) == ("WWW", False, ("",))
    game.resolve()
    assert (ana.mana, ana.discard, hound.downed) == ("CWW", ["Smite"], True)
    assert game.told("Moor Hound cannot attack Ana. Moor Hound is downed.")


def test_s17_a_declaration_can_be_changed_or_taken_back_until_the_round_resolves(game):
    ana = game.join("Ana", None, SMITE)
    hound = game.fight()
    game.enemies_pass()
    ana.cast(SMITE, hound)
    ana.attack(hound)
    assert [intent.kind for intent in game.view().game.fight.order[0].plan] == ["attack"]
    ana.do(TakeBack(ana.player))
    assert game.view().waiting == (ana.player,)


def test_s17_a_stale_action_is_aimed_anew_or_becomes_a_pass(game):
    ana, bo = game.join("Ana", None, SMITE), game.join("Bo", None, SMITE)
    hound = game.fight()
    rat = game.put(beast("Rat", stats="1/1"), hound.player)
    game.enemies_pass()
    ana.cast(SMITE, rat)
    bo.cast(SMITE, rat)
    game.resolve()
    assert game.view().waiting == (bo.player,)
    game.refuses("aimed anew or become a pass", bo.attack, hound)
    bo.cast(SMITE, hound.player)
    assert (game.health("enemy"), game.round) == (7, 2)


def test_s17_whoever_has_not_declared_chooses_on_their_turn(game):
    ana = game.join("Ana", None, SMITE)
    hound = game.fight()
    game.enemies_pass()
    game.do(ResolveRound())
    ana.cast(SMITE, hound.player)
    assert (game.health("enemy"), game.round) == (7, 2)


def test_s17_option_choose_on_your_turn():
    game = Evening(round="turn")
    ana = game.join("Ana", None, SMITE)
    hound = game.fight()
    game.refuses("not begun", ana.cast, SMITE, hound)
    game.do(ResolveRound())
    game.refuses("not Moor Hound's turn", hound.attack, ana)
    ana.cast(SMITE, hound.player)
    assert (game.health("enemy"), game.view().waiting) == (7, (hound.player,))
    hound.passes()
    assert (game.round, game.view().waiting) == (2, (ana.player,))


def test_the_gm_is_not_stopped_for_a_downed_enemy_but_a_downed_player_may_still_give_mana():
    game = Evening(round="turn")
    ana = game.join("Ana")
    first, second = game.fight(game.enemy(count=2))
    for figure in (ana, first):
        game.do(DealDamage(figure.id, 2))
    game.do(ResolveRound())
    assert game.view().waiting == (ana.player,)
    ana.passes()
    assert game.view().waiting == (second.player,)


def test_one_attack_or_one_spell_a_round_with_instants_free():
    game = Evening(round="turn")
    ana = game.join("Ana", None, SMITE, JAB)
    hound = game.fight(in_melee=True)
    game.do(ResolveRound())
    ana.attack(hound)
    game.answer([])
    game.refuses("used this round's action", ana.cast, SMITE, hound)
    ana.cast(JAB, hound.player)
    assert game.health("enemy") == 6


def test_flash_is_cast_at_any_time_like_an_instant(game):
    cat = beast("Alley Cat", "{W}", text="Flash")
    ana = game.join("Ana", None, cat)
    game.fight()
    ana.cast(cat)
    assert ana.in_play == ["Alley Cat"]


def test_an_extra_turn_is_one_more_action(game):
    hurry = sorcery("Stolen Hour", "{W}", "Take an extra turn after this one.")
    ana = game.join("Ana", None, hurry, SMITE)
    hound = game.fight()
    game.enemies_pass()
    ana.cast(hurry)
    game.resolve()
    ana.cast(SMITE, hound.player)
    assert (game.health("enemy"), game.round) == (7, 2)


def test_an_extra_action_granted_by_hand_overrides_the_limit(game):
    ana = game.join("Ana", None, SMITE)
    hound = game.fight()
    game.enemies_pass()
    ana.do(GrantAction(ana.player))
    ana.attack(hound)
    game.resolve_unblocked()
    ana.cast(SMITE, hound.player)
    assert game.health("enemy") == 5


def test_a_minor_action_is_narrated_and_costs_nothing(game):
    ana = game.join("Ana")
    hound = game.fight()
    ana.do(MinorAction(ana.player, "shouts a warning"))
    assert game.told("Ana: shouts a warning")
    game.enemies_pass()
    ana.attack(hound)
    game.resolve_unblocked()
    assert game.health("enemy") == 8


def test_s2_s31_the_sides_start_at_range_and_the_free_move_closes_in_for_an_attack(game):
    ana = game.join("Ana")
    hound = game.fight()
    assert [group.melee for group in game.view().game.fight.groups] == [False, False]
    game.enemies_pass()
    ana.attack(hound)
    game.resolve_unblocked()
    assert [group.melee for group in game.view().game.fight.groups] == [True]
    assert game.health("enemy") == 8


def test_s2_option_moving_costs_the_action():
    game = Evening(move="action")
    ana = game.join("Ana")
    hound = game.fight()
    game.enemies_pass()
    game.refuses("within reach", ana.attack, hound)
    ana.do(Move(ana.player), hound.player)
    assert game.view().waiting == ("",)
    game.resolve()
    game.enemies_pass()
    ana.attack(hound)
    game.resolve_unblocked()
    assert game.health("enemy") == 8


def test_s31_one_move_a_round_between_groups(game):
    ana = game.join("Ana")
    near, far = game.fight(game.enemy(group="Gate"), game.enemy(beast("Crow"), group="Tower"))
    game.enemies_pass()
    ana.do(Move(ana.player), near.player)
    ana.attack(far)
    game.resolve()
    assert game.told("Ana cannot attack Crow now")
    game.refuses("Move is used", ana.attack, far)
    ana.attack(near)
    game.answer([])
    assert {group.name: group.melee for group in game.view().game.fight.groups} == {"Gate": True, "Tower": False}


def test_a_move_declared_after_the_attack_comes_after_it(game):
    ana = game.join("Ana")
    hound = game.fight(in_melee=True)
    game.enemies_pass()
    ana.attack(hound)
    ana.do(Move(ana.player), "away")
    game.resolve_unblocked()
    assert game.health("enemy") == 8
    assert not any(group.melee for group in game.view().game.fight.groups)


def test_s3_s24_tapping_lasts_through_the_next_turn_and_stops_attacks_spells_and_blocks_but_not_mana(game):
    ana = game.join("Ana", None, JAB)
    hound = game.fight()
    game.do(Tap((ana.id,)))
    assert ana.badges == ("Tapped until its next turn ends",)
    hound.attack(ana)
    game.refuses("tapped", ana.attack, hound)
    game.refuses("tapped", ana.cast, JAB, hound)
    ana.do(Move(ana.player), hound.player)
    game.resolve()
    assert game.told("Ana moves into melee")
    assert (game.obj(ana.id).tapped, ana.mana) == (False, "CWWWW")


def test_s3_tapped_in_your_own_turn_you_lose_the_next_one(game):
    doze = sorcery("Doze", "{W}", "Tap target creature.")
    ana = game.join("Ana", None, doze)
    game.fight()
    game.enemies_pass()
    ana.cast(doze, ana)
    game.resolve()
    assert game.obj(ana.id).tapped
    game.resolve()
    assert not game.obj(ana.id).tapped


def test_not_untapping_adds_a_turn_or_holds_while_the_aura_stays(game):
    frost = instant("Frost", "{W}", "Tap target creature. It doesn't untap during its controller's next untap step.")
    text = "Enchant creature\nEnchanted creature doesn't untap during its controller's untap step."
    ana = game.join("Ana", None, frost)
    hound, crow = game.fight(beast(), beast("Crow"))
    ana.cast(frost, hound)
    game.arrange(lambda table: table.update(table.obj(crow.id), tapped=True))
    chain = game.put(card("Chain", "{W}", "Enchantment — Aura", text), ana.player, "hand")
    game.enemies_pass()
    ana.cast(game.table.name(chain), crow)
    tapped = []
    for _ in range(3):
        game.resolve()
        tapped.append((game.obj(hound.id).tapped, game.obj(crow.id).tapped))
    assert tapped == [(True, True), (False, True), (False, True)]


def test_untapping_ends_tapped_but_not_downed(game):
    ana = game.join("Ana")
    game.fight()
    game.do(Tap((ana.id,)))
    game.do(DealDamage(ana.id, 2))
    game.do(Tap((ana.id,), tapped=False))
    assert (game.obj(ana.id).tapped, ana.downed) == (False, True)


def test_s3_a_tap_ability_is_the_action_and_does_not_tap(game):
    ana = game.join("Ana", person(text="{T}: You gain 1 life."))
    game.fight()
    for _ in range(2):
        game.enemies_pass()
        ana.use()
        assert game.view().game.fight.order[0].declared
        game.resolve()
    assert game.health("party") == 22


def test_s3_a_tap_ability_works_once_a_round_even_with_an_extra_action(game):
    ana = game.join("Ana", person(text="{T}: You gain 1 life."))
    game.fight()
    game.enemies_pass()
    ana.do(GrantAction(ana.player))
    ana.use()
    game.resolve()
    game.refuses("used this round", ana.use)


def test_a_creatures_ability_needs_melee_as_an_attack_does():
    game = Evening(move="action")
    ana = game.join("Ana", person(text="{T}: This creature deals 1 damage to any target."))
    hound = game.fight()
    game.enemies_pass()
    game.refuses("Out of reach", ana.use, None, hound)
    game.refuses("Out of reach", ana.use, None, hound.player)


def test_s24_the_gm_is_told_when_a_whole_side_is_down_but_only_health_ends_the_fight(game):
    game.join("Ana")
    hound = game.fight()
    game.do(DealDamage(hound.id, 2))
    assert (game.view().game.fight.stalled, game.view().game.fight.phase) == ("enemy", "declare")
    game.do(ChangeLife(hound.player, -10))
    assert (game.view().game.fight.winner, game.view().game.fight.phase) == ("party", "over")


def test_the_gm_places_figures_surprises_them_and_changes_the_terrain_by_hand(game):
    ana = game.join("Ana")
    hound = game.fight()
    game.do(PlaceCharacter(hound.player, ana.player))
    game.do(SetSurprised(hound.player, surprised=True))
    game.do(SetTerrain("RU"))
    game.refuses("surprised", hound.attack, ana)
    game.resolve()
    assert (ana.mana, [group.melee for group in game.view().game.fight.groups]) == ("URWWWW", [True])


def test_s24_a_downed_character_still_moves_gains_and_gives_mana(game):
    ana, bo = game.join("Ana"), game.join("Bo")
    game.fight()
    game.do(DealDamage(ana.id, 2))
    game.enemies_pass()
    ana.do(Move(ana.player), "away")
    ana.do(GiveMana(ana.player, "W"), bo.player)
    game.resolve()
    assert (ana.mana, bo.mana, len(game.view().game.fight.groups)) == ("CWWW", "CWWWWW", 3)


def test_the_gm_overrides_a_refusal_and_the_log_says_so(game):
    ana = game.join("Ana", None, sorcery("Ruin", "{8}{W}", "Ruin deals 4 damage to any target."))
    hound = game.fight()
    game.enemies_pass()
    game.refuses("mana short", ana.cast, "Ruin", hound.player)
    ana.cast("Ruin", hound.player, seat=game.gm, override=True)
    game.resolve()
    assert game.health("enemy") == 6
    assert game.told("The GM overrules", ana.seat)


def test_a_player_undoes_their_own_declaration_though_another_has_declared_since(game):
    ana, bo = game.join("Ana"), game.join("Bo")
    hound = game.fight()
    game.enemies_pass()
    ana.attack(hound)
    bo.attack(hound)
    game.undo(ana.seat)
    assert game.view().waiting == (ana.player,)
