"""Installs Manatable as its users do, outside the checkout, and checks that each install serves the table."""

import json
import os
import socket
import subprocess
import sys
import time
import urllib.request
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
START_SECONDS = 30


def fetch(port: int, path: str) -> bytes:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"http://127.0.0.1:{port}{path}", timeout=5) as reply:
        body: bytes = reply.read()
    return body


def wait_until_serving(server: subprocess.Popen[bytes], port: int) -> None:
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        try:
            fetch(port, "/healthz")
        except OSError:
            time.sleep(0.1)
        else:
            return
    sys.exit("The installed table did not start.")


def check(requirement: str, folder: Path) -> None:
    venv.create(folder, with_pip=True)
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    subprocess.run([programs / "pip", "install", "--quiet", requirement], cwd=folder, check=True)
    # With only the install's own programs on the path, it cannot lean on Node.
    env = {**os.environ, "MANATABLE_DATA": str(folder / "data"), "PATH": str(programs)}
    search = [programs / "manatable", "cards", "search", "", "--json"]
    if json.loads(subprocess.check_output(search, cwd=folder, env=env))["total"] < 150:
        sys.exit("The install lacks the starter set.")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    serve = [programs / "manatable", "--port", str(port), "--no-browser"]
    with subprocess.Popen(serve, cwd=folder, env=env, stdout=subprocess.DEVNULL) as server:
        try:
            wait_until_serving(server, port)
            if b"app.js" not in fetch(port, "/") or len(fetch(port, "/static/app.js")) < 10_000:
                sys.exit("The install lacks the page.")
        finally:
            server.terminate()


def main() -> None:
    with TemporaryDirectory() as scratch:
        dist = Path(scratch) / "dist"
        subprocess.run([sys.executable, "-m", "build", "--outdir", dist, ROOT], check=True, stdout=subprocess.DEVNULL)
        check(str(next(dist.glob("*.whl"))), Path(scratch) / "from-wheel")
        print("A built wheel installs and serves.")
        check(f"git+{ROOT.as_uri()}", Path(scratch) / "from-git")
        print("A git URL installs and serves.")


if __name__ == "__main__":
    main()
