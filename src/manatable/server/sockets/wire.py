"""What travels on the socket, as JSON text. The first message from a page is `Hello`.

A request has an `id`, and gets one answer with the same id. Sending a change again under its id is harmless.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from manatable.binder.document import Head, Home
from manatable.engine.model.log import Line
from manatable.engine.runtime.preview import Preview
from manatable.engine.table.command import Order
from manatable.engine.table.questions import Question
from manatable.views.diff import Diff
from manatable.views.view_types import View

Id = Annotated[str, Meta(min_length=1, max_length=64)]
Coordinate = Annotated[float, Meta(ge=-1e6, le=1e6)]
GestureKind = Literal["ping", "drag", "drop", "measure"]


class CampaignInfo(Struct, frozen=True):
    id: str
    name: str
    game: str
    rehearsal: bool


class JoinRequest(Struct):
    id: str
    name: str
    spectator: bool


class LogEntry(Struct, omit_defaults=True):
    """What one seat may read of one command. `at` is in seconds since 1970."""

    id: str
    at: int
    lines: list[Line]
    undone: bool = False
    reversal: str = ""
    """Its kind, if it is an undo, a redo, a rewind or a return."""
    edits: bool = False
    """It changed a document, which no undo takes back. Only the GM is told."""
    stays: bool = False
    """It changed nothing that an undo takes back. Only the GM is told."""


class Actor(Struct):
    name: str
    actions: int


class PlaySummary(Struct):
    """A summary of some log entries. `first` and `last` are their first and last lines, or empty if there are none."""

    actions: int
    actors: list[Actor]
    since: int
    until: int
    first: str
    last: str


class Stretch(Struct):
    """Play that is set aside. `id`, `reversal`, `by` and `at` are of the undo, rewind or return that did it."""

    id: str
    reversal: str
    by: str
    at: int
    play: PlaySummary


# From the page


class Sent(Struct, forbid_unknown_fields=True):
    pass


class Hello(Sent, tag="hello"):
    key: Annotated[str, Meta(max_length=200)]


class SendOrder(Order, frozen=True, tag="order"):
    """Answered by `Ack`, `Refusal` or `OrderQuestion`."""


class AskPreview(Order, frozen=True, tag="preview"):
    """Answered by `PreviewResult` or `Refusal`."""


class Undo(Sent, tag="undo"):
    id: Id


class Redo(Sent, tag="redo"):
    id: Id


class Rewind(Sent, tag="rewind"):
    """Take back the log entry `to` and everything after it."""

    id: Id
    to: Id


class Return(Sent, tag="return"):
    """Put the table as it was just before the undo, rewind or return `to`."""

    id: Id
    to: Id


class AskWhatGoes(Sent, tag="what_goes"):
    """Ask what an `Undo`, a `Rewind` or a `Return` would do. For the GM; answered by `WhatGoes`. Undo ignores `to`."""

    id: Id
    by: Literal["undo", "rewind", "return"]
    to: Id


class AskSetAside(Sent, tag="set_aside"):
    """Ask for the stretches of undone play, latest first, older than `before`. For the GM; answered by `SetAside`."""

    id: Id
    before: Id | None = None
    undos: bool = True


class AskOlder(Sent, tag="older"):
    """Ask for the log entries older than `before`. Answered by `OlderLog`."""

    id: Id
    before: Id


class SeeAs(Sent, tag="see_as"):
    """The GM looks through another seat's eyes, and still acts as the GM. Answered by `Welcome`."""

    seat: Id | None = None


class Resync(Sent, tag="resync"):
    """Ask for the whole view afresh. Answered by `Welcome`."""


class SendGesture(Sent, tag="gesture"):
    """Passed on to the seats that may see it, and never stored."""

    kind: GestureKind
    points: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Meta(max_length=400)] = ()
    subject: Annotated[str, Meta(max_length=64)] = ""


class Heartbeat(Sent, tag="heartbeat"):
    """Checks that the connection is alive. The server sends it straight back."""


TakeBack = Undo | Redo | Rewind | Return
AskAboutLog = AskWhatGoes | AskSetAside

ClientMessage = (
    Hello
    | SendOrder
    | AskPreview
    | TakeBack
    | AskWhatGoes
    | AskSetAside
    | AskOlder
    | SeeAs
    | Resync
    | SendGesture
    | Heartbeat
)


# From the server


class Waiting(Struct, tag="waiting"):
    """The GM has not admitted this key yet. `Welcome` follows when they do."""

    campaign: CampaignInfo
    name: str
    attended: bool
    """Whether anyone who lets people in is at the table. It is sent again when that changes."""


class Welcome(Struct, tag="welcome"):
    """Replaces whatever the page held. `log` is oldest first. `seeing` differs from `seat` after `SeeAs`."""

    n: int
    campaign: CampaignInfo
    seat: str
    seeing: str
    view: View
    log: list[LogEntry]
    more_log: bool
    online: list[str]


class Update(Struct, tag="update", omit_defaults=True):
    """`n` is one more than the last `Welcome` or `Update` had. `undone` marks and unmarks earlier log entries."""

    n: int
    diff: Diff
    log: list[LogEntry] = []
    undone: dict[str, bool] = {}
    log_from: str = ""
    """Set when `undone` was too long to send whole. A page forgets the log entries before this one."""


class Ack(Struct, tag="ack"):
    """The request's change is saved, and its `Update` has been sent."""

    id: str


class Refusal(Struct, tag="refusal"):
    """Nothing changed. `id` is empty if the message could not be read that far."""

    id: str
    reason: str
    rule: str = ""
    overridable: bool = False


class OrderQuestion(Struct, tag="question"):
    """Nothing changed. Send the order again, with the answer in `answers` under `key`."""

    id: str
    key: str
    question: Question


class PreviewResult(Struct, tag="preview"):
    id: str
    preview: Preview


class OlderLog(Struct, tag="older"):
    id: str
    log: list[LogEntry]
    more_log: bool


class WhatGoes(Struct, tag="what_goes"):
    id: str
    going: PlaySummary | None
    coming: PlaySummary | None


class SetAside(Struct, tag="set_aside"):
    id: str
    stretches: list[Stretch]
    more: bool


class Presence(Struct, tag="presence"):
    online: list[str]


class Requests(Struct, tag="requests"):
    """For the GM or, with no GM, the players: everyone who is waiting to be admitted."""

    requests: list[JoinRequest]


class Gesture(Struct, tag="gesture"):
    seat: str
    kind: GestureKind
    points: tuple[tuple[float, float], ...]
    subject: str


class BinderNews(Struct, tag="binder"):
    """Documents that this seat may read have changed, or are gone. After a `Welcome`, a page reads them afresh."""

    home: Home
    changed: list[Head]
    gone: list[str]


class Showing(Struct, tag="showing"):
    """The GM puts this page of the journal on the seat's screen."""

    page: str


class Goodbye(Struct, tag="goodbye"):
    """Show the reason, and do not reconnect unasked."""

    reason: str


ServerMessage = (
    Waiting
    | Welcome
    | Update
    | Ack
    | Refusal
    | OrderQuestion
    | PreviewResult
    | OlderLog
    | WhatGoes
    | SetAside
    | Presence
    | Requests
    | Gesture
    | BinderNews
    | Showing
    | Goodbye
    | Heartbeat
)
