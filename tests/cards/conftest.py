import pytest


@pytest.fixture
def waits(monkeypatch):
    """The seconds that each pause would have lasted."""
    seconds = []
    monkeypatch.setattr("manatable.cards.fetching.sleep", seconds.append)
    return seconds
