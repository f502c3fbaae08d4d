"""A page's Markdown as a tree that the browser draws, or as HTML for a file. HTML in the text stays text."""

import re
from collections import ChainMap
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from html import escape
from importlib import import_module
from itertools import chain
from typing import TYPE_CHECKING, Literal, cast, get_args

from msgspec import Struct

from manatable.binder import markup

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

Element = Literal[
    "p", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "blockquote", "pre", "code", "em", "strong", "s", "mark",
    "hr", "br", "table", "thead", "tbody", "tr", "th", "td",
]  # fmt: skip
Special = Literal[
    "text",
    "address",
    "link",
    "embed",
    "page",
    "card",
    "whole-card",
    "picture",
    "callout",
    "secret",
    "revealed",
    "comment",
    "task",
]

_DEEPEST = 30
"""Elements that lie deeper are dropped, and their words kept."""
_MOST_MISSING_CELLS = 100
"""A table ends once its rows lack so many cells. The parser fills them in, and 2 KB could make it 65,000."""
_MOST_REPEATED = 100_000
"""How many characters of addresses a page's reference links may stand for. One long address could fill the memory."""
_ELEMENTS = frozenset(get_args(Element))
_ADDRESS = re.compile(r"https?://|mailto:", re.IGNORECASE)
_DEFINITION = re.compile(
    rf"""\[([^\[\]]+)\]:[ \t]*<?((?:{_ADDRESS.pattern})[^\s<>]+)>?(?:[ \t]+(?:"[^"]*"|'[^']*'|\([^()]*\)))?[ \t]*""",
    re.IGNORECASE,
)
_CALLOUT = re.compile(r"\[!([\w-]+)\][+-]?\s*")
_TASK = re.compile(r"\[([ xX])\] ")
_MARKED = re.compile(r"==([^=\n]+)==|%%([^\n]*?)%%")
_BLOCK_ID = re.compile(r" \^[\w-]+\Z")


class PageNode(Struct, omit_defaults=True):
    """One piece of a page.

    `ref` is an "address"'s URL, a "link"'s or "embed"'s target, the id or key of a "page", "card" or "picture", a
    "callout"'s type, a secret part's fingerprint, "done" for a "task" that is, or the first number of an "ol".
    """

    tag: Element | Special
    text: str = ""
    ref: str = ""
    children: list["PageNode"] = []
    line: int = 0
    """Where a "task" is in the page's text. Its `text` is the rest of that line."""


def tree_of(text: str) -> list[PageNode]:
    """Each secret part is parsed by itself, so that its box holds exactly what readers do not get."""
    nodes: list[PageNode] = []
    lines, end = text.split("\n"), 0
    parts = markup.parts_of(text)
    sources = [part.text if part.secrecy == "plain" else part.body for part in parts]
    for part, source, tokens in zip(parts, sources, _parsed(parts, sources), strict=True):
        inside, end = _nodes(tokens), end + part.text.count("\n")
        for task in _tasks(inside):
            task.line = min(task.line + end - source.count("\n"), len(lines) - 1)
            task.text = markup.task_in(lines[task.line]) or ""
        nodes += inside if part.secrecy == "plain" else [PageNode(part.secrecy, part.name, part.fingerprint, inside)]
    return nodes


def _parsed(parts: Sequence[markup.TextPart], sources: Sequence[str]) -> list[list["Token"]]:
    """Parse each part. An address that is defined outside the secret parts holds for them all.

    A definition is drawn as text unless its readers see a link to it, or a writer would take it to be kept from them.
    """
    shared: dict[str, object] = {}
    for part, source in zip(parts, sources, strict=True):
        if part.secrecy == "plain" and "]:" in source:
            _parser().block.parse(source, _parser(), {"references": shared}, [])
    parsed = [_parser().parse(source, {"references": ChainMap({}, shared)}) for source in sources]
    links = [[it for token in tokens for it in token.children or () if "label" in it.meta] for tokens in parsed]
    left = _MOST_REPEATED
    for link in chain(*links):
        if (left := left - len(str(link.attrGet("href") or link.attrGet("src")))) < 0:
            link.attrs = {"src": ""}
    used = [{link.meta["label"] for link in own} for own in links]
    by_all = set[str]().union(*(own for part, own in zip(parts, used, strict=True) if part.secrecy != "secret"))
    for tokens, own in zip(parsed, used, strict=True):
        for token in tokens:
            token.hidden |= token.type == "definition" and (token.info in own or token.info in by_all)
    return parsed


def _tasks(nodes: Sequence[PageNode]) -> Iterator[PageNode]:
    for node in nodes:
        yield from [node] if node.tag == "task" else _tasks(node.children)


def as_html(text: str, link: Callable[[str], str | None], picture: Callable[[str], str | None]) -> str:
    """Render a text that has already been cut for its reader.

    `link` gives the address of a page by its title, and `picture` that of a picture by its key; None leaves words.
    """

    def html(node: PageNode) -> str:
        inside = "".join(map(html, node.children))
        words = escape(node.text)
        match node.tag:
            case "br" | "hr":
                return f"<{node.tag}>"
            case "address":
                return f'<a href="{escape(node.ref)}" rel="noreferrer">{inside}</a>'
            case "link" | "embed" if href := link(markup.page_named(node.ref)):
                return f'<a href="{escape(href)}">{words}</a>'
            case "picture" if source := picture(node.ref):
                return f'<img src="{escape(source)}" alt="{words}">'
            case "callout" | "secret" | "revealed":
                return f"<blockquote>{words and f'<p><strong>{words}</strong></p>'}{inside}</blockquote>"
            case "task":
                return "☑ " if node.ref else "☐ "
            case "ol" if node.ref:
                return f'<ol start="{escape(node.ref)}">{inside}</ol>'
            case tag if tag in _ELEMENTS:
                return f"<{tag}>{words}{inside}</{tag}>"
        return words + inside

    return "".join(map(html, tree_of(text)))


