import os

import pytest

from tests.support.browser import Stage, bundle, chromium
from tests.support.server import MANATABLE, Server
from tests.support.shared import ROOT


# Playwright keeps an event loop running, so it is stopped before the tests of other folders start theirs.
@pytest.fixture(scope="package")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def static(tmp_path_factory):
    return bundle(tmp_path_factory.mktemp("static"))


@pytest.fixture
def data(tmp_path):
    """The server's data folder. Override it to start with a card library."""
    return tmp_path / "data"


@pytest.fixture
def program():
    return MANATABLE


@pytest.fixture
def stage(browser, static, data, program):
    path = os.pathsep.join(map(str, (ROOT / "src", ROOT)))
    with Server(data, {"MANATABLE_STATIC": static, "PYTHONPATH": path}, program) as server:
        stage = Stage(browser, server)
        yield stage
        stage.close()
