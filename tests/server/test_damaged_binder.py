"""Damage is named, changes nothing more, and is mended by the restore that the message advises."""

import gzip
import sqlite3
from contextlib import closing

import pytest

from manatable.store.campaign import glance
from manatable.store.keys import campaign_of
from tests.map.files import RED, encoded
from tests.support.documents import battle_map, deck, save, titles_in_history
from tests.support.forked import ForkedServer
from tests.support.record import FORMATS


@pytest.fixture
def server(tmp_path):
    with ForkedServer(tmp_path / "data") as running:
        yield running
        assert "Traceback" not in running.errors


class Prepared:
    """A campaign with a backup, a map that was changed twice since, and another that is in the trash."""

    def __init__(self, server):
        campaign = server.create_campaign("nor")
        self.server, self.key, self.route = server, campaign["gm_key"], f"/api/campaigns/{campaign['id']}"
        self.path = server.data / "campaigns" / f"{campaign['id']}.sqlite"
        self.backup_folder = server.data / "backups" / campaign["id"]
        save(server, self.key, "crypt", battle_map("First"))
        self.backup = server.post(f"{self.route}/backups", server.host_key)["id"]
        for title in ("Second", "Third"):
            save(server, self.key, "crypt", battle_map(title))
        save(server, self.key, "cellar", battle_map("Cellar"))
        server.post("/api/binder/trash", self.key, id="cellar")

    def restore(self):
        self.server.post(f"{self.route}/restore", self.server.host_key, backup=self.backup)

    def shown_title(self):
        return self.server.get("/api/binder/document", self.key, id="crypt")["body"]["name"]


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())


def garble_revision(path, title):
    with closing(sqlite3.connect(path)) as db, db:
        [body] = db.execute("SELECT body FROM revisions WHERE title = ?", (title,)).fetchone()
        db.execute("UPDATE revisions SET body = ? WHERE title = ?", (body[:9] + b"\xff\0\xff" + body[12:], title))


def garble_table(path, table):
    with closing(sqlite3.connect(path)) as db:
        [page] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,)).fetchone()
        [size] = db.execute("PRAGMA page_size").fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * 16)


def assert_names_damage(answer):
    assert (answer.status_code, "is damaged" in answer.json()["error"]) == (507, True), answer.text


def test_a_damaged_revision_is_named_and_spoils_neither_its_neighbours_nor_the_backups(server):
    it = Prepared(server)
    garble_revision(it.path, "Third")
    before = dump(it.path)
    body = {"id": "crypt", "body": battle_map("Fourth"), "base": 3}
    assert_names_damage(server.request("POST", "/api/binder/document", it.key, json=body))
    assert_names_damage(server.request("GET", "/api/binder/document", it.key, params={"id": "crypt"}))
    assert_names_damage(server.request("POST", f"{it.route}/backups", server.host_key))
    assert_names_damage(server.request("GET", "/api/export", it.key))
    assert dump(it.path) == before
    assert [path.stem for path in it.backup_folder.iterdir()] == [it.backup]
    assert server.get("/api/binder/revision", it.key, id="crypt", number=2)["body"] == battle_map("Second")
    server.restart().connect(it.key).order({"type": "roll", "dice": "d20"})


def test_no_picture_is_thrown_away_while_a_revision_that_may_name_it_is_damaged(server):
    it = Prepared(server)
    assert server.request("POST", "/api/maps", it.key, content=encoded(RED)).is_success
    server.restart()
    garble_revision(it.path, "First")
    with closing(sqlite3.connect(it.path)) as db:
        before = [db.execute(f"SELECT * FROM {table}").fetchall() for table in ("documents", "revisions", "assets")]
        assert_names_damage(server.request("POST", "/api/binder/trash/empty", it.key, json={}))
        assert [
            db.execute(f"SELECT * FROM {table}").fetchall() for table in ("documents", "revisions", "assets")
        ] == before


