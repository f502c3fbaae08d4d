"""Writing what earlier choices bring about into later stops, and taking it out again."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec.structs import replace

from manatable.generator.cast import noun
from manatable.generator.dilemmas import Consequence
from manatable.generator.drawing import Drawing, purse
from manatable.generator.fights import Fight
from manatable.generator.templates import filled
from manatable.story.model import MAX_PARTS, AnyPart, Outcome, Passage, Scene, Twist
from manatable.story.route import on_the_route, stops_of

_TWISTS: dict[str, tuple[str, Literal["leader", "followers", "party"]]] = {
    "weakness": ("-1/-1", "leader"),
    "shaken": ("-1/-0", "followers"),
    "blessing": ("+1/+0", "party"),
    "ward": ("+0/+1", "party"),
    "fury": ("+1/+1", "leader"),
    "rally": ("+1/+0", "followers"),
}
_STOPS_LATER = 2


def write_in(scenes: dict[str, Scene], source: str, consequences: Iterable[Consequence], drawing: Drawing) -> None:
    """Those that change a fight come about at the boss. The rest come two stops on, whichever way the party goes."""
    ids, stops = on_the_route(scenes), stops_of(scenes)
    ahead = {ids.index(source)}
    for _ in range(_STOPS_LATER):
        ahead = {later for place in ahead for later in stops[place].next or (place,)}
    bosses = [id for id in ids if scenes[id].stop == "boss"]
    for it in consequences:
        in_the_fight = it.effect in _TWISTS or it.effect == "reinforcement"
        face_to_face = it.effect in _TWISTS and _TWISTS[it.effect][1] != "followers"
        on_the_guards = in_the_fight and not face_to_face
        then = _then(it, drawing)
        for id in bosses if in_the_fight else [ids[place] for place in sorted(ahead)]:
            parts = [_with_twist(part, it) if in_the_fight else part for part in scenes[id].parts]
            text = filled(it.text, drawing.blanks | (_retinue(parts, drawing) if on_the_guards else {}))
            told = [Passage(title=it.title, text=text, when=it.mark, then=then)] if len(parts) < MAX_PARTS else []
            # What happens on the road, or to the guards, is told before the party comes face to face with the boss.
            place = next((place for place, part in enumerate(parts) if part.kind == "fight" and face_to_face), 0)
            scenes[id] = replace(scenes[id], parts=(*parts[:place], *told, *parts[place:]))


def _retinue(parts: Iterable[AnyPart], drawing: Drawing) -> dict[str, str]:
    """Return another word for {foe} if none of those who fight beside the boss is one."""
    keys = {line.card for part in parts if isinstance(part, Fight) for line in part.enemies[1:] if not line.reserve}
    kinds = {kind.lower() for it in drawing.run.world.enemies if it.key in keys for kind in it.front.subtypes}
    return {} if drawing.blanks["foe"].lower() in kinds else noun("foe", "Guard")


def _then(consequence: Consequence, drawing: Drawing) -> Outcome:
    if consequence.effect == "gift":
        return Outcome(loot=(drawing.reward(rare=True),))
    on_the_road = {"aid": Outcome(heal=30), "purse": Outcome(loot=purse(5)), "harm": Outcome(life=-3)}
    return on_the_road.get(consequence.effect, Outcome())


def _with_twist(part: AnyPart, consequence: Consequence) -> AnyPart:
    if not isinstance(part, Fight) or not part.enemies:
        return part
    if consequence.effect == "reinforcement":
        latecomer = replace(part.enemies[-1], count=1, name="", when=consequence.mark, reserve=False)
        return replace(part, enemies=(*part.enemies, latecomer))
    change, on = _TWISTS[consequence.effect]
    return replace(part, twists=(*part.twists, Twist(consequence.name, change, on, consequence.mark)))


def without(scenes: Mapping[str, Scene], marks: set[str]) -> dict[str, Scene]:
    """Return the scenes with nothing that depends on having one of these marks."""

    def cleared(part: AnyPart) -> AnyPart:
        if not isinstance(part, Fight):
            return part
        enemies, twists = (tuple(it for it in some if it.when not in marks) for some in (part.enemies, part.twists))
        return replace(part, enemies=enemies, twists=twists)

    return {
        id: replace(scene, parts=tuple(cleared(part) for part in scene.parts if part.when not in marks))
        for id, scene in scenes.items()
    }
