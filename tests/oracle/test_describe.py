"""The tree, back in plain words."""

from typing import get_args

import pytest

from manatable.oracle import tree as t
from manatable.oracle.compiler import compile_face
from manatable.oracle.describe import actions, describe
from tests.oracle.wordings import FACES, only, permanent, sorcery


def test_every_kind_of_node_has_words():
    assert {*get_args(t.Effect), *get_args(t.Change), *get_args(t.Ability)} <= actions.WORDINGS.keys()


def test_different_abilities_read_differently():
    wordings = {tuple(map(describe, compile_face(face))) for face in FACES}
    assert len(wordings) == len(FACES)


@pytest.mark.parametrize(
    ("face", "words"),
    [
        (sorcery("Tap target Elk. Untap it."), "Tap target Elk. Then untap the target."),
        (permanent("When Bog Ox dies, each opponent loses 4 life."), "When this dies: each opponent loses 4 life."),
        (permanent("Oxen you control get +0/+3."), "Each Ox you control gets +0/+3."),
        (permanent("{2}: Sing a song."), "Pay {2}: the rest is played by hand."),
        (
            sorcery("Mill two cards. You may put an Elk card from among the milled cards into your hand."),
            "Mill 2 cards. Then if you wish, return an Elk card among them to its owner's hand.",
        ),
        (
            permanent("Whenever Bog Ox is dealt damage, draw that many cards."),
            "When anything deals damage to this: draw that many cards.",
        ),
    ],
)
def test_wording(face, words):
    assert describe(only(face)) == words
