import gzip
import json
import os

import pytest

from manatable.cards.library import CardLibrary
from manatable.cards.pictures import Pictures
from manatable.cards.precons import precon_file, precon_list
from manatable.cards.update import update
from manatable.errors import ManatableError
from tests.support.card_files import (
    all_printings,
    as_json,
    as_lines,
    id_of,
    library_of,
    mtgjson_card,
    mtgjson_set,
    scryfall_card,
)
from tests.support.card_services import ALL_PRINTINGS, BULK_FILE, Reply, scryfall_error
from tests.support.shared import DATA, needs_real_data

pytestmark = pytest.mark.usefixtures("waits")

NEW_CARDS = all_printings(mtgjson_set("AAA", [mtgjson_card("Newcomer")]))
JPEG = b"\xff\xd8\xff\xe0 a picture \xff\xd9"
PRINTING = id_of("a printing")
PICTURE = f"/pictures/normal/front/{PRINTING[0]}/{PRINTING[1]}/{PRINTING}.jpg"


@pytest.fixture
def library(tmp_path):
    return library_of(tmp_path, [scryfall_card("Old Hand")])


def names(library):
    return [card.name for card in library.search("", 0)[1]]


def test_mtgjson_is_downloaded_with_progress_and_shows_in_an_open_library(services, library):
    body = services.offer_mtgjson(NEW_CARDS)
    steps = []
    assert update(library.folder, "mtgjson", lambda *step: steps.append(step)).cards == 1
    assert names(library) == ["Newcomer", "Old Hand"]
    assert ("Downloading from MTGJSON", len(body), len(body)) in steps
    assert all(request.headers["User-Agent"].startswith("Manatable/") for request in services.requests)
    assert not list(library.folder.rglob("*.xz"))


def test_scryfall_gives_cards_and_blocks_with_its_requests_spaced(services, library, waits):
    services.offer_scryfall(
        [scryfall_card("Newcomer", set_code="bbb")], [{"object": "set", "code": "bbb", "name": "B", "block": "Fens"}]
    )
    update(library.folder, "scryfall")
    assert [card.name for card in library.search("b:fens")[1]] == ["Newcomer"]
    index, sets = services.requests[:2]
    assert sets.time - index.time + sum(waits[:1]) >= 0.1


@needs_real_data
@pytest.mark.parametrize("recording", ["bulk-data-2026-07-31.json", "bulk-data-2023-old-shape.json"])
def test_scryfalls_recorded_replies_lead_to_the_cards(services, library, recording):
    recorded, cards = DATA / "scryfall" / "api", [scryfall_card("Newcomer", set_code="bok")]
    services.replay_index(
        recorded / recording, as_json(cards) if "old" in recording else gzip.compress(as_lines(cards))
    )
    services.replies["/scryfall/sets"] = (recorded / "sets-subset.json").read_bytes()
    assert update(library.folder, "scryfall").skipped == []
    assert [card.name for card in library.search("b:kamigawa")[1]] == ["Newcomer"]


def test_a_dropped_download_is_resumed_and_a_server_error_retried(services, library):
    body = services.offer_mtgjson(NEW_CARDS)
    services.replies[ALL_PRINTINGS] = [Reply(body, cut_at=100), Reply(b"<h1>Oops</h1>", 503), body]
    update(library.folder)
    assert [request.headers.get("Range") for request in services.asked_for(ALL_PRINTINGS)] == [
        None,
        *["bytes=100-"] * 2,
    ]
    assert library.find("Newcomer")


@pytest.mark.parametrize(
    ("source", "path", "reply", "cause"),
    [
        ("mtgjson", f"{ALL_PRINTINGS}.sha256", b"0" * 64, "does not match MTGJSON's checksum"),
        ("mtgjson", f"{ALL_PRINTINGS}.sha256", b"<html>Hotel wifi</html>", "sign-in page"),
        ("mtgjson", ALL_PRINTINGS, Reply(b"x" * 999, cut_at=10), "connection to MTGJSON was lost"),
        ("scryfall", BULK_FILE, gzip.compress(b"[]"), "where Scryfall promised"),
        ("scryfall", "/scryfall/bulk-data", scryfall_error(404, "Gone away."), "error 404. Gone away."),
        ("scryfall", "/scryfall/bulk-data", b'{"data": []}', "offers no card file"),
    ],
    ids=range(6),
)
def test_a_failed_update_names_its_cause_and_leaves_the_library_whole(services, library, source, path, reply, cause):
    services.offer_mtgjson(NEW_CARDS)
    services.offer_scryfall([scryfall_card("Newcomer")])
    services.replies[path] = reply
    with pytest.raises(ManatableError, match=cause):
        update(library.folder, source)
    assert names(library) == ["Old Hand"]


