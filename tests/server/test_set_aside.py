"""What the GM is told of play that is set aside, and returning to it, through the real server."""

import gzip
import json
import random

import pytest

from manatable.engine.commands.campaign import Configure
from manatable.engine.model.entities import Player
from manatable.games import RULESETS
from manatable.games.sparks.commands.characters import CreateCharacter
from manatable.server.sockets import set_aside
from manatable.server.sockets.history import MOST_MARKS
from manatable.starter import starter_cards
from manatable.store.campaign import glance
from manatable.store.keys import campaign_of
from tests.support.play import Game
from tests.support.record import FORMATS
from tests.support.server import install


class Evening:
    def __init__(self, server):
        game = Game(RULESETS["sparks"], starter_cards())
        game.do(Configure(hold=0))
        game.do(CreateCharacter("Ana", "rage", paper=True, line="Scout 2/2"), seat=game.sit("Ana"))
        [player] = game.state.all(Player)
        self.server, self.player, self.keys = server, player.id, install(server.data, game.state)
        self.sit_down()

    def sit_down(self):
        self.gm, self.ana = self.server.connect(self.keys["gm"]), self.server.connect(self.keys["ana"])

    def mana(self, client, kind="G"):
        return client.order({"type": "add-mana", "player": self.player, "mana": kind})

    def do(self, kind, **fields):
        answer = self.gm.ask(kind, **fields)
        assert answer["type"] == "ack", answer
        return answer["id"]

    def stretches(self, **fields):
        return self.gm.ask("set_aside", **fields)["stretches"]


def whole_log(client):
    log, more = client.catch_up().log, True
    while more and log:
        page = client.ask("older", before=log[0]["id"])
        log, more = page["log"] + log, page["more_log"]
    return log


def struck(log):
    return [entry["id"] for entry in log if entry.get("undone")]


def test_the_gm_sees_what_will_go_and_returns_to_it_after_more_play_and_a_restart(own_server):
    evening = Evening(own_server)
    start = evening.mana(evening.gm, "W")
    played = [evening.mana(evening.ana, "U"), evening.mana(evening.gm, "B"), evening.mana(evening.ana, "R")]
    evening.ana.order({"type": "say", "text": "Talk is never taken back."})
    then, lines = [client.catch_up().view for client in (evening.gm, evening.ana)], evening.gm.lines
    then = json.loads(json.dumps(then))

    asked = evening.gm.ask("what_goes", by="rewind", to=played[0])
    going = asked["going"]
    assert (going["actions"], going["first"], going["last"], asked["coming"]) == (3, lines[1], lines[3], None)
    assert going["actors"] == [{"name": "Ana", "actions": 2}, {"name": "GM", "actions": 1}]
    assert (going["since"], going["until"]) == (evening.gm.log[1]["at"], evening.gm.log[3]["at"])
    assert (evening.gm.view, evening.stretches()) == (then[0], [])

    rewind = evening.do("rewind", to=played[0])
    evening.mana(evening.ana)
    further = evening.do("rewind", to=start)
    since = evening.mana(evening.ana)
    own_server.restart()
    evening.sit_down()
    assert [(it["id"], it["play"]["actions"]) for it in evening.stretches()] == [(further, 2), (rewind, 3)]
    assert evening.stretches()[1]["play"] == going
    asked = evening.gm.ask("what_goes", by="return", to=rewind)
    assert (asked["going"]["actions"], asked["coming"]["actions"]) == (1, 4)

    before = json.loads(json.dumps(evening.gm.view))
    back = evening.do("return", to=rewind)
    assert [client.catch_up().view for client in (evening.gm, evening.ana)] == then
    assert {start, *played}.isdisjoint(struck(evening.ana.log))
    assert [(it["id"], it["reversal"]) for it in evening.stretches()] == [(back, "return"), (further, "rewind")]
    evening.do("return", to=back)
    assert evening.gm.view == before
    assert since not in struck(evening.gm.log)


