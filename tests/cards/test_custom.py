import pytest
from msgspec.structs import replace

from manatable.cards.custom import CustomCards
from manatable.cards.designs import copy_of
from manatable.cards.drafts import CardDraft, FaceDraft, custom_card
from manatable.cards.model import Face
from manatable.errors import ManatableError
from manatable.store.shelved_cards import ShelvedCards
from tests.support.card_files import import_documents, library_in, library_of, scryfall_card

SET = """<?xml version="1.0" encoding="UTF-8"?>
<cockatrice_carddatabase version="4">
<sets><set><name>FEN</name><longname>The Fens</longname></set></sets>
<cards>
<card><name>Héron</name><text>Flying, ward {2}</text><set rarity="Mythic Rare">FEN</set>
  <prop><type>Creature — Bird</type><manacost>1W/U</manacost><pt>1/3</pt></prop></card>
<card><name>Shy Miller</name><related attach="transform">Mill Wolf</related><set>FEN</set>
  <prop><type>Creature — Human</type><manacost>G</manacost><pt>1/1</pt><side>front</side></prop></card>
<card><name>Mill Wolf</name><set>FEN</set>
  <prop><type>Creature — Wolf</type><colors>G</colors><pt>3/3</pt><side>back</side></prop></card>
<card><name>Ebb // Flood</name><text>Scry 1.

---

Mill a card.</text><set>FEN</set><prop><type>Instant // Sorcery</type><manacost>U // 2B</manacost></prop></card>
<card><name>Imp</name><set>FEN</set><type>Creature - Imp</type><color>B</color><pt>1/1</pt><token>1</token></card>
<card><name>Broken</name><set>FEN</set><type>Instant</type><manacost>lots</manacost></card>
</cards></cockatrice_carddatabase>"""


def made(**fields):
    return custom_card("custom:1", CardDraft([FaceDraft(**{"name": "Reed", "type_line": "Instant", **fields})]))


def test_a_typed_card_comes_out_as_a_printed_one():
    card = made(
        cost="2g/w g", type_line="legendary creature - elf druid", stats="2 / *", text="{t}: ~ can’t block.\n\n"
    )
    assert card.faces == (
        Face(
            "Reed", "{2}{G/W}{G}", ("Legendary",), ("Creature",), ("Elf", "Druid"), "{T}: Reed can't block.", "2", "*",
            colors="WG",
        ),
    )  # fmt: skip


def test_an_accent_that_is_typed_apart_from_its_letter_is_joined_to_it():
    apart = made(name="Se\u0301ance", type_line="Artifact — E\u0301pe\u0301e", text="Sacrifice Se\u0301ance: Scry 1.")
    assert (apart.name, apart.front.subtypes, apart.front.text) == ("Séance", ("Épée",), "Sacrifice Séance: Scry 1.")


def test_one_number_is_loyalty_and_a_typed_minus_is_the_printed_one():
    face = made(type_line="Planeswalker", stats="4", text="-2: Scry 1.").front
    assert (face.loyalty, face.power, face.text) == ("4", None, "−2: Scry 1.")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": " "}, "needs a name"),
        ({"type_line": ""}, "needs a type"),
        ({"cost": "2Q"}, "not a mana cost"),
        ({"type_line": "Creature"}, "needs power and toughness"),
        ({"colors": "Purple"}, "names no colours"),
        ({"stats": "big"}, "neither power and toughness"),
    ],
)
def test_what_cannot_be_a_card_is_refused_with_the_cause(fields, cause):
    with pytest.raises(ManatableError, match=cause):
        made(**fields)


def test_a_custom_card_and_a_real_one_may_share_a_name(tmp_path):
    library = library_of(tmp_path, [scryfall_card("Reed")])
    ShelvedCards(tmp_path).add(CustomCards({"custom:1": made()}))
    assert sorted(card.origin for card in library.search("!reed")[1]) == ["custom", "real"]
    assert (library.find("Reed").origin, library.find("Reed", "custom").origin) == ("real", "custom")


@pytest.mark.parametrize(
    ("typed", "colors"),
    [
        ("Blue", "U"),
        ("black, GREEN and white", "WBG"),
        ("ub", "UB"),
        ("{R}/{G}", "RG"),
        ("Colourless", ""),
        ("gold", "WR"),
    ],
)
def test_colours_are_read_as_words_or_letters(typed, colors):
    assert made(cost="RW", colors=typed).colors == colors


@pytest.mark.parametrize(
    ("name", "text", "renamed"),
    [
        (
            "Reed",
            "Reed can't block.\nSacrifice Reed: Reedling gains haste.",
            "Moss can't block.\nSacrifice Moss: Reedling gains haste.",
        ),
        ("Reed, the Thin", "When Reed, the Thin dies, exile Reed.", "When Moss dies, exile Moss."),
        ("Exile", "Exile target land. Exile target Elf.", "Exile target land. Exile target Elf."),
        ("Fear", "Fear\nFear can't block.", "Fear\nMoss can't block."),
    ],
)
def test_a_copy_that_is_renamed_speaks_of_its_new_name(name, text, renamed):
    copy = copy_of(made(name=name, text=text, type_line="Legendary Artifact"))
    assert replace(copy, faces=[replace(copy.faces[0], name="Moss")]).card("custom:2").front.text == renamed


def test_custom_cards_outlive_the_imported_library(tmp_path):
    import_documents(tmp_path, SET.encode())
    (tmp_path / "cards.sqlite").unlink()
    assert library_in(tmp_path).counts().custom == 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_cockatrice_set_becomes_custom_cards(tmp_path, encoding):
    report = import_documents(tmp_path, SET.encode(encoding))
    library = library_in(tmp_path)
    assert (report.cards, report.tokens, [skipped.name for skipped in report.skipped]) == (3, 1, ["Broken"])
    assert [(each.code, each.name) for each in library.sets()] == [("FEN", "The Fens")]
    (heron,) = library.search("kw:ward is:custom")[1]
    assert (heron.name, heron.front.cost, heron.colors, heron.rarity) == ("Héron", "{1}{W/U}", "WU", "mythic")
    assert [(face.name, face.power, face.colors) for face in library.find("Shy Miller").faces] == [
        ("Shy Miller", "1", "G"),
        ("Mill Wolf", "3", "G"),
    ]
    assert [(face.cost, face.types, face.text) for face in library.find("Ebb").faces] == [
        ("{U}", ("Instant",), "Scry 1."),
        ("{2}{B}", ("Sorcery",), "Mill a card."),
    ]


def test_a_new_version_of_a_set_replaces_its_cards(tmp_path):
    import_documents(tmp_path, SET.encode())
    library = library_of(tmp_path, SET.replace("1/3", "4/4").encode())
    assert [card.front.power for card in library.search("heron")[1]] == ["4"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<!DOCTYPE a [<!ENTITY b "c">]><cockatrice_carddatabase/>', "DOCTYPE"),
        (SET[:-30], r"not valid XML .*line \d+"),
        ("<cockatrice_deck/>", "a deck, not a set"),
    ],
    ids=range(3),
)
def test_bad_xml_adds_nothing(tmp_path, text, cause):
    with pytest.raises(ManatableError, match=cause):
        import_documents(tmp_path, SET.encode(), text.encode())
    assert library_in(tmp_path).counts().custom == 0
