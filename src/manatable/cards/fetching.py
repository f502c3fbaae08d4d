"""Talking to MTGJSON and Scryfall on their terms: our own agent string, spaced requests, and patience after a 429."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic, sleep, time
from typing import NamedTuple, TypeVar
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx
import msgspec
from socksio import SOCKSError

from manatable.cards.importer import Progress, no_progress
from manatable.cards.sources.files import LARGEST_UNPACKED
from manatable.errors import ManatableError
from manatable.version import version

Result = TypeVar("Result")

DOWNLOADS = "downloads"
_LARGEST_REPLY_MB = 30
_PENALTY_SECONDS = 30
_LONGEST_WAIT = 90
_CHECK_PROXY = "Check HTTPS_PROXY and ALL_PROXY, or the system's proxy settings."


class Service(NamedTuple):
    name: str
    variable: str
    """The environment variable that points it at a mirror."""
    default_address: str
    spacing: float = 0
    """Seconds between requests."""

    def address(self, path: str) -> str:
        return f"{(os.environ.get(self.variable) or self.default_address).rstrip('/')}/{path}"


MTGJSON = Service("MTGJSON", "MANATABLE_MTGJSON_URL", "https://mtgjson.com/api/v5")
SCRYFALL = Service("Scryfall", "MANATABLE_SCRYFALL_URL", "https://api.scryfall.com", spacing=0.1)
PICTURES = Service("Scryfall's picture host", "MANATABLE_PICTURES_URL", "https://cards.scryfall.io")


class Passing(ManatableError):
    """A temporary failure, which may go away on another try."""


class Offline(Passing):
    pass


class _Refusal(msgspec.Struct):
    details: str


def _goes_by_proxy(address: str) -> bool:
    parts = urlsplit(address)
    return not getproxies().keys().isdisjoint((parts.scheme, "all")) and not proxy_bypass(parts.netloc)


class Fetcher:
    """One service's client. Use it in a `with` block."""

    def __init__(
        self, service: Service, folder: Path, progress: Progress = no_progress, tries: int = 4, timeout: float = 20
    ) -> None:
        self.service = service
        self._progress = progress
        self._tries = tries
        # On disk, so that starting the command again does not press on a service that has asked for a rest.
        self._rest_file = folder / DOWNLOADS / f"{service.variable.lower()}.rest"
        self._next_turn = 0.0
        headers = {"User-Agent": f"Manatable/{version()}", "Accept": "*/*"}
        try:
            self._client = httpx.Client(headers=headers, timeout=timeout, follow_redirects=True)
        except (ValueError, httpx.InvalidURL):
            raise Offline(f"The proxy's address must begin http://, https:// or socks5://. {_CHECK_PROXY}") from None

    def __enter__(self) -> "Fetcher":
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def read(self, address: str, most_mb: int = _LARGEST_REPLY_MB) -> bytes:
        """Fetch a small reply and return its whole body."""

        def attempt() -> bytes:
            body = bytearray()
            with self._get(address) as response:
                for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > most_mb * 2**20:
                        raise ManatableError(f"{self.service.name} sent a reply over the limit of {most_mb} MB.")
            return bytes(body)

        return self.retrying(attempt)

    def decode(self, body: bytes, kind: type[Result]) -> Result:
        try:
            return msgspec.json.decode(body, type=kind)
        except ValueError as error:
            raise self.not_understood() from error

    def not_understood(self) -> ManatableError:
        return ManatableError(
            f"The reply was not what {self.service.name} sends. If this network has a sign-in page, sign in first."
        )

    def download(self, address: str, target: Path, verify: Callable[[Path], None]) -> None:
        """Save a large file, resuming it if the line drops. `verify` raises Passing to have it fetched afresh."""

        def attempt() -> None:
            self._continue_download(address, target)
            try:
                verify(target)
            except Passing:
                target.unlink()
                raise

        target.unlink(missing_ok=True)
        self.retrying(attempt)

    def retrying(self, attempt: Callable[[], Result]) -> Result:
        for failures in range(self._tries - 1):
            try:
                return attempt()
            except Passing as error:
                if isinstance(error, Offline) and failures:
                    raise
                self._progress(f"Trying {self.service.name} again", 0, 0)
                sleep(2**failures / 2)
        return attempt()

    def _continue_download(self, address: str, target: Path) -> None:
        had = target.stat().st_size if target.exists() else 0
        headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={had}-"} if had else {})
        with self._get(address, headers) as response:
            done = had if response.status_code == httpx.codes.PARTIAL_CONTENT else 0
            length = response.headers.get("Content-Length", "")
            total = done + int(length) if length.isdecimal() else 0
            with target.open("ab" if done else "wb") as file:
                for chunk in response.iter_bytes():
                    done += file.write(chunk)
                    if max(done, total) > LARGEST_UNPACKED:
                        raise ManatableError(f"{self.service.name} sent a file over the limit of 5 GB.")
                    self._progress(f"Downloading from {self.service.name}", done, total)

    @contextmanager
    def _get(self, address: str, headers: dict[str, str] | None = None) -> Iterator[httpx.Response]:
        name = self.service.name
        self._wait_for_turn()
        try:
            with self._client.stream("GET", address, headers=headers) as response:
                self._next_turn = monotonic() + self.service.spacing
                if not response.is_success:
                    raise self._refused(response)
                yield response
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError, SOCKSError) as error:
            if _goes_by_proxy(address):
                raise Offline(f"{name} cannot be reached through this computer's proxy. {_CHECK_PROXY}") from error
            raise Offline(f"{name} cannot be reached. This computer may be offline.") from error
        except (httpx.InvalidURL, httpx.UnsupportedProtocol) as error:
            raise ManatableError(f"{address} is not a web address. Check {self.service.variable}.") from error
        except httpx.RequestError as error:
            raise Passing(f"The connection to {name} was lost.") from error

    def _refused(self, response: httpx.Response) -> ManatableError:
        name, status = self.service.name, response.status_code
        if status == httpx.codes.TOO_MANY_REQUESTS:
            asked = response.headers.get("Retry-After", "")
            seconds = max(_PENALTY_SECONDS, int(asked[:6]) if asked.isdecimal() else 0)
            self._rest_file.parent.mkdir(parents=True, exist_ok=True)
            self._rest_file.write_text(str(int(time()) + 1 + seconds))
            return Passing(f"{name} asks for fewer requests. Try again in {seconds} seconds.")
        try:
            details = " " + msgspec.json.decode(next(response.iter_bytes(4096), b""), type=_Refusal).details
        except ValueError:
            details = ""
        kind = Passing if response.is_server_error else ManatableError
        return kind(f"{name} answered with error {status}.{details}")

    def _wait_for_turn(self) -> None:
        until = self._rest_file.read_text() if self._rest_file.exists() else ""
        rest = int(until) - time() if until.isdecimal() else 0
        if rest > (_LONGEST_WAIT if self._tries > 1 else 0):
            raise ManatableError(f"{self.service.name} asks for fewer requests. Try again in {rest:.0f} seconds.")
        if rest > 0:
            self._progress(f"Waiting {rest:.0f} seconds, as {self.service.name} asks", 0, 0)
        wait = max(rest, self._next_turn - monotonic())
        if wait > 0:
            sleep(wait)
