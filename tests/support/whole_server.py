"""Importing this loads all that a server would load as it starts and opens a campaign of each game."""

import os

os.environ["MANATABLE_MESSAGE_RATE"] = "1000000"

from manatable.binder.kinds import load_kinds
from manatable.games import RULESETS
from manatable.server.http.api import all_routes
from manatable.server.run import run
from manatable.starter import starter_cards

__all__ = ["run"]

all_routes(), list(RULESETS.values()), starter_cards(), load_kinds()
