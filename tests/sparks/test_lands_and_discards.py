"""Cards that speak of lands, libraries and graveyards."""

import pytest

from manatable.engine.casting.casting import Cast
from manatable.engine.effects.support import explain
from manatable.games.sparks.commands.by_hand import Accelerate, Cascade, SearchForLand
from manatable.games.sparks.commands.scenes import EndScene
from manatable.games.sparks.ruleset import RULES
from tests.sparks.evening import discard, take_turn
from tests.sparks.invented import BLADE, JAB, SALVE, beast, instant, person, sorcery
from tests.support.play import card

RARE = instant("Heirloom", "{W}", rarity="rare")


def test_s28_a_land_search_played_by_hand_is_free_too(game):
    odd = instant("Odd Trail", "{2}{W}", "Search your library for a basic land card that the moon favours.")
    ana = game.join("Ana", None, odd)
    game.fight()
    ana.cast(odd)
    assert (ana.mana, game.prompts[0].question.topic) == ("WWW", "by-hand")


def test_s28_a_search_that_may_be_made_for_any_land_gives_its_mana_unasked(game):
    search = "search your library for a basic land card, put it into your hand, then shuffle"
    game.join("Ana", person("Wayfinder", text=f"When this creature enters, you may {search}."))
    game.fight()
    assert game.prompts == []
    assert game.told("Ana searches for land, and gains 1 mana of any colour.")


def test_s30_cascade_casts_the_oldest_cheaper_discard_and_leaves_the_rest_in_place(game):
    surge = sorcery("Surge", "{1}{W}", "Cascade")
    dear = sorcery("Dear", "{2}{W}")
    ana = game.join("Ana", None, surge, dear, SALVE, JAB)
    discard(ana, dear, SALVE, JAB)
    game.fight()
    take_turn(game, ana, surge)
    game.answer(True)
    assert (game.health("party"), ana.mana) == (21, "CWW")
    assert ana.discard == ["Dear", "Jab", "Salve", "Surge"]


def test_cascade_by_hand(game):
    ana = game.join("Ana", None, SALVE)
    discard(ana, SALVE)
    ana.do(Cascade(ana.player, 1))
    assert game.prompts == []
    ana.do(Cascade(ana.player, 2))
    game.answer(True)
    assert game.health("party") == 21


def test_s28_a_land_search_spell_is_free_takes_the_action_gives_mana_and_sets_off_landfall(game):
    text = "Search your library for up to two Forest cards, put them onto the battlefield tapped, then shuffle."
    forage = sorcery("Forage", "{2}{W}", text)
    ana = game.join("Ana", person(text="Whenever a land you control enters, you gain 1 life."), forage)
    game.fight()
    game.enemies_pass()
    ana.cast(forage)
    assert ana.mana == "WWW"
    game.resolve()
    assert (ana.mana, game.health("party")) == ("CGGWWWW", 22)


def test_s28_a_creature_that_searches_keeps_its_cost(game):
    text = (
        "Flash\nWhen this creature enters, search your library for a Plains card, put it into your hand, then shuffle."
    )
    ana = game.join("Ana", None, beast("Mole", "{2}{W}", text=text))
    game.fight()
    ana.cast("Mole")
    assert ana.mana == "W"


def test_s28_acceleration_pays_after_each_turn_without_an_attack(game):
    text = "Enchant land\nWhenever enchanted land is tapped for mana, its controller adds an additional {G}."
    ana = game.join("Ana", None, card("Rich Soil", "{W}", "Enchantment — Aura", text))
    hound = game.fight()
    take_turn(game, ana, "Rich Soil")
    assert (ana.in_play, ana.mana.count("G")) == (["Rich Soil"], 1)
    game.enemies_pass()
    ana.attack(hound)
    game.resolve_unblocked()
    assert ana.mana.count("G") == 1


def test_s26_an_order_to_a_summon_counts_as_attacking(game):
    pup = beast("Pup", "{W}", "1/1")
    ana = game.join("Ana", None, bonus="wilder", extra=pup)
    ana.do(Accelerate(ana.id, "R"))
    hound = game.fight()
    game.enemies_pass()
    ana.attack(hound, summon=pup)
    game.resolve_unblocked()
    assert ana.mana == "CWWWW"


def test_land_search_and_acceleration_by_hand(game):
    ana = game.join("Ana")
    ana.cast("Trinket")
    ana.do(Accelerate(game.table.zone(ana.player, "battlefield")[1], "R"))
    game.fight()
    ana.do(SearchForLand(ana.player, "GG"))
    game.resolve()
    assert ana.mana == "CGGRWWWW"


