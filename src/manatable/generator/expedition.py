"""An expedition: an ordinary adventure, made from a recipe, a world's cards and the templates."""

from collections.abc import Iterable, Mapping
from random import Random

from msgspec.structs import replace

from manatable.cards.model import Card, cards_by_key
from manatable.errors import ManatableError
from manatable.generator import consequences, delves, fights
from manatable.generator.cast import NAMES_KEPT, Locale, dealt, draw_cast
from manatable.generator.dilemmas import SECRET, Consequence, DilemmaStop, deck_for
from manatable.generator.drawing import Drawing, Run, purse
from manatable.generator.heroes import ready_made
from manatable.generator.shape import STOPS, Waypoint, draw_shape
from manatable.generator.templates import Words
from manatable.generator.world import CardWorld
from manatable.starter.loader import SET_CODE
from manatable.story.cards import keys_in
from manatable.story.heroes import PackedHero
from manatable.story.model import (
    Adventure,
    AnyPart,
    Choice,
    Outcome,
    Passage,
    Recipe,
    Revelation,
    Scene,
    StopKind,
    Terrains,
    Way,
)
from manatable.story.pages import QuestStep, WrittenPage
from manatable.story.route import on_the_route, stops_of

PRESETS = {"nor": "brisk", "sparks": ""}
"""The preset that a campaign made for an expedition starts with."""

_FORK, _OMEN, _WON = "Which way?", "An omen", "The Road Home"
_OMENS_AT = (2, 4, 6)
_STARTING_COINS = 3
_SIGNS = {"elite": "elite fight"}
_NOTES = {
    "fight": "The enemies are tuned to the party as it is when they come here, which is a house ruling.",
    "elite": "The twist, and tuning the enemies to the party, are house rulings.",
    "rest": "Healing by a share is a house ruling.",
    "trader": "Coins are a house ruling. Each character who can pay does, and gets what is bought.",
}


def generate(recipe: Recipe, world: CardWorld, words: Words) -> Adventure:
    """Return the expedition. It plays no fight: each is written for a typical party, and tuned when it is reached."""
    run = _run(recipe, world, words)
    cast, nodes = run.cast, draw_shape(Random(f"{recipe.seed} route"), dungeons=recipe.game == "nor")
    places = [cast.home, *cast.places, cast.lair]
    # Most stops are written in no set order, or the first event would always be the one about the world's creatures.
    order = [0, len(nodes) - 1, 1, *Random(recipe.seed).sample(range(2, len(nodes) - 1), len(nodes) - 3)]
    drawings = {place: Drawing(run, places[place], nodes[place].depth) for place in order}
    last_event = [place for place in order if nodes[place].kind == "event"][-1:]
    written: dict[int, tuple[Scene, list[Consequence]]] = {}
    for place, drawing in drawings.items():
        is_due = place in last_event and not _tell_the_secret(scene for scene, _ in written.values())
        written[place] = _stop(drawing, nodes[place].kind, with_secret=is_due)
    scenes = {
        places[place].name: _linked(drawings[place], written[place][0], node, nodes, places)
        for place, node in enumerate(nodes)
    }
    for place in reversed(range(len(nodes))):
        consequences.write_in(scenes, places[place].name, written[place][1], drawings[place])
    at_home = drawings[0]
    story = (*scenes.values(), *_endings(at_home))
    heroes, pages = ready_made(world, words, recipe.seed), _pages(at_home)
    run.keep(card for packed in heroes for card in packed.cards)
    dungeons = [it.map for it in story if it.map]
    return Adventure(
        recipe.game,
        at_home.tell(cast.plot.title),
        at_home.tell(cast.plot.goal),
        recipe.party,
        tuple(it.hero for it in heroes),
        story,
        {name: delves.packed(delves.dungeon_for(recipe.seed), name) for name in dungeons},
        tuple(run.cards[key] for key in keys_in(([it.hero for it in heroes], story, pages))),
        world.sets if recipe.game == "sparks" and world.sets != (SET_CODE,) else (),
        pages,
        recipe,
    )


def led_by(hero: PackedHero, adventure: Adventure) -> Adventure:
    """Return the adventure with this hero as the first of its ready-made ones."""
    others = (it for it in adventure.heroes if it.name != hero.hero.name)
    carried = cards_by_key((*adventure.carried, *hero.cards))
    return replace(adventure, heroes=(hero.hero, *others), carried=tuple(carried.values()))


