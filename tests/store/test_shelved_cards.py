"""Custom cards on the shelf, as the library and the command line meet them."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import closing

import msgspec
import pytest

from manatable.api import Library
from manatable.binder.access import KEEPER
from manatable.cards.custom import CustomCards
from manatable.cards.drafts import CardDraft, FaceDraft, custom_card
from manatable.cards.model import Card, Face, Printing
from manatable.errors import ManatableError
from manatable.starter import starter_cards
from manatable.store import backups, shelf
from manatable.store.library import open_library
from manatable.store.shelf import ShelfFile
from manatable.store.shelved_cards import ShelvedCards
from tests.support.card_files import import_documents, library_of, scryfall_card


def lamp(text="{T}: Scry 1.", key="custom:FEN:lamp"):
    return custom_card(key, CardDraft([FaceDraft("Zyx Lamp", "2", "Artifact", text)], set_code="FEN"))


def holding(*cards, **rest):
    return CustomCards({card.key: card for card in cards}, **rest)


ODD = Card(
    "custom:odd", "Zyx Oddity", (Face("Zyx Oddity", "{½}", text="~ " * 3000),), "meld", Printing("X", "7"), "custom"
)
STARTERS = [msgspec.structs.replace(it, key=f"custom:{it.key}", origin="custom") for it in starter_cards()]
RELEASED = holding(lamp(), ODD, *STARTERS, set_names={"FEN": "The Fens"}, secret={ODD.key})


def leave_released_file(folder, cards=RELEASED):
    (folder / "custom-cards.json").write_bytes(content := msgspec.json.encode(cards))
    return content


def move_in(folder):
    with closing(ShelfFile(folder)) as file:
        file.move_old_cards_in()


def revisions(folder, id="FEN:lamp"):
    with closing(ShelfFile(folder)) as file:
        return len(file.binder.history(KEEPER, id))


def test_reading_makes_no_file_and_moves_none(tmp_path):
    assert Library(tmp_path).search("is:custom") == []
    leave_released_file(tmp_path)
    assert Library(tmp_path).find("Zyx Lamp") == lamp()
    assert [path.name for path in tmp_path.iterdir()] == ["custom-cards.json"]


def test_a_released_file_moves_onto_the_shelf_whole_and_is_kept(tmp_path):
    content = leave_released_file(tmp_path)
    move_in(tmp_path)
    assert ShelvedCards(tmp_path).read() == RELEASED
    assert not (tmp_path / "custom-cards.json").exists()
    assert [path.read_bytes() for path in tmp_path.glob("backups/shelf/*custom-cards.json")] == [content]


def test_a_released_file_that_turns_up_again_undoes_no_edit(tmp_path):
    leave_released_file(tmp_path)
    ShelvedCards(tmp_path).add(holding(lamp("{T}: Scry 2.")))
    leave_released_file(tmp_path)
    move_in(tmp_path)
    assert (Library(tmp_path).find("Zyx Lamp").front.text, revisions(tmp_path)) == ("{T}: Scry 2.", 2)


def test_an_import_makes_a_revision_of_what_it_changes_keeps_it_secret_and_is_backed_up(tmp_path):
    leave_released_file(tmp_path, holding(lamp(), secret={lamp().key}))
    library = open_library(tmp_path)
    for text in ("{T}: Scry 2.", "{T}: Scry 2.", "{T}: Scry 3."):
        ShelvedCards(tmp_path).add(holding(lamp(text)))
        assert (library.find("Zyx Lamp").front.text, library.for_players().find("Zyx Lamp")) == (text, None)
    assert (revisions(tmp_path), len(backups.list_backups(shelf.backup_folder(tmp_path)))) == (3, 2)


def test_a_damaged_released_file_costs_only_its_own_cards_and_may_be_mended_in_notepad(tmp_path):
    ShelvedCards(tmp_path).add(holding(ODD))
    sound = leave_released_file(tmp_path, holding(lamp())).decode()
    (tmp_path / "custom-cards.json").write_text(sound[:-5])
    move_in(tmp_path)
    library = open_library(tmp_path, cards := ShelvedCards(tmp_path))
    assert library.find("Cinder Jab")
    assert library.find("Zyx Oddity")
    assert not library.find("Zyx Lamp")
    [problem] = cards.problems()
    assert "custom-cards.json in the data folder is damaged" in problem
    assert "Mend it" in problem
    (tmp_path / "custom-cards.json").write_text(sound, "utf-8-sig", newline="\r\n")
    assert (library.find("Zyx Lamp"), cards.problems()) == (lamp(), [])


@pytest.mark.parametrize("start", [0, 4096], ids=["from its start", "after its first page"])
def test_damaged_imported_cards_leave_the_others_and_can_be_imported_again(tmp_path, start):
    ShelvedCards(tmp_path).add(holding(lamp()))
    library = library_of(tmp_path, [scryfall_card("Zyx Heron")])
    path = tmp_path / "cards.sqlite"
    path.write_bytes(path.read_bytes()[:start].ljust(path.stat().st_size, b"x"))
    assert [card.name for card in library.search("zyx")[1]] == ["Zyx Lamp"]
    assert "Delete it and import the cards again" in library.problem()
    assert str(tmp_path) not in library.problem()
    with pytest.raises(ManatableError, match="Delete it and import the cards again"):
        import_documents(tmp_path, [scryfall_card("Zyx Heron")])
    path.unlink()
    import_documents(tmp_path, [scryfall_card("Zyx Heron")])
    assert (library.search("zyx")[0], library.problem()) == (2, "")


def test_the_command_line_reads_the_shelf_without_loading_the_rules_and_warns_of_damage(tmp_path):
    def search():
        program = "import sys, atexit; from manatable.cli.main import main"
        program += "; atexit.register(lambda: print('manatable.engine' in sys.modules, file=sys.stderr)); main()"
        command = [sys.executable, "-c", program, "cards", "search", "zyx or cinder jab", "--json"]
        env = {**os.environ, "MANATABLE_DATA": str(tmp_path)}
        done = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
        return [card["name"] for card in json.loads(done.stdout)["cards"]], done.stderr

    ShelvedCards(tmp_path).add(holding(lamp()))
    assert search() == (["Cinder Jab", "Zyx Lamp"], "False\n")
    shutil.copyfile(__file__, tmp_path / "shelf.sqlite")
    names, warning = search()
    assert names == ["Cinder Jab"]
    assert "The shelf is damaged" in warning
