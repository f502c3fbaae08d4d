"""How a route is written: a typed function, and who may call it.

    @route("GET", "/api/cards", who="member")
    def search_cards(call: Call, args: Search) -> Found: ...

`args` is optional. It is read from the query string for GET and uploads, and from a JSON body otherwise; a `{name}`
in the path fills the field of that name. The result is a msgspec type, None or a `Download`. A plain function runs in
a worker thread and an `async` one on the event loop. Every module in `server/routes/` is loaded.
"""

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeVar, get_type_hints

from manatable.server.http.call import Call

__all__ = ["KB", "MB", "ApiRoute", "Call", "Download", "all_routes", "route"]

KB = 1024
MB = 1024 * KB

Who = Literal["anyone", "member", "seat", "doorkeeper", "owner", "gm", "host"]
"""A member is the host or any admitted seat. An owner is the GM or, with no GM, the player who started the game.
A doorkeeper is an owner, or a player whom that owner allows to let people in.

Only "seat", "doorkeeper", "owner" and "gm" routes are sure to have `call.room`.
"""
Method = Literal["GET", "POST"]
Handler = TypeVar("Handler", bound=Callable[..., object])


@dataclass(frozen=True)
class Download:
    """Bytes or a file. With a `filename` the browser saves it; a `temporary` file is deleted once it is sent."""

    content: bytes | Path
    media_type: str
    filename: str = ""
    temporary: bool = False
    cache: str = "no-store"
    in_ranges: bool = False
    """Whether a caller may ask for a range of the bytes."""


@dataclass(frozen=True)
class ApiRoute:
    name: str
    method: Method
    path: str
    who: Who
    limit: int
    upload: bool
    handler: Callable[..., object]
    args: type | None
    result: object


_routes: dict[str, ApiRoute] = {}


def route(
    method: Method, path: str, *, who: Who, limit: int = 256 * KB, upload: bool = False
) -> Callable[[Handler], Handler]:
    """Register a route under its function's name. With `upload`, the body is streamed to the file `call.upload`."""

    def register(handler: Handler) -> Handler:
        name, hints = handler.__name__, get_type_hints(handler, include_extras=True)
        if name in _routes:
            raise ValueError(f"Two routes are called {name}")
        _routes[name] = ApiRoute(name, method, path, who, limit, upload, handler, hints.get("args"), hints["return"])
        return handler

    return register


def all_routes() -> list[ApiRoute]:
    """Load and return every route. Fixed paths come first, so that a `{name}` pattern never matches in their place."""
    package = importlib.import_module("manatable.server.routes")
    for module in pkgutil.iter_modules(package.__path__):
        importlib.import_module(f"{package.__name__}.{module.name}")
    return sorted(_routes.values(), key=lambda found: (found.path.count("{"), found.name))