@pytest.mark.parametrize(
    ("garbled", "left"),
    [("First", ["First", "Second", "Third"]), ("Second", ["First", "Third"]), ("Third", ["First", "Second"])],
)
def test_a_restore_loses_only_a_damaged_revision_that_the_backup_lacks(server, garbled, left):
    it = Prepared(server)
    garble_revision(it.path, garbled)
    it.restore()
    assert (titles_in_history(server, it.key, "crypt"), it.shown_title()) == (left, left[-1])
    save(server, it.key, "crypt", battle_map("Fourth"))
    server.post(f"{it.route}/backups", server.host_key)


def test_a_restore_brings_no_damaged_revision_from_the_backup(server):
    it = Prepared(server)
    garble_revision(it.backup_folder / f"{it.backup}.sqlite", "First")
    it.restore()
    assert titles_in_history(server, it.key, "crypt") == ["First", "Second", "Third"]


@pytest.mark.parametrize(("table", "title"), [("log", "Third"), ("entities", "Third"), ("revisions", "First")])
def test_a_restore_keeps_the_latest_binder_unless_the_damage_is_in_the_binder(server, table, title):
    it = Prepared(server)
    server.kill()
    dump(it.path)
    garble_table(it.path, table)
    server.start()
    it.restore()
    assert it.shown_title() == title


@pytest.mark.parametrize("table", ["assets", "revisions"])
def test_an_upload_into_a_damaged_file_is_refused_and_adds_no_map(server, table):
    it = Prepared(server)
    server.stop()
    garble_table(it.path, table)
    server.start()
    assert_names_damage(server.request("POST", "/api/maps", it.key, content=encoded(RED)))
    with closing(sqlite3.connect(it.path)) as db:
        assert db.execute("SELECT id FROM documents ORDER BY id").fetchall() == [("cellar",), ("crypt",)]
        assert db.execute("SELECT id FROM entities WHERE kind = 'nor.map'").fetchall() == [("crypt",)]


@pytest.mark.parametrize("garbled", [b'"wid\xffh"', b'"width}', b'"grit":'])
def test_an_upgrade_that_meets_damage_leaves_the_campaign_in_its_old_format(server, garbled):
    path = server.data / "campaigns" / "old"
    path.write_bytes(gzip.decompress((FORMATS / "1" / "nor-at-rest.sqlite.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as db, db:
        [rowid, data] = db.execute("SELECT rowid, data FROM entities WHERE kind = 'nor.map'").fetchone()
        sound = b'"grid":' if b"grit" in garbled else b'"width"'
        db.execute("UPDATE entities SET data = ? WHERE rowid = ?", (data.replace(sound, garbled), rowid))
    key, before = glance(path).keys[0].secret, dump(path)
    path = path.rename(path.with_name(f"{campaign_of(key)}.sqlite"))
    for _ in range(5):
        assert_names_damage(server.request("GET", "/api/binder", key))
    assert dump(path) == before
    assert len(list((server.data / "backups" / campaign_of(key)).iterdir())) == 1


@pytest.mark.parametrize(("garbled", "left"), [("First", ["First", "Second"]), ("Second", ["First"])])
def test_a_damaged_revision_on_the_shelf_is_named_and_mended_by_a_restore(server, garbled, left):
    host, path = server.host_key, server.data / "shelf.sqlite"
    save(server, host, "elves", deck("First"), home="shelf")
    backup = server.post("/api/shelf/backups", host)["id"]
    save(server, host, "elves", deck("Second"), home="shelf")
    garble_revision(path, garbled)
    before, asked = dump(path), {"id": "elves", "home": "shelf", "number": 1 + (garbled == "Second")}
    refused = server.request("POST", "/api/binder/revision", host, json=asked)
    assert_names_damage(refused)
    assert refused.json()["error"].startswith("The shelf")
    assert_names_damage(server.request("POST", "/api/shelf/backups", host))
    assert dump(path) == before
    server.post("/api/shelf/restore", host, backup=backup)
    assert titles_in_history(server, host, "elves", "shelf")[: len(left)] == left
