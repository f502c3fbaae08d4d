from contextlib import closing

from msgspec.structs import replace

from manatable.engine.commands.campaign import Say
from manatable.engine.model.entities import Zone
from manatable.engine.model.state import Change
from manatable.games import RULESETS
from manatable.store.campaign import CampaignFile, create_campaign
from tests.support.play import Game

ODD_IDS = ["'); DROP TABLE log; --", "a\0b", "a\0c", "\N{DRAGON}", "007", "7"]


def test_any_id_is_saved_as_the_text_that_it_is(tmp_path):
    game = Game(RULESETS["sparks"])
    create_campaign(tmp_path / "campaign.sqlite", game.state, [])
    said = game.do(Say("Hello"))
    with closing(CampaignFile(tmp_path / "campaign.sqlite", tmp_path / "backups")) as file:
        for id in ODD_IDS:
            file.commit(replace(said, id=id, patch=(Change(None, Zone(id=id)),)), 0)
        assert all(file.has_entry(id) for id in ODD_IDS)
        file.commit(replace(said, patch=(Change(Zone(id="a\0b"), None),)), 0)
        assert {zone.id for zone in file.load()[0].all(Zone)} == set(ODD_IDS) - {"a\0b"}
