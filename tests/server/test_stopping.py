"""However the server stops, the campaign's file can be copied alone, and the next start tidies up."""

import shutil
import signal
import subprocess
import sys

import pytest

from manatable.store.backups import backup_path, list_backups
from manatable.store.campaign import glance
from manatable.store.folder import DataFolder
from tests.support.server import MANATABLE, PATIENCE, Server

needs_hangups = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGHUP")


def started_with(hangups, tmp_path):
    """The disposition is set outright, because the suite itself may be running under nohup."""
    script = f"import signal; signal.signal(signal.SIGHUP, signal.{hangups}); {MANATABLE[-1]}"
    return Server(tmp_path / "data", command=[*MANATABLE[:-1], script])


def played(server):
    campaign = server.create_campaign("nor")
    server.connect(campaign["gm_key"]).order({"type": "configure", "name": "The last move"})
    return campaign["id"]


def name_in_a_copy(server, campaign):
    return glance(shutil.copy(server.data / "campaigns" / f"{campaign}.sqlite", server.data.parent / "copy")).name


@needs_hangups
def test_closing_the_terminal_leaves_a_whole_file_and_a_backup(tmp_path):
    with started_with("SIG_DFL", tmp_path) as server:
        campaign = played(server)
        server.process.stdout.close()
        server.process.send_signal(signal.SIGHUP)
        server.process.wait(PATIENCE)
        assert name_in_a_copy(server, campaign) == "The last move"
        folder = server.data / "backups" / campaign
        assert glance(backup_path(folder, list_backups(folder)[0].id)).name == "The last move"
        assert server.errors == ""


@needs_hangups
def test_under_nohup_it_plays_on(tmp_path):
    with started_with("SIG_IGN", tmp_path) as server:
        server.process.send_signal(signal.SIGHUP)
        with pytest.raises(subprocess.TimeoutExpired):
            server.process.wait(0.5)
        played(server)


def test_the_start_after_a_kill_clears_the_remains(own_server):
    campaign = played(own_server)
    backup = own_server.post(f"/api/campaigns/{campaign}/backups", own_server.host_key)["id"]
    own_server.kill()
    folder = own_server.data / "backups" / campaign
    remains = [folder / "9-2-automatic.part", folder / "9-2-automatic.part-wal", own_server.data / "host.json.1a.part"]
    for path in remains:
        path.write_bytes(b"half")
    DataFolder(own_server.data).release()
    assert [path for path in remains if path.exists()] == []
    assert [it.id for it in list_backups(folder)] == [backup]
    assert name_in_a_copy(own_server, campaign) == "The last move"


DAMAGED = [b"", b'{"host_key": "abc", "friends_m', b'{"host_key": ""}', b'{"host_key": "\xff"}', b"\0" * 60]


@pytest.mark.parametrize("content", DAMAGED)
def test_damaged_settings_are_set_aside(tmp_path, content):
    (tmp_path / "host.json").write_bytes(content)
    folder = DataFolder(tmp_path)
    folder.release()
    [kept] = tmp_path.glob("host-damaged-*.json")
    assert kept.read_bytes() == content
    assert str(kept) in folder.notice
    again = DataFolder(tmp_path)
    again.release()
    assert (again.settings, again.notice) == (folder.settings, "")


def test_the_host_is_told_of_damaged_settings_and_the_campaigns_open(own_server):
    gm_key = own_server.create_campaign("nor")["gm_key"]
    assert own_server.get("/api/hosting", own_server.host_key)["notice"] == ""
    (own_server.data / "host.json").write_text("{")
    own_server.restart().connect(gm_key)
    assert "host.json was damaged" in own_server.get("/api/hosting", own_server.host_key)["notice"]
