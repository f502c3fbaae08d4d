import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from manatable.cards.search.fields import FIELDS
from manatable.cards.search.syntax import QueryError
from tests.support.card_files import all_printings, library_of, mtgjson_card, mtgjson_faces, mtgjson_set

OWL = mtgjson_card(
    "Owl", "{1}{W}{U}", "Creature — Bird", power="1", toughness="3", keywords=["Flying"],
    text="Flying (It soars over hedges.)\nWhen this creature enters, draw a card.",
)  # fmt: skip
FIRST = [
    OWL,
    mtgjson_card("Ogre", "{3}{R}{R}", "Legendary Creature — Ogre", power="5", toughness="*", rarity="rare"),
    mtgjson_card("Spark", "{R}", "Instant", text="Spark deals 2 damage to any target.", number="12", artist="Éa Lind"),
    mtgjson_card("Idol", "{2}", "Artifact", text="{T}: Add {G}.", rarity="uncommon"),
    mtgjson_card("Mire", "", "Land — Swamp"),
    mtgjson_card("Bear", "{G/W}{G/W}", "Creature — Bear"),
    *mtgjson_faces(
        "split", {"faceName": "Ebb", "cost": "{U}"}, {"faceName": "Flood", "cost": "{2}{B}"}, type="Sorcery"
    ),
]
SECOND = [{**OWL, "rarity": "rare"}, mtgjson_card("Ward of Ash: Rise or Fall", "{W}", "Enchantment")]
TOKENS = [mtgjson_card("Imp", "", "Token Creature — Imp", "TAAA", layout="token")]
EVERY_CARD = "Bear Ebb Idol Mire Ogre Owl Spark Ward"


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    sets = [
        mtgjson_set("AAA", FIRST, tokens=TOKENS, block="Fens"),
        mtgjson_set("BBB", SECOND, block="Fens", releaseDate="2024-03-01", type="expansion"),
    ]
    return library_of(tmp_path_factory.mktemp("cards"), all_printings(*sets))


def found(library, query, **options):
    return " ".join(card.name.split()[0] for card in library.search(query, **options)[1])


@pytest.mark.parametrize(
    ("query", "names"),
    {
        "": EVERY_CARD,
        "o": "Ogre Owl Ebb Idol Ward",
        '"of ash"': "Ward",
        "!flood": "Ebb",
        '!"ebb // flood"': "Ebb",
        "Ebb // Flood": "Ebb",
        "!flo": "",
        "Ward of Ash: Rise or Fall": "Ward",
        "t:creature": "Bear Ogre Owl",
        "T:LEGEND": "Ogre",
        "t:token": "Imp",
        "is:token": "Imp",
        "imp": "",
        "imp include:extras": "Imp",
        'o:"draw a card"': "Owl",
        "o:“draw a card”": "Owl",
        "o:hedges": "",
        "fo:hedges": "Owl",
        'o:"~ deals"': "Spark",
        'o:"when ~ enters"': "Owl",
        "o:{t}": "Idol",
        "kw:flying": "Owl",
        "kw:fly": "",
        "c:w": "Bear Owl Ward",
        "c:wu": "Owl",
        "c=w": "Ward",
        "c>w": "Bear Owl",
        "c<=red": "Idol Mire Ogre Spark",
        "c:azorius": "Owl",
        "c:c": "Idol Mire",
        "c:m": "Bear Ebb Owl",
        "c=2": "Bear Ebb Owl",
        "id:rg": "Idol Ogre Spark",
        "id:b": "Mire",
        "id>=g": "Bear Idol",
        "m:rr": "Ogre",
        "m:2": "Ebb Idol Ogre",
        "m={r}": "Spark",
        "m:{w/g}": "Bear",
        "m<1wu": "Ebb Ward",
        "mv=4": "Ebb",
        "mv:0": "Mire",
        "cmc>=4": "Ebb Ogre",
        "mv:odd": "Ogre Owl Spark Ward",
        "pow>=2": "Bear Ogre",
        "pow>tou": "Ogre",
        "tou=0": "Ogre",
        "tou=*": "Ogre",
        "pow!=2": "Ogre Owl",
        "pt=4": "Bear Owl",
        "r:rare": "Ogre Owl",
        "r>=u": "Idol Ogre Owl",
        "s:bbb": "Owl Ward",
        's:"set bbb"': "Owl Ward",
        "s:bbb r:common": "Ward",
        "s:bbb in:common": "Owl Ward",
        "b:bbb": EVERY_CARD,
        "b:fens t:land": "Mire",
        "year>2023": "Owl Ward",
        "st:expansion": "Owl Ward",
        "cn:12": "Spark",
        "a:ea": "Spark",
        "is:permanent": "Bear Idol Mire Ogre Owl Ward",
        "not:spell": "Mire",
        "is:split": "Ebb",
        "is:vanilla": "Bear Ogre",
        "is:hybrid": "Bear",
        "is:commander": "Ogre",
        "-t:creature c:r": "Spark",
        "t:land or t:instant c:u": "Mire",
        "(t:land OR t:instant) and c:r": "Spark",
        "-(t:creature or mv<=2)": "Ebb",
        "t:land or r:rare": "Mire Ogre Owl",
        "sprak": "Spark",
        "sprak t:creature": "",
        "flod ebb": "Ebb",
        "-sprak t:instant": "Spark",
    }.items(),
)
def test_a_query_finds_exactly_its_cards(library, query, names):
    assert found(library, query) == names


