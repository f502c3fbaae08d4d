"""Making characters, spending experience, encounters and secrets."""

import re

import pytest
from msgspec.structs import replace

from manatable.engine.commands.manual.cards import Discard
from manatable.engine.commands.manual.permanents import Hide
from manatable.engine.model.codec import encode
from manatable.games.sparks.commands import encounters
from manatable.games.sparks.commands.characters import CreateCharacter, JudgeCard
from manatable.games.sparks.commands.experience import Award, BuyCard, Refund, Replace, UpgradeBonus
from manatable.games.sparks.commands.scenes import EndScene
from manatable.games.sparks.model.anchors import Anchor
from manatable.games.sparks.model.entities import Encounter
from manatable.games.sparks.model.world import Judgement
from manatable.games.sparks.table import figures
from manatable.games.sparks.turns.checks import CallCheck
from manatable.games.sparks.turns.fights import AddEnemy, StartFight
from tests.sparks.evening import TRINKET, Evening
from tests.sparks.invented import JAB, SALVE, beast, instant, person
from tests.support.shared import ROOT


def creating(game, character=None, *cards, bonus="rage", **how):
    held = (*cards, *[TRINKET] * (6 - len(cards)))
    return CreateCharacter("Ana", bonus, game.key(character or person()), tuple(map(game.key, held)), **how)


def test_s7_a_player_makes_a_legal_character_with_duplicates_and_only_they_see_the_hand(game):
    seat, other = game.sit("Ana"), game.sit("Bo")
    game.do(creating(game, None, SALVE, SALVE), seat=seat)
    assert game.figure("Ana").hand == ["Salve", "Salve", *["Trinket"] * 4]
    assert b"Salve" not in encode(game.view(other))


def test_an_illegal_character_is_refused_until_the_gm_overrides_or_waives(game):
    seat, dragon = game.sit("Ana"), beast("Wyrm", "{5}{R}", rarity="rare")
    elsewhere = replace(SALVE, printing=replace(SALVE.printing, set_code="OUT"))
    game.refuses("not in this world's sets", game.do, creating(game, None, elsewhere), seat=seat)
    game.refuses("one more for Savant", game.do, creating(game, bonus="savant"), seat=seat)
    game.refuses("is red", game.do, creating(game, None, dragon), seat=seat)
    game.do(JudgeCard(dragon.key, Judgement(waived=True)))
    game.do(creating(game, None, dragon), seat=seat)
    assert "Wyrm" in game.figure("Ana").hand


def test_a_character_can_be_remade_until_they_have_played(game):
    ana = game.join("Ana")
    ana.do(creating(game, None, SALVE, replaces=ana.player))
    ana = game.figure("Ana")
    ana.cast(SALVE)
    game.refuses("has begun to play", ana.do, creating(game, replaces=ana.player))


@pytest.mark.parametrize(("occasion", "xp"), [("standard", 1), ("hard", 2), ("minor", 1), ("major", 1)])
def test_s33_each_character_gets_the_whole_award(game, occasion, xp):
    ana, bo = game.join("Ana"), game.join("Bo")
    game.do(Award(occasion))
    assert (ana.sheet.xp, bo.sheet.xp) == (xp, xp)


def test_s33_option_a_major_plot_point_is_worth_any_number():
    game = Evening(major_plot_xp="4")
    ana = game.join("Ana")
    game.do(Award("major"))
    assert ana.sheet.xp == 4


def test_s33_a_hard_fight_suggests_two_xp_which_are_spent_between_scenes(game):
    ana = game.join("Ana")
    game.do(Award(xp=2))
    game.fight(challenge="hard")
    game.refuses("between scenes", ana.do, BuyCard(ana.player, game.key(SALVE)))
    game.do(EndScene(xp=game.view().game.gm.earned))
    ana.do(BuyCard(ana.player, SALVE.key))
    assert (ana.sheet.xp, ana.hand[-1]) == (2, "Salve")


def test_each_of_the_five_purchases_has_its_price_and_the_ledger_refunds_them_all(game):
    ana = game.join("Ana", None, SALVE)
    hand = ana.hand
    game.do(Award(xp=11))
    ana.do(Replace(ana.card(SALVE), game.key(JAB)))
    ana.do(BuyCard(ana.player, game.key(SALVE)))
    ana.do(Replace(ana.card(JAB), game.key(instant("Great Jab", "{1}{W}"))))
    ana.do(Replace(ana.id, game.key(person("Gate Guard", stats="1/3"))))
    ana.do(Replace(ana.id, game.key(person("Captain", stats="3/3", rarity="uncommon"))))
    assert [line.xp for line in ana.sheet.ledger] == [11, -1, -2, -3, -2, -3]
    assert ana.stats == (3, 3)
    game.refuses("costs 2 XP, and Ana has 0", ana.do, BuyCard(ana.player, SALVE.key))
    for _ in range(5):
        ana.do(Refund(ana.player))
    assert (ana.hand, ana.stats, ana.sheet.xp) == (hand, (2, 2), 11)


def test_an_additional_card_keeps_to_the_starting_limits(game):
    ana = game.join("Ana")
    game.do(Award(xp=9))
    game.refuses("is uncommon", ana.do, BuyCard(ana.player, game.key(instant(rarity="uncommon"))))


def test_s34_a_replacement_inherits_the_discard_timer(game):
    ana = game.join("Ana", None, instant("Heirloom", rarity="rare"))
    ana.do(Discard((ana.card("Heirloom"),)))
    game.do(EndScene(xp=1))
    ana.do(Replace(ana.card("Heirloom"), game.key(SALVE)))
    assert ana.discard == ["Salve"]


