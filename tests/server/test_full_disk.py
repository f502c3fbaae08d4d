"""On a full disk everything that writes says so and leaves nothing behind, and works again once there is room."""

import os
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

from tests.map.files import RED, encoded
from tests.support.card_files import as_lines, scryfall_card
from tests.support.server import Server, eventually

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's tmpfs or process limits")


@pytest.fixture(scope="module")
def disk(tmp_path_factory):
    """A small filesystem of its own, for a user who may mount one."""
    folder = tmp_path_factory.mktemp("disk")
    with suppress(FileNotFoundError):
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", folder], capture_output=True)
    yield folder
    if folder.is_mount():
        subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.fixture(scope="module")
def server(disk):
    with Server(disk / "data") as running:
        yield running


@contextmanager
def full(server):
    """Where nothing could be mounted, the server is instead forbidden to write past a file's first byte."""
    import resource

    disk = server.data.parent
    if disk.is_mount():
        with (disk / "ballast").open("wb") as ballast:
            space = os.statvfs(disk)
            os.posix_fallocate(ballast.fileno(), 0, space.f_bavail * space.f_frsize)
        try:
            yield
        finally:
            (disk / "ballast").unlink()
    else:
        limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, limits[1]))
        try:
            yield
        finally:
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)


def rename(name):
    return {"type": "configure", "name": name}


def test_a_command_is_refused_unseen_and_play_goes_on_when_there_is_room(server):
    gm_key = server.create_campaign("nor")["gm_key"]
    gm, ana = server.connect(gm_key), server.connect(server.seat(gm_key, "Ana"))
    gm.order(rename("Saved"))
    with full(server):
        assert "full" in gm.ask("order", command=rename("Lost"))["reason"]
        assert "full" in gm.ask("undo")["reason"]
        assert server.connect(gm_key).view["campaign"]["name"] == "Saved"
        assert "Lost" not in "".join(ana.catch_up().received)
    gm.order({"type": "say", "text": "There is room again"})
    assert ana.catch_up().view["campaign"]["name"] == "Saved"
    gm = server.restart().connect(gm_key)
    assert (gm.view["campaign"]["name"], gm.lines[-1]) == ("Saved", "GM: There is room again")


def requests_that_write(server):
    campaign = server.create_campaign("nor")
    host, gm, own = server.host_key, campaign["gm_key"], f"/api/campaigns/{campaign['id']}"
    draft = {"faces": [{"name": "Zyx Lantern", "type_line": "Artifact"}]}
    backup = server.post(f"{own}/backups", host)["id"]
    return [
        ("POST", "/api/campaigns", host, {"json": {"name": "Another", "game": "nor"}}),
        ("POST", f"{own}/backups", host, {}),
        ("GET", "/api/export", gm, {}),
        ("POST", "/api/import", host, {"content": server.get("/api/export", gm)}),
        ("POST", "/api/maps", gm, {"content": encoded(RED)}),
        ("POST", "/api/scene-pictures", gm, {"content": encoded(RED)}),
        ("POST", "/api/adventure/starter", gm, {}),
        ("POST", "/api/rehearsal", gm, {}),
        ("POST", "/api/door/seats", gm, {"json": {"name": "Ana"}}),
        ("POST", "/api/hosting", host, {"json": {"public_url": "https://table.example"}}),
        ("POST", "/api/cards/custom", gm, {"json": {"draft": draft}}),
        ("POST", "/api/cards/import", host, {"content": as_lines([scryfall_card("Zyx Heron")])}),
        ("POST", f"{own}/restore", host, {"json": {"backup": backup}}),
    ]


def test_a_request_is_refused_and_leaves_every_file_as_it_was(server):
    def files():
        found = (path for path in server.data.rglob("*") if path.is_file() and path.suffix != ".lock")
        return {path: path.read_bytes() for path in found if not path.name.endswith(("-shm", "-wal"))}

    requests = requests_that_write(server)
    eventually(lambda: not any((server.data / "scratch").iterdir()))
    before = files()
    with full(server):
        for method, path, key, options in requests:
            refused = server.request(method, path, key, **options)
            assert (refused.status_code, "full" in refused.json()["error"]) == (507, True), path
            assert files() == before, path
    for method, path, key, options in requests:
        assert server.request(method, path, key, **options).is_success, path
    assert eventually(lambda: server.get("/api/cards/data", server.host_key)["job"]["report"])["cards"] == 1
