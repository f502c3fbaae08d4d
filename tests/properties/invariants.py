"""What must hold after every command, whatever the GM has overruled."""

from collections import Counter

from msgspec import to_builtins

from manatable.engine.model.dice import Dice
from manatable.engine.model.entities import CampaignCard, GameObject, Player, Zone, zone_id
from manatable.engine.table.tasks import Prompt, Task


def check_invariants(state):
    listed = Counter((zone.id, id) for zone in state.all(Zone) for id in zone.objects)
    lying = Counter((zone_id(obj.controller, obj.zone), obj.id) for obj in state.all(GameObject))
    assert listed == lying, "each thing is in exactly the one zone that it names"
    for obj in state.all(GameObject):
        assert state.find(CampaignCard, obj.card), "the campaign has its own copy of each card"
        assert state.find(Player, obj.owner), "each thing has an owner"
        assert state.find(Player, obj.controller), "each thing has a controller"
    for player in state.all(Player):
        assert not player.body or state.get(GameObject, player.body).zone == "battlefield", "a body never leaves play"
    asking = Counter(prompt.task for prompt in state.all(Prompt))
    assert all(count == 1 and state.find(Task, id) for id, count in asking.items()), "a prompt has one task"


def saved_form(state, *, rewinding_only=False):
    """A deep copy of the state, kind by kind and in order."""
    kinds = {}
    for entity in state:
        if not isinstance(entity, Dice) and (entity.rewinds or not rewinding_only):
            kinds.setdefault(type(entity), []).append(to_builtins(entity))
    return kinds