def test_a_card_comes_in_the_printing_that_matched(library):
    printings = [library.search(f"owl {term}")[1][0].printing for term in ("r:common", "s:bbb")]
    assert [(printing.set_code, printing.rarity) for printing in printings] == [("AAA", "common"), ("BBB", "rare")]


def test_pages_share_one_total(library):
    assert (library.search("", 3, 6)[0], found(library, "", limit=3, offset=6)) == (8, "Spark Ward")
    assert found(library, "", limit=0) == EVERY_CARD


def test_a_pickers_own_query_cannot_be_escaped(library):
    assert found(library, "t:land or c:r", within="t:creature") == "Ogre"
    assert library.matching_keys("c:r", "t:creature") == [library.find("Ogre").key]


@pytest.mark.parametrize(
    ("query", "mistake", "reason"),
    [
        ("t:elf colr:g", "colr:g", 'Did you mean "color"'),
        ("c:purple mv=1", "c:purple", "not a colour"),
        ("t:elf mv>=three", "mv>=three", "not a number"),
        ("r:epic", "r:epic", "not a rarity"),
        ("m:2q", "m:2q", "not a mana cost"),
        ("is:permanant", "is:permanant", 'Did you mean "permanent"'),
        ("t: elf", "t:", "needs a value"),
        ("t>elf", "t>elf", "cannot be compared"),
        ('t:elf o:"draw a', '"draw a', "never closed"),
        ("(t:elf or t:imp", "(", "never closed"),
        ("t:elf)", ")", "never opened"),
        ("t:elf ()", "()", "nothing between"),
        ("t:elf or", "or", "each side"),
        ("t:elf - t:imp", "-", "right before"),
        ("o:/dra./", "o:/dra./", "Regular expressions"),
        ("(" * 21 + "a" + ")" * 21, "(", "20 deep"),
        ("a" * 1001, "a", "1,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_query_points_at_its_mistake(library, query, mistake, reason):
    with pytest.raises(QueryError, match=reason) as raised:
        library.search(query)
    assert query[raised.value.start : raised.value.end] == mistake


def test_queries_at_the_limits_work(library):
    assert found(library, "-(" * 20 + "owl" + ")" * 20) == "Owl"
    assert found(library, "owl " * 250) == "Owl"


VALUES = ["", "w", "3", "2.5", "*", "x", "pow", "even", "rare", "{2/w}", "~", '"a b"', "m", "²", "9" * 30, "bbb"]
TERMS = st.builds(
    "{}{}{}".format,
    st.sampled_from(sorted(FIELDS)),
    st.sampled_from([":", "=", "!=", "<", ">="]),
    st.sampled_from(VALUES),
)
PIECES = TERMS | st.sampled_from([" ", " ", " or ", "(", ")", "-", "!", '"', "'", "\0"]) | st.text(max_size=4)


@settings(max_examples=400)
@given(st.lists(PIECES, max_size=6).map("".join))
def test_any_query_gives_cards_or_points_inside_itself(library, query):
    try:
        total, cards = library.search(query, limit=0)
    except QueryError as error:
        mistake_starts = error.start
    else:
        assert total == len({card.key for card in cards})
        return
    assert 0 <= mistake_starts < len(query)


CARD_TERMS = st.sampled_from(["t:creature", "c:r", "mv<3", "o:draw", "id:wu", "is:spell", "pow>1", "in:bbb"])


@given(CARD_TERMS, CARD_TERMS)
def test_and_or_and_minus_are_intersection_union_and_difference(library, first, second):
    left, right = set(library.matching_keys(first)), set(library.matching_keys(second))
    assert set(library.matching_keys(f"{first} {second}")) == left & right
    assert set(library.matching_keys(f"{first} or {second}")) == left | right
    assert set(library.matching_keys(f"{first} -{second}")) == left - right