def redraw(
    scenes: Mapping[str, Scene], id: str, recipe: Recipe, world: CardWorld, words: Words, attempt: int
) -> tuple[dict[str, Scene], dict[str, Card]]:
    """Draw one stop afresh. Return the scenes that change, by id, and the cards that are new to them.

    The stop keeps its kind, place, map and links. Later scenes lose what followed from its old choices and gain what
    follows from the new, and are otherwise as the GM left them.
    """
    old = scenes.get(id)
    if old is None or id not in on_the_route(scenes) or old.stop in ("start", "boss"):
        raise ManatableError("Only a stop between the start and the boss can be drawn again.")
    run, depth = _run(recipe, world, words), stops_of(scenes)[on_the_route(scenes).index(id)].depth
    place = next((it for it in run.cast.places if it.name == old.title), Locale(old.title, old.colors))
    drawing = Drawing(run, place, depth, attempt + 1)
    titles = {part.title for scene in scenes.values() for part in scene.parts}
    kinds = (words.event, words.rest, words.trader, words.treasure, words.fight, words.elite, words.dungeon)
    written = (it.title for templates in kinds for it in templates)
    run.used |= {title for title in written if drawing.say(title) in titles} | set(keys_in(tuple(scenes.values())))
    is_due = not _tell_the_secret(scene for key, scene in scenes.items() if key != id)
    new, following = _stop(drawing, old.stop, shuffled=True, with_secret=is_due)
    marks = {outcome.mark for part in old.parts for outcome in part.outcomes().values()} - {"", SECRET}
    kept = [it for it in old.parts if isinstance(it, Passage) and (it.when or it.title == _OMEN)]
    lost = next((key for key, scene in scenes.items() if scene.stop == "lost"), "")
    own = [
        replace(it, failure=replace(it.failure, next=lost, ends=not lost)) if isinstance(it, fights.Fight) else it
        for it in new.parts
    ]
    parts = (*kept, *own, *(it for it in old.parts if it.title == _FORK))
    changed = consequences.without(scenes, marks) | {id: replace(old, text=new.text, parts=parts)}
    consequences.write_in(changed, id, following, drawing)
    return {key: scene for key, scene in changed.items() if scene != scenes[key]}, run.cards


def _run(recipe: Recipe, world: CardWorld, words: Words) -> Run:
    taken = set(dealt(words.names, recipe.seed, NAMES_KEPT)[:NAMES_KEPT])
    return Run(recipe, world, words, draw_cast(world, words, recipe.seed, STOPS - 2), taken)


def _tell_the_secret(scenes: Iterable[Scene]) -> bool:
    return any(it.mark == SECRET for scene in scenes for part in scene.parts for it in part.outcomes().values())


def _stop(
    drawing: Drawing, kind: StopKind, *, shuffled: bool = False, with_secret: bool = False
) -> tuple[Scene, list[Consequence]]:
    """Return a stop with no links, and what can follow from it.

    With `shuffled`, any template may come. `with_secret` prefers one in which the villain's secret can be learnt.
    """
    run, place, plot = drawing.run, drawing.place, drawing.run.cast.plot
    text = drawing.tell(plot.trouble) if kind == "start" else drawing.scenery()
    terrains: dict[StopKind, Terrains] = {"start": ("town",), "dungeon": ("crypt",)}
    terrain = terrains.get(kind, place.terrain)
    scene = Scene(place.name, text, _NOTES.get(kind, ""), place.colors, stop=kind, terrain=terrain)
    if kind == "boss":
        return _showdown(drawing, scene), []
    if kind in ("fight", "elite"):
        wild = drawing.depth > 1 and drawing.chance.random() < (0.7 if kind == "fight" else 0.4)
        return replace(scene, parts=(fights.skirmish(drawing, kind, wild=wild),)), []
    if kind == "dungeon":
        delve = min(dealt(run.words.dungeon, run.recipe.seed), key=lambda it: it.title in run.used)
        parts = delves.parts(drawing, delve, delves.dungeon_for(run.recipe.seed))
        return replace(scene, map=place.name, parts=tuple(parts)), []
    deck = deck_for(drawing, kind)
    deck = [it for it in deck if it.title not in run.used] or deck
    deck = [it for it in deck if with_secret and it.tells_the_secret()] or deck
    dilemma = drawing.chance.choice(deck) if shuffled else deck[0]
    run.used.add(dilemma.title)
    stop = DilemmaStop(drawing, dilemma)
    scene = replace(scene, parts=tuple(stop.market() if kind == "trader" else stop.parts()))
    if kind == "start":
        known = (Revelation(drawing.tell(plot.title)), Revelation(drawing.say("{Villain}")))
        provisions = Passage(title="Provisions", then=Outcome(loot=purse(_STARTING_COINS)))
        scene = replace(scene, parts=(provisions, *scene.parts), reveal=known, pages=tuple(it.page for it in known))
    return replace(scene, runs_on=run.recipe.game == "sparks" and kind in ("event", "treasure")), stop.consequences


