import sqlite3
import time
from contextlib import closing

import msgspec
import pytest

from manatable.engine.commands.campaign import Configure, Say
from manatable.engine.model.entities import Campaign
from manatable.games import RULESETS
from manatable.store import archive, backups, schema
from manatable.store.campaign import AlreadySaved, CampaignFile, create_campaign
from manatable.store.errors import Damaged, StorageError
from tests.support.play import Game


@pytest.fixture
def game():
    return Game(RULESETS["sparks"])


@pytest.fixture
def file(game, tmp_path):
    create_campaign(tmp_path / "campaign.sqlite", game.state, [])
    with closing(CampaignFile(tmp_path / "campaign.sqlite", tmp_path / "backups")) as opened:
        yield opened


def name_in(path):
    with closing(CampaignFile(path, path.parent / "backups")) as file:
        return file.load()[0].get(Campaign).name


def test_commits_wait_for_the_disk(file):
    full = 2
    assert [file._db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")] == [
        "wal",
        full,
    ]


def test_an_id_is_saved_once(game, file):
    first = game.do(Configure(name="First"))
    file.commit(first, 0)
    with pytest.raises(AlreadySaved):
        file.commit(msgspec.structs.replace(game.do(Configure(name="Second")), id=first.id), 0)
    assert name_in(file.path) == "First"


def test_what_would_not_load_again_is_not_saved(game, file):
    with pytest.raises(msgspec.ValidationError):
        file.commit(game.do(Configure(name=True)), 0)
    assert (name_in(file.path), list(file.entries())) == ("Test", [])


def test_a_full_disk_is_named_and_leaves_no_half(game, file):
    file._db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(StorageError, match="the disk is full"):
        file.commit(game.do(Configure(name="x" * 100_000)), 0)
    file.commit(game.do(Say("Short")), 0)
    assert (name_in(file.path), [entry.kind for entry in file.entries()]) == ("Test", ["say"])


def shout(db):
    db.execute("UPDATE entities SET data = CAST(replace(data, 'Test', 'TEST') AS BLOB) WHERE kind = 'campaign'")


def test_an_old_format_is_backed_up_and_migrated_once(file, tmp_path, monkeypatch):
    archive.export_campaign(file.path, tmp_path / "old.manatable")
    file.close()
    old = schema.current_format()
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, shout])
    assert name_in(file.path) == name_in(file.path) == "TEST"
    [backup] = (tmp_path / "backups").glob("*-upgrade.sqlite")
    with closing(sqlite3.connect(backup)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (old,)

    archive.unpack_campaign(tmp_path / "old.manatable", tmp_path / "imported.sqlite")
    assert name_in(tmp_path / "imported.sqlite") == "TEST"


def test_a_migration_that_fails_changes_nothing(file, monkeypatch):
    file.close()
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, shout, lambda db: db.execute("DROP TABLE missing")])
        with pytest.raises(StorageError):
            name_in(file.path)
    assert name_in(file.path) == "Test"


def test_automatic_backups_thin_out_to_the_latest_and_one_a_day(file, tmp_path, monkeypatch):
    noon, day = time.mktime((2030, 6, 1, 12, 0, 0, 0, 0, -1)), 86_400
    times = [noon + days * day + minutes * 60 for days in range(12) for minutes in (0, 10, 20, 30)]
    for now, occasion in [(noon - day, "by-hand"), *((now, "automatic") for now in times)]:
        monkeypatch.setattr(time, "time", lambda now=now: now)
        backups.back_up(file.path, tmp_path / "backups", occasion)
    kept = {backup.at for backup in backups.list_backups(tmp_path / "backups")}
    assert kept == {noon - day, *times[-6:], *times[3::4][-10:]}


def test_a_damaged_campaign_pushes_out_no_good_backup(file, tmp_path):
    good = backups.back_up(file.path, tmp_path / "backups", "automatic")
    file.close()
    file.path.write_bytes(file.path.read_bytes()[:4096] + b"\xff" * 4096 * 8)
    with pytest.raises(Damaged):
        backups.back_up(file.path, tmp_path / "backups", "automatic")
    assert [path.stem for path in (tmp_path / "backups").iterdir()] == [good.id]
