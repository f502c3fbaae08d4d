"""Who may come into a campaign: its keys, the people asking to join, and the sockets that each key has open."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from typing import Protocol

from manatable.engine.commands.campaign import AddSeat, RemoveSeat
from manatable.engine.model.entities import Seat
from manatable.engine.model.errors import Refused
from manatable.engine.runtime.execute import TABLE
from manatable.engine.table.command import Order
from manatable.server.errors import NotFound
from manatable.server.names import new_id
from manatable.server.rooms.audience import Audience
from manatable.server.sockets import wire
from manatable.server.sockets.connection import Connection
from manatable.store.campaign import CampaignFile
from manatable.store.keys import Key, new_secret

MAX_REQUESTS = 20
MAX_INVITATIONS = 10
_REVOKED = "The GM has revoked this link. Ask for a new one."


class GuardedRoom(Protocol):
    """What `AccessControl` needs of a `Room`."""

    id: str
    info: wire.CampaignInfo
    seats: dict[str, Seat]
    file: CampaignFile
    queue: asyncio.Lock
    audience: Audience

    def hears_knocks(self, seat: str) -> bool: ...

    def may_admit(self, seat: str) -> bool: ...

    async def welcome(self, connection: Connection, seeing: str | None) -> None: ...

    async def carry_out(self, seat: Seat, order: Order, *, keys: Sequence[Key] = ()) -> None: ...


class AccessControl:
    def __init__(self, room: GuardedRoom) -> None:
        """Load the room's keys, and make one for any seat that has none. It blocks."""
        self._room = room
        self._keys = {key.secret: key for key in room.file.read_keys()}
        self._connections: set[Connection] = set()
        self._visitors: dict[str, str] = {}
        """Where each request to join came from, by its secret."""
        self._attended = False
        """Whether someone who lets people in is at the table, as those who wait were last told."""
        if missing := self._missing_keys():
            room.file.change_keys(missing, ())
            self._keys |= {key.secret: key for key in missing}

    def look_up(self, secret: str) -> Key | None:
        key = self._keys.get(secret)
        return None if key is None or (key.kind == "seat" and key.seat not in self._room.seats) else key

    def keys(self, kind: str) -> list[Key]:
        return [key for key in self._keys.values() if key.kind == kind]

    def requests(self) -> list[wire.JoinRequest]:
        return [wire.JoinRequest(key.seat, key.name, key.spectator) for key in self.keys("request")]

    async def seat_keys(self) -> list[Key]:
        """The newest key of each seat, in the seats' order."""
        async with self._room.queue:
            if missing := self._missing_keys():
                await self._change(put=missing)
            newest = {key.seat: key for key in self.keys("seat")}
            return [newest[seat] for seat in self._room.seats]

    # Sockets

    async def enter(self, connection: Connection) -> None:
        assert connection.key
        connection.key = self.look_up(connection.key.secret)
        if connection.key is None:
            raise Refused(_REVOKED)
        self._connections.add(connection)
        if connection.seat:
            await self._room.welcome(connection, None)
            self.tell_the_waiting()
        else:
            connection.send(wire.Waiting(self._room.info, connection.key.name, self._attended))

    def leave(self, connection: Connection) -> None:
        self._connections.discard(connection)
        self._room.audience.remove(connection)
        self.tell_the_waiting()

    def tell_the_waiting(self) -> None:
        """Call it when someone who lets people in may have come or gone."""
        before, self._attended = self._attended, any(map(self._room.may_admit, self._room.audience.online()))
        for connection in self._connections if self._attended != before else ():
            if connection.key and connection.key.kind == "request":
                connection.send(wire.Waiting(self._room.info, connection.key.name, self._attended))

    def hang_up_on_all(self, farewell: str) -> None:
        for connection in self._connections:
            connection.hang_up(farewell)

    # Invitations and requests

    async def invite(self) -> Key:
        async with self._room.queue:
            if len(self.keys("invitation")) >= MAX_INVITATIONS:
                raise Refused(f"A campaign has at most {MAX_INVITATIONS} open invitations. Revoke one first.")
            key = Key(new_secret(self._room.id), "invitation")
            await self._change(put=[key])
        return key

    async def revoke_invitation(self, secret: str) -> None:
        async with self._room.queue:
            await self._change(drop=[key for key in self.keys("invitation") if key.secret == secret])

    async def knock(self, name: str, spectator: bool, visitor: str) -> Key:
        async with self._room.queue:
            going = self._make_room_for(visitor)
            key = Key(new_secret(self._room.id), "request", new_id(), name, spectator)
            await self._change(put=[key], drop=going, farewell="Too many people were waiting. Ask to join again.")
            self._visitors[key.secret] = visitor
            self._announce_requests()
        return key

    def _make_room_for(self, visitor: str) -> list[Key]:
        """The request that must go, if any, so that one visitor's many requests keep nobody else from asking."""
        waiting = self.keys("request")
        if len(waiting) < MAX_REQUESTS:
            return []
        by_visitor = defaultdict[str, list[Key]](list)
        for key in waiting:
            by_visitor[self._visitors.get(key.secret, "")].append(key)
        most = max(by_visitor.values(), key=len)
        if len(most) <= len(by_visitor[visitor]) + 1:
            raise Refused(f"{MAX_REQUESTS} people are already waiting. Ask the GM to answer them first.")
        return most[:1]

    async def decline(self, request: str, farewell: str = "You were not let in.") -> None:
        async with self._room.queue:
            await self._change(drop=[self._request(request)], farewell=farewell)
            self._announce_requests()

    async def admit(self, request: str, seat: str | None) -> None:
        """Admit a waiting person to `seat`, or to a new seat if that is None."""
        async with self._room.queue:
            asking = self._request(request)
            if seat is None:
                key = await self._seat(asking.secret, asking.name, asking.spectator)
            else:
                key = Key(asking.secret, "seat", self._known(seat))
                await self._change(put=[key])
            self._visitors.pop(key.secret, None)
            self._announce_requests()
            waiting = self._connections_of([key])
        for connection in waiting:
            connection.key = key
            await self._room.welcome(connection, None)

    # Seats

    async def add_seat(self, name: str, spectator: bool) -> Key:
        async with self._room.queue:
            return await self._seat(new_secret(self._room.id), name, spectator)

    async def expect_from(self, campaign: str, seats: Sequence[str]) -> None:
        """Make a key to each seat, for whoever has that seat in another campaign."""
        async with self._room.queue:
            await self._change(put=[Key(new_secret(self._room.id), "seat", seat, campaign) for seat in seats])

    def key_waiting_for(self, campaign: str, seat: str) -> Key | None:
        """The key that `expect_from` made, until the seat's links are revoked."""
        return next((key for key in self._keys_to(seat) if key.name == campaign), None)

    async def renew(self, seat: str) -> Key:
        async with self._room.queue:
            key = Key(new_secret(self._room.id), "seat", self._known(seat))
            await self._change(put=[key], drop=self._keys_to(seat))
        return key

    async def remove_seat(self, seat: str) -> None:
        async with self._room.queue:
            await self._room.carry_out(TABLE, Order(new_id(), RemoveSeat(self._known(seat))))
            await self._change(drop=self._keys_to(seat))

    async def _seat(self, secret: str, name: str, spectator: bool) -> Key:
        key = Key(secret, "seat", new_id())
        command = AddSeat(key.seat, name, "spectator" if spectator else "player")
        await self._room.carry_out(TABLE, Order(new_id(), command), keys=[key])
        self._keys[secret] = key
        return key

    async def _change(self, put: Sequence[Key] = (), drop: Sequence[Key] = (), farewell: str = _REVOKED) -> None:
        await asyncio.to_thread(self._room.file.change_keys, put, drop)
        for key in drop:
            del self._keys[key.secret]
            self._visitors.pop(key.secret, None)
        self._keys |= {key.secret: key for key in put}
        for connection in self._connections_of(drop):
            connection.hang_up(farewell)
            self.leave(connection)

    def _missing_keys(self) -> list[Key]:
        keyed = {key.seat for key in self.keys("seat")}
        return [Key(new_secret(self._room.id), "seat", seat) for seat in self._room.seats if seat not in keyed]

    def _keys_to(self, seat: str) -> list[Key]:
        return [key for key in self.keys("seat") if key.seat == seat]

    def _connections_of(self, keys: Sequence[Key]) -> list[Connection]:
        secrets = {key.secret for key in keys}
        return [connection for connection in self._connections if connection.key and connection.key.secret in secrets]

    def _known(self, seat: str) -> str:
        if seat not in self._room.seats:
            raise NotFound("That seat is no longer at the table.")
        return seat

    def _request(self, id: str) -> Key:
        for key in self.keys("request"):
            if key.seat == id:
                return key
        raise NotFound("That person is no longer waiting.")

    def _announce_requests(self) -> None:
        for connection, reader in self._room.audience.readers.items():
            if self._room.hears_knocks(reader.seat.id):
                connection.send(wire.Requests(self.requests()))
