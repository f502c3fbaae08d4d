"""One server for all the tests that leave it in good order. Each makes a campaign of its own."""

import pytest

from tests.support.server import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    static = tmp_path_factory.mktemp("static")
    (static / "index.html").write_text("<!doctype html><title>Manatable</title>")
    with Server(tmp_path_factory.mktemp("shared") / "data", {"MANATABLE_STATIC": static}) as running:
        yield running
        assert "Traceback" not in running.errors


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path / "data") as running:
        yield running


@pytest.fixture
def gm_key(server):
    return server.create_campaign("nor")["gm_key"]


@pytest.fixture(scope="session")
def unlimited(tmp_path_factory):
    """For tests that send faster than a seat may."""
    with Server(tmp_path_factory.mktemp("unlimited") / "data", {"MANATABLE_MESSAGE_RATE": 100_000}) as running:
        yield running
        assert "Traceback" not in running.errors
