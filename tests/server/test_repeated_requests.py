"""A request that is sent again under its id is carried out once."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.server import Server


def test_the_same_id_gets_the_same_answer_and_a_refusal_can_be_tried_again(tmp_path):
    with Server(tmp_path / "data") as server:

        def create(id, game="nor", key=server.host_key):
            return server.request(
                "POST", "/api/campaigns", key, {"idempotency-key": id}, json={"name": "A", "game": game}
            )

        assert create("first", game="chess").status_code == 400
        with ThreadPoolExecutor() as at_once:
            assert len({answer.json()["id"] for answer in at_once.map(create, ["first"] * 4)}) == 1
        assert create("first", key="").status_code == 401
        assert create("second").json()["id"] != create("first").json()["id"]
        assert len(server.get("/api/campaigns", server.host_key)) == 2
