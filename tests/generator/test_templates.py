"""The templates that a GM adds in the data folder."""

import re

import pytest
from msgspec.structs import replace

from manatable.errors import ManatableError
from manatable.generator.expedition import generate
from manatable.generator.templates import own_words, read_words
from manatable.generator.world import open_world
from manatable.store.library import open_library
from manatable.story.model import Recipe
from tests.support.shared import ROOT

EXAMPLE = re.search(r"```toml\n(.+?)```", (ROOT / "docs" / "expeditions.md").read_text("utf-8"), re.S)[1]


def words_with(folder, content):
    (folder / "expeditions").mkdir(exist_ok=True)
    (folder / "expeditions" / "mine.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_words(folder)


def test_the_example_in_the_manual_joins_ours_and_its_consequence_waits_at_the_boss(tmp_path):
    words = words_with(tmp_path, EXAMPLE)
    assert words.event[:-1] == own_words().event
    adventure = generate(Recipe("nor"), open_world(open_library(), "nor"), replace(words, event=words.event[-1:]))
    boss = next(scene for scene in adventure.scenes if scene.stop == "boss")
    assert ("The Ferret", "-1/-1", "leader") in [(it.name, it.change, it.on) for it in boss.parts[-1].twists]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_notepad_saves_it_gives_the_same_words(tmp_path, encoding):
    assert words_with(tmp_path, EXAMPLE.replace("\n", "\r\n").encode(encoding)) == words_with(tmp_path, EXAMPLE)


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("{villain}", "{villian}", "In “The Ferret”: {villian} is not a blank. Did you mean {villain}?"),
        ("price = 2", "prize = 2", "unknown field `prize`"),
        ("Protection", "Kindness", "“Kindness” is not a motivation"),
        ('later = "weakness"\n', "", "`later` and `then` go together"),
        ('"not desert"', '"dessert"', "“dessert” is not a kind of country. The kinds are plains, water"),
        ("[[event]]", "[[event]", "not valid TOML"),
    ],
)
def test_a_mistake_is_refused_with_its_file_and_cause(tmp_path, right, wrong, cause):
    with pytest.raises(ManatableError, match=rf"^expeditions/mine\.toml: .*{re.escape(cause)}"):
        words_with(tmp_path, EXAMPLE.replace(right, wrong))
