"""The deck editor's calls. The deck being edited lives in the browser, which names its cards by key."""

from collections import Counter
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from manatable.cards.library import CardLibrary
from manatable.cards.model import Card
from manatable.decks.export import as_arena, as_text
from manatable.decks.limits import MAX_BYTES, MAX_CARDS, MAX_LINES, check_cards
from manatable.decks.model import Board, Deck, DeckEntry, DeckProblem
from manatable.decks.reader import merged, read_deck, read_precon
from manatable.decks.stand_in import stand_in, stand_in_for_key
from manatable.games.nor.character import DeckProfile, deck_profile, is_land
from manatable.server.api import MB, Call, route
from manatable.sim.deals import LikelyStats, likely_stats
from manatable.starter import starter_decks

_TOP_OF_CURVE = 7


class DeckLine(Struct):
    card: str
    count: Annotated[int, Meta(ge=1, le=MAX_CARDS)]
    board: Board = "main"


class DeckByKeys(Struct):
    lines: Annotated[list[DeckLine], Meta(max_length=MAX_LINES)]
    name: str = ""


class DeckToExport(DeckByKeys):
    style: Literal["text", "arena"] = "text"


class DeckFigures(Struct):
    profile: DeckProfile
    curve: list[int]
    """How many spells cost 0, 1, 2 and so on. The last number counts the dearer ones too."""
    likely: LikelyStats


class OfferedDeck(Struct):
    deck: Deck
    pitch: str
    profile: DeckProfile


class OfferedPrecon(Struct):
    name: str
    file_name: str
    set_code: str
    kind: str
    released: str


class WantedPrecon(Struct):
    file_name: str


class WantedStandIns(Struct):
    names: Annotated[list[str], Meta(max_length=MAX_LINES)]
    card_type: str = ""


@route("POST", "/api/decks/read", who="member", limit=MAX_BYTES, upload=True)
def read_deck_file(call: Call) -> Deck:
    return _keeping_printings(read_deck(call.upload.read_bytes(), call.library), call.library)


@route("POST", "/api/decks/open", who="member", limit=MB)
def open_deck(call: Call, args: DeckByKeys) -> Deck:
    """The cards behind the keys. One that has left the library becomes a problem."""
    boards: dict[Board, list[DeckEntry]] = {"main": [], "sideboard": [], "commander": []}
    problems = []
    for number, line in enumerate(args.lines, 1):
        if card := stand_in_for_key(line.card) or call.library.get(line.card):
            boards[line.board].append(DeckEntry(card, line.count))
        else:
            text, reason = f"{line.count} {line.card}", "This card is no longer in the library."
            problems.append(DeckProblem(number, text, reason, line.card, line.count, line.board))
    check_cards(sum(line.count for line in args.lines if line.board != "sideboard"))
    return Deck(
        args.name, merged(boards["main"]), merged(boards["sideboard"]), merged(boards["commander"]), tuple(problems)
    )


@route("POST", "/api/decks/figures", who="member", limit=MB)
def deck_figures(call: Call, args: DeckByKeys) -> DeckFigures:
    cards = open_deck(call, args).played
    costs = Counter(
        min(card.mana_value, _TOP_OF_CURVE) for card in cards if card.origin != "stand-in" and not is_land(card)
    )
    return DeckFigures(deck_profile(cards), [costs[cost] for cost in range(_TOP_OF_CURVE + 1)], likely_stats(cards))


@route("POST", "/api/decks/export", who="member", limit=MB)
def export_deck(call: Call, args: DeckToExport) -> str:
    return (as_arena if args.style == "arena" else as_text)(open_deck(call, args))


@route("POST", "/api/decks/stand-ins", who="member", limit=MB)
def make_stand_ins(call: Call, args: WantedStandIns) -> list[Card]:
    return [stand_in(name, args.card_type) for name in args.names]


@route("GET", "/api/decks/starter", who="member")
def list_starter_decks(call: Call) -> list[OfferedDeck]:
    return [
        OfferedDeck(
            Deck(deck.name, tuple(DeckEntry(*entry) for entry in deck.entries)), deck.pitch, deck_profile(deck.cards)
        )
        for deck in starter_decks()
    ]


@route("GET", "/api/decks/precons", who="member")
def list_precons(call: Call) -> list[OfferedPrecon]:
    """MTGJSON's preconstructed decks, newest first."""
    from manatable.cards.precons import precon_list  # httpx is slow to import, and most starts never need it

    precons = sorted(precon_list(call.data_folder), key=lambda precon: precon.released or "", reverse=True)
    return [OfferedPrecon(deck.name, deck.file_name, deck.code, deck.kind, deck.released or "") for deck in precons]


@route("GET", "/api/decks/precon", who="member")
def open_precon(call: Call, args: WantedPrecon) -> Deck:
    from manatable.cards.precons import precon_file

    return _keeping_printings(read_precon(precon_file(call.data_folder, args.file_name), call.library), call.library)


def _keeping_printings(deck: Deck, library: CardLibrary) -> Deck:
    """From here on only keys travel, so each must say which printing the list chose."""

    def kept(entries: tuple[DeckEntry, ...]) -> tuple[DeckEntry, ...]:
        return tuple(DeckEntry(library.keeping_printing(entry.card), entry.count) for entry in entries)

    return replace(deck, main=kept(deck.main), sideboard=kept(deck.sideboard), commander=kept(deck.commander))
