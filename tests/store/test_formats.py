"""Every format that was ever released still opens."""

import gzip
import json
import random
import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from manatable.engine.actions.stack import Resolve, top
from manatable.engine.model.data import AnyEntity
from manatable.engine.model.entities import Campaign, Seat
from manatable.engine.model.log import Entry
from manatable.engine.runtime.execute import TABLE
from manatable.engine.runtime.runner import AnswerPrompt
from manatable.engine.table.command import AnyCommand, AnyStep
from manatable.games import GAMES, RULESETS
from manatable.paths import SHELF_FILE
from manatable.starter import starter_cards
from manatable.store import adventures, archive, hero_files
from manatable.store.campaign import CampaignFile, glance
from manatable.store.keys import campaign_of
from manatable.store.library import open_library
from manatable.store.old_custom_cards import OLD_FILE
from manatable.store.shelf import ShelfFile
from manatable.story.heroes import Admit
from tests.properties.invariants import check_invariants, saved_form
from tests.properties.monkey import Monkey, attempt
from tests.support.everything import every
from tests.support.formats import SEAL, facts_in, fingerprints
from tests.support.play import Game
from tests.support.record import FORMATS, last_released
from tests.support.server import Server

SAMPLES = sorted([*FORMATS.glob("*/*.sqlite.gz"), *FORMATS.glob("*/*.manatable")])
NUMBERS = sorted(int(path.name) for path in FORMATS.iterdir() if path.is_dir())


def unpacked(sample, path):
    if sample.suffix == ".gz":
        path.write_bytes(gzip.decompress(sample.read_bytes()))
    else:
        archive.unpack_campaign(sample, path)
    return path


def test_the_server_can_decode_every_type_that_it_can_save():
    script = """
from manatable.cli import serve
from manatable.server.http.api import all_routes
from manatable.games import RULESETS
from manatable.engine.model import codec, data
from manatable.engine.table import command
all_routes(), list(RULESETS.values())
for family in (command.AnyCommand, command.AnyStep, data.AnyEntity):
    print(*sorted(codec.members(family)))
"""
    known = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert known.splitlines() == [" ".join(every(family)) for family in (AnyCommand, AnyStep, AnyEntity)]


@pytest.mark.parametrize("number", NUMBERS)
def test_a_format_has_its_samples_and_once_sealed_they_never_change(number):
    folder = FORMATS / str(number)
    assert len(list(folder.glob("*-mid-prompt.sqlite.gz"))) == len(GAMES)
    if number <= last_released():
        assert fingerprints(folder) == (folder / SEAL).read_text("utf-8")


@pytest.mark.parametrize("number", NUMBERS)
def test_an_adventure_and_the_custom_cards_of_that_time_still_read(number, tmp_path):
    files = list((FORMATS / str(number)).glob("*.toml.gz"))
    assert len(files) >= len(GAMES)
    for file in files:
        data, game = gzip.decompress(file.read_bytes()), Game(RULESETS[file.name.split("-")[0]])
        scenes = game.load(adventures.read_adventure(data, game.rules, lambda _: None)[0])
        assert len(scenes) == data.count(b"[[scenes]]") > 0
    if number == 1:
        shutil.copy(FORMATS / "1" / OLD_FILE, tmp_path)
    else:
        (tmp_path / SHELF_FILE).write_bytes(gzip.decompress((FORMATS / str(number) / "shelf.gz").read_bytes()))
    with closing(ShelfFile(tmp_path)) as shelf:
        shelf.move_old_cards_in()
    library = open_library(tmp_path)
    assert (library.find("Zyx Horror").mana_value, library.for_players().find("Zyx Horror")) == (4, None)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("number", NUMBERS[1:])
def test_a_hero_file_of_that_time_brings_its_character_to_a_table(number, name):
    data, game = gzip.decompress((FORMATS / str(number) / f"{name}.hero.json.gz").read_bytes()), Game(RULESETS[name])
    game.do(Admit(hero_files.read_hero(data, name)[0], ""), seat=TABLE)
    assert [it.name for it in game.table.party()] == [json.loads(data)["hero"]["name"]]


def test_the_links_of_every_sample_still_open_it(tmp_path):
    with Server(tmp_path / "data") as server:
        for sample in FORMATS.glob("*/*.sqlite.gz"):
            keys = glance(path := unpacked(sample, tmp_path / "sample")).keys
            path.rename(server.data / "campaigns" / f"{campaign_of(keys[0].secret)}.sqlite")
            statuses = {"seat": "seated", "invitation": "invited", "request": "waiting"}
            assert [server.get("/api/whoami", key.secret)["status"] for key in keys] == [statuses[k.kind] for k in keys]
            gm = server.connect(keys[0].secret)
            gm.order({"type": "say", "text": "Where were we?"})
            if sample.name.startswith("nor"):
                maps = gm.view["story"]["gm"]["maps"]
                tiles = [server.request("GET", f"/api/maps/{id}/tile?column=0&row=0", keys[0].secret) for id in maps]
                assert sum(tile.is_success for tile in tiles) == 1
        assert server.errors == ""


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_sample_campaign_opens_as_it_was_left_and_plays_on(sample, tmp_path):
    path = unpacked(sample, tmp_path / "campaign.sqlite")
    assert facts_in(path) == json.loads(gzip.decompress((sample.parent / "facts.json.gz").read_bytes()))[sample.name]
    file = CampaignFile(path, tmp_path / "backups")
    state, rules = file.load()
    game = Game(rules, starter_cards())
    game.resume(state, list(file.entries())[::-1])
    monkey = Monkey(game, chance := random.Random("plays on"))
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
    file.commit(game.rewind(game.log[1]), 0)
    check_invariants(state)
    assert saved_form(file.load()[0]) == saved_form(state)
    file.close()
