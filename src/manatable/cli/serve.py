"""`manatable` with no command: run the table."""

import logging
import threading
import webbrowser

from manatable.paths import data_folder
from manatable.server.hosting.host import Host
from manatable.server.run import run

DEFAULT_PORT = 8642


def serve(host: str | None, port: int | None, browser: bool) -> None:
    """Serve until interrupted. Port 0 is any free port."""

    def announce(running: Host) -> None:
        lines = ["Manatable is running. This host link is yours alone:", "", f"  {running.host_link}", ""]
        if running.folder.notice:
            lines = [running.folder.notice, "", *lines]
        addresses = [running.public_url] if running.public_url else running.lan_urls()
        if addresses:
            lines.append(f"Friends with an invitation reach it at {' or '.join(addresses)}")
        else:
            lines.append('Only this computer can reach it until you turn on "Let friends join".')
        print("\n".join([*lines, "Ctrl+C stops it. Everything is saved as you play."]), flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=(running.host_link,), daemon=True).start()

    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    run(data_folder(), host, DEFAULT_PORT if port is None else port, announce)
