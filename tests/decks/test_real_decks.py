"""People's real files, against a second count that knows each file's format and shares no code with the readers."""

import csv
import gzip
import json
import re
from collections import Counter
from functools import cache
from xml.etree import ElementTree

import pytest

from manatable.decks.reader import read_deck
from tests.support.library import real_library
from tests.support.shared import DATA, MAIN_CORPUS, needs_real_data

pytestmark = needs_real_data

DECKS = DATA / "decks"
PRECONS = sorted(DECKS.glob("precon/*"))
OTHERS = [path for path in sorted(DECKS.glob("*/*")) if path.parent.name != "precon"]
BOARDS = {
    **dict.fromkeys(["sideboard", "side", "outside"], "sideboard"),
    **dict.fromkeys(["commander", "commanders"], "commander"),
    # Wherever these files name a companion in a section of its own, their sideboard repeats it.
    **dict.fromkeys(["maybeboard", "companion", "attractions", "dungeon"], None),
}


@cache
def corpus_names():
    """Full names and front faces, each to its front face, straight from the corpus."""
    with gzip.open(MAIN_CORPUS, "rt", encoding="utf-8") as file:
        quoted = set(re.findall(r'"name": ?("(?:[^"\\]|\\.)*"), ?"number"', file.read()))
    fronts = {name: name.split(" // ")[0] for name in map(json.loads, quoted)}
    return {letters(written): front for name, front in fronts.items() for written in (name, front)}


def letters(name):
    return re.sub(r"\W", "", name.lower())


def count_text(path, text):
    board = "main"
    for line in map(str.strip, text.splitlines()):
        card = re.fullmatch(r"(SB: +)?(\d+)x? (?:\[.*?\] )?(.+?)(?:\*+| [(\[#<].*|\|.*)?", line)
        if card and "[token]" not in line:
            marked = "commander" if re.search(r"\[Commander\{|# ?!Commander", line) else card[1] and "sideboard"
            yield marked or board, int(card[2]), card[3]
        elif line:
            board = BOARDS.get(re.sub("[^a-z]", "", line.lower()), "main")
        elif path.name.startswith("Deck_-_"):
            board = "sideboard"
        elif board == "commander":
            board = "main"


def count_csv(text):
    for row in csv.DictReader(line for line in text.splitlines() if "sep=" not in line):
        row = {key.lower(): value for key, value in row.items()}
        board = "commander" if row.get("commander") else BOARDS.get(row.get("section") or row.get("board"), "main")
        count = row.get("quantity") or row.get("count") or row["qty"]
        yield board, int(count), row.get("name") or row.get("card name") or row["card"]


def count_xml(text):
    root = ElementTree.fromstring(text)
    for card in root.iter("Cards"):
        yield "sideboard" if card.get("Sideboard") == "true" else "main", int(card.get("Quantity")), card.get("Name")
    for zone in root.iter("zone"):
        for card in zone:
            yield BOARDS.get(zone.get("name"), "main"), int(card.get("number", 1)), card.get("name")


def count_json(document):
    for entry in document.get("cards", []):
        category = entry["categories"][0].lower()
        board = "sideboard" if category == "companion" else BOARDS.get(category, "main")
        yield board, entry["quantity"], entry["card"]["oracleCard"]["name"]
    for key in ("mainboard", "sideboard", "commanders"):
        for name, entry in document.get(key, {}).items():
            yield BOARDS.get(key, "main"), entry["quantity"], name
    for key in ("mainBoard", "sideBoard", "commander"):
        for card in document.get("data", {}).get(key, []):
            yield BOARDS.get(key.lower(), "main"), card["count"], card["name"]


def count_independently(path):
    """Copies by board and name of the cards in the corpus, and copies by board of the rest."""
    text = path.read_bytes().decode("utf-8-sig", errors="replace")
    if path.suffix == ".json":
        rows = count_json(json.loads(text))
    elif path.suffix == ".csv":
        rows = count_csv(text)
    else:
        rows = count_xml(text) if path.suffix in (".cod", ".dek") else count_text(path, text)
    known, unknown = Counter(), Counter()
    for board, count, written in rows:
        if board is None:
            continue
        if name := corpus_names().get(letters(written)) or corpus_names().get(letters(written.removeprefix("A-"))):
            known[board, name] += count
        else:
            unknown[board] += count
    return known, unknown


def read_and_count(path):
    deck = read_deck(path.read_bytes(), real_library())
    known, unknown = Counter(), Counter()
    for board in ("main", "sideboard", "commander"):
        known.update({(board, entry.card.front.name): entry.count for entry in getattr(deck, board)})
    for problem in deck.problems:
        unknown[problem.board] += problem.count
    return known, unknown


def test_all_681_preconstructed_decks_have_their_sixty_cards():
    assert len(PRECONS) == 681
    for path in PRECONS:
        known, unknown = read_and_count(path)
        assert sum(count for (board, _), count in known.items() if board == "main") == 60, path.name
        assert (known, unknown) == count_independently(path), path.name
        # The corpus holds every main deck, but not quite every sideboard.
        assert set(unknown) <= {"sideboard"}, path.name


@pytest.mark.parametrize("path", OTHERS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_each_card_is_read_with_its_count_and_board_or_reported(path):
    assert read_and_count(path) == count_independently(path)
