from concurrent.futures import ThreadPoolExecutor

import pytest

from manatable.cards.library import CardLibrary
from manatable.cards.model import Card, Face, Printing
from tests.support.card_files import (
    all_printings,
    import_documents,
    library_of,
    mtgjson_card,
    mtgjson_faces,
    mtgjson_set,
    scryfall_card,
)

TOKEN = mtgjson_card("Marsh Imp", "", "Token Creature — Imp", "TAAA", oracle="imp token", layout="token")
CARDS = [
    *mtgjson_faces("prepare", {"faceName": "Eager Scribe"}, {"faceName": "Daydream", "type": "Instant"}),
    *mtgjson_faces("split", {"faceName": "Ebb"}, {"faceName": "Flood"}),
    mtgjson_card("Daydream", type="Instant"),
    mtgjson_card("Aether Hérald's Call", foreignData=[{"name": "Ruf des Herolds", "language": "German"}]),
    mtgjson_card("Marsh Imp", rarity="rare"),
    mtgjson_card("Marsh Imp", number="300", rarity="mythic", flavorName="Bog Baby"),
    mtgjson_card("Gather, the Reeds"),
    mtgjson_card("Gather the Reeds"),
    mtgjson_card("+3 Ladle"),
    mtgjson_card("Tall Marsh Heron"),
]
REPRINTS = mtgjson_set("DOM", [mtgjson_card("Marsh Imp", rarity="uncommon")], releaseDate="2021-01-01", block="Fens")


@pytest.fixture(scope="module", params=[1, -1], ids=["in order", "in reverse"])
def library(request, tmp_path_factory):
    first = mtgjson_set("AAA", CARDS[:: request.param], tokens=[TOKEN], block="Fens")
    return library_of(tmp_path_factory.mktemp("cards"), all_printings(*[first, REPRINTS][:: request.param]))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  marsh   IMP ", "Marsh Imp"),
        ("Æther Herald’s Call", "Aether Hérald's Call"),
        ("aether he\u0301ralds call", "Aether Hérald's Call"),
        ("Ruf des Herolds", "Aether Hérald's Call"),
        ("Bog Baby", "Marsh Imp"),
        ("A-Marsh Imp", "Marsh Imp"),
        *[(typed, "Ebb // Flood") for typed in ("Ebb/Flood", "Ebb / Flood", "Ebb /// Flood", "Ebb", "Flood")],
        ("Daydream", "Daydream"),
        ("Eager Scribe", "Eager Scribe // Daydream"),
        ("gather the reeds", "Gather the Reeds"),
        ("gather, the reeds", "Gather, the Reeds"),
        ("+3 ladle", "+3 Ladle"),
    ],
)
def test_a_name_is_found_as_people_type_it(library, typed, name):
    assert library.find(typed).name == name


@pytest.mark.parametrize("typed", ["", "//", "Marsh", "3 Ladle", "Marsh Impp", "%"])
def test_find_never_guesses(library, typed):
    assert library.find(typed) is None


def test_a_playable_card_beats_a_token_of_its_name(library):
    assert not library.find("Marsh Imp").token
    assert not library.find("Marsh Imp", "TAAA").token


@pytest.mark.parametrize(
    ("hints", "rarity"),
    [
        ((), "uncommon"),
        (("aaa",), "rare"),
        (("AAA", "300"), "mythic"),
        (("DAR",), "uncommon"),
        (("Y22", "14"), "uncommon"),
    ],
)
def test_set_and_number_choose_the_printing_and_wrong_ones_are_ignored(library, hints, rarity):
    assert library.find("Marsh Imp", *hints).rarity == rarity


def test_a_card_in_several_sets_has_its_lowest_rarity_among_them(library):
    def rarities(*codes):
        return [card.rarity for card in library.in_sets(codes) if card.name == "Marsh Imp"]

    assert (rarities("aaa"), rarities("AAA", "DOM"), rarities("ZZZ")) == (["rare"], ["uncommon"], [])
    assert library.get(library.find("Marsh Imp").key, ["AAA"]).rarity == "rare"


def test_sets_come_newest_first_with_their_block_and_size(library):
    assert [(each.code, each.block, each.cards) for each in library.sets()] == [("DOM", "Fens", 1), ("AAA", "Fens", 9)]


def test_close_names_are_suggested(library):
    assert library.suggest("Marsh Impp")[0] == "Marsh Imp"
    assert library.suggest("Eagre Scribe")[0] == "Eager Scribe // Daydream"
    assert library.suggest("Zzyzx") == []


def test_completion_offers_beginnings_before_later_words(library):
    assert library.complete("mars") == ["Marsh Imp", "Tall Marsh Heron"]
    assert library.complete("mars", limit=1) == ["Marsh Imp"]


def test_an_english_printing_stands_for_the_card(tmp_path):
    english, french = scryfall_card("Reed"), scryfall_card("Reed", id="french", lang="fr", printed_name="Roseau")
    assert library_of(tmp_path, [english, french]).find("Roseau").printing.scryfall_id == english["id"]


def test_built_in_cards_serve_without_any_file(tmp_path):
    card = Card("starter:jab", "Jab", (Face("Jab", types=("Instant",)),), printing=Printing("MTS"), origin="starter")
    library = CardLibrary(tmp_path / "absent", [card])
    assert library.find("jab") == library.get("starter:jab") == card
    assert library.search("t:instant s:mts") == (1, [card])
    assert library.in_sets(["mts"]) == [card]
    assert not (tmp_path / "absent").exists()


def test_threads_share_a_library_while_it_grows(tmp_path):
    library = library_of(tmp_path, [scryfall_card("Card 0")])
    with ThreadPoolExecutor(4) as pool:
        searches = []
        for number in range(1, 6):
            searches += [pool.submit(library.search, "card r:common") for _ in range(10)]
            import_documents(tmp_path, [scryfall_card(f"Card {number}")])
        assert all(total == len(cards) > 0 for total, cards in (search.result() for search in searches))
    assert library.counts().real == 6