def test_offline_it_says_so(services, tmp_path):
    services.go_offline()
    with pytest.raises(ManatableError, match=r"may be offline\. The starter set"):
        update(tmp_path)


def test_a_429_stops_requests_for_thirty_seconds_at_least(services, library, waits):
    services.offer_scryfall([scryfall_card("Newcomer")])
    index = services.replies["/scryfall/bulk-data"]
    services.replies["/scryfall/bulk-data"] = [Reply(status=429, headers={"Retry-After": 1}), index]
    update(library.folder, "scryfall")
    assert 29 < max(waits) <= 31
    assert library.find("Newcomer")


def test_a_long_retry_after_is_honoured_by_the_next_run_too(services, tmp_path):
    services.replies["/scryfall/bulk-data"] = Reply(status=429, headers={"Retry-After": 600})
    for _ in range(2):
        with pytest.raises(ManatableError, match="fewer requests"):
            update(tmp_path, "scryfall")
    assert len(services.requests) == 1


def test_an_update_stopped_half_way_through_its_import_leaves_the_library_whole(services, library):
    services.offer_scryfall([scryfall_card("Newcomer")], [{"object": "set", "code": "aaa", "name": "Renamed"}])

    def interrupt(doing, *_):
        if doing == "Reading Scryfall's cards":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        update(library.folder, "scryfall", interrupt)
    reopened = CardLibrary(library.folder)
    assert (names(reopened), reopened.sets()[0].name) == (["Old Hand"], "Set AAA")


def test_preconstructed_decks_are_fetched_once_and_serve_offline(services, tmp_path, monkeypatch):
    deck = {"data": {"name": "Elves", "mainBoard": []}}
    services.replies["/mtgjson/DeckList.json"] = as_json({"data": [{"name": "Elves", "fileName": "Elves_AAA"}]})
    services.replies["/mtgjson/decks/Elves_AAA.json"] = as_json(deck)
    precon_file(tmp_path, "Elves_AAA")
    with pytest.raises(ManatableError, match="no such deck"):
        precon_file(tmp_path, "../Meta")
    services.go_offline()
    monkeypatch.setattr("manatable.cards.precons._LIST_LIFETIME", -1)
    assert [precon.name for precon in precon_list(tmp_path)] == ["Elves"]
    assert json.loads(precon_file(tmp_path, "Elves_AAA")) == deck


def test_no_picture_is_fetched_until_the_host_opts_in_and_then_only_once(services, tmp_path):
    services.replies[PICTURE] = JPEG
    pictures = Pictures(tmp_path)
    assert (pictures.fetch(PRINTING, "front"), services.requests) == (None, [])
    pictures.enable(True)
    assert pictures.fetch(PRINTING, "front").read_bytes() == JPEG
    assert Pictures(tmp_path).fetch(PRINTING, "front").read_bytes() == JPEG
    assert pictures.fetch("../../secret", "front") is None
    assert len(services.requests) == 1


@pytest.mark.parametrize(
    "reply",
    [scryfall_error(400, "No."), b'{"object": "error"}', JPEG[:-2], JPEG + bytes(2 * 2**20) + JPEG],
    ids=range(4),
)
def test_what_is_no_whole_picture_or_over_2_mb_is_not_kept(services, tmp_path, reply):
    services.replies[PICTURE] = reply
    pictures = Pictures(tmp_path)
    pictures.enable(True)
    assert pictures.fetch(PRINTING, "front") is None
    assert services.requests[0].headers["User-Agent"].startswith("Manatable/")
    assert not list(tmp_path.rglob("*.jpg*"))


def test_the_oldest_pictures_make_room_in_a_full_folder(services, tmp_path, monkeypatch):
    monkeypatch.setattr("manatable.cards.pictures.MOST_KEPT", 3 * len(JPEG))
    printings = [f"{PRINTING[:-1]}{n}" for n in range(5)]
    pictures = Pictures(tmp_path)
    pictures.enable(True)
    for day, printing in enumerate(printings):
        services.replies[PICTURE.replace(PRINTING, printing)] = JPEG
        os.utime(pictures.fetch(printing, "front"), (day * 86400,) * 2)
    assert [bool(pictures.kept(it, "front")) for it in printings] == [False, False, True, True, True]


def test_a_failing_picture_host_is_given_a_rest(services, tmp_path):
    services.replies[PICTURE] = Reply(status=503)
    pictures = Pictures(tmp_path)
    pictures.enable(True)
    assert [pictures.fetch(PRINTING, "front") for _ in range(3)] == [None] * 3
    assert len(services.requests) == 1
