"""From the text of a query to its tree."""

import re

from msgspec import Struct

from manatable.errors import ManatableError

LONGEST_QUERY = 1000
DEEPEST_NESTING = 20

# Phones turn typed quotes into curly ones.
_QUOTES = '"“”„'
_FIELD = re.compile(r"([A-Za-z]+)(!=|<=|>=|[:=<>])")
_BARE = re.compile(r"[^\s()]*")
_QUOTED = re.compile(f"[{_QUOTES}]([^{_QUOTES}]*)[{_QUOTES}]")
_SINGLE_QUOTED = re.compile(r"['‘](.+?)['’](?=[\s)]|$)")
_CONNECTIVE = re.compile(r"(or|and)(?=[\s()]|$)", re.IGNORECASE)


class QueryError(ManatableError):
    """`reason` says what is wrong with `query[start:end]`."""

    def __init__(self, reason: str, query: str, start: int, end: int) -> None:
        self.reason, self.query, self.start, self.end = reason, query, start, max(end, start + 1)
        left = max(0, start - 40)
        shown = re.sub(r"\s", " ", query[left : left + 100])
        super().__init__(f"{reason}\n  {shown}\n  {' ' * (start - left)}{'^' * min(self.end - start, 60)}")


class Term(Struct, frozen=True):
    field: str
    """Lower case. Empty for a bare word or phrase, and "!" for an exact name."""
    operator: str
    value: str
    start: int
    end: int


class Not(Struct, frozen=True):
    part: "Node"


class All(Struct, frozen=True):
    parts: "tuple[Node, ...]"


class Either(Struct, frozen=True):
    parts: "tuple[Node, ...]"


Node = Term | Not | All | Either


def parse(query: str) -> Node:
    """Parse a query, or raise `QueryError`. An empty query gives an empty `All`, which matches every card."""
    if len(query) > LONGEST_QUERY:
        raise QueryError(f"A search is limited to {LONGEST_QUERY:,} characters.", query, LONGEST_QUERY, len(query))
    parser = _Parser(query)
    tree = parser.alternatives(depth=0)
    if parser.next_character():
        raise parser.error("This parenthesis was never opened.", parser.at, parser.at + 1)
    return tree


class _Parser:
    def __init__(self, query: str) -> None:
        self.query = query
        self.at = 0

    def error(self, reason: str, start: int, end: int) -> QueryError:
        return QueryError(reason, self.query, start, end)

    def next_character(self) -> str:
        while self.query[self.at : self.at + 1].isspace():
            self.at += 1
        return self.query[self.at : self.at + 1]

    def alternatives(self, depth: int) -> Node:
        groups: list[list[Node]] = [[]]
        while self.next_character() not in ("", ")"):
            connective = _CONNECTIVE.match(self.query, self.at)
            if connective is None:
                groups[-1].append(self.unit(depth))
                continue
            self.at = connective.end()
            if not groups[-1] or self.next_character() in ("", ")"):
                raise self.error(f'"{connective[0]}" needs something to search for on each side.', *connective.span())
            if connective[0].lower() == "or":
                groups.append([])
        parts = tuple(All(tuple(group)) for group in groups)
        return parts[0] if len(parts) == 1 else Either(parts)

    def unit(self, depth: int) -> Node:
        start = self.at
        negated = False
        while self.query.startswith("-", self.at):
            negated = not negated
            self.at += 1
        if self.at > start and self.query[self.at : self.at + 1].strip() in ("", ")"):
            raise self.error("A minus sign goes right before the term it leaves out, as in -t:land.", start, self.at)
        node = self.group(depth + 1) if self.query[self.at] == "(" else self.term()
        return Not(node) if negated else node

    def group(self, depth: int) -> Node:
        start = self.at
        if depth > DEEPEST_NESTING:
            raise self.error(f"Parentheses are limited to {DEEPEST_NESTING} deep.", start, start + 1)
        self.at += 1
        node = self.alternatives(depth)
        if self.next_character() != ")":
            raise self.error("This parenthesis is never closed.", start, start + 1)
        self.at += 1
        if node == All(()):
            raise self.error("There is nothing between these parentheses.", start, self.at)
        return node

    def term(self) -> Term:
        start = self.at
        field = operator = ""
        if self.query[start] == "!":
            field, operator, self.at = "!", ":", start + 1
        elif match := _FIELD.match(self.query, start):
            field, operator, self.at = match[1].lower(), match[2], match.end()
        return Term(field, operator, self.value(), start, self.at)

    def value(self) -> str:
        if quoted := _QUOTED.match(self.query, self.at) or _SINGLE_QUOTED.match(self.query, self.at):
            self.at = quoted.end()
            return quoted[1]
        if self.query.startswith(tuple(_QUOTES), self.at):
            raise self.error("This quotation mark is never closed.", self.at, len(self.query))
        bare = _BARE.match(self.query, self.at)
        assert bare is not None
        self.at = bare.end()
        return bare[0]
