"""The sample files of each save format: their seal, and the facts that they must keep."""

import hashlib
from contextlib import closing

from manatable.binder.access import Person
from manatable.engine.model.dice import Dice, RandomSource
from manatable.engine.model.entities import GameObject, Player, Seat
from manatable.engine.runtime.execute import TABLE
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import Prompt
from manatable.store.campaign import CampaignFile

SEAL = "seal.txt"


def fingerprints(folder):
    """Git may change the line ends of a text file."""
    files = sorted(path for path in folder.iterdir() if path.name != SEAL)
    contents = (path.read_bytes().replace(b"\r", b"") for path in files)
    return "".join(f"{hashlib.sha256(data).hexdigest()} {it.name}\n" for it, data in zip(files, contents, strict=True))


def binder_facts(binder):
    """What its writers would notice had changed. Reading each finished text also proves that it still decodes."""

    def facts(head):
        owner = Person(head.owner, is_gm=False)
        document, history = binder.read(owner, head.id), binder.history(owner, head.id)
        texts = [text is not None for text in (document.body, document.draft, document.rival)]
        revisions = [[it.title, it.draft, it.refused] for it in history]
        cards = sorted(card.name for card in document.cards.values())
        return [head.id, head.title, head.owner, list(head.audience), bool(head.trashed), texts, revisions, cards]

    return [facts(head) for head in binder.heads(_EVERY_OWNER)]


class _EveryOwner(Person, frozen=True):
    def owns(self, head):
        return True


_EVERY_OWNER = _EveryOwner("", is_gm=True)


def facts_in(path):
    """What a group would notice had changed, and that no corrected rule may change. As plain JSON."""
    with closing(CampaignFile(path, path.parent / "backups")) as file:
        table, records = Table(*file.load(), TABLE), list(file.records())
    dice = table.get(Dice)
    random_source = RandomSource(dice.key, dice.rolled)
    zones = ("library", "hand", "battlefield", "graveyard", "exile")

    def obj(it):
        return [table.card(it).name, it.tapped, it.damage, it.counters, it.hidden, it.face_down]

    def read_by(seat):
        lines = ((record.undone, addressed.for_seat(seat)) for record in records for addressed in record.told.lines)
        return [[undone, line.text] for undone, line in lines if line]

    return {
        "players": [
            [it.name, it.life, it.seat, {zone: list(map(obj, table.objects(it.id, zone))) for zone in zones}]
            for it in table.all(Player)
        ],
        "things": len(table.all(GameObject)),
        "prompts": [prompt.question.title for prompt in table.all(Prompt)],
        "log": {f"{seat.name} ({seat.role})": read_by(seat) for seat in table.all(Seat)},
        "undone": [record.told.id for record in records if record.undone],
        "next rolls": [random_source.below(20) + 1 for _ in range(10)],
    }
