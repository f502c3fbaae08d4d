"""Keywords and wordings that need the engine's help, in both games."""

import pytest

from manatable.engine.actions import verbs
from manatable.engine.casting.activating import Activate, abilities
from manatable.engine.casting.casting import Cast
from manatable.engine.effects import support
from manatable.engine.model import codec
from manatable.games import GAMES
from tests.card_text.stages import stage
from tests.support.play import card


@pytest.fixture(params=GAMES)
def game(request):
    return stage(request.param)


def ox(text, name="Bog Ox"):
    return card(name, "{2}{G}", "Creature — Ox", text, "4/6")


def instant(text, name="Marsh Word"):
    return card(name, "{G}", "Instant", text)


def cast(game, spell, way="", player=None):
    player = player or game.you
    id = game.put(spell, player, "hand")
    game.play(Cast(player, id, 0, way), override=player != game.you)
    game.finish()
    return id


def use(game, id):
    index, _ = next(abilities(game.table, game.obj(id)))
    game.play(Activate(id, index))
    game.finish()


def size(game, id):
    stats = game.table.stats(id)
    return stats.power, stats.toughness


def life(game):
    return game.rules.life(game.table, game.you)


def test_a_morph_is_a_secret_until_it_is_turned_up(game):
    bo = game.sit("Bo")
    cast(game, ox("Morph {1}\nWhen this creature is turned face up, you gain 4 life.", "Secret Ox"), "morph")
    (hidden,) = [obj.id for obj in game.table.battlefield() if obj.face_down]
    assert size(game, hidden) == (2, 2)
    assert b"Secret Ox" not in codec.encode(game.view(bo))
    assert not any("Secret Ox" in line for line in game.lines(bo))
    before = life(game)
    use(game, hidden)
    assert (size(game, hidden), life(game)) == ((4, 6), before + 4)
    assert list(abilities(game.table, game.obj(hidden))) == []


def test_ward_counters_a_spell_whose_caster_will_not_pay(game):
    warded = game.put(ox("Ward {50}"), game.them)
    game.wanted = [warded]
    cast(game, instant("Destroy target creature."))
    assert game.obj(warded).zone == "battlefield"


def test_ward_counters_an_ability_too(game):
    warded = game.put(ox("Ward {50}"), game.them)
    game.wanted = [warded]
    use(game, game.put(card("Reed Snare", "{1}", "Artifact", "{1}: Destroy target creature."), game.you))
    assert game.obj(warded).zone == "battlefield"


def test_a_card_with_madness_is_cast_as_it_is_discarded(game):
    mad, before = game.put(instant("You gain 4 life.\nMadness {G}"), game.you, "hand"), life(game)
    game.arrange(lambda table: verbs.discard(table, [table.obj(mad)]))
    game.settle()
    assert life(game) == before + 4


def test_a_suspended_card_is_cast_when_its_time_is_up(game):
    waiting = game.put(ox("Suspend 3—{G}"), game.you, "hand")
    use(game, waiting)
    while left := game.obj(waiting).counters.get("time"):
        game.pass_a_round()
        assert game.obj(waiting).counters.get("time", 0) == left - 1
    assert game.obj(waiting).zone == "battlefield"
    assert "haste" in game.table.stats(waiting).keywords


def test_rebound_casts_the_spell_once_more(game):
    cast(game, instant("Put a +1/+1 counter on target creature you control.\nRebound"))
    game.pass_a_round()
    game.pass_a_round()
    assert game.obj(game.pet).counters == {"+1/+1": 2}


@pytest.mark.parametrize(("way", "marked"), [("", 1), ("overload", 2)])
def test_overload_reaches_each_in_place_of_one(game, way, marked):
    cast(game, instant("Put a -1/-1 counter on target creature you don't control.\nOverload {3}{G}"), way)
    assert sum("-1/-1" in game.obj(id).counters for id in (game.foe, game.minion, game.pet)) == marked


def test_a_saga_tells_a_chapter_a_turn_and_ends(game):
    saga = cast(game, card("Reed Tale", "{G}", "Enchantment — Saga", "I, II — Put a +1/+1 counter on target Elf."))
    game.pass_a_round()
    game.pass_a_round()
    assert game.obj(game.pet).counters == {"+1/+1": 2}
    assert game.obj(saga).zone == "graveyard"


def test_an_aura_put_onto_the_battlefield_finds_a_host(game):
    charm = card("Reed Charm", "{G}", "Enchantment — Aura", "Enchant Elf\nEnchanted creature gets +2/+0.")
    game.put(charm, game.you, "graveyard")
    cast(game, instant("Return target Aura card from your graveyard to the battlefield."))
    assert size(game, game.pet) == (5, 4)


def test_a_party_counts_each_creature_for_one_role(game):
    for kinds in ("Cleric Wizard", "Cleric", "Cleric"):
        game.put(card(kinds, "{W}", f"Creature — {kinds}", stats="1/1"), game.you)
    before = life(game)
    cast(game, instant("You gain 1 life for each creature in your party."))
    assert life(game) == before + 2


def test_a_token_with_text_that_the_game_cannot_play_keeps_its_maker_by_hand(game):
    maker = instant("Create a 3/1 blue Elk creature token with banding.")
    assert support.status(maker, game.rules) == "manual"


def test_an_attacker_that_dies_in_the_exchange_still_dealt_its_damage():
    game = stage("nor")
    text = "Whenever this creature deals combat damage to a player, you gain 4 life."
    frail, before = game.put(card("Gnat", "{G}", "Creature — Insect", text, "1/1"), game.you), life(game)
    game.attack_with(frail)
    assert (game.obj(frail).zone, life(game)) == ("graveyard", before + 4)


def test_each_players_upkeep_comes_to_both_sides(game):
    text = "At the beginning of each player's upkeep, that player gets a poison counter."
    game.put(card("Reed Fog", "{G}", "Enchantment", text), game.you)
    game.pass_a_round()
    assert [game.table.player(player).counters for player in (game.you, game.them)] == [{"poison": 1}] * 2


def test_an_effect_knows_what_the_one_before_it_did(game):
    text = "You gain 2 life. Put X +1/+1 counters on target Elf, where X is the amount of life you gained this turn."
    cast(game, instant(text))
    assert game.obj(game.pet).counters == {"+1/+1": 2}


def test_x_may_decide_what_can_be_targeted(game):
    game.wanted = [game.minion]
    cast(game, card("Reed Snare", "{X}", "Instant", "Exile target creature with power X."))
    assert game.obj(game.minion).zone == "exile"


def test_the_suggested_target_of_harm_is_a_foe(game):
    spell = game.put(instant("Destroy target creature."), game.you, "hand")
    (suggested,) = game.preview(Cast(game.you, spell)).asked.question.default.picks
    assert game.obj(suggested).controller == game.them


def test_a_worn_aspect_that_is_exiled_and_returned_comes_back():
    game = stage("nor")
    aspect = game.put(ox(""), game.you, "hand")
    game.do(Cast(game.you, aspect), "wear")
    game.wanted = [game.table.player(game.you).body]
    cast(game, instant("Exile target creature you control, then return that card to the battlefield."))
    assert game.obj(aspect).zone == "battlefield"
