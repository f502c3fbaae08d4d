import pytest

from tests.sparks.evening import Evening


@pytest.fixture
def game():
    return Evening()
