"""How many simulations a host runs at once."""

import threading
from contextlib import closing

import pytest

from manatable.server.hosting import simulations
from manatable.server.hosting.simulations import Simulations
from tests.support.server import eventually


class Host:
    """Its simulations play nothing, and last until they are stopped."""

    def __init__(self, running):
        self.running, self.at_work, self.over = running, set(), threading.Event()

    def start(self, campaign, place):
        def work(job):
            self.at_work.add((campaign, place))
            try:
                while not self.over.wait(0.01):
                    job.go_on()
            finally:
                self.at_work.discard((campaign, place))

        id = self.running.start(campaign, place, work).id
        return lambda **how: self.running.progress(campaign, id, **how)


@pytest.fixture
def host():
    with closing(Simulations()) as running:
        yield Host(running)


def test_a_fifth_simulation_stops_its_campaigns_oldest_and_that_page_is_told_why(host):
    elsewhere = host.start("Mill", "Ford")
    pages = [host.start("Weir", place) for place in "ABCDE"]
    assert [page().running for page in (*pages, elsewhere)] == [False, True, True, True, True, True]
    assert "A newer simulation" in pages[0]().problem
    eventually(lambda: {place for _, place in host.at_work} == {"Ford", *"BCDE"})

    host.start("Weir", "D")
    assert [page().running for page in pages] == [False, True, True, False, True]


def test_a_ninth_simulation_on_the_host_waits_for_its_turn(host):
    first, *_ = [host.start(campaign, "Ford") for campaign in "ABCDEFGH"]
    eventually(lambda: len(host.at_work) == 8)
    ninth = host.start("I", "Ford")
    host.over.wait(0.1)
    assert (ninth().running, len(host.at_work)) == (True, 8)
    assert first(cancel=True).problem == ""
    eventually(lambda: ("I", "Ford") in host.at_work)


def test_a_page_that_was_away_is_not_left_to_think_that_its_simulation_finished(host, monkeypatch):
    page = host.start("Weir", "stock")
    eventually(lambda: host.at_work)
    monkeypatch.setattr(simulations, "ABANDONED_SECONDS", 0)
    eventually(lambda: not host.at_work)
    assert "was away" in page().problem
