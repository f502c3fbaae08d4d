"""A stand-in on loopback for MTGJSON, Scryfall and Scryfall's picture host.

with CardServices() as services:
    services.offer_mtgjson(document)
    services.replies["/mtgjson/DeckList.json"] = b"..."
    ...  # run with `services.env` in the environment
"""

import gzip
import hashlib
import json
import lzma
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.card_files import as_json, as_lines

ALL_PRINTINGS = "/mtgjson/AllPrintings.json.xz"
BULK_FILE = "/scryfall/files/default-cards.jsonl.gz"


@dataclass
class Reply:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    cut_at: int | None = None
    """The line drops after so many bytes, once `gate` (if any) is set."""
    gate: threading.Event | None = None


@dataclass
class Request:
    path: str
    headers: dict
    time: float


def scryfall_error(status, details):
    return Reply(as_json({"object": "error", "status": status, "details": details}), status)


class CardServices:
    """`replies` maps a path to bytes, a Reply, or a list of them to give in turn, the last for ever."""

    def __init__(self):
        self.replies = {}
        self.requests = []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.services = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.env = {
            "MANATABLE_MTGJSON_URL": f"{self.url}/mtgjson",
            "MANATABLE_SCRYFALL_URL": f"{self.url}/scryfall",
            "MANATABLE_PICTURES_URL": f"{self.url}/pictures",
            "no_proxy": "127.0.0.1",
        }

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.go_offline()

    def go_offline(self):
        self._server.shutdown()
        self._server.server_close()

    def offer_mtgjson(self, document):
        body = lzma.compress(document if isinstance(document, bytes) else as_json(document), preset=0)
        self.replies[ALL_PRINTINGS] = body
        self.replies[f"{ALL_PRINTINGS}.sha256"] = hashlib.sha256(body).hexdigest().encode()
        return body

    def offer_scryfall(self, cards, sets=()):
        body = gzip.compress(as_lines(cards))
        entry = {"type": "default_cards", "jsonl_download_uri": self.url + BULK_FILE, "compressed_size": len(body)}
        sets = [{"object": "set", "code": "aaa", "name": "Set AAA"}, *sets]
        self.replies["/scryfall/bulk-data"] = as_json({"object": "list", "data": [entry]})
        self.replies["/scryfall/sets"] = as_json({"object": "list", "data": sets})
        self.replies[BULK_FILE] = body
        return body

    def replay_index(self, recording, body):
        """Serve a recorded bulk index with every address turned to this mock, where `body` is the file."""
        index = json.loads(recording.read_bytes())
        for entry in index["data"]:
            address = "jsonl_download_uri" if "jsonl_download_uri" in entry else "download_uri"
            entry[address] = f"{self.url}/scryfall/files/{entry['type']}"
            entry["compressed_size"] = len(body)
        self.replies["/scryfall/bulk-data"] = as_json(index)
        self.replies["/scryfall/files/default_cards"] = body

    def asked_for(self, path):
        return [request for request in self.requests if request.path == path]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.services.requests.append(Request(self.path, dict(self.headers), time.monotonic()))
        reply = self._reply()
        body, status = reply.body, reply.status
        if status == 200 and "Range" in self.headers:
            body, status = body[int(self.headers["Range"].removeprefix("bytes=").rstrip("-")) :], 206
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **reply.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body[: reply.cut_at])
        if reply.gate:
            reply.gate.wait(60)

    def _reply(self):
        if "Accept" not in self.headers or self.headers.get("User-Agent", "python").lower().startswith("python"):
            return scryfall_error(400, "Send your own User-Agent and an Accept header.")
        reply = self.server.services.replies.get(self.path, scryfall_error(404, "Nothing is at this address."))
        if isinstance(reply, list):
            reply = reply.pop(0) if len(reply) > 1 else reply[0]
        return Reply(reply) if isinstance(reply, bytes) else reply

    def log_message(self, *_):
        pass