def _showdown(drawing: Drawing, scene: Scene) -> Scene:
    plot, fight = drawing.run.cast.plot, fights.showdown(drawing)
    parts = (
        Passage(title="The lair", text=drawing.tell(plot.lair)),
        Passage(title="The secret", text=drawing.tell(plot.undone), when=SECRET),
        fight,
    )
    arrival = Revelation(drawing.tell(plot.title), step=drawing.say("Reach {lair}"))
    notes = drawing.say("{secret} A party that has learnt this is spared the first twist. Twists are a house ruling.")
    notes += " Followers who lie in wait come out on the second turn." * any(it.hidden for it in fight.enemies)
    return replace(scene, notes=notes, parts=parts, reveal=(arrival,), pages=(fight.title,))


def _linked(drawing: Drawing, scene: Scene, node: Waypoint, nodes: list[Waypoint], places: list[Locale]) -> Scene:
    """Return a stop with its omen, and the way or ways on."""
    omens = dict(zip(_OMENS_AT, drawing.run.cast.plot.omens, strict=False))
    parts: list[AnyPart] = list(scene.parts)
    if node.depth in omens:
        parts.insert(0, Passage(title=_OMEN, text=drawing.tell(omens[node.depth])))
    signs = [(places[it].name, _SIGNS.get(nodes[it].kind, nodes[it].kind)) for it in node.next]
    if len(signs) > 1:
        ways = tuple(Way(label=f"{name} ({sign})", next=name) for name, sign in signs)
        parts.append(Choice(title=_FORK, text=drawing.say(drawing.fresh(drawing.run.words.forks)), ways=ways))
    return replace(scene, parts=tuple(parts), next=signs[0][0] if signs else _WON)


def _endings(drawing: Drawing) -> tuple[Scene, Scene]:
    run, say = drawing.run, drawing.tell
    plot, quest, seed = run.cast.plot, say(run.cast.plot.title), run.recipe.seed
    won = say(f"{plot.won}\n\n{dealt(run.words.homecomings, seed)[0]}")
    lost = say(f"{dealt(run.words.retreats, seed)[0]}\n\n{plot.lost}")
    done, failed = Revelation(quest, step=say("Defeat {villain}"), state="done"), Revelation(quest, state="failed")
    return (
        Scene(
            _WON, won, colors=run.cast.home.colors, rest=True, ends=True, reveal=(done,), stop="won", terrain=("town",)
        ),
        Scene(
            fights.LOST,
            lost,
            colors=run.cast.lair.colors,
            ends=True,
            reveal=(failed,),
            stop="lost",
            terrain=run.cast.lair.terrain,
        ),
    )


def _pages(drawing: Drawing) -> tuple[WrittenPage, ...]:
    cast, say = drawing.run.cast, drawing.tell
    steps = (QuestStep(say("Reach {lair}")), QuestStep(say("Defeat {villain}")))
    about = say(
        "{A_villain}, to be found at {lair} with a following of {foes}.\n\n> [!secret] The weak spot\n> {secret}"
    )
    return (
        WrittenPage(say(cast.plot.title), "quest", say(f"{cast.plot.trouble}\n\n**{cast.plot.goal}**"), steps=steps),
        WrittenPage(say("{Villain}"), "person", about, card=cast.villain.key),
    )
