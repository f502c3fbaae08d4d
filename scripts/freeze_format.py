"""Record the current save format in tests/store/formats/: its schema, and sample campaigns on the starter set.

    python -m scripts.freeze_format [--unreleased]

A format that has a record is frozen. `--unreleased` writes it again, for a format that no release has used yet.
"""

import gzip
import random
import shutil
import sys
import tempfile
from pathlib import Path

from manatable.engine.campaign import Configure
from manatable.engine.entities import Seat
from manatable.engine.log import Entry
from manatable.store import archive, schema
from manatable.store.campaign import CampaignFile, create_campaign
from manatable.store.keys import Key
from tests.properties.monkey import Monkey, attempt
from tests.properties.tables import TABLES
from tests.support.formats import FORMATS, describe_format

COMMANDS = 60
AT = 1_800_000_000
MOMENTS = {
    "at-rest": lambda game: not game.prompts and not game.view().stack,
    "mid-prompt": lambda game: game.prompts,
    "mid-spell": lambda game: game.view().stack,
}


def play_until(game_name, has_come, seed, path):
    chance = random.Random(seed)
    game = TABLES[game_name](chance)
    game.hold = True
    game.do(Configure(name="Sample", hold=60))
    create_campaign(path, game.state, [Key(f"{'0' * 12}.{seat.id}", "seat", seat.id) for seat in game.seats])
    file, monkey, played = CampaignFile(path, path.parent), Monkey(game, chance), 0
    while played < COMMANDS or not has_come(game):
        seat = chance.choice(list(game.state.all(Seat)))
        command = monkey.command(seat)
        entry = command and attempt(game.state, game, seat, monkey.order(seat, command))
        if isinstance(entry, Entry):
            played += 1
            file.commit(entry, AT + played)
    file.close()


def main():
    folder = FORMATS / str(schema.current_format())
    if folder.exists():
        if "--unreleased" not in sys.argv:
            sys.exit(f"Format {folder.name} is frozen. Add a step to MIGRATIONS in store/schema.py first.")
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    (folder / "schema.txt").write_text(describe_format(), encoding="utf-8", newline="\n")
    with tempfile.TemporaryDirectory() as scratch:
        for game_name in TABLES:
            for seed, (moment, has_come) in enumerate(MOMENTS.items()):
                path = Path(scratch) / f"{game_name}-{moment}.sqlite"
                play_until(game_name, has_come, seed, path)
                (folder / f"{path.name}.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
            archive.export_campaign(path, folder / f"{game_name}.manatable")


if __name__ == "__main__":
    main()
