"""Keywords that reshape the rest of a card's text: spree, tiered, cleave, gift, cipher and a station's thresholds."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from manatable.oracle import tree as t
from manatable.oracle.parser.reading import read_text
from manatable.oracle.parser.symbols import Abilities, at_least

Reader = Callable[[list[str]], Abilities]

_MANA = r"(?:\{[0-9XWUBRGC/]+\})+"
_SPREE = re.compile(rf"\+ ({_MANA}) — (.+)")
_TIER = re.compile(rf"• (?:[^—{{}}]+ — )?({_MANA}) — (.+)")
_CLEAVE = re.compile(rf"Cleave ({_MANA})")
_GIFTS = {
    "Gift a card": "draws a card",
    "Gift a Food": "creates a Food token",
    "Gift a Treasure": "creates a Treasure token",
    "Gift a tapped Fish": "creates a tapped 1/1 blue Fish creature token",
    "Gift an Octopus": "creates an 8/8 blue Octopus creature token",
}
_NAME_WORD = r"[A-ZÀ-Þ][\w'’-]*"
_PARTNER = re.compile(rf"Partner with ({_NAME_WORD}(?:,?(?: of| the| and| &)* {_NAME_WORD})*)")
_AGAIN = re.compile(r"You may cast this card from your graveyard using its (\w+) ability\.")
STATION_BAND = re.compile(r"([0-9]{1,2})\+ \| (.+)")


def _spell(abilities: Abilities) -> t.Spell | None:
    return next((one for one in abilities if isinstance(one, t.Spell)), None)


def _priced_modes(name: str, rows: list[re.Match[str]], rest: list[str], read: Reader) -> Abilities | None:
    head = "Choose one or more —" if name == "Spree" else "Choose one —"
    abilities = read(["\n".join([head, *(f"• {row[2]}" for row in rows)]), *rest])
    spell = _spell(abilities)
    if spell is None or len(spell.modes) != len(rows):
        return None
    text = "\n".join([name, *(row[0] for row in rows)])
    modes = tuple(replace(mode, text=row[0][2:]) for mode, row in zip(spell.modes, rows, strict=True))
    prices = (t.AdditionalCost((t.PayMana(row[1]),), mode=n, text=text) for n, row in enumerate(rows))
    return (*(replace(spell, modes=modes, text=text) if one is spell else one for one in abilities), *prices)


def _cleaved(line: re.Match[str], rest: list[str], read: Reader) -> Abilities | None:
    whole = read([re.sub(r"[\[\]]", "", it) for it in rest])
    spell, cut = _spell(whole), _spell(read([re.sub(r" ?\[[^\]]*\]", "", it) for it in rest]))
    if spell is None or cut is None or len(cut.modes) != 1:
        return None
    way = t.AlternativeCost((t.PayMana(line[1]),), "cleave", modes=cut.modes, text=line[0])
    return (t.Keyword("cleave", shorthand=True, text=line[0]), way, *whole)


def _gifted(line: str, abilities: Abilities, is_spell: bool) -> Abilities | None:
    (given,) = read_text(f"{{0}}: Choose an opponent. The chosen player {_GIFTS[line]}.") or (None,)
    spell = _spell(abilities)
    if not isinstance(given, t.Activated) or (is_spell and (spell is None or len(spell.modes) != 1)):
        return None
    promised = at_least(t.TimesPaid("gift"))
    promise = (t.Keyword("gift", shorthand=True, text=line), t.AdditionalCost((), "gift", True, text=line))
    if spell is None:
        arrival = t.Triggered((t.EventPattern("enters", t.THIS),), promised, modes=given.modes, text=line)
        return (*promise, arrival, *abilities)
    mode = replace(spell.modes[0], effects=(t.If(promised, given.modes[0].effects), *spell.modes[0].effects))
    return (*promise, *(replace(spell, modes=(mode,)) if one is spell else one for one in abilities))


def _ciphered(abilities: Abilities) -> Abilities | None:
    spell = _spell(abilities)
    if spell is None or len(spell.modes) != 1:
        return None
    mode = replace(spell.modes[0], effects=(*spell.modes[0].effects, t.Encode()))
    ciphered = (replace(spell, modes=(mode,)) if one is spell else one for one in abilities)
    return (*ciphered, t.Keyword("cipher", shorthand=True, text="Cipher"))


def _partner_with(line: re.Match[str]) -> Abilities:
    search = t.Search(t.Filter(zone="library", named=line[1]), "hand", reveal=True, player=t.Target())
    mode = t.Mode((t.May((search,), player=t.Target()),), (t.TargetSpec(None, "all"),))
    arrival = t.Triggered((t.EventPattern("enters", t.THIS),), modes=(mode,), text=line[0])
    return t.Keyword("partner", shorthand=True, text=line[0]), arrival


def _from_the_graveyard(line: re.Match[str], abilities: Abilities) -> Abilities | None:
    ways = [one for one in abilities if isinstance(one, t.AlternativeCost) and one.name == line[1]]
    return (*abilities, replace(ways[0], zone="graveyard", text=line[0])) if ways else None


def framed(lines: list[str], read: Reader, is_spell: bool) -> Abilities:
    """Read a face's lines, through one of these keywords if it has one."""
    first, rest = lines[0] if lines else "", lines[1:]
    found: Abilities | None = None
    if partner := next(filter(None, map(_PARTNER.fullmatch, lines)), None):
        return (*_partner_with(partner), *read([line for line in lines if line != partner[0]]))
    if again := next(filter(None, map(_AGAIN.fullmatch, lines)), None):
        return _from_the_graveyard(again, read([line for line in lines if line != again[0]])) or read(lines)
    if first in _GIFTS:
        found = _gifted(first, read(rest), is_spell)
    elif is_spell and lines[-1:] == ["Cipher"]:
        found = _ciphered(read(lines[:-1]))
    elif is_spell and first == "Spree":
        rows = [row for line in rest if (row := _SPREE.fullmatch(line))]
        found = _priced_modes("Spree", rows, rest[len(rows) :], read)
    elif is_spell and first.startswith("Tiered\n"):
        tiers = [row for line in first.splitlines()[1:] if (row := _TIER.fullmatch(line))]
        found = _priced_modes("Tiered", tiers, rest, read) if len(tiers) == first.count("\n") else None
    elif is_spell and (cleave := _CLEAVE.fullmatch(first)):
        found = _cleaved(cleave, rest, read)
    return found or read(lines)