def test_s35_cards_left_off_colour_pay_for_checks_but_cannot_be_cast(game):
    ana = game.join("Ana", None, SALVE)
    game.do(Award(xp=3))
    ana.do(Replace(ana.id, game.key(person("Turncoat", "{1}{B}"))))
    game.refuses("outside Ana's colours", ana.cast, SALVE)
    game.do(CallCheck((ana.player,), "Lie", "average"))
    assert game.view().game.checks[0].wheel["Order"].pays[ana.card(SALVE)] == 2


def test_s8_upgrades_cost_one_then_two_and_a_savant_gains_the_card_at_once(game):
    ana = game.join("Ana")
    game.do(Award(xp=4))
    game.refuses("not an instant or sorcery", ana.do, UpgradeBonus(ana.player, game.key(TRINKET)))
    ana.do(UpgradeBonus(ana.player, game.key(SALVE)))
    assert ana.sheet.xp == 3
    ana.do(UpgradeBonus(ana.player, game.key(JAB)))
    assert (ana.sheet.xp, ana.hand[-2:]) == (1, ["Salve", "Jab"])
    game.refuses("both its upgrades", ana.do, UpgradeBonus(ana.player, JAB.key))


def test_s11_a_wilders_upgrade_includes_a_change_of_pet(game):
    ana = game.join("Ana", None, bonus="wilder", extra=beast("Pup", "{W}"))
    game.do(Award(xp=1))
    ana.do(UpgradeBonus(ana.player, game.key(beast("Bear", "{3}{W}"))))
    game.fight()
    assert (ana.in_play, len(ana.hand)) == (["Bear"], 6)


def test_s37_the_leader_gains_toughness_for_each_player_character_but_not_for_pets(game):
    game.join("Ana", None, bonus="wilder", extra=beast("Pup", "{W}"))
    game.join("Bo")
    assert game.fight(game.enemy(leader=True), challenge="hard").stats == (2, 4)


def test_s36_s37_an_appraisal_advises_on_the_budget_the_leader_and_the_spells(game):
    for name in ("Ana", "Bo", "Cy"):
        game.join(name)
    plan = Encounter("Ambush", (game.enemy(person("Bandit", "{1}{B}"), SALVE, count=2),), "hard")
    table = game.table
    found = encounters.appraise(figures.world_of(table), encounters.party_budget(table), plan, game.library.get)
    assert (found.spent, found.budget.hard, found.verdict, found.health, found.xp) == (4, 6, "under", 15, 2)
    assert [line.split()[-1] for line in found.advice] == ["none.", "colours."]
    game.do(StartFight(plan))
    assert game.order[-2:] == ["Bandit", "Bandit 2"]


def test_an_encounter_can_be_played_again(game):
    game.join("Ana")
    saved = Encounter("Kennels", (game.enemy(),))
    for _ in range(2):
        game.do(StartFight(saved))
        assert game.order == ["Ana", "Moor Hound"]
        game.do(EndScene())


def test_a_reinforcement_takes_its_place_in_the_order(game):
    game.join("Ana")
    game.fight()
    game.resolve()
    game.do(AddEnemy(game.enemy(beast("Hare", text="Haste"))))
    assert (game.order, game.figure("Hare").mana) == (["Hare", "Ana", "Moor Hound"], "GGG")


def seen_by_ana(*lurkers):
    """All that a player is sent through two rounds, with ids replaced by their order of appearance."""
    game = Evening()
    ana = game.join("Ana", None, JAB)
    game.fight(game.enemy(), *(game.enemy(it, JAB, hidden=True, group=group) for it, group in lurkers))
    sent = [game.view(ana.seat)]
    game.enemies_pass()
    ana.attack(game.figure("Moor Hound"))
    sent.append(game.view(ana.seat))
    game.resolve_unblocked()
    sent += [game.view(ana.seat), game.lines(ana.seat)]
    text = encode(sent).decode()
    for number, id in enumerate(
        sorted(
            {it.id for it in game.state if it.id and it.id in text and it.id not in ("party", "enemy")}, key=text.index
        )
    ):
        text = text.replace(id, f"#{number}")
    return text


def test_hidden_enemies_change_nothing_that_a_player_sees():
    lurker = beast("Lurker", text="Haste\nWhen this creature enters, each opponent loses 1 life.")
    assert seen_by_ana((lurker, "The reeds"), (beast(), "")) == seen_by_ana()


def test_a_hidden_enemy_gathers_mana_and_appears_when_it_acts_or_is_revealed(game):
    ana = game.join("Ana")
    haunt = beast("Haunt", text="When this creature enters, each opponent loses 1 life.")
    _, lurker, haunt = game.fight(beast(), game.enemy(beast("Lurker"), hidden=True), game.enemy(haunt, hidden=True))
    game.resolve()
    lurker.attack(ana)
    assert (lurker.mana, game.told("Lurker", ana.seat)) == ("CGGGG", False)
    game.resolve_unblocked()
    assert (game.told("Lurker comes out of hiding", ana.seat), game.health("party")) == (True, 18)
    game.do(Hide(haunt.player, hidden=False))
    assert game.health("party") == 17


def test_every_rule_that_the_table_cites_is_a_heading_of_the_manual():
    headings = re.findall(r"^#+ (.+)$", (ROOT / "docs" / "sparks.md").read_text(encoding="utf-8"), re.MULTILINE)
    anchors = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
    assert set(Anchor) <= anchors
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "src/manatable/games/sparks").glob("*.py"))
    assert 'rule="' not in source
