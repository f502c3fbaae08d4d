"""The web application: the page, the routes and the socket, behind the guard."""

from functools import partial

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.types import ASGIApp, Receive, Scope, Send

from manatable.server.hosting.homecoming import Homecoming
from manatable.server.hosting.host import Host
from manatable.server.hosting.outfitter import Outfitter
from manatable.server.hosting.tuner import Tuner
from manatable.server.http.api import all_routes
from manatable.server.http.endpoint import endpoint, problem
from manatable.server.http.guard import Guard
from manatable.server.http.page import BuiltPage
from manatable.server.http.session import serve_socket


def create_app(host: Host) -> ASGIApp:
    host.rooms.attendants += [Outfitter, partial(Tuner, host.simulations), partial(Homecoming, host.rooms.shelf)]
    page = BuiltPage()
    routes: list[BaseRoute] = [Route("/healthz", _healthy), Route("/ws", _not_a_socket, methods=["GET", "POST"])]
    routes += [Route(found.path, endpoint(host, found), methods=[found.method]) for found in all_routes()]
    routes.append(Route("/api/{rest:path}", _no_such_route, methods=["GET", "POST"]))
    routes += [Route("/", page.index), Mount("/static", page)]
    web = Starlette(routes=routes, exception_handlers={Exception: _unexpected})

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        # The socket goes round Starlette, whose layers every message would otherwise pass through.
        if scope["type"] == "websocket" and scope["path"] == "/ws":
            await serve_socket(host, scope, receive, send)
        else:
            await web(scope, receive, send)

    return Guard(app, host)


async def _healthy(request: Request) -> Response:
    return PlainTextResponse("ok")


async def _not_a_socket(request: Request) -> Response:
    return problem(426, "This address is for WebSockets. A proxy must pass on the Upgrade and Connection headers.")


async def _no_such_route(request: Request) -> Response:
    return problem(404, "There is no such route. If Manatable was upgraded, reload the page.")


async def _unexpected(request: Request, error: Exception) -> Response:
    return problem(500, "Something went wrong in Manatable. The host's terminal has the details.")
