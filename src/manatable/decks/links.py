"""What to tell someone who gives a deck site's address. The table never fetches it."""

import re

_LINK = re.compile(r"(?:https?://|(?=www\.)|(?=[\w.-]+\.(?:com|net|app|org|io|gg)/))([\w.-]+)\S*", re.IGNORECASE)
_SITES = {
    "moxfield.com": ("Moxfield", "choose More, then Export, then Copy for Arena"),
    "archidekt.com": ("Archidekt", "export it as text"),
    "tappedout.net": ("TappedOut", "export it as text or CSV"),
    "deckstats.net": ("Deckstats", "export it as text"),
    "mtggoldfish.com": ("MTGGoldfish", "download it as a text file"),
    "aetherhub.com": ("Aetherhub", "export it for Arena"),
    "manabox.app": ("ManaBox", "export it as text or CSV"),
    "scryfall.com": ("Scryfall", "download it as text or CSV"),
}


def link_advice(line: str) -> str | None:
    """What to export instead, if `line` is nothing but a link."""
    link = _LINK.fullmatch(line.strip().strip("<>"))
    if link is None:
        return None
    host = f".{link[1].lower()}"
    known = (advice for domain, advice in _SITES.items() if host.endswith(f".{domain}"))
    site, steps = next(known, ("its site", "export it as text or for Arena"))
    return f"This is a link, and the table does not fetch decks. Open the deck on {site}, {steps}, and paste that here."
