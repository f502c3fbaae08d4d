"""Lists with one card a line: Arena, MTGO, the deck sites, Forge, XMage, MWS, and those typed by hand."""

import re

from msgspec import Struct
from msgspec.structs import replace

from manatable.decks.card_line import CardLine, read_card_line
from manatable.decks.headings import Heading, heading_of, section_named
from manatable.decks.limits import MAX_LINE_LENGTH, check_lines
from manatable.decks.links import link_advice
from manatable.decks.lookup import Lookup, is_usual_name
from manatable.decks.model import DeckNote, LineReading, Listed, ParsedDecklist, Section

_COMMENT = re.compile(r"(?://+|#+|;|--(?=\s))\s*(.*)")
_DECK_NAME = re.compile(r"(?:deck ?name|name|title)\s*[:=]\s*(.*)", re.IGNORECASE)
_METADATA = re.compile(r"(?:author|format|source|date|layout \w+)\s*:|sep=", re.IGNORECASE)
_INI_SECTION = re.compile(r"\[([A-Za-z ]+)\]")
_FORGE_EXTRAS = frozenset({"avatar", "conspiracy", "dungeon"})
_FORGE_SETTINGS = frozenset({"metadata", "quest", "shop", "duel"})
_SECTION_PREFIX = re.compile(r"([A-Za-z]+):\s*(\S.*)")
_LOOKS_LIKE_HEADING = re.compile(r".*:|[^\d].*\(\d+(?: cards)?\):?|\[.*\]|[=*_-]{2,}.*[=*_-]{2,}")
_SIDEBOARD_SIZE = 15
_MOST_COMMANDERS = 4
_COMMANDER_DECK_SIZE = 100


class _Row(Struct, frozen=True):
    line: int
    text: str
    after_break: bool


class _Group(Struct):
    """Cards with no blank line or heading between them."""

    headed: bool
    positions: list[int]


def read_text(text: str, lookup: Lookup) -> ParsedDecklist:
    rows = []
    after_break = False
    for number, line in enumerate(text.split("\n"), 1):
        # A spreadsheet pads its rows with separators.
        line = line.strip().rstrip(",;\t ")
        if line:
            rows.append(_Row(number, line, after_break))
            check_lines(len(rows))
        after_break = not line
    return _TextReader(rows, lookup).read()