def test_s28_a_land_auras_ability_is_usable_once_a_round(game):
    spring = card("Spring", "{W}", "Enchantment — Aura", 'Enchant land\nEnchanted land has "{T}: You gain 1 life."')
    ana = game.join("Ana", None, spring)
    ana.cast(spring)
    game.fight()
    ana.use(spring)
    game.refuses("used this turn", ana.use, spring)
    game.resolve()
    ana.use(spring)
    assert game.health("party") == 22


@pytest.mark.parametrize(("counted", "terrain", "gain"), [("land", "", 4), ("Swamp", "B", 4), ("Swamp", "G", 0)])
def test_lands_you_control_are_your_starting_mana_of_the_terrains_type(game, counted, terrain, gain):
    harvest = instant("Harvest", "{W}", f"You gain 1 life for each {counted} you control.")
    ana = game.join("Ana", person(cost="{3}{W}"), harvest)
    game.fight(terrain=terrain)
    ana.cast(harvest)
    assert game.health("party") == 20 + gain


def test_land_destruction_goes_to_the_gm():
    assert explain(sorcery(text="Destroy target land."), RULES).status == "manual"


def test_s15_a_draw_recovers_a_discard_of_your_choice_even_a_rare_but_never_itself(game):
    ponder = instant("Mull", "{W}", "Draw a card.")
    ana = game.join("Ana", None, ponder, ponder, RARE, JAB)
    game.fight()
    ana.cast(ponder)
    assert ana.discard == ["Mull"]
    discard(ana, RARE, JAB)
    ana.cast(ponder)
    game.answer(ana.card(RARE), seat=ana.seat)
    assert ana.discard == ["Mull", "Jab", "Mull"]


@pytest.mark.parametrize(
    "text",
    [
        "Cycling {1}",
        "{1}, Discard this card: Search your library for an instant card, put it into your hand, then shuffle.",
        "{1}, Discard this card: Look at the top two cards of your library. Put one of them into your hand and the"
        " rest on the bottom of your library in any order.",
        "{1}, Discard this card: Reveal cards from the top of your library until you reveal an instant card. Put that"
        " card into your hand and the rest on the bottom of your library in a random order.",
        "{1}, Discard this card: Put the top card of your library into your hand.",
    ],
)
def test_s15_a_card_that_is_discarded_for_its_own_ability_recovers_another_or_nothing(game, text):
    drift = instant("Drift", "{W}", f"You gain 1 life.\n{text}")
    ana = game.join("Ana", None, drift, drift)
    game.fight()
    first, second = (it.id for it in game.table.objects(ana.player, "hand") if it.card == drift.key)
    for used in (first, second):
        game.do(next(it.command for it in game.view(ana.seat).offers if it.kind == "activate" and it.subject == used))
        while game.prompts:
            game.answer()
        assert game.table.zone(ana.player, "graveyard") == (used,)


def test_s15_a_card_that_is_sacrificed_to_draw_stays_in_the_discard(game):
    flask = card("Flask", "{1}", "Artifact", "Sacrifice this artifact: Draw a card.")
    ana = game.join("Ana", None, flask)
    ana.cast(flask)
    ana.use(flask)
    assert ana.discard == ["Flask"]
    assert game.told("Ana draws, but has nothing else in the discard to recover.")


def test_the_discard_is_the_library_a_search_recovers_scry_reorders_and_mill_does_nothing(game):
    tutor = instant("Recall", "{W}", "Search your library for an Equipment card, put it into your hand, then shuffle.")
    peer = instant("Peer", "{W}", "Scry 1.")
    grind = instant("Grind", "{W}", "Mill two cards.")
    ana = game.join("Ana", None, tutor, peer, grind, JAB, BLADE, SALVE)
    discard(ana, JAB, BLADE, SALVE)
    ana.cast(tutor)
    game.answer(ana.card(BLADE))
    ana.cast(peer)
    game.answer({"away": [ana.card(JAB)]})
    ana.cast(grind)
    assert ana.discard == ["Salve", "Recall", "Jab", "Peer", "Grind"]


def test_a_discard_feeds_flashback_and_exile_returns_on_the_timer_but_cannot_be_drawn(game):
    echo = instant("Echo", "{W}", "You gain 1 life.\nFlashback {W}")
    ponder = instant("Mull", "{W}", "Draw a card.")
    ana = game.join("Ana", None, echo, ponder)
    discard(ana, echo)
    game.fight()
    ana.do(Cast(ana.player, ana.card(echo), way="flashback"))
    ana.cast(ponder)
    assert (game.health("party"), game.obj(ana.card(echo)).zone) == (21, "exile")
    game.do(EndScene())
    assert "Echo" in ana.hand


def test_s28_untapping_lands_gives_their_mana(game):
    ana = game.join("Ana", person(), instant("Second Wind", text="Untap two target Forests."))
    game.fight()
    ana.cast("Second Wind")
    assert ana.mana == "GGWW"
