"""What scenes have for expeditions: prices, partial healing, twists, tuning and suited rewards (N54, S39)."""

import pytest

from manatable.binder.scenes import SceneDocument
from manatable.engine.model.errors import Refused
from manatable.games.nor.model.entities import OPPOSITION, Character
from manatable.games.sparks.model.entities import Check, Fight
from manatable.games.sparks.story import preparation as sparks
from manatable.games.sparks.table import figures, health
from manatable.games.sparks.turns import checks, rounds
from manatable.starter.loader import starter_card
from manatable.story import tuned
from manatable.story.heroes import TakeHero
from manatable.story.loot import stash
from manatable.story.loot.commands import TakeLoot
from manatable.story.loot.model import Haul, Item, Loot
from manatable.story.model import Choice, Outcome, Passage, Scene, Twist, Way
from manatable.story.rules import story_rules
from manatable.story.telling import EndPart, PlayPart, StartScene
from tests.prep.test_branching import NoGm
from tests.prep.test_scenes import Evening, a_fight, both_games
from tests.support.play import card


def happens(**outcome):
    return Passage(title=f"It happens: {outcome}"[:200], at_once=True, then=Outcome(**outcome))


def lives(game):
    return list(story_rules(game.table).lives(game.table).values())


def coins(game):
    return [sum(it.prize.count for it in stash.of(game.table, player)) for player in game.party]


def numbers(game, side):
    objects = (it for it in game.table.battlefield() if game.table.player(it.controller).side == side)
    return [(stats.power, stats.toughness) for it in objects if (stats := game.table.stats(it)).is_creature]


def test_a_rest_heals_a_share_of_full_health_and_never_more_than_was_lost():
    game = Evening("sparks")
    game.start(happens(life=-15), happens(heal=50))
    assert lives(game) == [15]
    game.start(happens(heal=50))
    assert lives(game) == [20]


