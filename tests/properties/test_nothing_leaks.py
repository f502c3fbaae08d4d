"""Change only what a seat may not know, and everything that the engine gives it stays the same, byte for byte."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from manatable.engine import codec
from manatable.engine.commands import Order
from manatable.engine.dice import Dice
from manatable.engine.entities import CampaignCard, Seat, Thing
from manatable.engine.log import Entry
from manatable.engine.preview import preview
from manatable.engine.state import State
from manatable.engine.view import build_view
from manatable.errors import ManatableError
from manatable.games.sparks.entities import Turn
from tests.properties.monkey import Monkey, attempt
from tests.properties.tables import AMBUSHES, SPELLS, TABLES


def after_some_play(game_name, source):
    game = TABLES[game_name](source)
    monkey = Monkey(game, source)
    for _ in range(source.randrange(40)):
        seat = source.choice(game.seats[:3])
        if game.state.find(Seat, seat.id) and (command := monkey.command(seat)):
            attempt(game.state, game, seat, monkey.order(seat, command))
    return game, monkey


def with_other_cards(game, seat, source):
    """Every card in a hand or library that the seat cannot read is another card, and the dice have another key."""
    # Declarations in SPARKS are open (S17), so a card that has been declared is known.
    declared = {intent.play.source for turn in game.state.all(Turn) for intent in turn.plan if intent.play}
    known = {*game.view(seat).things, *declared}
    entities = {(type(entity), entity.id): entity for entity in game.state}
    for thing in game.state.all(Thing):
        if thing.zone in ("hand", "library") and thing.id not in known:
            card = source.choice(SPELLS)
            entities.setdefault((CampaignCard, card.key), CampaignCard(card, id=card.key))
            entities[Thing, thing.id] = replace(thing, card=card.key)
    entities[Dice, ""] = replace(game.state.get(Dice), key=source.randbytes(16))
    return State(entities.values())


def with_an_ambush(game, seat, source):
    twin = game.state.fork()
    before = len(twin.all(Thing))
    entry = attempt(twin, game, game.gm, Order("ambush", AMBUSHES[game.rules.name](game, source), override=True))
    if isinstance(entry, Entry):
        assert len(twin.all(Thing)) > before
        assert [line for event in entry.events if (line := event.for_seat(seat))] == []
    return twin


def told(state, game, seat, order):
    """What the seat learns by trying an order, short of carrying it out."""
    try:
        foreseen = codec.encode(preview(state, game.rules, seat, order, game.library))
    except ManatableError as refusal:
        foreseen = str(refusal)
    outcome = attempt(state.fork(), game, seat, order)
    return foreseen, None if isinstance(outcome, Entry) else codec.encode(outcome)


def shown_after(state, dice, game, seat, order):
    """What the seat sees once the order is carried out, or None if it was refused or rightly showed something new."""
    state = state.fork()
    state.write(Dice, "", dice)
    entry = attempt(state, game, seat, order)
    if not isinstance(entry, Entry) or entry.revealing:
        return None
    lines = [line for event in entry.events if (line := event.for_seat(seat))]
    return codec.encode((lines, build_view(state, game.rules, seat)))


@pytest.mark.parametrize("change", [with_other_cards, with_an_ambush])
@pytest.mark.parametrize("game_name", TABLES)
@settings(max_examples=15)
@given(seed=st.integers(0, 2**32))
def test_twin_tables_look_the_same(game_name, change, seed):
    game, monkey = after_some_play(game_name, source := random.Random(seed))
    for seat in [seat for seat in game.state.all(Seat) if seat.role != "gm"]:
        twin = change(game, seat, source)
        assert codec.encode(build_view(twin, game.rules, seat)) == codec.encode(game.view(seat))
        offered = [offer.command for offer in game.view(seat).offers if not offer.why_not]
        for command in [*source.sample(offered, min(4, len(offered))), *(monkey.command(seat) for _ in range(6))]:
            if command:
                order = monkey.order(seat, command)
                theirs, ours = (told(state, game, seat, order) for state in (twin, game.state))
                assert theirs == ours, (command, theirs, ours)
                theirs, ours = (shown_after(state, twin.get(Dice), game, seat, order) for state in (twin, game.state))
                assert theirs == ours or None in (theirs, ours), (command, theirs, ours)


@pytest.mark.parametrize("game_name", TABLES)
def test_the_twin_does_differ_for_the_gm(game_name):
    game = TABLES[game_name](source := random.Random(0))
    for change in (with_other_cards, with_an_ambush):
        assert build_view(change(game, game.seats[1], source), game.rules, game.gm) != game.view()
