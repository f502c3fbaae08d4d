"""A request that is sent again, because its answer was lost, gets that answer and is not carried out twice."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable

from starlette.responses import Response

KEPT = 64


class Answers:
    """One route's latest responses, by request. Errors are not kept, so a failed request can be tried again."""

    def __init__(self) -> None:
        self._answers: dict[Hashable, asyncio.Future[Response | None]] = {}

    async def once(self, request: Hashable, serve: Callable[[], Awaitable[Response]]) -> Response:
        while earlier := self._answers.get(request):
            if answer := await asyncio.shield(earlier):
                return Response(answer.body, answer.status_code, answer.headers)
        mine = self._answers[request] = asyncio.get_running_loop().create_future()
        kept = None
        try:
            answer = await serve()
            if answer.media_type == "application/json":
                kept = answer
            return answer
        finally:
            mine.set_result(kept)
            if kept is None:
                del self._answers[request]
            for old in [key for key, it in self._answers.items() if it.done()][:-KEPT]:
                del self._answers[old]
