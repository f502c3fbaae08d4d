"""Every format that was ever released still opens, and the present one changes only with a migration."""

import gzip
import random

import pytest
from msgspec import defstruct

from manatable.engine.entities import Campaign, Seat
from manatable.engine.log import Entry
from manatable.engine.runner import AnswerPrompt
from manatable.engine.stack import Resolve, top
from manatable.starter import starter_cards
from manatable.store import archive, schema
from manatable.store.campaign import CampaignFile
from tests.properties.invariants import check_invariants, saved_form
from tests.properties.monkey import Monkey, attempt
from tests.support.formats import FORMATS, describe_format
from tests.support.play import Game

SAMPLES = sorted([*FORMATS.glob("*/*.sqlite.gz"), *FORMATS.glob("*/*.manatable")])


def test_saved_types_are_those_of_the_current_format():
    record = (FORMATS / str(schema.current_format()) / "schema.txt").read_text("utf-8")
    changed = sorted(set(record.splitlines()) ^ set(describe_format().splitlines()))
    assert not changed, "A saved type changed. See 'The format' in docs/saves.md."


def test_the_record_notices_a_changed_name_type_or_default():
    fields = [("life", int, 0), ("health", int, 0), ("life", str, 0), ("life", int, 20), ("life", int)]
    assert len({describe_format([defstruct("Hero", [field])]) for field in fields}) == len(fields)


def test_every_format_has_samples_of_both_games():
    for number in range(1, schema.current_format() + 1):
        assert len(list((FORMATS / str(number)).glob("*-mid-prompt.sqlite.gz"))) == 2


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_sample_campaign_opens_and_plays_on(sample, tmp_path):
    path = tmp_path / "campaign.sqlite"
    if sample.suffix == ".gz":
        path.write_bytes(gzip.decompress(sample.read_bytes()))
    else:
        archive.unpack_campaign(sample, path)
    file = CampaignFile(path, tmp_path / "backups")
    state, rules = file.load()
    game = Game(rules, starter_cards())
    game.state, game.log = state, list(file.entries())[::-1]
    monkey = Monkey(game, chance := random.Random(0))
    assert state.get(Campaign).game == sample.name.split("-")[0].split(".")[0]
    assert all(game.view(seat) and game.lines(seat) for seat in state.all(Seat))

    def play(seat, command):
        entry = command and attempt(state, game, seat, monkey.order(seat, command))
        if isinstance(entry, Entry):
            file.commit(entry, 0)
            game.log.append(entry)
        return isinstance(entry, Entry)

    if "mid-prompt" in sample.name:
        prompt = game.prompts[0]
        assert any(play(game.gm, AnswerPrompt(prompt.id, monkey.answer(prompt.question))) for _ in range(10))
        assert prompt not in game.prompts
    elif "mid-spell" in sample.name and not game.prompts:
        assert play(game.gm, Resolve(top(state).id))
    assert sum(play(seat, monkey.command(seat)) for seat in chance.choices(list(state.all(Seat)), k=30)) > 0
    check_invariants(state)
    file.commit(game.rewind(game.log[0]), 0)
    check_invariants(state)
    assert saved_form(file.load()[0]) == saved_form(state)
    file.close()
