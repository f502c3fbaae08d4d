"""Record the current save format in tests/store/formats/: its schema, and sample files on the starter set.

python -m scripts.freeze_format               records a new format
python -m scripts.freeze_format --unreleased  records it again, until it is sealed
python -m scripts.freeze_format --seal        before a release: from then on the record may not change
"""

import gzip
import json
import random
import shutil
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from manatable.cards.custom import CUSTOM_FILE, CustomCards
from manatable.cards.drafts import CardDraft, FaceDraft, custom_card
from manatable.engine.campaign import Configure, Say
from manatable.engine.entities import Seat
from manatable.engine.log import Entry
from manatable.engine.scenes.preparing import pack
from manatable.games.nor.map.atlas import AddMap
from manatable.games.nor.map.plan import MapPlan, Picture
from manatable.store import adventures, archive, schema
from manatable.store.campaign import CampaignFile, create_campaign
from manatable.store.keys import Key
from tests.map.files import RED, encoded
from tests.prep.alone import Alone
from tests.properties.monkey import Monkey, attempt
from tests.properties.tables import TABLES
from tests.support.formats import FORMATS, SEAL, describe_format, facts_in, fingerprints

COMMANDS = 60
AT = 1_800_000_000
MOMENTS = {
    "at-rest": lambda game: not game.prompts and not game.view().stack,
    "mid-prompt": lambda game: game.prompts,
    "mid-spell": lambda game: game.view().stack,
}


def played_until(game_name, has_come, seed):
    chance = random.Random(seed)
    game = TABLES[game_name](chance)
    game.hold = True
    game.do(Configure(name="Sample", hold=60))
    game.do(Say("Psst", to=("bo",)), seat=game.seats[1])
    game.do(Configure(name="Taken back"))
    game.undo()
    monkey, start = Monkey(game, chance), len(game.log)
    while len(game.log) < start + COMMANDS or not has_come(game):
        seat = chance.choice(list(game.state.all(Seat)))
        command = monkey.command(seat)
        entry = command and attempt(game.state, game, seat, monkey.order(seat, command))
        if isinstance(entry, Entry):
            game.log.append(entry)
    return game


def played_solo(game_name):
    game = Alone(game_name)
    game.reach_a_fight()
    for _ in range(5):
        game.step()
    return game


def save(game, path, campaign):
    """The log is written from the first seat on, and so ends in the state that the file is made with."""
    keys = [Key(f"{campaign}.{seat.id}", "seat", seat.id) for seat in game.state.all(Seat)]
    keys += [Key(f"{campaign}.invitation", "invitation"), Key(f"{campaign}.request", "request", "dee", "Dee")]
    create_campaign(path, game.state, keys)
    with closing(CampaignFile(path, path.parent)) as file:
        if game.rules.name == "nor":
            picture = Picture(file.put_asset(encoded(RED)), RED.size, (0.0, 0.0), (6.0, 4.0))
            game.do(AddMap(MapPlan("Pictured", width=6, height=4), picture))
        for number, entry in enumerate(game.log):
            file.commit(entry, AT + number)


def record(folder, scratch):
    (folder / "schema.txt").write_text(describe_format(), encoding="utf-8", newline="\n")
    facts = {}
    for game_name in TABLES:
        games = {moment: played_until(game_name, has_come, n) for n, (moment, has_come) in enumerate(MOMENTS.items())}
        games["solo"] = played_solo(game_name)
        adventure, ending = adventures.write_adventure(pack(games["solo"].table), {})
        (folder / f"{game_name}-adventure.{ending}.gz").write_bytes(gzip.compress(adventure, mtime=0))
        for moment, game in games.items():
            path = scratch / f"{game_name}-{moment}.sqlite"
            save(game, path, f"{int(folder.name):06x}{len(facts):06x}")
            (folder / f"{path.name}.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
            facts[f"{path.name}.gz"] = facts_in(path)
            if moment == "mid-spell":
                archive.export_campaign(path, folder / f"{game_name}.manatable")
                facts[f"{game_name}.manatable"] = facts_in(path)
    (folder / "facts.json.gz").write_bytes(gzip.compress(json.dumps(facts, indent=1).encode(), mtime=0))
    horror = CardDraft([FaceDraft("Zyx Horror", "3B", "Creature - Horror", "Menace", "4/4")], rarity="rare")
    CustomCards(scratch).save([custom_card("custom:horror", horror)], secret=True)
    shutil.copyfile(scratch / CUSTOM_FILE, folder / CUSTOM_FILE)


def main():
    folder = FORMATS / str(schema.current_format())
    if (folder / SEAL).exists():
        sys.exit(f"Format {folder.name} is sealed. Add a step to MIGRATIONS in store/schema.py first.")
    if "--seal" in sys.argv:
        if (folder / "schema.txt").read_text("utf-8") != describe_format():
            sys.exit(f"A saved type has changed since format {folder.name} was recorded. Run with --unreleased first.")
        (folder / SEAL).write_text(fingerprints(folder), encoding="utf-8", newline="\n")
        return
    if folder.exists():
        if "--unreleased" not in sys.argv:
            sys.exit(f"Format {folder.name} has a record. If no release has used it, add --unreleased.")
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        record(folder, Path(scratch))


if __name__ == "__main__":
    main()
