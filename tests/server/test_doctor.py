"""`manatable doctor`. Every address that it tries here is on loopback."""

import json
import shutil
import socket
from types import SimpleNamespace

import pytest

from manatable.server.hosting import cloudflared, ports
from tests.support.command import run_command
from tests.support.server import Server
from tests.support.tunnel import StandIn, tunnel_is

NAMES = ["address", "port", "tunnel", "websockets", "data folder", "card library"]


@pytest.fixture
def doctor(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("MANATABLE_DATA", str(tmp_path / "data"))
    monkeypatch.setattr(ports, "DEFAULT_PORT", 0)

    def examine():
        code, out, _ = run_command(capsys, "doctor", "--json")
        report = json.loads(out)
        checks = {check["name"]: check for check in report["checks"]}
        problems = {name: f"{it['found']} {it['advice']}" for name, it in checks.items() if it["status"] == "problem"}
        assert (code, list(checks), report["ok"]) == (1 if problems else 0, NAMES, not problems)
        return SimpleNamespace(running=report["running"], checks=checks, problems=problems, text=out)

    return examine


def test_with_no_table_it_says_so_and_makes_no_folder(doctor, tmp_path, capsys):
    report = doctor()
    assert (report.running, list(report.problems)) == (False, ["address"])
    assert report.checks["tunnel"]["command"] == cloudflared.install_line()
    assert not (tmp_path / "data").exists()
    assert "PROBLEM  Address: Manatable is not running." in run_command(capsys, "doctor")[1]


def test_it_finds_a_taken_port_and_damaged_files(doctor, tmp_path, monkeypatch):
    (tmp_path / "data" / "campaigns").mkdir(parents=True)
    for name in ("cards.sqlite", "campaigns/0123456789ab.sqlite"):
        (tmp_path / "data" / name).write_text("Not a database. " * 100)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(ports, "DEFAULT_PORT", taken.getsockname()[1])
        report = doctor()
    assert "is in use" in report.checks["port"]["found"]
    assert list(report.problems) == ["address", "data folder", "card library"]
    assert "1 of the campaigns" in report.problems["data folder"]


def test_it_finds_a_folder_that_cannot_hold_a_game(doctor, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=3_000_000))
    assert "only 3 MB free" in doctor().problems["data folder"]
    (tmp_path / "data").write_text("A file")
    assert "Nothing can be saved" in doctor().problems["data folder"]


def test_it_follows_a_running_table_from_closed_to_open(doctor, tmp_path):
    stand_in = StandIn(tmp_path / "bin")
    with Server(tmp_path / "data", stand_in.env) as server:

        def switch_on(status, **behaviour):
            server.post("/api/hosting", server.host_key, internet=False)
            stand_in.plan(**behaviour)
            server.post("/api/hosting", server.host_key, internet=True)
            tunnel_is(server, status)
            return doctor()

        gm_key = server.create_campaign("nor", "The Secret Road")["gm_key"]
        assert "Only this computer" in doctor().problems["address"]
        with socket.socket() as unheard:
            unheard.bind(("127.0.0.1", 0))
            server.post("/api/hosting", server.host_key, public_url=f"http://127.0.0.1:{unheard.getsockname()[1]}")
            assert "empty the public address" in doctor().problems["address"]
        assert "not installed" in switch_on("missing").problems["tunnel"]
        stand_in.install()
        blocked = switch_on("open", websockets=False).problems
        assert (list(blocked), "Upgrade" in blocked["websockets"]) == (["websockets"], True)

        report = switch_on("open")
        assert (report.running, report.problems, report.checks["websockets"]["status"]) == (True, {}, "ok")
        for secret in (server.host_key, gm_key, server.invitation(gm_key)["key"], "Secret Road"):
            assert secret not in report.text
    assert not doctor().running
