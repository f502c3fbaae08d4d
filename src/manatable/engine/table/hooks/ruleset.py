"""All that the engine asks of a game."""

from typing import Protocol

from manatable.engine.table.hooks.campaign import CampaignHooks
from manatable.engine.table.hooks.card_text import CardTextHooks
from manatable.engine.table.hooks.cards import CardHooks
from manatable.engine.table.hooks.casting import CastingHooks
from manatable.engine.table.hooks.life import LifeHooks
from manatable.engine.table.hooks.objects import ObjectHooks
from manatable.engine.table.hooks.resolving import ResolvingHooks
from manatable.engine.table.hooks.upcalls import Upcalls
from manatable.engine.table.hooks.views import ViewHooks


class Ruleset(
    CampaignHooks,
    ViewHooks,
    ObjectHooks,
    LifeHooks,
    CardHooks,
    CastingHooks,
    ResolvingHooks,
    CardTextHooks,
    Upcalls,
    Protocol,
):
    """One stateless instance serves every campaign of its game.

    Hooks that change things also log them. A hook may ask questions unless it only reads.
    """
