"""How much is automatic, in each game."""

import re

import pytest

from manatable.engine.effects import support
from manatable.games import GAMES, RULESETS
from manatable.starter import starter_cards
from tests.card_text.baseline import automatic_now, corpus, recorded
from tests.support.library import real_library
from tests.support.shared import DATA

pytestmark = [pytest.mark.parametrize("game", GAMES)]


def share(game, keep):
    flags = [flag for card, flag in zip(corpus(), automatic_now()[game], strict=True) if keep(card)]
    assert len(flags) > 5000
    return sum(flags) / len(flags)


def precon_names():
    lines = (line for path in (DATA / "decks" / "precon").iterdir() for line in path.read_text("utf-8").splitlines())
    return {found[1] for line in lines if (found := re.match(r"\d+ ([^\[*]*[^\[* ])", line))}


def test_the_whole_starter_set_is_automatic(game):
    assert [card.name for card in starter_cards() if support.status(card, RULESETS[game]) != "automatic"] == []


def test_no_card_has_stopped_being_automatic(game):
    cards = zip(corpus(), recorded(game), automatic_now()[game], strict=True)
    assert [card.name for card, was, still in cards if was and not still] == []


def test_most_cards_are_automatic(game):
    commons = set(real_library().matching_keys("r:common mv<=3 -t:land"))
    precon = precon_names()
    assert share(game, lambda card: card.key in commons) >= 0.90
    assert share(game, lambda card: card.name in precon or card.front.name in precon) >= 0.85
    assert share(game, lambda card: True) >= 0.78
