"""The GM presses one outcome and then another, after the party has made use of the first one's loot."""

import pytest

from manatable.engine.model.entities import GameObject
from manatable.engine.model.errors import Refused
from manatable.games.sparks.commands.loot import SwapLoot
from manatable.story.loot import stash
from manatable.story.loot.commands import GiveUpLoot, HandLoot, TakeLoot
from manatable.story.loot.model import Haul, Item, Loot
from manatable.story.model import Choice, Outcome, Way
from manatable.story.telling import EndPart, PlayPart
from tests.prep.test_scenes import Evening, a_fight, both_games
from tests.support.play import card

BELL, HORN = (card(name, "{1}", "Artifact") for name in ("Bell", "Horn"))


def crowns(count, **how):
    return Loot(items=(Item("Crowns", count),), to="each", **how)


def won(name, loot, consolation=()):
    game = Evening(name)
    game.library |= {it.key: it for it in (BELL, HORN)}
    game.start(a_fight(name, {"line": "Rat 1/1"}, success=Outcome(loot=(loot,)), failure=Outcome(loot=consolation)))
    game.do(EndPart("Ambush", "success"))
    return game, *game.party


def stashed(game, player):
    return [it.prize.label for it in stash.of(game.table, player)]


def first(game, player):
    return stash.of(game.table, player)[0].id


def bells(game, player):
    return [it.zone for it in game.state.all(GameObject) if (it.card, it.owner) == (BELL.key, player)]


@pytest.mark.parametrize(
    ("name", "how", "zone"),
    [("nor", "at_once", "battlefield"), ("nor", "to_deck", "library"), ("sparks", "at_once", "hand")],
)
def test_a_card_that_was_put_to_use_goes_with_its_outcome_and_comes_back_once(name, how, zone):
    game, ana, _ = won(name, Loot((BELL.key,), to="each", **{how: True}))
    assert bells(game, ana) == [zone]
    game.do(EndPart("Ambush", "failure"))
    assert (bells(game, ana), stashed(game, ana)) == ([], [])
    game.do(EndPart("Ambush", "success"))
    assert bells(game, ana) == [zone]


def test_what_a_token_carries_is_taken_back_in_a_fight_too():
    game, ana, _ = won("nor", Loot((BELL.key,), to="each", at_once=True))
    game.do(PlayPart("Ambush"))
    game.keep_the_defaults()
    assert bells(game, ana) == ["battlefield"]
    game.do(EndPart("Ambush", "failure"))
    assert (bells(game, ana), stashed(game, ana)) == ([], [])


def test_the_support_card_whose_place_it_took_returns():
    game, ana, _ = won("sparks", Loot((BELL.key,), to="each"))
    before = game.table.objects(ana, "hand")
    game.do(SwapLoot(first(game, ana), before[0].id))
    game.reload()
    game.do(EndPart("Ambush", "failure"))
    assert ([it.card for it in game.table.objects(ana, "hand")], stashed(game, ana)) == ([it.card for it in before], [])


@both_games
def test_what_was_spent_or_handed_on_is_named_and_counts_toward_the_next_outcome(name):
    game, ana, ben = won(name, crowns(10), (crowns(3),))
    game.do(GiveUpLoot(first(game, ana), 4))
    game.do(EndPart("Ambush", "failure"))
    assert (stashed(game, ana), stashed(game, ben)) == ([], ["Crowns ×3"])
    told = [any("spent or handed on Crowns ×4" in it for it in game.lines(seat)) for seat in (game.gm, *game.seats)]
    assert told == [True, True, False]
    game.do(EndPart("Ambush", "success"))
    assert (stashed(game, ana), stashed(game, ben)) == (["Crowns ×6"], ["Crowns ×10"])


@pytest.mark.parametrize("how", [{}, {"to": "each", "suited": 2}])
def test_a_pick_that_was_handed_on_is_not_offered_again(how):
    game, ana, ben = won("nor", Loot((BELL.key, HORN.key), pick=1, **how))
    haul = next(it for it in game.state.all(Haul) if it.player in ("", ana))
    game.do(TakeLoot(haul.id, "0", ana))
    game.do(HandLoot(first(game, ana), ben))
    game.do(EndPart("Ambush", "failure"))
    game.do(EndPart("Ambush", "success"))
    assert (stashed(game, ana), stashed(game, ben)) == ([], ["Bell"])
    assert [it.player for it in game.state.all(Haul)] == ([ben] if how else [])


def test_one_ways_loot_cannot_pay_for_the_way_that_replaces_it():
    game = Evening("sparks")
    ways = (
        Way(label="Rob", loot=(crowns(5),)),
        Way(label="Buy", price=Item("Crowns", 5), loot=(Loot((BELL.key,), to="each"),)),
    )
    game.library[BELL.key] = BELL
    game.start(Choice(ways, title="Pedlar"))
    game.do(EndPart("Pedlar", "Rob"))
    with pytest.raises(Refused, match="Nobody has Crowns ×5"):
        game.do(EndPart("Pedlar", "Buy"))
    game.do(EndPart("Pedlar", "Buy"), override=True)
    assert [stashed(game, it) for it in game.party] == [["Bell"], ["Bell"]]
    game.do(EndPart("Pedlar", "Rob"))
    assert [stashed(game, it) for it in game.party] == [["Crowns ×5"], ["Crowns ×5"]]
