"""Giving, picking, sharing out and handing over, which both games do alike."""

import pytest

from manatable.engine.model.dice import RandomSource
from manatable.engine.model.errors import Refused
from manatable.story.loot import drawing, giving, stash
from manatable.story.loot.commands import GiveLoot, GiveUpLoot, HandLoot, SettleLoot, TakeLoot
from manatable.story.loot.model import MAX_STASH, Item, Loot
from tests.nor import evening as nor
from tests.sparks import evening as sparks
from tests.support.play import card

BELL, HORN, DRUM = (card(name, "{1}", "Artifact") for name in ("Bell", "Horn", "Drum"))
THREE = (BELL.key, HORN.key, DRUM.key)


@pytest.fixture(params=["nor", "sparks"])
def game(request):
    game = nor.Evening() if request.param == "nor" else sparks.Evening()
    for name in ["Ben"] if request.param == "nor" else ["Ana", "Ben"]:
        game.join(name)
    game.library |= {it.key: it for it in (BELL, HORN, DRUM)}
    game.who = {it.name: it.id for it in game.table.party()}
    game.at = {seat.name: seat for seat in game.state.all(type(game.gm))}
    return game


def owned(game, name):
    return [it.prize.label for it in stash.of(game.table, game.who[name])]


def first(game, name):
    return stash.of(game.table, game.who[name])[0].id


def take(game, name, prize, count=None, by=None):
    seat = game.at[by or name]
    id, haul = next(it for it in game.view(seat).loot.hauls.items() if game.who[name] in it[1].takers)
    key = next(key for key, it in haul.prizes.items() if it.name == prize)
    game.do(TakeLoot(id, key, game.who[name], count), seat=seat)


def test_the_party_shares_out_one_lot(game):
    game.do(GiveLoot(Loot((BELL.key,), (Item("Crowns", 30),))))
    take(game, "Ana", "Crowns", 10)
    take(game, "Ben", "Bell")
    game.reload()
    take(game, "Ben", "Crowns")
    assert (owned(game, "Ana"), owned(game, "Ben")) == (["Crowns ×10"], ["Bell", "Crowns ×20"])
    assert game.view().loot.hauls == {}


def test_each_picks_for_themselves_and_nobody_waits(game):
    waiting = game.view().waiting
    game.do(GiveLoot(Loot(THREE, pick=1, to="each")))
    assert (game.prompts, game.view().waiting) == ([], waiting)
    take(game, "Ana", "Horn")
    assert game.view(game.at["Ana"]).loot.hauls == {}
    take(game, "Ben", "Horn", by="GM")
    assert owned(game, "Ana") == owned(game, "Ben") == ["Horn"]


def test_the_slower_of_two_who_reach_for_one_thing_is_told_so(game):
    game.do(GiveLoot(Loot(THREE, pick=2)))
    [haul] = game.view().loot.hauls
    take(game, "Ana", "Bell")
    with pytest.raises(Refused, match="taken already"):
        game.do(TakeLoot(haul, "0", game.who["Ben"]), seat=game.at["Ben"])
    with pytest.raises(Refused, match="do not play Ana"):
        game.do(TakeLoot(haul, "1", game.who["Ana"]), seat=game.at["Ben"])
    take(game, "Ben", "Drum")
    assert game.view().loot.hauls == {}


def test_the_gm_has_the_rest_shared_out_evenly_and_a_player_cannot(game):
    game.do(GiveLoot(Loot((BELL.key, HORN.key), (Item("Crowns", 5),))))
    [haul] = game.view().loot.hauls
    with pytest.raises(Refused, match="whole party"):
        game.do(SettleLoot(haul, leave=True), seat=game.at["Ana"])
    game.do(SettleLoot(haul))
    assert (owned(game, "Ana"), owned(game, "Ben")) == (["Bell", "Crowns ×3"], ["Horn", "Crowns ×2"])


def test_players_hand_things_over_and_spend_them(game):
    game.do(GiveLoot(Loot(items=(Item("Crowns", 5),), to="each")))
    ana = game.at["Ana"]
    game.do(HandLoot(first(game, "Ana"), game.who["Ben"], 2), seat=ana)
    with pytest.raises(Refused, match="has only 3"):
        game.do(GiveUpLoot(first(game, "Ana"), 4), seat=ana)
    game.do(GiveUpLoot(first(game, "Ana"), 3), seat=ana)
    assert (owned(game, "Ana"), owned(game, "Ben")) == ([], ["Crowns ×7"])
    game.undo(ana)
    assert owned(game, "Ana") == ["Crowns ×3"]


def test_a_secret_gift_reaches_no_other_seat(game):
    game.do(GiveLoot(Loot(THREE, (Item("Zyx letter"),), pick=2, to="each"), (game.who["Ana"],), secret=True))
    take(game, "Ana", "Bell")
    ben = game.at["Ben"]
    seen = repr((game.view(ben), game.lines(ben)))
    assert not [name for name in ("Bell", "Horn", "Zyx") if name in seen]
    refusals = []
    for id in (first(game, "Ana"), "no such thing"):
        with pytest.raises(Refused) as refusal:
            game.do(GiveUpLoot(id), seat=ben)
        refusals.append(str(refusal.value))
    assert refusals[0] == refusals[1]


def test_an_outcomes_loot_can_be_taken_back(game):
    def give(table):
        table.keep(BELL)
        giving.give(table, Loot((BELL.key,), (Item("Crowns", 5),)), source="the chest")

    game.do(GiveLoot(Loot(items=(Item("Crowns", 2),), to="each")))
    game.arrange(give)
    take(game, "Ana", "Crowns")
    game.arrange(lambda table: giving.take_back(table, "the chest", "the vault"))
    assert (owned(game, "Ana"), game.view().loot.hauls) == (["Crowns ×2"], {})


def test_what_does_not_fit_in_a_full_stash_waits(game):
    def fill(table):
        for number in range(MAX_STASH):
            stash.add(table, table.player(game.who["Ana"]), giving.Prize(f"Pebble {number}"))

    game.arrange(fill)
    game.do(GiveLoot(Loot((BELL.key,), to="each")))
    assert owned(game, "Ben") == ["Bell"]
    with pytest.raises(Refused, match="stash is full"):
        take(game, "Ana", "Bell")


@pytest.mark.parametrize(("uncommons", "expected"), [(9, [1, 3, 10]), (1, [1, 1, 12])])
def test_a_booster_has_fourteen_different_cards_and_no_basic_land(uncommons, expected):
    counts = {"rare": 5, "uncommon": uncommons, "common": 20}
    pool = [card(f"{rarity} {number}", rarity=rarity) for rarity in counts for number in range(counts[rarity])]
    pack = drawing.booster([*pool, *[nor.FOREST] * 50], RandomSource(b"key"))
    assert [sum(it.rarity == rarity for it in set(pack) - {nor.FOREST}) for rarity in counts] == expected