def test_undos_in_a_row_are_one_stretch_and_the_list_comes_a_page_at_a_time(unlimited):
    evening = Evening(unlimited)
    rewind = evening.do("rewind", to=evening.mana(evening.gm))
    undos = []
    for _ in range(set_aside.PAGE):
        evening.mana(evening.gm), evening.mana(evening.gm)
        undos.append(evening.do("undo"))
        evening.do("undo")
    page = evening.gm.ask("set_aside")
    assert [(it["id"], it["play"]["actions"]) for it in page["stretches"]] == [(id, 2) for id in reversed(undos)]
    assert page["more"]
    assert [it["id"] for it in evening.stretches(before=undos[0])] == [rewind]
    assert [it["id"] for it in evening.stretches(undos=False)] == [rewind]


def test_a_player_learns_nothing_of_secret_play_that_is_set_aside_or_returned_to(unlimited):
    evening = Evening(unlimited)
    evening.gm.order({"type": "sparks.start-fight", "encounter": {"name": "Rats", "enemies": [{"line": "Rat 1/1"}]}})
    heard = len(evening.ana.catch_up().received)
    secret = evening.gm.order({"type": "sparks.add-enemy", "enemy": {"line": "Lurker 3/3", "hidden": True}})
    rewind = evening.do("rewind", to=secret)
    assert evening.ana.catch_up().received[heard:] == ['{"type":"heartbeat"}']
    evening.mana(evening.ana)
    evening.do("undo")
    heard = len(evening.ana.catch_up().received)
    evening.do("return", to=evening.do("return", to=rewind))
    assert evening.ana.catch_up().received[heard:] == ['{"type":"heartbeat"}']
    for kind, fields in ("set_aside", {}), ("what_goes", {"by": "return", "to": rewind}), ("return", {"to": rewind}):
        assert "Only the GM" in evening.ana.ask(kind, **fields)["reason"]


def test_a_long_rewind_sends_few_marks_and_every_page_stays_right(unlimited):
    evening = Evening(unlimited)
    played = [evening.mana(evening.gm) for _ in range(MOST_MARKS + 5)]
    evening.ana.catch_up()
    rewind = evening.do("rewind", to=played[0])
    assert len(evening.ana.until("update")["undone"]) == MOST_MARKS
    assert struck(whole_log(evening.ana)) == played
    evening.do("return", to=rewind)
    assert struck(whole_log(evening.ana)) == []


def test_every_struck_entry_is_in_one_listed_stretch_from_which_it_comes_back(unlimited):
    evening, chance = Evening(unlimited), random.Random(5)
    gm, played = evening.gm, [evening.mana(evening.gm)]
    for step in chance.choices(["play", "undo", "redo", "rewind", "return"], weights=[8, 2, 1, 1, 1], k=70):
        if step == "play":
            played.append(evening.mana(gm))
        elif step == "rewind":
            gm.ask(step, to=chance.choice(played[-4:]))
        elif step != "return":
            gm.ask(step)
        elif listed := evening.stretches():
            evening.do(step, to=chance.choice(listed)["id"])
        assert sum(it["play"]["actions"] for it in evening.stretches()) == len(struck(gm.log))
    assert whole_log(unlimited.connect(evening.keys["gm"])) == [
        entry if entry.get("undone") else {key: value for key, value in entry.items() if key != "undone"}
        for entry in gm.log
    ]
    never_back = set(struck(gm.log))
    assert len(never_back) > 5
    for stretch in evening.stretches():
        evening.do("return", to=stretch["id"])
        never_back &= set(struck(gm.log))
    assert not never_back


@pytest.mark.parametrize("game_name", RULESETS)
def test_what_a_format_1_log_set_aside_can_be_returned_to(unlimited, tmp_path, game_name):
    path = tmp_path / "sample"
    path.write_bytes(gzip.decompress((FORMATS / "1" / f"{game_name}-at-rest.sqlite.gz").read_bytes()))
    key = glance(path).keys[0].secret
    path.rename(unlimited.data / "campaigns" / f"{campaign_of(key)}.sqlite")
    gm = unlimited.connect(key)
    view, marks = json.loads(json.dumps(gm.view)), struck(whole_log(gm))
    [undone] = gm.ask("set_aside")["stretches"]
    back = gm.ask("return", to=undone["id"])
    assert gm.view["campaign"] != view["campaign"]
    assert [it["id"] for it in gm.ask("set_aside")["stretches"]] == [back["id"]]
    assert gm.ask("return", to=back["id"])["type"] == "ack"
    assert (gm.view, struck(whole_log(gm))) == (view, marks)
