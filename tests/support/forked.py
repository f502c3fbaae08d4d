"""The real server, for tests that start it many times. Each start is a fork of a process that has imported it."""

import multiprocessing
import os
import sys

from tests.support.server import PATIENCE, Server

if "forkserver" in multiprocessing.get_all_start_methods():
    _PROCESSES = multiprocessing.get_context("forkserver")
    _PROCESSES.set_forkserver_preload(["tests.support.whole_server"])
else:
    _PROCESSES = multiprocessing.get_context("spawn")


class ForkedServer(Server):
    """Seats may send as fast as they like."""

    def start(self):
        self._errors.parent.mkdir(parents=True, exist_ok=True)
        ours, theirs = _PROCESSES.Pipe()
        self.process = _PROCESSES.Process(target=_serve, args=(self.data, self.port, self._env, self._errors, theirs))
        self.process.start()
        theirs.close()
        try:
            with ours:
                self.port, self.host_key = ours.recv()
        except EOFError:
            self.kill()
            raise RuntimeError(f"The server did not start:\n{self.errors}") from None
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    def _reap(self):
        self.process.join(PATIENCE)
        self.process.close()
        self.process = None
        while self._clients:
            self._clients.pop().close()


def _serve(data, port, env, errors, parent):
    os.environ.update(env)
    with errors.open("a") as file:
        os.dup2(file.fileno(), sys.stderr.fileno())
    from tests.support.whole_server import run

    run(data, None, port, lambda host: parent.send((host.listener.port, host.folder.settings.host_key)))