def test_in_nor_each_character_heals_by_a_share_of_their_own_hp():
    game = Evening("nor")
    game.start(happens(life=-99), happens(heal=50))
    assert lives(game) == [1 + (sheet.hp + 1) // 2 for sheet in game.state.all(Character)]


def test_life_above_full_fades_on_the_way_to_a_stop_but_not_to_a_plain_scene():
    game = Evening("sparks")
    game.start(happens(life=9))
    game.start()
    assert lives(game) == [29]
    game.start(stop="event")
    assert lives(game) == [20]


@both_games
def test_a_way_is_offered_only_if_someone_can_pay_and_a_changed_outcome_gives_the_price_back(name):
    game = Evening(name)
    ways = (Way(label="Pie", price=Item("coins", 3)), Way(label="Horse", price=Item("Coins", 9)), Way(label="Leave"))
    game.start(happens(loot=(Loot(items=(Item("Coins", 5),), to="each"),)), Choice(ways, title="Shop", at_once=True))
    assert game.view(game.seats[0]).story.vote.ways == ("Pie", "Leave")
    game.do(EndPart("Shop", "Pie"))
    assert coins(game) == [2, 2]
    game.do(EndPart("Shop", "Leave"))
    assert coins(game) == [5, 5]


@both_games
@pytest.mark.parametrize(("life", "ways"), [(0, ("Charm", "Leave")), (-1, ("Salve", "Charm", "Leave"))])
def test_a_trader_sells_healing_only_to_the_wounded(name, life, ways):
    game, price = Evening(name), Item("Coins", 1)
    wares = (
        Way(label="Salve", price=price, heal=40),
        Way(label="Charm", price=price, heal=9, xp=1),
        Way(label="Leave"),
    )
    purse = happens(life=life, loot=(Loot(items=(price,), to="each"),))
    game.start(purse, Choice(wares, title="Shop", at_once=True), stop="trader")
    assert game.view(game.seats[0]).story.vote.ways == ways


@both_games
def test_twists_change_the_leader_the_followers_and_the_party_until_the_fight_ends(name):
    game = Evening(name)
    before = numbers(game, "party")
    twists = (
        Twist("Enraged", "+2/+0 trample", "leader"),
        Twist("Footsore", "−1/−0", "followers"),
        Twist("Blessed", "+1/+1", "party", when="prayed"),
        Twist("Cursed", "+0/+5", "enemies", when="not prayed"),
    )
    fight = a_fight(name, {"line": "Ogre 3/3"}, {"line": "Rat 2/2", "count": 2}, twists=twists)
    game.start(happens(mark="prayed"), fight)
    game.do(PlayPart("Ambush"))
    game.keep_the_defaults()
    assert numbers(game, "enemy") == [(5, 3), (1, 2), (1, 2)]
    assert "+1/+1 for this fight" in [it.text for obj in game.view().objects.values() for it in obj.modifiers]
    assert numbers(game, "party") == [(power + 1, toughness + 1) for power, toughness in before]
    game.do(EndPart("Ambush", "success"))
    assert numbers(game, "party") == before


@pytest.mark.parametrize(("ahead", "asked"), [("rest", ["nor.layout"]), ("won", [])])
def test_after_the_last_fight_nobody_is_asked_to_lay_out_their_stats(ahead, asked):
    fight = a_fight("nor", {"line": "Ogre 3/3"})
    game = NoGm("nor", [Scene("The Den", parts=(fight,)), Scene("Beyond", stop=ahead)])
    for command in (PlayPart("Ambush"), EndPart("Ambush", "success")):
        while game.prompts:
            game.answer()
        game.do(command)
    assert [it.question.topic for it in game.prompts] == asked


@pytest.mark.parametrize("change", ["stronger", "+1", "+1/+1 flyng"])
def test_a_twist_that_cannot_be_read_is_refused_when_its_scene_is_saved(change):
    fight = a_fight("nor", {"line": "Ogre 3/3"}, twists=(Twist("Odd", change),))
    with pytest.raises(Refused, match=r"needs a change such as|not a keyword"):
        Evening("nor").start(fight)


@both_games
def test_a_tuning_sets_the_numbers_and_lapses_when_the_enemies_are_edited(name):
    game = Evening(name)
    fight = a_fight(name, {"line": "Ogre 3/3"}, {"line": "Rat 1/1"}, toll=30)
    game.arrange(lambda table: table.put(tuned.Tuned("", (1, 3), id=tuned.fight_id(fight))))
    for written, met in ((fight, 4), (a_fight(name, {"line": "Ogre 3/3"}, {"line": "Bat 1/1"}, toll=30), 2)):
        game.start(written)
        game.do(PlayPart("Ambush"))
        game.keep_the_defaults()
        assert len(numbers(game, "enemy")) == met


@both_games
def test_what_a_tuning_gives_the_party_ends_with_the_fight(name):
    game = Evening(name)
    before, fight = numbers(game, "party"), a_fight(name, {"line": "Ogre 3/3"}, toll=30)
    heart = Twist("Matched to the party", "+2/+2", "party")
    game.arrange(lambda table: table.put(tuned.Tuned("", (1,), (heart,), id=tuned.fight_id(fight))))
    game.start(fight)
    game.do(PlayPart("Ambush"))
    game.keep_the_defaults()
    assert numbers(game, "party") == [(power + 2, toughness + 2) for power, toughness in before]
    game.do(EndPart("Ambush", "success"))
    assert numbers(game, "party") == before


def test_someone_who_joins_on_the_road_is_given_the_starting_coins_once():
    game = Evening("sparks", ["Ana"])
    game.start(happens(loot=(Loot(items=(Item("Coins", 3),), to="each"),)), stop="start")
    ben = game.sit("Ben")
    game.do(TakeHero(game.view(ben).story.heroes[0].id), seat=ben)
    game.party = [it.id for it in game.table.party()]
    for _ in range(2):
        game.start(stop="event")
        assert coins(game) == [3, 3]


@pytest.mark.parametrize(("stop", "shown"), [("trader", ["Smelter Wyrm", "Truffle Sow"]), ("event", [])])
def test_only_a_trader_shows_the_cards_that_a_price_would_buy(stop, shown):
    game = Evening("nor", ["Ana"])
    cards = [starter_card(it) for it in ("Weir Scholar", "Smelter Wyrm", "Silt Lurker", "Truffle Sow", "Flue Imp")]
    stock = Loot(tuple(it.key for it in cards), pick=1, to="each", suited=2)
    stall = Choice(title="Stall", ways=(Way(label="Buy", price=Item("Coins", 3), loot=(stock,)), Way(label="Go")))
    scene = Scene("The Mill", parts=(happens(loot=(Loot(items=(Item("Coins", 3),), to="each"),)), stall), stop=stop)
    game.write(SceneDocument(scene), cards={it.key: it for it in cards})
    game.do(StartScene(game.order[-1]))
    game.do(PlayPart("Stall"))
    assert [it.name for it in game.view(game.seats[0]).story.vote.wares.get("Buy", ())] == shown
    game.do(EndPart("Stall", "Buy"))
    (haul,) = game.state.all(Haul)
    assert [it.name for it in haul.prizes.values()] == ["Smelter Wyrm", "Truffle Sow"]


def test_an_enemy_that_has_stopped_being_a_creature_does_not_keep_a_nor_fight_from_being_won():
    game = Evening("nor")
    fight = a_fight("nor", {"line": "Ghost 1/1"}, at_once=True)
    game.start(fight)
    game.keep_the_defaults()
    assert fight.verdict(game.table) is None
    (ghost,) = game.table.objects(OPPOSITION, "battlefield")
    game.arrange(lambda table: table.update(ghost, card=table.keep(card("Haunting", types="Enchantment"))))
    assert fight.verdict(game.table) is True


def test_a_party_that_is_all_downed_pays_for_a_second_wind():
    game = Evening("sparks")
    game.start(a_fight("sparks", {"line": "Ogre 3/3"}, second_wind=3, at_once=True))

    def begin_downed(table):
        for player in figures.characters(table, "party"):
            health.DOWNED.set(table, table.obj(player.body))
        rounds.begin_round(table, table.get(Fight))

    (before,) = lives(game)
    game.arrange(begin_downed)
    assert (lives(game), rounds.stalled_side(game.table)) == ([before - 3], None)


@pytest.mark.parametrize(("runs_on", "stop", "spent"), [(True, "fight", 1), (True, "rest", 0), (False, "fight", 0)])
def test_a_card_paid_for_a_check_stays_spent_if_the_encounter_runs_on(runs_on, stop, spent):
    game = Evening("sparks", ["Ana"])
    held = len(game.names(game.party[0], "hand"))
    game.start(sparks.PreparedCheck(title="Swim", difficulty="hard", motivations=("Harmony",)), runs_on=runs_on)
    game.do(PlayPart("Swim"))
    assert game.state.all(Check)
    game.do(next(it.command for it in checks.offers(game.table) if it.label == "Harmony"))
    game.start(stop=stop)
    assert len(game.names(game.party[0], "hand")) == held - spent


def test_a_reward_offers_what_suits_the_deck_and_is_in_hand_for_the_next_fight():
    game = Evening("nor", ["Ana"])
    cards = [starter_card(it) for it in ("Weir Scholar", "Smelter Wyrm", "Silt Lurker", "Truffle Sow", "Flue Imp")]
    loot = Loot(tuple(it.key for it in cards), pick=1, to="each", to_deck=True, suited=2)
    scene = Scene("The Mill", parts=(happens(loot=(loot,)), a_fight("nor", {"line": "Ogre 3/3"})))
    game.write(SceneDocument(scene), cards={it.key: it for it in cards})
    game.do(StartScene(game.order[-1]))
    (haul,) = game.state.all(Haul)
    assert [it.name for it in haul.prizes.values()] == ["Smelter Wyrm", "Truffle Sow"]
    game.do(TakeLoot(haul.id, next(iter(haul.prizes)), game.party[0]))
    game.do(PlayPart("Ambush"))
    game.keep_the_defaults()
    assert "Smelter Wyrm" in game.names(game.party[0], "hand")
