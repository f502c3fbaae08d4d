"""Odd arguments to any route are answered or refused, never a crash."""

import random
import re
from urllib.parse import quote

import pytest
from msgspec import inspect

from manatable.server.http.api import all_routes
from tests.properties.monkey import Monkey
from tests.properties.tables import TABLES
from tests.support.mangling import ROUNDS, SEED, mangled_json
from tests.support.server import install

WITH_CONSEQUENCES = {"change_hosting", "update_cards", "import_cards", "switch_pictures"}
"""They would change the server for the other tests."""


@pytest.mark.parametrize("game_name", TABLES)
def test_no_arguments_break_a_route(unlimited, game_name):
    game = TABLES[game_name](chance := random.Random(SEED + 4))
    monkey, key = Monkey(game, chance), install(unlimited.data, game.state)["gm"]
    statuses = set()
    for route in all_routes():
        if route.args is None or route.name in WITH_CONSEQUENCES or route.path.startswith("/api/sim"):
            continue
        for _ in range(ROUNDS // 8):
            args = monkey.value(inspect.type_info(route.args), "")
            args = mangled_json(args, chance) if chance.random() < 0.7 else args
            fields = {name: str(value) for name, value in args.items()} if isinstance(args, dict) else {}
            path = route.path.format_map(
                {name: quote(fields.get(name) or "0", "") for name in re.findall(r"{(\w+)}", route.path)}
            )
            sent = {"params": fields} if route.method == "GET" or route.upload else {"json": args}
            answer = unlimited.request(route.method, path, unlimited.host_key if route.who == "host" else key, **sent)
            assert answer.status_code < 500, (route.name, args)
            statuses.add(answer.status_code)
    assert statuses >= {200, 400, 404}
