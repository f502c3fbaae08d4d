import bz2
import gzip
import io
import json
import lzma
import tarfile
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from manatable.cards.importer import import_files
from manatable.cards.library import CardLibrary
from manatable.cards.model import Face
from manatable.cards.sources.json_stream import JsonStream
from manatable.errors import ManatableError
from tests.support.card_files import (
    all_printings,
    as_json,
    as_lines,
    id_of,
    import_documents,
    library_of,
    mtgjson_card,
    mtgjson_faces,
    mtgjson_set,
    scryfall_card,
)

ELF = mtgjson_card("Fern Warden", text="Reach")
ONE_SET = mtgjson_set("AAA", [ELF])
ONE_CARD = as_json(all_printings(ONE_SET))
SCRYFALL_ELF = scryfall_card("Fern Warden", oracle_text="Reach")


def zipped(content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("README.txt", "Not cards")
        archive.writestr("__MACOSX/._AAA.json", b"\0\5")
        archive.writestr("AAA.json", content)
    return file.getvalue()


def tarred(content):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w:gz") as archive:
        entry = tarfile.TarInfo("sets/AAA.json")
        entry.size = len(content)
        archive.addfile(entry, io.BytesIO(content))
    return file.getvalue()


SHAPES = {
    "AllPrintings": ONE_CARD,
    "set": {"meta": {}, "data": ONE_SET},
    "set without a wrapper": ONE_SET,
    "deck": {"data": {"code": "AAA", "mainBoard": [{**ELF, "count": 4}], "name": "Elves"}},
    "atomic": {"data": {"Fern Warden": [{k: v for k, v in ELF.items() if k not in ("rarity", "setCode")}]}},
    "lines": as_lines([SCRYFALL_ELF, SCRYFALL_ELF]),
    "lines with CRLF and blanks": b"\r\n" + as_lines([SCRYFALL_ELF] * 2).replace(b"\n", b"\r\n\r\n"),
    "array": [SCRYFALL_ELF],
    "list": {"object": "list", "has_more": False, "data": [SCRYFALL_ELF]},
    "misread as Windows-1252": as_json([SCRYFALL_ELF]).decode("cp1252").encode(),
    "one card": SCRYFALL_ELF,
    "indented": json.dumps(all_printings(ONE_SET), indent=2, sort_keys=True).encode(),
    "gzip": gzip.compress(ONE_CARD),
    "xz": lzma.compress(ONE_CARD),
    "bzip2": bz2.compress(ONE_CARD),
    "zip": zipped(ONE_CARD),
    "tar": tarred(ONE_CARD),
    "BOM": ONE_CARD.decode().encode("utf-8-sig"),
    "UTF-16": ONE_CARD.decode().encode("utf-16"),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_of_file_gives_the_same_card(tmp_path, shape):
    report = import_documents(tmp_path, SHAPES[shape])
    assert (report.cards, report.skipped) == (1, [])
    assert CardLibrary(tmp_path).find("Fern Warden").faces == (
        Face("Fern Warden", "{1}{G}", (), ("Creature",), ("Elf",), "Reach", "2", "2", colors="G"),
    )


def test_a_card_from_both_sources_is_one_card_with_each_printings_rarity(tmp_path):
    library = library_of(
        tmp_path, ONE_CARD, [SCRYFALL_ELF, scryfall_card("Fern Warden", set_code="bbb", rarity="rare")]
    )
    assert library.search("")[0] == 1
    assert [library.find("Fern Warden", code).rarity for code in ("AAA", "BBB")] == ["common", "rare"]


@pytest.mark.parametrize("order", [1, -1])
def test_newer_wording_wins_whatever_the_load_order(tmp_path, order):
    old = all_printings(mtgjson_set("AAA", [{**ELF, "text": "Old words."}]), date="2022-05-01")
    # The date comes after the cards here, as it does in some published files.
    new = {"data": {"BBB": mtgjson_set("BBB", [{**ELF, "text": "New words."}])}, "meta": {"date": "2026-01-01"}}
    scanned_in_2024 = [scryfall_card("Fern Warden", oracle_text="Middle.", image_uris={"small": "a.jpg?1710000000"})]
    for document in [old, new, scanned_in_2024][::order]:
        import_documents(tmp_path, document)
    assert CardLibrary(tmp_path).find("Fern Warden").front.text == "New words."


def test_the_faces_of_a_card_are_joined_even_when_they_lie_apart(tmp_path):
    front, back = mtgjson_faces("transform", {"faceName": "Shy Miller"}, {"faceName": "Mill Wolf", "cost": ""})
    card = library_of(tmp_path, all_printings(mtgjson_set("AAA", [back, ELF, front]))).find("Mill Wolf")
    assert (card.name, [face.name for face in card.faces]) == ("Shy Miller // Mill Wolf", ["Shy Miller", "Mill Wolf"])


def test_a_reversible_card_is_a_printing_of_the_ordinary_card(tmp_path):
    side = {"name": "Fern Warden", "oracle_id": id_of("Fern Warden"), "type_line": "Creature — Elf"}
    reversible = scryfall_card("Fern Warden // Fern Warden", set_code="sld", layout="reversible_card")
    reversible = {key: value for key, value in reversible.items() if key not in ("oracle_id", "type_line")}
    library = library_of(tmp_path, [{**reversible, "card_faces": [side, side]}, SCRYFALL_ELF])
    assert library.search("")[0] == 1
    card = library.find("Fern Warden // Fern Warden", "SLD")
    assert (card.name, card.front.text, card.printing.set_code) == ("Fern Warden", "Reach", "SLD")


def test_a_card_without_an_oracle_id_joins_its_namesake(tmp_path):
    library = library_of(tmp_path, all_printings(mtgjson_set("OLD", [{**ELF, "identifiers": {}}])), ONE_CARD)
    assert library.search("")[0] == 1
    assert library.find("Fern Warden", "OLD").printing.set_code == "OLD"


def test_loyalty_costs_are_written_as_printed(tmp_path):
    walker = mtgjson_card("Oru", type="Planeswalker — Oru", text="[+1]: Scry 1.\n[−X]: Mill X cards.", loyalty="3")
    card = library_of(tmp_path, all_printings(mtgjson_set("AAA", [walker]))).find("Oru")
    assert card.front.text == "+1: Scry 1.\n−X: Mill X cards."


def test_a_record_that_is_no_card_is_skipped_and_named(tmp_path):
    report = import_documents(tmp_path, [SCRYFALL_ELF, scryfall_card("Odd One", colors=7), {"object": "ruling"}])
    assert report.cards == 1
    assert [skipped.name for skipped in report.skipped] == ["Odd One", ""]
    assert "colors" in report.skipped[0].reason


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "it is empty"),
        (b"4 Fern Warden\n", "holds no cards"),
        (b'{"object": "error", "details": "No."}', "holds no cards"),
        (ONE_CARD[:-40], "cut short"),
        (gzip.compress(ONE_CARD)[:-12], "cut short"),
        (gzip.compress(ONE_CARD)[:-8] + b"\0" * 8, "damaged"),
        (as_lines([SCRYFALL_ELF]) + b'{"name": oops}\n' + as_lines([SCRYFALL_ELF]), "not valid JSON.* line 2"),
        (as_json([scryfall_card("Déjà")]).decode().encode("cp1252"), "not in UTF-8"),
        (as_lines([SCRYFALL_ELF]).replace(b"}", b",}"), "trailing comma"),
        (b"[" * 1_000_000, "nested too deeply"),
        (b"<html><body>Sign in</body></html>", "no Cockatrice set"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause_and_leaves_the_library_whole(tmp_path, content, cause):
    library = library_of(tmp_path, ONE_CARD)
    with pytest.raises(ManatableError, match=f"file2 cannot be imported: .*{cause}"):
        import_documents(tmp_path, [scryfall_card("Newcomer")], content)
    assert [card.name for card in library.search("", 0)[1]] == ["Fern Warden"]


def test_a_file_past_the_size_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("manatable.cards.sources.files.LARGEST_UNPACKED", 2**20)
    with pytest.raises(ManatableError, match="limit of 5 GB"):
        import_documents(tmp_path, gzip.compress(b" " * 2**21 + ONE_CARD))


def test_readers_see_the_old_cards_during_an_import_and_the_new_ones_after_it(tmp_path):
    library = library_of(tmp_path, ONE_CARD)
    paths = [tmp_path / "first.json", tmp_path / "second.json"]
    for path in paths:
        path.write_bytes(as_json([scryfall_card(path.stem)]))
    totals = []
    import_files(tmp_path, paths, lambda *_: totals.append(library.search("")[0]))
    assert totals == [1, 1]
    assert library.search("")[0] == 3


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
)


@given(st.lists(JSON_VALUES, max_size=5), st.integers(1, 9), st.booleans(), st.sampled_from([None, 1]))
def test_the_stream_reads_what_json_reads_wherever_the_chunks_end(values, size, escaped, indent):
    text = json.dumps(values, ensure_ascii=escaped, indent=indent).encode()
    stream = JsonStream(text[start : start + size] for start in range(0, len(text), size))
    assert [json.loads(raw) for raw in stream.items()] == values
