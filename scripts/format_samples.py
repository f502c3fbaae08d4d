"""Write the sample files of the current save format, on the starter set. `freeze_format` calls it."""

import gzip
import json
import random
from contextlib import closing

from manatable.binder.document import AnyBody
from manatable.cards.custom import CustomCards
from manatable.cards.drafts import CardDraft, FaceDraft, custom_card
from manatable.engine.commands.campaign import Configure, Say
from manatable.engine.model.entities import Seat
from manatable.engine.model.log import Entry
from manatable.engine.runtime.execute import TABLE
from manatable.games.nor.map.atlas import AddMap
from manatable.generator import tuning
from manatable.generator.expedition import generate
from manatable.generator.templates import own_words
from manatable.generator.world import open_world
from manatable.maps.plan import MapPicture, MapPlan
from manatable.server.http.writing import HOST
from manatable.store import adventures, archive, hero_files, schema
from manatable.store.campaign import CampaignFile, create_campaign
from manatable.store.keys import Key
from manatable.store.library import open_library
from manatable.store.shelf import ShelfFile
from manatable.story import heroes
from manatable.story.entities import Expedition
from manatable.story.loot.commands import SettleLoot
from manatable.story.loot.model import Haul
from manatable.story.model import Recipe
from manatable.story.tuned import KeepTuning, Tuned
from scripts.sample_documents import fill_campaign, fill_with_a_deck, fill_with_a_hero
from tests.map.files import RED, encoded
from tests.prep.alone import Alone
from tests.properties.monkey import Monkey, attempt
from tests.properties.tables import TABLES
from tests.support.everything import every
from tests.support.formats import binder_facts, facts_in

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


def played_expedition(game_name, scratch):
    """A run that has won a tuned fight and its loot, and has come to the next."""
    recipe = Recipe(game_name, 7, difficulty="easy", party=2)
    game = Alone(game_name, adventure=generate(recipe, open_world(open_library(scratch), game_name), own_words()))
    game.arrange(lambda table: table.put(Expedition(recipe)))
    while len(game.state.all(Tuned)) < 2:
        if haul := next(iter(game.state.all(Haul)), None):
            game.do(SettleLoot(haul.id), seat=TABLE)
        elif job := tuning.wanted(game.state):
            game.do(KeepTuning(tuning.work_out(job)), seat=TABLE)
        else:
            game.step()
    return game


def save(game, path, campaign):
    """The log is written from the first seat on, and so ends in the state that the file is made with."""
    keys = [Key(f"{campaign}.{seat.id}", "seat", seat.id) for seat in game.state.all(Seat)]
    keys += [Key(f"{campaign}.invitation", "invitation"), Key(f"{campaign}.request", "request", "dee", "Dee")]
    create_campaign(path, game.state, keys)
    with closing(CampaignFile(path, path.parent)) as file:
        if game.rules.name == "nor":
            picture = MapPicture(file.binder.put_picture(encoded(RED)), RED.size, (0.0, 0.0), (6.0, 4.0))
            game.do(AddMap(MapPlan("Pictured", width=6, height=4), picture))
        fill_campaign(file.binder, game)
        for number, entry in enumerate(game.log):
            file.commit(entry, AT + number)
        return binder_facts(file.binder)


def _kinds_in(path):
    with closing(schema.connect(path)) as db:
        return {kind for (kind,) in db.execute("SELECT kind FROM documents")}


def write_samples(folder, scratch):
    facts, binders = {}, {}
    for game_name in TABLES:
        games = {moment: played_until(game_name, has_come, n) for n, (moment, has_come) in enumerate(MOMENTS.items())}
        games["solo"] = played_solo(game_name)
        adventure, ending = adventures.write_adventure(games["solo"].packed(), {})
        (folder / f"{game_name}-adventure.{ending}.gz").write_bytes(gzip.compress(adventure, mtime=0))
        games["expedition"] = run = played_expedition(game_name, scratch / "library")
        generated, ending = adventures.write_adventure(run.adventure, {})
        (folder / f"{game_name}-expedition.{ending}.gz").write_bytes(gzip.compress(generated, mtime=0))
        hero = hero_files.write_hero(heroes.pack(run.table, run.hero), {})
        (folder / f"{game_name}.hero.json.gz").write_bytes(gzip.compress(hero, mtime=0))
        for moment, game in games.items():
            path = scratch / f"{game_name}-{moment}.sqlite"
            binders[f"{path.name}.gz"] = save(game, path, f"{int(folder.name):06x}{len(facts):06x}")
            (folder / f"{path.name}.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
            facts[f"{path.name}.gz"] = facts_in(path)
            if moment == "mid-spell":
                archive.export_campaign(path, folder / f"{game_name}.manatable")
                facts[f"{game_name}.manatable"] = facts_in(path)
                binders[f"{game_name}.manatable"] = binders[f"{path.name}.gz"]
    horror = CardDraft([FaceDraft("Zyx Horror", "3B", "Creature - Horror", "Menace", "4/4")], rarity="rare")
    card = custom_card("custom:horror", horror)
    with closing(ShelfFile(scratch)) as shelf:
        shelf.import_cards(CustomCards({card.key: card}), secret=[card.key])
        fill_with_a_deck(shelf.binder, HOST)
        fill_with_a_hero(shelf.binder)
        binders["shelf.gz"] = binder_facts(shelf.binder)
    (folder / "shelf.gz").write_bytes(gzip.compress(shelf.path.read_bytes(), mtime=0))
    for name, found in (("facts", facts), ("binders", binders)):
        (folder / f"{name}.json.gz").write_bytes(gzip.compress(json.dumps(found, indent=1).encode(), mtime=0))
    missing = set(every(AnyBody)).difference(*map(_kinds_in, scratch.glob("*.sqlite")))
    assert not missing, f"No sample holds a document of these kinds. Add one in sample_documents.py: {missing}"
