import pytest

from tests.support.card_services import CardServices


@pytest.fixture
def services(monkeypatch):
    with CardServices() as mock:
        for name, value in mock.env.items():
            monkeypatch.setenv(name, value)
        yield mock


@pytest.fixture
def waits(monkeypatch):
    """The seconds that each pause would have lasted."""
    seconds = []
    monkeypatch.setattr("manatable.cards.fetching.sleep", seconds.append)
    return seconds
