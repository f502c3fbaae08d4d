"""MTGO's .dek and Cockatrice's .cod."""

from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl, Locator

from defusedxml import DefusedXmlException
from defusedxml.sax import parseString

from manatable.decks.card_line import read_count
from manatable.decks.headings import section_named
from manatable.decks.limits import MAX_LINE_LENGTH, check_lines
from manatable.decks.model import LineReading, Listed, ParsedDecklist, Section
from manatable.errors import ManatableError

_ROOTS = ("deck", "cockatrice_deck")
_DEEPEST = 50


def read_xml(text: str) -> ParsedDecklist:
    # The text is decoded already, so the declaration's encoding no longer holds. Line numbers must stay.
    body = text.lstrip()
    if body.lower().startswith("<?xml"):
        body = body.partition("?>")[2]
    skipped_lines = text.count("\n") - body.count("\n")
    if body.lstrip().lower().startswith(("<!doctype html", "<html")):
        raise ManatableError("This is a web page. Export the deck from its site as text, and paste that here.")
    handler = _DeckHandler()
    try:
        parseString(("\n" * skipped_lines + body).encode(), handler, forbid_dtd=True)
    except DefusedXmlException as error:
        raise ManatableError("This XML file has a DTD, which no deck file needs, so it was not read.") from error
    except SAXParseException as error:
        raise ManatableError(f"This XML is damaged at line {error.getLineNumber()}: {error.getMessage()}.") from error
    handler.listing.name = handler.listing.name.strip()
    return handler.listing


class _DeckHandler(ContentHandler):
    """Collects a deck from XML. It uses SAX because SAX gives line numbers for error messages."""

    def __init__(self) -> None:
        super().__init__()
        self.listing = ParsedDecklist()
        self.locator = Locator()
        self.open: list[str] = []
        self.zone: Section = "main"

    def setDocumentLocator(self, locator: Locator) -> None:
        self.locator = locator

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        tag = name.lower()
        if not self.open and tag not in _ROOTS:
            raise ManatableError(f"This XML holds <{name[:40]}>, so it is neither an MTGO nor a Cockatrice deck.")
        if len(self.open) == _DEEPEST:
            raise ManatableError(f"This XML is nested more than {_DEEPEST} deep, which no deck file is.")
        self.open.append(tag)
        values = {key.lower(): value.strip()[:MAX_LINE_LENGTH] for key, value in attrs.items()}
        if tag == "zone":
            self.zone = section_named(values.get("name", "main")) or "left out"
        elif tag in ("card", "cards"):
            self._add(values)

    def endElement(self, name: str) -> None:
        self.open.pop()

    def characters(self, content: str) -> None:
        if self.open[-1] == "deckname":
            self.listing.name += content

    def _add(self, values: dict[str, str]) -> None:
        count = values.get("quantity", values.get("number", "1"))
        name = values.get("name", "")
        reading = LineReading(
            name, read_count(count), values.get("setshortname", ""), values.get("collectornumber", "")
        )
        section = "sideboard" if values.get("sideboard", "").lower() == "true" else self.zone
        self.listing.cards.append(Listed(self.locator.getLineNumber() or 0, f"{count} {name}", section, (reading,)))
        check_lines(len(self.listing.cards))
