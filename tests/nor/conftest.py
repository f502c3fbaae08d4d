import pytest

from tests.nor.evening import Evening


@pytest.fixture
def game():
    """A Passive scene, where attacks and spells need no particular phase."""
    return Evening()


@pytest.fixture
def fight():
    """Main 1 of the party's first turn."""
    return Evening().fight()
