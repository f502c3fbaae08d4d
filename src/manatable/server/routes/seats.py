"""Invitations, joining, and each seat's personal link."""

from functools import lru_cache
from typing import Literal

import segno
from msgspec import Struct

from manatable.engine.commands.campaign import RenameSeat
from manatable.engine.runtime.execute import TABLE
from manatable.server.errors import Forbidden, NotFound, Unauthorized
from manatable.server.hosting.addresses import host_name, is_loopback
from manatable.server.http.api import Call, route
from manatable.server.names import Name, clean_name
from manatable.server.sockets.wire import CampaignInfo, JoinRequest
from manatable.store.keys import Key


class KnownName(Struct):
    """A seat that someone who has played here before can ask for by name."""

    name: str
    spectator: bool


class Identity(Struct):
    """What a key opens."""

    status: Literal["host", "invited", "waiting", "seated", "unknown"]
    campaign: CampaignInfo | None = None
    seat: str | None = None
    name: str = ""
    names: list[KnownName] = []
    """For an invitation."""


class Link(Struct):
    """`qr` is a picture's data: address. A link that is `local` only works on the host's computer."""

    key: str
    url: str
    qr: str
    local: bool


class SeatLink(Struct):
    """A spectator's seat also has `tv`, which opens it in large type."""

    seat: str
    name: str
    role: Literal["gm", "player", "spectator"]
    link: Link
    tv: Link | None


class AccessView(Struct):
    """Everyone who may come in, or is asking to."""

    invitations: list[Link]
    requests: list[JoinRequest]
    seats: list[SeatLink]


class Newcomer(Struct, forbid_unknown_fields=True):
    name: Name
    spectator: bool = False


class Admission(Struct, forbid_unknown_fields=True):
    """With `seat`, the person takes over a seat that exists, as when a player has lost their link."""

    request: str
    seat: str | None = None


class WhichRequest(Struct, forbid_unknown_fields=True):
    request: str


class WhichSeat(Struct, forbid_unknown_fields=True):
    seat: str


class NewSeatName(WhichSeat):
    name: Name


class WhichInvitation(Struct, forbid_unknown_fields=True):
    key: str


@route("GET", "/api/whoami", who="anyone")
async def whoami(call: Call) -> Identity:
    if call.key is None:
        return Identity("host" if call.is_host else "unknown")
    if call.is_seated:
        return Identity("seated", call.room.info, call.seat, call.room.seats[call.seat].name)
    if call.key.kind == "request":
        return Identity("waiting", call.room.info, name=call.key.name)
    guests = (seat for seat in call.room.seats.values() if not call.room.is_owner(seat.id))
    names = [KnownName(seat.name, seat.role == "spectator") for seat in guests]
    return Identity("invited", call.room.info, names=names)


@route("POST", "/api/join", who="anyone")
async def join(call: Call, args: Newcomer) -> Link:
    """Called with an invitation's key. The answer is the personal link, which opens a seat once the GM agrees."""
    if call.key is None or call.key.kind != "invitation":
        raise Unauthorized("This invitation is no longer open. Ask the GM for a new one.")
    return _link(call, await call.room.access.knock(clean_name(args.name), args.spectator, call.visitor))


@route("POST", "/api/join/withdraw", who="anyone")
async def withdraw(call: Call) -> None:
    """Called with the key that `join` gave, while it waits."""
    if call.key is None or call.key.kind != "request":
        raise NotFound("You are not waiting to be let in.")
    await call.room.access.decline(call.key.seat, "You took your request back.")


@route("GET", "/api/link", who="seat")
def my_link(call: Call) -> Link:
    assert call.key is not None
    return _link(call, call.key)


@route("GET", "/api/door", who="owner")
async def door(call: Call) -> AccessView:
    seats = [key for key in await call.room.access.seat_keys() if call.is_gm or not call.room.is_gm(key.seat)]
    invitations = [_link(call, key) for key in call.room.access.keys("invitation")]
    return AccessView(invitations, call.room.access.requests(), [_seat_link(call, key) for key in seats])


@route("POST", "/api/door/admit", who="doorkeeper")
async def admit(call: Call, args: Admission) -> None:
    if args.seat and not call.room.is_owner(call.seat):
        raise Forbidden("Only whoever started the game can give away a seat that someone has had.")
    if args.seat and args.seat == call.room.soloist:
        raise Forbidden("The seat that started the game is not given away. Open its link on your other device.")
    await call.room.access.admit(args.request, args.seat and _within_reach(call, args.seat))


@route("POST", "/api/door/decline", who="doorkeeper")
async def decline(call: Call, args: WhichRequest) -> None:
    await call.room.access.decline(args.request)


@route("POST", "/api/door/invitations", who="owner")
async def new_invitation(call: Call) -> Link:
    return _link(call, await call.room.access.invite())


@route("POST", "/api/door/invitations/revoke", who="owner")
async def revoke_invitation(call: Call, args: WhichInvitation) -> None:
    await call.room.access.revoke_invitation(args.key)


@route("POST", "/api/door/seats", who="owner")
async def add_seat(call: Call, args: Newcomer) -> SeatLink:
    """A seat with nobody in it yet: a player on paper, or a shared screen."""
    return _seat_link(call, await call.room.access.add_seat(clean_name(args.name), args.spectator))


@route("POST", "/api/door/seats/{seat}/renew", who="owner")
async def renew_link(call: Call, args: WhichSeat) -> SeatLink:
    """Revoke every link to the seat, and make a new one."""
    return _seat_link(call, await call.room.access.renew(_within_reach(call, args.seat)))


@route("POST", "/api/door/seats/{seat}/name", who="owner")
async def rename_seat(call: Call, args: NewSeatName) -> None:
    await call.room.submit(TABLE.id, RenameSeat(_within_reach(call, args.seat), clean_name(args.name)))


@route("POST", "/api/door/seats/{seat}/remove", who="owner")
async def remove_seat(call: Call, args: WhichSeat) -> None:
    if args.seat == call.room.soloist:
        raise Forbidden("The seat that started the game cannot be removed.")
    await call.room.access.remove_seat(args.seat)


def _within_reach(call: Call, seat: str) -> str:
    """With no GM, the GM's seat holds the story's secrets, and nobody may have it."""
    if call.room.is_gm(seat) and not call.is_gm:
        raise Forbidden("In this game the table is the GM.")
    return seat


def _seat_link(call: Call, key: Key) -> SeatLink:
    seat = call.room.seats[key.seat]
    tv = _link(call, key, "/tv") if seat.role == "spectator" else None
    return SeatLink(seat.id, seat.name, seat.role, _link(call, key), tv)


def _link(call: Call, key: Key, page: str = "") -> Link:
    # The key follows "#", so that it reaches no proxy's log.
    address = call.host.address_for_friends(call.asked_at)
    url = f"{address}/#{'join' if key.kind == 'invitation' else 'seat'}={key.secret}{page}"
    authority = address.split("/")[2]
    local = is_loopback(host_name(authority)) and not call.host.tunnel.carries(authority)
    return Link(key.secret, url, _qr_code(url), local)


@lru_cache(maxsize=64)
def _qr_code(url: str) -> str:
    return segno.make(url, error="l", micro=False).svg_data_uri(scale=4, border=4, light="#fff")
