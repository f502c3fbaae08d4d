"""A spoilt card file is imported or refused, and whatever it adds can be searched, read and played."""

import bz2
import gzip
import io
import lzma
import random
import tarfile
import zipfile
from contextlib import closing

import pytest

from manatable.engine.effects.support import explain
from manatable.errors import ManatableError
from manatable.games import RULESETS
from tests.support import card_files as files
from tests.support.mangling import ROUNDS, SEED, mangled_bytes, mangled_json

HALVES = files.mtgjson_faces("split", {"faceName": "Ebb"}, {"faceName": "Flow"}, type="Instant")
MTGJSON = files.all_printings(files.mtgjson_set("AAA", [files.mtgjson_card("Elk", text="Reach"), *HALVES], block="A"))
SIDES = [{"name": name, "type_line": "Artifact", "oracle_text": "{T}: Scry 1."} for name in ("Day", "Dusk")]
SCRYFALL = [files.scryfall_card("Elk"), files.scryfall_card("Day // Dusk", layout="transform", card_faces=SIDES)]
COCKATRICE = b"""<cockatrice_carddatabase version="4"><cards><card><name>Elk</name><text>Reach</text>
<prop><type>Creature - Elk</type><manacost>1G</manacost><pt>2/2</pt></prop><set rarity="rare">ZZZ</set></card>
</cards></cockatrice_carddatabase>"""
QUERY = "mv>=0 or pow>0 or m:g or c:g or kw:reach or cn>0 or year>0 or a:x or b:a or is:vanilla or o:~ or r:c"


def zipped(data):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo("cards.json"), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def tarred(data):
    entry = tarfile.TarInfo("cards.json")
    entry.size = len(data)
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as archive:
        archive.addfile(entry, io.BytesIO(data))
    return packed.getvalue()[: 1024 + len(data)]


def packed_and_mangled(chance):
    pack = chance.choice([lambda data: gzip.compress(data, mtime=0), bz2.compress, lzma.compress, zipped, tarred])
    return mangled_bytes(pack(files.as_json(SCRYFALL)), chance)


SPOILT = {
    "mtgjson": lambda chance: files.as_json(mangled_json(MTGJSON, chance)),
    "scryfall": lambda chance: files.as_json(mangled_json(SCRYFALL, chance)),
    "bytes": lambda chance: mangled_bytes(chance.choice([files.as_json(MTGJSON), files.as_lines(SCRYFALL)]), chance),
    "cockatrice": lambda chance: mangled_bytes(COCKATRICE, chance),
    "packed": packed_and_mangled,
}


@pytest.mark.parametrize("kind", SPOILT)
def test_a_spoilt_file_is_imported_or_refused(kind, tmp_path):
    refused = 0
    for seed in range(SEED * ROUNDS, (SEED + 1) * ROUNDS):
        try:
            library = files.library_of(tmp_path / str(seed), SPOILT[kind](random.Random(seed)))
        except ManatableError:
            refused += 1
            continue
        with closing(library):
            library.search(QUERY), library.sets(), library.suggest("Elc")
            for card in library.search("include:extras", 0)[1]:
                assert explain(card, RULESETS["nor"]).status
    assert refused > 0
