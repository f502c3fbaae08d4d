"""The state of the host's shelf, and its backups. Its documents go by the binder's routes."""

from msgspec import Struct
from starlette.concurrency import run_in_threadpool

from manatable.server.http.api import Call, route
from manatable.store.backups import Backup


class ShelfState(Struct):
    problems: list[str]
    backups: list[Backup]


class WhichShelfBackup(Struct, forbid_unknown_fields=True):
    backup: str


@route("GET", "/api/shelf", who="host")
def shelf_state(call: Call) -> ShelfState:
    shelf = call.host.rooms.shelf
    return ShelfState(shelf.problems(), shelf.list_backups())


@route("POST", "/api/shelf/backups", who="host")
def back_up_shelf(call: Call) -> Backup:
    return call.host.rooms.shelf.back_up()


@route("POST", "/api/shelf/restore", who="host")
async def restore_shelf(call: Call, args: WhichShelfBackup) -> None:
    shelf = call.host.rooms.shelf
    await run_in_threadpool(shelf.restore, args.backup)
    await run_in_threadpool(shelf.binder)
    await shelf.spread_cards()
