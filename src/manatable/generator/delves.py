"""A NoR stop that is a dungeon: find the lair in the fog, win the fight in it, and break into the vault."""

from collections.abc import Iterator
from itertools import cycle

from msgspec.structs import asdict, replace

from manatable.games.nor.story.packed_maps import PackedMap
from manatable.games.nor.story.preparation import PreparedFight, PreparedTask
from manatable.generator import fights
from manatable.generator.drawing import Drawing, purse
from manatable.generator.dungeon import making
from manatable.generator.templates import Delve
from manatable.story.model import AnyPart, Outcome


def dungeon_for(seed: int) -> making.Dungeon:
    return making.generate(seed, "tiny")


def packed(dungeon: making.Dungeon, name: str) -> PackedMap:
    """The rooms' notes are left out, since they speak of guards and finds that an expedition does not put there."""
    plan = dungeon.plan
    rooms = tuple(replace(it.room, note=it.look) for it in dungeon.chambers)
    return PackedMap(**asdict(replace(plan, name=name[:80], rooms=rooms)))


def parts(drawing: Drawing, delve: Delve, dungeon: making.Dungeon) -> Iterator[AnyPart]:
    lair, band = dungeon.chambers[-1], fights.draw_band(drawing, "dungeon", wild=True)
    yield PreparedTask(
        title=drawing.say(delve.title),
        text=drawing.say(f"{delve.text}\n\n{dungeon.chambers[0].look}"),
        feature=making.LAIR_DOOR,
        goal="get past",
        success=Outcome("The door swings in without a sound.", loot=purse(1)),
        failure=Outcome("You find the door in the end, by way of two dead ends and a low beam.", life=-2),
    )
    fight = fights.fight_of(drawing, "dungeon", band, lair.room.name, f"{lair.look} {delve.fight}", delve.won)
    assert isinstance(fight, PreparedFight)
    places = lair.places[:: max(1, len(lair.places) // 6)]
    enemies = tuple(replace(line, at=at) for line, at in zip(fight.enemies, cycle(places)))
    yield replace(fight, enemies=enemies, party_at=lair.entry, success=replace(fight.success, loot=()))
    yield PreparedTask(
        title="The vault",
        text="One door down here is still locked. It is old wood: a hard blow or a spell would break it.",
        feature=making.VAULT_DOOR,
        goal="get past",
        success=Outcome(
            drawing.say(delve.vault),
            loot=(*purse(4), drawing.reward(rare=True)),
            deed=drawing.say("Broke into the vault under {place}"),
        ),
        failure=Outcome(
            "You build a fire against the door and wait. It works, but the best of what lay behind it burns too.",
            loot=(*purse(2), drawing.reward(rare=False)),
        ),
    )
