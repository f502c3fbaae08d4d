"""The clauses that the grammar can read inside an ability that it cannot read in full.

They are suggestions for a person to take or leave, so a clause may leave out a condition, a number or who is meant.
Nothing here runs while a card is compiled.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from manatable.cards.model import Face
from manatable.oracle import tree as t
from manatable.oracle.compiler import MAX_TEXT
from manatable.oracle.grammar.lines import read_paragraph, spell
from manatable.oracle.parser.antecedents import Setting
from manatable.oracle.parser.reading import read
from manatable.oracle.parser.rewriting import rewritten
from manatable.oracle.text import lines_of, own_subtypes, tokens_of, without_name

MAX_SENTENCES = 16
MAX_PARTS = 8
"""A sentence is cut into no more parts than this, since every run of parts is tried."""

_QUOTED = re.compile(r'"[^"]*"')
_HEAD = re.compile(r"(?:[^—.:]{1,40} — )?(?:(?P<trigger>(?:When|Whenever|At) [^,.]*),|[^.:]*:) |[IVX, ]+ — ")
_SENTENCE_END = re.compile(r'(?<=\.) |(?<=\.") (?=[A-Z~])|\s*[\n•]\s*')
_JOINT = re.compile(r",? (?:and then|then|and) |, | (?=if |unless |instead\b)|^(?:Then|Instead) ")
_CAVEAT = re.compile(r"\b(?:if|unless|when|whenever|instead|otherwise|may|where|for each|at the beginning)\b", re.I)
_LASTS = re.compile(r"\b(?:until|as long as|this turn)\b", re.I)
_WHERE_X = re.compile(r", where X is (.*)\.$")
_OPEN_ENDED = re.compile(r"\b(?:where X is|equal to|for each)\b")
_GOES_ON = re.compile(r"…(?:,? and |, )(?!then\b)")
_DEPENDENT = re.compile(r"(?:if|unless|when|whenever|where|except|rounded)\b", re.I)
_OWN_AMOUNT = re.compile(r"\b(for each|equal to) (?:(?! to (?:any|target|each|that) | until ).)*")
_NARROWED = re.compile(r"(.*\btarget [\w -]+?) (?:that|with|who|whose) (?!.*\b(?:until|at the|for|from|to|unless)\b).*")
_PRONOUN = re.compile(r"\b(?:[Tt]hat (creature|player|permanent|opponent|artifact)|[Ii]t)\b(?!')")
_UNCOUNTED = "Uncounted"
"""Stands in for things that the grammar cannot count. Their number becomes X, which the player gives."""


class Clause(NamedTuple):
    mode: t.Mode
    """Its `text` is the card's words for it."""
    caveat: str = ""
    """The words around it that the player must judge, such as "if it was foretold"."""


def read_step(words: str, face: Face) -> t.Mode | None:
    """Read an instruction that somebody typed, in full or not at all."""
    return _ClauseReader(_setting(face), "").exactly(without_name(words.strip(), face), first=False)


@lru_cache(maxsize=2048)
def clauses(text: str, face: Face) -> tuple[Clause, ...]:
    """Return what can be read of one of this face's abilities, in printed order."""
    body = "\n".join(without_name(line, face) for line in lines_of(text[:MAX_TEXT]))
    head = _HEAD.match(_masked(body))
    reader = _ClauseReader(_setting(face), head["trigger"] or "" if head else "")
    sentences = [words for words, _, _ in _pieces(body[head.end() if head else 0 :], _SENTENCE_END)][:MAX_SENTENCES]
    found: list[Clause] = []
    run, opens = "", False
    for index, sentence in enumerate(sentences):
        if mode := reader.exactly(sentence, first=index == 0):
            found.append(Clause(mode))
            run, opens = sentence, index == 0
        elif run and (mode := reader.exactly(f"{run} {sentence}", first=opens)):
            # It refers back to the sentence before, so the two are one step.
            found[-1], run = Clause(mode), mode.text
        elif run and (where := _WHERE_X.search(sentence)) and (mode := _with_x(reader, run, where, first=opens)):
            found[-1], run = Clause(mode, f"X is {where[1]}"), ""
        else:
            found += reader.parts(sentence, first=index == 0)
            run = ""
    return tuple(Clause(it.mode, it.caveat.replace("~", face.name)) for it in found)


def _setting(face: Face) -> Setting:
    is_spell = "Instant" in face.types or "Sorcery" in face.types
    return Setting(is_spell, face.power is not None, True, (*own_subtypes(face), _UNCOUNTED))


