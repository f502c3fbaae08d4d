"""An adventure generated into a GM's campaign: making it, its route, and drawing one stop again."""

from msgspec import Struct
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool

from manatable.binder.document import Document, DocumentId
from manatable.binder.kinds import text_of
from manatable.binder.scenes import COVER, Cover, HeroDocument, SceneDocument, finished_scenes
from manatable.errors import ManatableError
from manatable.generator import expedition, templates, world
from manatable.server.http.adventures import load_adventure
from manatable.server.http.api import Call, route
from manatable.server.http.writing import Desk, desk_of
from manatable.store.binder import Refiled
from manatable.story.entities import Progress, ReadyMade
from manatable.story.model import Adventure, Recipe, Scene
from manatable.story.route import Route, on_the_route, stops_of, stories_among


class WantedAdventure(Struct, forbid_unknown_fields=True):
    recipe: Recipe


class WhichStop(Struct, forbid_unknown_fields=True):
    scene: DocumentId


class PreparedRoute(Struct):
    route: Route
    scenes: list[str]
    """The id of each stop's scene."""


def _world(call: Call, recipe: Recipe) -> world.CardWorld:
    return world.open_world(call.library, recipe.game, recipe.sets, recipe.theme)


@route("POST", "/api/adventure/generated", who="gm")
async def make_adventure(call: Call, args: WantedAdventure) -> None:
    recipe, table = replace(args.recipe, game=call.room.info.game), await call.room.look(call.seat)

    def generate() -> Adventure:
        made = expedition.generate(recipe, _world(call, recipe), templates.read_words(call.data_folder))
        return replace(made, heroes=made.heroes[: HeroDocument.most - len(table.all(ReadyMade))])

    await load_adventure(call.room, desk_of(call).person, await run_in_threadpool(generate), {})


def _latest(desk: Desk) -> tuple[dict[str, Scene], dict[str, Document]]:
    """Return the scenes of the campaign's last adventure that has a route, and their documents, by id. It blocks."""
    documents = {it.head.id: it for it in desk.store.documents(desk.person, "scene")}
    return stories_among(finished_scenes(documents.values()))[-1], documents


@route("GET", "/api/adventure/route", who="gm")
async def prepared_route(call: Call) -> PreparedRoute:
    scenes, _ = await run_in_threadpool(_latest, desk_of(call))
    ids, now = on_the_route(scenes), (await call.room.look(call.seat)).find(Progress) or Progress()
    return PreparedRoute(Route(stops_of(scenes), tuple(ids.index(id) for id in now.trail if id in ids), {}), ids)


@route("POST", "/api/adventure/redraw", who="gm")
async def redraw_stop(call: Call, args: WhichStop) -> None:
    """Draw a stop again. Each scene that changes keeps its earlier text in its history."""
    desk, table = desk_of(call), await call.room.look(call.seat)

    def redraw() -> list[Refiled]:
        cover, (scenes, documents) = desk.store.read(desk.person, COVER), _latest(desk)
        recipe = cover.body.recipe if cover and isinstance(cover.body, Cover) else None
        if recipe is None or args.scene not in scenes:
            raise ManatableError("Only a stop of the campaign's latest generated adventure can be drawn again.")
        words, attempt = templates.read_words(call.data_folder), documents[args.scene].head.revision
        changed, drawn = expedition.redraw(scenes, args.scene, recipe, _world(call, recipe), words, attempt)
        texts = []
        for id, scene in changed.items():
            if documents[id].draft:
                raise ManatableError(f"That would change “{scene.title}”, which has a draft. Save or discard it first.")
            body, cards = SceneDocument(scene), documents[id].cards | drawn
            body.check(cards, table)
            texts.append((id, text_of(body, cards.get)))
        return desk.store.save_all(desk.person, texts)

    await desk.binder.announce(await run_in_threadpool(redraw))
