"""The starter set, and invented cards whose names have the shapes that break parsers."""

import pytest

from manatable.cards.library import CardLibrary
from manatable.cards.model import Card, Face, Printing
from manatable.decks.reader import read_deck
from manatable.starter import starter_cards


def invented(name, layout="normal", token=False):
    names = [name] if layout == "normal" else name.split(" // ")
    faces = tuple(Face(name=face, cost="{1}{U}", types=("Sorcery",), colors="U") for face in names)
    return Card(key=name, name=name, faces=faces, layout=layout, token=token, printing=Printing("INV", "7"))


AWKWARD_NAMES = [
    *["1887 Regatta Winner", "12-Year Eels", "+3 Ladle", "Q-19, Retired Engine", "99 Lanterns"],
    *["Barge-Hand 2077", "Tar-Boy 4000", "Ebb 101", "Dock 9"],
    *["KT//rn, Steered by Moll", "Summon: Pike/Perch"],
    *["Waders (Worn)", "Smudge (Not the Other One)"],
    *["About Turn", "Name Calling", "Companion of the Locks", "Ice Cellar", "Sideboard Mouse", "Commander Ilse"],
    *['"Oi! Moll, Duck!"', "Bilge & Ballast", "Ring of Warding: Red", "Counting 100,000 Eels", "_______"],
    *["Karak-dûm", "Éowald of the Weir", "Borrowed Jō", "Aether Punt"],
]
INVENTED = [
    invented("Sudden Thought // Second Thought", "prepare"),
    invented("Second Thought"),
    invented("Millstone Giant // Grind", "adventure"),
    invented("Ebb // Flow", "split"),
    invented("Sink // Swim", "aftermath"),
    invented("Eel", token=True),
    *map(invented, AWKWARD_NAMES),
]


@pytest.fixture(params=AWKWARD_NAMES)
def awkward_name(request):
    return request.param


@pytest.fixture(scope="session")
def invented_cards():
    return [*INVENTED, *starter_cards()]


@pytest.fixture(scope="session")
def library(tmp_path_factory, invented_cards):
    return CardLibrary(tmp_path_factory.mktemp("library"), invented_cards)


@pytest.fixture(scope="session")
def boards(library):
    """Reads a list to {board: {name: count}}, with the lines of any problems under "problems"."""

    def read(data):
        deck = read_deck(data, library)
        found = {
            board: {entry.card.name: entry.count for entry in getattr(deck, board)}
            for board in ("main", "sideboard", "commander")
        }
        found["problems"] = [problem.line for problem in deck.problems]
        return {board: content for board, content in found.items() if content}

    return read
