"""The maps of a format 1 campaign move into the binder, and what happened on them stays in play."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from manatable.binder.access import KEEPER
from manatable.engine.runtime.execute import TABLE
from manatable.engine.table.table import Table
from manatable.games.nor.map.board import board_of
from manatable.games.nor.map.document import MapDocument
from manatable.store.campaign import CampaignFile
from tests.support.play import Game
from tests.support.record import FORMATS


def unpacked(name, folder):
    path = folder / "campaign.sqlite"
    path.write_bytes(gzip.decompress((FORMATS / "1" / f"{name}.sqlite.gz").read_bytes()))
    return path


def stored(path, kind):
    with closing(sqlite3.connect(path)) as db:
        return [json.loads(data) for (data,) in db.execute("SELECT data FROM entities WHERE kind = ?", (kind,))]


def play_in_format_1(path, kind, changes):
    """Append an entry as that release would have written it."""
    with closing(sqlite3.connect(path)) as db, db:
        [(last,)] = db.execute("SELECT entry FROM log ORDER BY rowid DESC LIMIT 1")
        id = f"later-{kind}"
        patch = [{"before": before, "after": after} for before, after in changes]
        entry = {"id": id, "seat": json.loads(last)["seat"], "kind": kind, "chain": id, "patch": patch, "events": []}
        db.execute("INSERT INTO log (id, at, entry) VALUES (?, 5, ?)", (id, json.dumps(entry).encode()))
        for before, after in changes:
            key = (before["type"], before["id"])
            db.execute("DELETE FROM entities WHERE kind = ? AND id = ?", key)
            if after:
                db.execute("INSERT INTO entities VALUES (?, ?, ?)", (*key, json.dumps(after).encode()))


def resumed(file):
    state, rules = file.load()
    game = Game(rules)
    game.resume(state, list(file.entries())[::-1])
    return game


@pytest.mark.parametrize("name", ["nor-at-rest", "nor-solo"])
def test_a_samples_maps_stand_as_they_were_left_and_outlive_a_rewind_to_the_beginning(name, tmp_path):
    path = unpacked(name, tmp_path)
    maps, features, fogs = (stored(path, kind) for kind in ("nor.map", "nor.feature", "nor.fog"))
    assert maps
    assert features
    with closing(CampaignFile(path, tmp_path / "backups")) as file:
        game, documents = resumed(file), file.binder.documents(KEEPER, "nor.map")
    assert {it.head.id: it.head.title for it in documents} == {it["id"]: it["name"] for it in maps}
    for each in maps:
        board = board_of(game.table, each["id"])
        assert board.mask == next((tuple(it["mask"]) for it in fogs if it["id"] == f"fog:{board.id}"), None)
        assert {it.id: (it.open, it.hidden, it.substance.damage) for it in board.features} == {
            it["id"]: (it["open"], it["hidden"], it["substance"]["damage"]) for it in features if it["map"] == board.id
        }
    game.rewind(game.log[0])
    table = Table(game.state, game.rules, TABLE)
    assert [MapDocument.from_copy(table, it.head.id) for it in documents] == [it.body for it in documents]


def test_a_door_that_was_broken_open_is_whole_in_the_binder_and_after_a_rewind(tmp_path):
    path = unpacked("nor-at-rest", tmp_path)
    door = next(it for it in stored(path, "nor.feature") if it["kind"] == "door" and not it["open"])
    play_in_format_1(
        path, "nor.attack", [(door, door | {"open": True, "substance": door["substance"] | {"damage": 99}})]
    )
    with closing(CampaignFile(path, tmp_path / "backups")) as file:
        game, drawn = resumed(file), file.binder.for_play(door["map"]).body.pieces[door["id"]]

    def standing():
        return next(it for it in board_of(game.table, door["map"]).features if it.id == door["id"])

    assert (drawn.open, standing().open, standing().broken) == (False, True, True)
    game.rewind(game.log[-1])
    assert (standing().open, standing().substance.damage) == (False, door["substance"]["damage"])


@pytest.mark.parametrize("kind", ["nor.remove-map", "rewind"])
def test_a_map_that_was_deleted_or_rewound_away_is_in_the_trash(kind, tmp_path):
    path = unpacked("nor-at-rest", tmp_path)
    id = next(it["map"] for it in stored(path, "nor.feature") if it["map"])
    features = [it for it in stored(path, "nor.feature") if it["map"] == id]
    whole = [it for tag in ("nor.map", "nor.fog") for it in stored(path, tag) if it["id"].endswith(id)]
    play_in_format_1(path, kind, [(it, None) for it in (*features, *whole)])
    with closing(CampaignFile(path, tmp_path / "backups")) as file:
        game, document = resumed(file), file.binder.for_play(id)
    assert document.head.trashed
    assert document.body.pieces.keys() == {it["id"] for it in features}
    game.rewind(game.log[-1])
    assert id not in [it.id for it in game.view().game.map.maps]