class _TextReader:
    def __init__(self, rows: list[_Row], lookup: Lookup) -> None:
        self.rows = rows
        self.lookup = lookup
        self.listing = ParsedDecklist()
        self.section: Section = "main"
        self.section_has_cards = False
        self.section_has_groups = False
        self.block = ""
        """Arena's "about" or Forge's "metadata", while its lines are being read."""
        self.headed = False
        self.groups: list[_Group] = []
        self.card_lines = {row.line: read_card_line(row.text[:MAX_LINE_LENGTH]) for row in rows}
        plain = [row for row in rows if not _COMMENT.match(row.text) and not heading_of(row.text)]
        self.gives_counts = sum(self.card_lines[row.line].counted for row in plain) * 2 >= len(plain)

    def read(self) -> ParsedDecklist:
        for row in self.rows:
            if row.after_break and self.section in ("commander", "companion") and self.section_has_cards:
                self._enter("main")
            if len(row.text) > MAX_LINE_LENGTH and not (_COMMENT.match(row.text) or _METADATA.match(row.text)):
                self._add(
                    row, CardLine((LineReading(row.text[:80]),), False, None), "This line is too long to be a card."
                )
            elif not self._take_structure(row):
                self._take_card(row)
        self._part_last_group()
        self._disband_crowd_of_commanders()
        return self.listing

    def _take_structure(self, row: _Row) -> bool:
        """Act on a line that is plainly no card, and say whether it was one."""
        comment = _COMMENT.fullmatch(row.text)
        text = comment[1] if comment else row.text
        ini_section = _INI_SECTION.fullmatch(text)
        ini_name = ini_section[1].lower() if ini_section else ""
        deck_name = _DECK_NAME.fullmatch(text)
        heading = "left out" if ini_name in _FORGE_EXTRAS else heading_of(text)
        if ini_name in _FORGE_SETTINGS or text.lower() == "about":
            self.block = "metadata" if ini_name else "about"
        elif self.block == "about" and text.lower().startswith("name "):
            self.listing.name, self.block = text[5:].strip(), ""
        elif heading:
            self._enter(heading)
        elif deck_name:
            self.listing.name = self.listing.name or deck_name[1]
        elif comment:
            self.headed = True
            if self.section in ("commander", "companion") and self.section_has_cards:
                self._enter("main")
        elif link_advice(text):
            self.listing.notes.append(DeckNote(row.line, "A link was skipped."))
        else:
            is_rule = not text.strip("-=*~ ")
            return is_rule or bool(_METADATA.match(text)) or (self.block == "metadata" and "=" in text)
        return True

    def _enter(self, heading: Heading) -> None:
        self.block = ""
        if heading == "remark":
            return
        self.headed = True
        if heading != "group":
            self.section, self.section_has_cards, self.section_has_groups = heading, False, False
        elif not self.section_has_cards and self.section in ("sideboard", "left out"):
            self.section_has_groups = True
        elif not self.section_has_groups:
            # Archidekt sorts its categories by name, so Sorcery follows Sideboard and is in the deck.
            self._enter("main")

    def _take_card(self, row: _Row) -> None:
        card_line = self.card_lines[row.line]
        prefix = _SECTION_PREFIX.fullmatch(row.text)
        section = section_named(prefix[1]) if prefix else None
        if prefix and section:
            card_line = read_card_line(prefix[2][:MAX_LINE_LENGTH])
            if section == "main" and not card_line.counted and not self.listing.cards:
                self.listing.name = prefix[2]  # "Deck: Elves"
            else:
                self._add(row, replace(card_line, section=card_line.section or section))
        elif self._is_free_heading(row, card_line):
            is_title = not (self.listing.cards or self.listing.name or self.headed)
            if is_title:
                self.listing.name = row.text
            else:
                self._enter("group")
            kind = "the deck's name" if is_title else "a heading"
            self.listing.notes.append(DeckNote(row.line, f"“{row.text}” was taken as {kind}, not as a card."))
        elif self._stands_apart_on_top(row) and not card_line.counted:
            self._add(row, card_line, "This could be the deck's title or a card. Give it a count to make it a card.")
        else:
            self._add(row, card_line)

    def _is_free_heading(self, row: _Row, card_line: CardLine) -> bool:
        """Whether a line is the writer's own title or category, such as "Ramp (10)".

        It must look or be placed like a heading, and be neither a card's usual name nor a near miss for one.
        """
        opens_group = row.after_break or not self.listing.cards
        marked = _LOOKS_LIKE_HEADING.fullmatch(row.text)
        placed = opens_group and self.gives_counts and not card_line.counted and row is not self.rows[-1]
        if not (marked or placed) or card_line.readings[-1].set_code:
            return False
        found = self.lookup.first(card_line.readings)
        if found:
            return not is_usual_name(*found)
        return not self.lookup.is_near_miss(card_line.readings[-1].name)

    def _stands_apart_on_top(self, row: _Row) -> bool:
        return self.gives_counts and len(self.rows) > 5 and row is self.rows[0] and self.rows[1].after_break

    def _add(self, row: _Row, card_line: CardLine, doubt: str = "") -> None:
        section = card_line.section or self.section
        if section == "main" and not doubt:
            if row.after_break or self.headed or not self.groups:
                self.groups.append(_Group(self.headed, []))
            self.groups[-1].positions.append(len(self.listing.cards))
        self.listing.cards.append(Listed(row.line, row.text[:MAX_LINE_LENGTH], section, card_line.readings, doubt))
        self.headed, self.section_has_cards = False, True

    def _part_last_group(self) -> None:
        """Move a short last group, after the list's only blank line, to the sideboard.

        One or two cards that complete a hundred are the commander instead.
        """
        cards = self.listing.cards
        if len(self.groups) != 2 or self.groups[1].headed or any(card.section == "sideboard" for card in cards):
            return
        first, last = (sum(cards[at].readings[-1].count or 0 for at in group.positions) for group in self.groups)
        if last > min(_SIDEBOARD_SIZE, first):
            return
        leads = last <= 2 and first + last == _COMMANDER_DECK_SIZE
        section: Section = "commander" if leads else "sideboard"
        positions = self.groups[1].positions
        for at in positions:
            cards[at] = replace(cards[at], section=section)
        message = f"What follows the blank line was taken as the {section}."
        self.listing.notes.append(DeckNote(cards[positions[0]].line, message))

    def _disband_crowd_of_commanders(self) -> None:
        """Move the commanders to the deck if there are too many: the heading "Commander" then named the format."""
        cards = self.listing.cards
        crowd = [card for card in cards if card.section == "commander"]
        if sum(card.readings[-1].count or 0 for card in crowd) > _MOST_COMMANDERS:
            cards[:] = [replace(card, section="main") if card.section == "commander" else card for card in cards]
            message = "These are too many to be commanders, so they were put in the deck."
            self.listing.notes.append(DeckNote(crowd[0].line, message))