def _masked(text: str) -> str:
    """Blank out quoted abilities, keeping their length and last full stop, so that nothing is cut inside one."""
    return _QUOTED.sub(lambda it: '"' + re.sub(r"[^.]|\.(?!$)", "_", it[0][1:-1]) + '"', text)


def _pieces(text: str, joint: re.Pattern[str]) -> list[tuple[str, int, int]]:
    """Cut text at each joint. Return each piece, with where it starts and ends."""
    edges = [0, *(edge for it in joint.finditer(_masked(text)) for edge in it.span()), len(text)]
    return [(text[start:end], start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if end > start]


class _ClauseReader(NamedTuple):
    setting: Setting
    trigger: str
    """The ability's "Whenever ...", which pronouns in its first clause may refer to."""

    def exactly(self, words: str, *, first: bool) -> t.Mode | None:
        sentence = words if words.endswith((".", '."')) else f"{words}."
        if first and self.trigger:
            match read_paragraph(f"{self.trigger}, {sentence}", self.setting):
                case (t.Triggered(modes=(mode,), condition=condition),):
                    effects = (t.If(condition, mode.effects),) if condition else mode.effects
                    return t.Mode(effects, mode.targets, words)
        match read(spell, tokens_of(sentence, self.setting.subtypes), self.setting):
            case (t.Spell(modes=(mode,)),) if mode.effects:
                return replace(mode, text=words)
        return None

    def parts(self, sentence: str, *, first: bool) -> Iterator[Clause]:
        """Yield the longest runs of a sentence's parts that can be read."""
        sentence = sentence.removesuffix(".")
        pieces = _pieces(sentence, _JOINT)[:MAX_PARTS]
        start = 0
        while start < len(pieces):
            for end in range(len(pieces), start, -1):
                left, right = pieces[start][1], pieces[end - 1][2]
                words, around = sentence[left:right], f"{sentence[:left]}…{sentence[right:]}"
                opens = first and (start == 0 or (start == 1 and sentence.startswith("if ")))
                if clause := self._loosely(words, around, first=opens):
                    yield clause
                    start = end - 1
                    break
            start += 1

    def _loosely(self, words: str, around: str, *, first: bool) -> Clause | None:
        if _GOES_ON.search(around) and _OPEN_ENDED.search(words):
            # The cut may fall inside the amount, as in "equal to the number of Elves and …".
            return None
        caveat = around if _CAVEAT.search(around) or _GOES_ON.search(around) else ""
        timed = f"{words} until end of turn" if "until end of turn" in around.lower() else words
        for wording, left_out in (loose for it in dict.fromkeys((timed, words)) for loose in _wordings(it)):
            mode = self.exactly(wording, first=first)
            mode = mode and rewritten(mode, _as_x)
            if mode and not any(_misleads(node, around) for node in t.walk(mode)):
                return Clause(replace(mode, text=words), "; ".join(filter(None, (caveat, left_out))))
        return None


def _with_x(reader: _ClauseReader, run: str, where: re.Match[str], *, first: bool) -> t.Mode | None:
    """Read a sentence that refers back to `run` together with it, leaving its "where X is" to the player."""
    sentence = where.string[: where.start()]
    return None if reader.exactly(sentence, first=False) else reader.exactly(f"{run} {sentence}", first=first)


def _wordings(words: str) -> Iterator[tuple[str, str]]:
    """Yield the words, then simpler wordings of them, each with what it leaves to the player."""
    yield words, ""
    if _DEPENDENT.match(words) or '"' in words:
        return
    if "X" not in words and (amount := _OWN_AMOUNT.search(words)):
        counted = f"for each {_UNCOUNTED}" if amount[1] == "for each" else f"equal to the number of {_UNCOUNTED}s"
        yield words.replace(amount[0], f"{counted} you control"), f"X: {amount[0]}"
    if narrowed := _NARROWED.fullmatch(words):
        yield narrowed[1], f"Only one{words[narrowed.end(1) :]}"
    if pronoun := _PRONOUN.search(words):
        aimed = f"{words[: pronoun.start()]}target {pronoun[1] or 'permanent'}{words[pronoun.end() :]}"
        yield aimed, f"You say what “{pronoun[0].lower()}” is"


def _as_x(node: t.Node) -> t.Node | None:
    is_uncounted = isinstance(node, t.Count) and isinstance(node.of, t.Each) and _UNCOUNTED in node.of.filter.types
    return t.X() if is_uncounted else None


def _misleads(node: t.Node, around: str) -> bool:
    """Return whether a change has been cut off from its duration, or the stand-in for a count is still there."""
    if isinstance(node, t.Modify):
        return node.duration == "forever" and bool(_LASTS.search(around))
    return isinstance(node, t.Filter) and _UNCOUNTED in node.types