@cache
def _parser() -> "MarkdownIt":
    # Imported here, so that the server starts without it.
    from markdown_it import MarkdownIt

    vars(import_module("markdown_it.rules_block.table"))["MAX_AUTOCOMPLETED_CELLS"] = _MOST_MISSING_CELLS
    parser = MarkdownIt("commonmark", {"html": False, "store_labels": True}).enable(["table", "strikethrough"])
    parser.block.ruler.at("reference", _definition)
    parser.inline.ruler.before("link", "wikilink", _wikilink)
    # Escapes stay tokens of their own, so that an escaped mark is never taken for a callout, a task or a highlight.
    return parser.disable("text_join")


def _definition(state: "StateBlock", line: int, _end: int, silent: bool) -> bool:
    """Read `[label]: address`, for web addresses only, so that a line such as `[Ana]: Hello` stays what it is."""
    from markdown_it.common.utils import normalizeReference

    found = _DEFINITION.fullmatch(state.src, state.bMarks[line] + state.tShift[line], state.eMarks[line])
    if found and not silent:
        token = state.push("definition", "", 0)
        token.info, token.content, state.line = normalizeReference(found[1]), found[0], line + 1
        state.env["references"].setdefault(token.info, {"href": state.md.normalizeLink(found[2]), "title": ""})
    return bool(found)


def _wikilink(state: "StateInline", silent: bool) -> bool:
    found = markup.LINK.match(state.src, state.pos, state.posMax)
    if found and not silent:
        token = state.push("embed" if found[1] else "wikilink", "", 0)
        token.info, token.content = found[2].strip(), (found[3] or found[2].replace("#", " › ").lstrip(" ›")).strip()
    if found:
        state.pos = found.end()
    return bool(found)


def _nodes(tokens: Sequence["Token"]) -> list[PageNode]:
    open_nodes, depth = [PageNode("p")], 0
    for token in tokens:
        depth += token.nesting
        if token.hidden or (token.nesting and depth + (token.nesting < 0) > _DEEPEST):
            continue
        if token.nesting < 0:
            closed = open_nodes.pop()
            open_nodes[-1].children += _closed(closed)
        elif token.nesting > 0:
            ref = token.attrGet("href") or token.attrGet("start") or ""
            open_nodes.append(PageNode("address" if token.tag == "a" else cast(Element, token.tag), ref=str(ref)))
        else:
            open_nodes[-1].children += _leaves(token)
    return open_nodes[0].children


def _leaves(token: "Token") -> list[PageNode]:
    match token.type:
        case "inline":
            nodes = _nodes(token.children or ())
            if nodes and nodes[-1].tag == "text":
                nodes[-1].text = _BLOCK_ID.sub("", nodes[-1].text)
            if nodes and token.map and _TASK.match(token.content):
                nodes[0].line = token.map[0]
            return nodes
        case "wikilink" | "embed":
            return [PageNode("embed" if token.type == "embed" else "link", token.content, token.info)]
        case "image":
            source = str(token.attrGet("src"))
            if kept := markup.PICTURE.fullmatch(f"({source})"):
                return [PageNode("picture", token.content, kept[1])]
            # Loading it would tell another site who reads the page, and when.
            return [PageNode("code", f"![{token.content}]({source[:200]})")]
        case "definition":
            return [PageNode("p", children=[PageNode("text", token.content)])]
        case "softbreak" | "hardbreak":
            return [PageNode("br")]
        case "hr":
            return [PageNode("hr")]
        case "code_inline":
            return [PageNode("code", token.content)]
        case "fence" | "code_block":
            return [PageNode("pre", token.content)]
    tags: tuple[Element | Special, ...] = ("text", "mark", "comment")
    return [PageNode(tags[n % 3], words) for n, words in enumerate(_MARKED.split(token.content)) if words]


def _closed(node: PageNode) -> list[PageNode]:
    """Return what a finished element becomes, if it is a link to nowhere safe, a callout or a task."""
    if node.tag == "address" and not _ADDRESS.match(node.ref):
        return node.children
    first = node.children[0].children if node.children and node.children[0].tag == "p" else node.children
    if not first or first[0].tag != "text":
        return [node]
    if node.tag == "li" and (task := _TASK.match(first[0].text)):
        first[:1] = [
            PageNode("task", ref="" if task[1] == " " else "done", line=first[0].line),
            PageNode("text", first[0].text[task.end() :]),
        ]
    if node.tag == "blockquote" and (callout := _CALLOUT.match(first[0].text)):
        end = next((n for n, it in enumerate(first) if it.tag == "br"), len(first))
        title = "".join(map(_words, first[:end]))[callout.end() :] or callout[1].capitalize()
        del first[: end + 1]
        return [PageNode("callout", title, callout[1].lower(), node.children if first else node.children[1:])]
    return [node]


def _words(node: PageNode) -> str:
    return node.text + "".join(map(_words, node.children))
