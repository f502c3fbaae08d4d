"""Whatever happens at the table or to its files, every revision that the host acknowledged is still there."""

import random
from collections import Counter

import pytest

from tests.support import documents
from tests.support.forked import ForkedServer

STEPS = {
    "play": 8,
    "play_a_scene": 3,
    "write": 12,
    "write_stale": 3,
    "restore_a_revision": 2,
    "trash": 4,
    "empty_the_trash": 2,
    "undo": 2,
    "rewind": 3,
    "return_to_play": 3,
    "back_up": 3,
    "restore": 2,
    "export_and_import": 1,
    "restart": 2,
}
LEAVE_THE_BINDER_ALONE = {"play", "play_a_scene", "undo", "rewind", "return_to_play", "back_up", "restart"}


class Written:
    """What the host has acknowledged of one document. `texts` are its revisions; `present` is the number in use."""

    def __init__(self, writer, home, body_of):
        self.writer, self.home, self.body_of = writer, home, body_of
        self.texts, self.present, self.trashed = [], 0, False


class Evening:
    """Each step returns whether it found something to do."""

    def __init__(self, server, game, chance):
        self.server, self.chance = server, chance
        self.written, self.backups, self.words = {}, [], (f"Text {n}" for n in range(10**6))
        self.kinds = [("GM", "campaign", body_of) for body_of in documents.KINDS[game]]
        self.kinds += [("Ana", "campaign", documents.deck), ("host", "shelf", documents.deck)]
        campaign = server.create_campaign(game)
        server.seat(campaign["gm_key"], "Ana")
        self.sit_down(campaign)

    def sit_down(self, campaign):
        self.campaign, seats = campaign, self.server.get("/api/door", campaign["gm_key"])["seats"]
        self.keys = {seat["name"]: seat["link"]["key"] for seat in seats} | {"host": self.server.host_key}
        self.gm = self.server.connect(campaign["gm_key"])

    def get(self, id, route, **query):
        it = self.written[id]
        return self.server.get(f"/api/binder/{route}", self.keys[it.writer], id=id, home=it.home, **query)

    def post(self, id, route, **body):
        it = self.written[id]
        return self.server.post(f"/api/binder/{route}", self.keys[it.writer], id=id, home=it.home, **body)

    def pick(self, fits=lambda it: True):
        ids = [id for id, it in self.written.items() if fits(it)]
        return self.chance.choice(ids) if ids else None

    def went_through(self, kind, **fields):
        return self.gm.ask(kind, **fields)["type"] == "ack"

    def play(self):
        commands = [{"type": "roll", "dice": "d20"}, {"type": "configure", "name": next(self.words)}]
        return self.went_through("order", command=self.chance.choice(commands))

    def play_a_scene(self):
        id = self.pick(lambda it: it.body_of is documents.scene)
        return id and self.went_through("order", command=documents.starting(id))

    def undo(self):
        return self.went_through("undo")

    def rewind(self):
        self.gm.catch_up()
        return self.went_through("rewind", to=self.chance.choice(self.gm.log)["id"])

    def return_to_play(self):
        stretches = self.gm.ask("set_aside")["stretches"]
        return stretches and self.went_through("return", to=self.chance.choice(stretches)["id"])

    def write(self):
        id = self.pick() if self.chance.random() < 0.7 else None
        if id is None:
            self.written[id := self.chance.randbytes(8).hex()] = Written(*self.chance.choice(self.kinds))
        it = self.written[id]
        it.texts.append(it.body_of(next(self.words)))
        saved = self.post(id, "document", body=it.texts[-1], base=it.present, draft=self.chance.random() < 0.4)
        assert (saved["stale"], saved["problem"]) == (False, "")
        it.present, it.trashed = len(it.texts), False
        return True

    def write_stale(self):
        if id := self.pick():
            it = self.written[id]
            it.texts.append(it.body_of(next(self.words)))
            assert self.post(id, "document", body=it.texts[-1], base=it.present - 1)["stale"]
            it.trashed = False
        return id

    def restore_a_revision(self):
        if id := self.pick(lambda it: any(text != it.texts[it.present - 1] for text in it.texts)):
            it = self.written[id]
            text = self.chance.choice([text for text in it.texts if text != it.texts[it.present - 1]])
            self.post(id, "revision", number=it.texts.index(text) + 1)
            it.texts.append(text)
            it.present, it.trashed = len(it.texts), False
        return id

    def trash(self):
        if id := self.pick():
            self.written[id].trashed ^= True
            self.post(id, "trash", trashed=self.written[id].trashed)
        return id

    def empty_the_trash(self):
        if not self.pick(lambda it: it.trashed):
            self.trash()
        if id := self.pick(lambda it: it.trashed):
            writer, home = self.written[id].writer, self.written[id].home
            self.server.post("/api/binder/trash/empty", self.keys[writer], home=home)
            self.written = {id: it for id, it in self.written.items() if not (it.trashed and it.writer == writer)}
        return id

    def back_up(self):
        self.backups.append(self.server.post(f"/api/campaigns/{self.campaign['id']}/backups", self.keys["host"]))
        return True

    def restore(self):
        if self.backups:
            path, backup = f"/api/campaigns/{self.campaign['id']}", self.chance.choice(self.backups)["id"]
            self.sit_down(self.server.post(f"{path}/restore", self.keys["host"], backup=backup))
            self.backups = self.server.get(f"{path}/backups", self.keys["host"])
            # What was in use at the backup comes out of the trash.
            for id, it in self.written.items():
                it.trashed = it.trashed and bool(self.get(id, "document")["head"]["trashed"])
        return self.backups

    def export_and_import(self):
        archive = self.server.get(f"/api/campaigns/{self.campaign['id']}/export", self.keys["host"])
        self.sit_down(self.server.request("POST", "/api/import", self.keys["host"], content=archive).json())
        self.backups = []
        return True

    def restart(self):
        self.chance.choice([self.server.kill, self.server.stop])()
        self.server.start()
        self.sit_down(self.campaign)
        return True

    def heads(self):
        return [self.server.get("/api/binder", self.keys[name]) for name in ("GM", "Ana")]

    def check(self):
        for id, it in self.written.items():
            document = self.get(id, "document")
            assert document, it.texts
            assert (document["head"]["revision"], bool(document["head"]["trashed"])) == (it.present, it.trashed)
            assert len(self.get(id, "history")) == len(it.texts)
            assert [self.get(id, "revision", number=n + 1)["body"] for n in range(len(it.texts))] == it.texts


def shuffled_steps(chance, done):
    """Two rounds, and a few more while some step has never found anything to do."""
    steps = [step for step, times in STEPS.items() for _ in range(times)]
    for rounds in range(6):
        if rounds < 2 or not all(done[step] for step in STEPS):
            yield from chance.sample(steps, len(steps))


@pytest.mark.parametrize("game", documents.KINDS)
def test_every_saved_revision_is_still_there(game, tmp_path):
    chance, done = random.Random(game), Counter()
    with ForkedServer(tmp_path / "data") as server:
        evening = Evening(server, game, chance)
        for step in shuffled_steps(chance, done):
            before = evening.heads()
            done[step] += bool(getattr(evening, step)())
            if step in LEAVE_THE_BINDER_ALONE:
                assert evening.heads() == before, step
            if step in ("restore", "export_and_import", "empty_the_trash"):
                evening.check()
        evening.check()
        assert server.errors == ""
    assert [step for step in STEPS if not done[step]] == []
