"""Serving one `ApiRoute`: check the caller, read the arguments within the limit, and encode the answer."""

import inspect
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, nullcontext
from pathlib import Path
from urllib.parse import quote

import msgspec
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response

from manatable.engine.model import codec
from manatable.errors import ManatableError
from manatable.server.errors import Forbidden, TooLarge, Unauthorized, status_of
from manatable.server.hosting.host import Host
from manatable.server.http.answers import Answers
from manatable.server.http.api import KB, MB, ApiRoute, Download, Who
from manatable.server.http.call import Call
from manatable.store.errors import explained


def endpoint(host: Host, route: ApiRoute) -> Callable[[Request], Awaitable[Response]]:
    answers = Answers()

    async def serve(request: Request) -> Response:
        async def carry_out() -> Response:
            return _respond(await _run(host, route, request), request)

        answered = False
        # Anyone could keep such a request open, by sending its body slowly.
        if route.who == "anyone" and route.method == "POST":
            host.wait_in_lobby(request.scope, lambda: answered)
        try:
            if id := request.headers.get("idempotency-key"):
                return await answers.once((id, request.headers.get("authorization"), request.url.path), carry_out)
            return await carry_out()
        except ManatableError as error:
            return problem(status_of(error), str(error))
        except ClientDisconnect:
            return problem(400, "The request was cut off.")
        finally:
            answered = True

    return serve


def problem(status: int, message: str) -> Response:
    return _json({"error": message}, status)


async def _run(host: Host, route: ApiRoute, request: Request) -> object:
    key = request.headers.get("authorization", "").removeprefix("Bearer ").strip()
    call = await Call.identify(host, key, f"{request.url.scheme}://{request.headers['host']}")
    call.visitor = host.visitor(request.scope)
    _admit(call, route.who)
    # A player's requests take turns, so that a flood of them uses one worker thread and not all.
    async with host.turn_of(call.room.id, call.seat) if call.is_seated and not call.is_gm else nullcontext():
        return await _handle(call, route, request)


async def _handle(call: Call, route: ApiRoute, request: Request) -> object:
    arguments: list[object] = [call]
    if route.args is not None:
        arguments.append(await _read_args(route, route.args, request))
    with explained("The data folder"), ExitStack() as drafts:
        if route.upload:
            call.upload = drafts.enter_context(call.host.folder.draft())
            await _receive_file(route, request, call.upload)
        if inspect.iscoroutinefunction(route.handler):
            return await route.handler(*arguments)
        return await run_in_threadpool(route.handler, *arguments)


def _admit(call: Call, who: Who) -> None:
    if who == "anyone":
        return
    if not call.is_host and not call.is_seated:
        raise Unauthorized("This link does not open a seat. Ask the GM for your link, or use the host link.")
    if who == "host" and not call.is_host:
        raise Forbidden("Only the host can do that. The host link is printed when Manatable starts.")
    if who == "seat" and not call.is_seated:
        raise Forbidden("That needs a seat at a table. Open a campaign first.")
    if who == "doorkeeper" and call.is_seated and call.room.may_admit(call.seat):
        return
    if who in ("doorkeeper", "owner") and not (call.is_seated and call.room.is_owner(call.seat)):
        raise Forbidden("Only the GM can do that or, with no GM, whoever started the game.")
    if who == "gm" and not call.is_gm:
        raise Forbidden("Only the GM can do that.")


async def _read_args(route: ApiRoute, kind: type, request: Request) -> object:
    try:
        if route.method == "GET" or route.upload:
            return msgspec.convert({**request.query_params, **request.path_params}, kind, strict=False)
        body = b"".join([chunk async for chunk in _chunks(route, request)])
        fields = msgspec.json.decode(body or b"{}", type=dict[str, object])
        return msgspec.convert({**fields, **request.path_params}, kind, str_keys=True, dec_hook=codec.dec_hook)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise ManatableError(f"The request could not be read: {error}") from None


async def _receive_file(route: ApiRoute, request: Request, path: Path) -> None:
    with path.open("wb") as file:
        async for chunk in _chunks(route, request):
            await run_in_threadpool(file.write, chunk)


async def _chunks(route: ApiRoute, request: Request) -> AsyncIterator[bytes]:
    unit, name = next(it for it in ((10**9, "GB"), (MB, "MB"), (KB, "KB")) if route.limit >= it[0])
    limit = f"{route.limit // unit} {name}"
    too_large = TooLarge(f"That is too large: the limit is {limit}.")
    if int(request.headers.get("content-length", 0)) > route.limit:
        raise too_large
    size = 0
    async for chunk in request.stream():
        size += len(chunk)
        if size > route.limit:
            raise too_large
        yield chunk


def _respond(result: object, request: Request) -> Response:
    if not isinstance(result, Download):
        return _json(result, 200)
    headers = {"cache-control": result.cache}
    if result.filename:
        headers["content-disposition"] = f"attachment; filename*=UTF-8''{quote(result.filename, safe='')}"
    if isinstance(result.content, bytes) and result.in_ranges:
        return _ranged(result.content, request.headers.get("range", ""), result.media_type, headers)
    if isinstance(result.content, bytes):
        return Response(result.content, media_type=result.media_type, headers=headers)
    cleanup = BackgroundTask(result.content.unlink, missing_ok=True) if result.temporary else None
    return FileResponse(result.content, media_type=result.media_type, headers=headers, background=cleanup)


def _ranged(content: bytes, wanted: str, media_type: str, headers: dict[str, str]) -> Response:
    """Answer a request for one range. Any other gets the whole, as HTTP allows."""
    size, headers = len(content), headers | {"accept-ranges": "bytes"}
    found = re.fullmatch(r"bytes=([0-9]{1,18})-([0-9]{0,18})|bytes=-([0-9]{1,18})", wanted)
    if not found:
        return Response(content, 200, headers, media_type)
    start = int(found[1]) if found[1] else max(0, size - int(found[3]))
    stop = min(size, int(found[2]) + 1) if found[2] else size
    if start >= stop:
        return Response(b"", 416, headers | {"content-range": f"bytes */{size}"})
    headers["content-range"] = f"bytes {start}-{stop - 1}/{size}"
    return Response(content[start:stop], 206, headers, media_type)


def _json(value: object, status: int) -> Response:
    return Response(msgspec.json.encode(value), status, {"cache-control": "no-store"}, "application/json")
