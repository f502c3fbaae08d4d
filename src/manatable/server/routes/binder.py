"""Documents of every kind, in the caller's campaign or on the host's shelf."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool

from manatable.binder.access import NoSuchDocument
from manatable.binder.document import LARGEST_BODY, Audience, Document, DocumentId, Head, Home, Revision, Stamp
from manatable.binder.kinds import mark_as_copy
from manatable.cards.model import Card
from manatable.server.http.api import KB, Call, route
from manatable.server.http.writing import Saved, desk_of

RevisionNumber = Annotated[int, Meta(ge=0, le=2**53)]


class InBinder(Struct, forbid_unknown_fields=True, kw_only=True):
    home: Home = "campaign"


class BinderSearch(InBinder):
    kind: Annotated[str, Meta(max_length=64)] = ""
    search: Annotated[str, Meta(max_length=1000)] = ""
    drafts: bool = False
    """List only the documents that have unfinished text and are not in the trash."""


class WhichKind(InBinder):
    kind: Annotated[str, Meta(min_length=1, max_length=64)]


class WhichDocument(InBinder):
    id: DocumentId


class WhichRevision(WhichDocument):
    number: RevisionNumber


class DocumentSave(WhichDocument):
    """`base` is the revision that the text was made from: 0 for a new document, whose id the page chooses."""

    body: dict[str, Any]
    base: RevisionNumber
    draft: bool = False
    stamp: Stamp = Stamp()
    settle: bool = False
    """The writer has chosen between the document's text and its rival."""
    copy_of: str = ""
    """A document whose cards this one may take, where the library lacks them."""
    as_copy: bool = False
    """Its title is to say that it is a copy."""


class DocumentTrashing(WhichDocument):
    trashed: bool = True


class DocumentMove(WhichDocument):
    to: Annotated[int, Meta(ge=0, le=10**6)]


class DocumentSharing(WhichDocument):
    audience: Audience


class RevisionText(Struct):
    body: Raw
    cards: dict[str, Card]


@route("GET", "/api/binder", who="member")
def search_binder(call: Call, args: BinderSearch) -> list[Head]:
    desk = desk_of(call, args.home)
    heads = desk.store.heads(desk.person, args.kind, args.search)
    return [head for head in heads if head.revision != head.finished and not head.trashed] if args.drafts else heads


@route("GET", "/api/binder/documents", who="member")
def read_documents(call: Call, args: WhichKind) -> list[Document]:
    desk = desk_of(call, args.home)
    return desk.store.documents(desk.person, args.kind)


@route("GET", "/api/binder/document", who="member")
def read_document(call: Call, args: WhichDocument) -> Document | None:
    desk = desk_of(call, args.home)
    return desk.store.read(desk.person, args.id)


@route("POST", "/api/binder/document", who="member", limit=LARGEST_BODY + 64 * KB)
async def save_document(call: Call, args: DocumentSave) -> Saved:
    """Save a document. A text that is not ready for use is kept as a draft, and `Saved.problem` says why."""
    desk = await run_in_threadpool(desk_of, call, args.home)
    if args.as_copy:
        mark_as_copy(args.body)
    text = await desk.text_of(args.body, like=(args.id, args.copy_of), draft=args.draft)
    return await desk.save(args.id, text, args.base, args.stamp, settle=args.settle)


@route("GET", "/api/binder/history", who="member")
def document_history(call: Call, args: WhichDocument) -> list[Revision]:
    desk = desk_of(call, args.home)
    return desk.store.history(desk.person, args.id)


@route("GET", "/api/binder/revision", who="member")
def read_revision(call: Call, args: WhichRevision) -> RevisionText:
    desk = desk_of(call, args.home)
    text = desk.store.revision(desk.person, args.id, args.number)
    return RevisionText(Raw(text.json), text.cards)


@route("POST", "/api/binder/revision", who="member")
async def restore_revision(call: Call, args: WhichRevision) -> Saved:
    """Save an old revision's text as the newest revision. The text that it replaces stays in the history."""
    desk = await run_in_threadpool(desk_of, call, args.home)
    old = await run_in_threadpool(desk.store.revision, desk.person, args.id, args.number)
    text = await desk.text_of(msgspec.json.decode(old.json), like=(args.id,))
    return await desk.save(args.id, replace(text, draft=old.draft), None, settle=True)


@route("POST", "/api/binder/trash", who="member")
async def trash_document(call: Call, args: DocumentTrashing) -> Head:
    desk = await run_in_threadpool(desk_of, call, args.home)
    change = await run_in_threadpool(desk.store.set_trashed, desk.person, args.id, trashed=args.trashed)
    await desk.binder.announce([change])
    if change.after is None:
        raise NoSuchDocument
    return change.after.head


@route("POST", "/api/binder/trash/empty", who="member")
async def empty_trash(call: Call, args: InBinder) -> None:
    desk = await run_in_threadpool(desk_of, call, args.home)
    await desk.binder.empty_trash(desk.person)


@route("POST", "/api/binder/move", who="member")
async def move_document(call: Call, args: DocumentMove) -> None:
    desk = await run_in_threadpool(desk_of, call, args.home)
    await desk.binder.announce(await run_in_threadpool(desk.store.move, desk.person, args.id, args.to))


@route("POST", "/api/binder/share", who="member")
async def share_document(call: Call, args: DocumentSharing) -> None:
    desk = await run_in_threadpool(desk_of, call, args.home)
    await desk.binder.announce([await run_in_threadpool(desk.store.share, desk.person, args.id, args.audience)])
