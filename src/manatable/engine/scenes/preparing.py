"""The GM's list of scenes: editing it, and loading and packing whole adventures."""

from collections import Counter
from typing import ClassVar, Literal

import msgspec
from msgspec.structs import replace

from manatable.cards.model import Card
from manatable.engine.commands import Amount, Command
from manatable.engine.entities import MAX_SEATS, Campaign, CampaignCard, Player, Seat
from manatable.engine.errors import Refused
from manatable.engine.scenes.cards import keys_in
from manatable.engine.scenes.entities import Prepared, Programme, Progress, ReadyMade
from manatable.engine.scenes.model import MAX_SCENES, Adventure, Choice, KeptPicture, Scene
from manatable.engine.table import Table


def programme(table: Table) -> Programme:
    return table.find(Programme) or Programme()


def cards_named(table: Table, prepared: object) -> dict[str, Card]:
    return {key: table.get(CampaignCard, key).card for key in keys_in(prepared)}


def _need_this_game(table: Table, member: object) -> None:
    assert isinstance(member, msgspec.Struct)
    game, dot, _ = (tag := str(member.__struct_config__.tag)).partition(".")
    if dot and game != table.rules.name:
        raise Refused(f"“{tag}” belongs to another game.")


def _need_distinct(names: list[str], what: str) -> None:
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise Refused(f"Two {what} are called “{twice[0]}”. Give each its own name.")


def _validate(table: Table, scene: Scene) -> None:
    _need_distinct([part.title for part in scene.parts], f"parts of “{scene.title}”")
    if scene.map and scene.map not in table.rules.stage.maps(table):
        raise Refused(f"The map of “{scene.title}” is not in this campaign.")
    if sum(part.at_once and part.kind != "passage" for part in scene.parts) > 1:
        raise Refused(f"Only one check, choice or fight can begin with “{scene.title}”.")
    for part in scene.parts:
        _need_this_game(table, part)
        if isinstance(part, Choice):
            _need_distinct([way.label for way in part.ways], f"ways of “{part.title}”")
        part.validate(table)


def _append(table: Table, scene: Scene) -> None:
    listed = programme(table)
    if len(listed.order) >= MAX_SCENES:
        raise Refused(f"A campaign holds at most {MAX_SCENES} scenes.")
    table.put(replace(listed, order=(*listed.order, table.add(Prepared(scene)).id)))


class SaveScene(Command, frozen=True, tag="save-scene"):
    scene: Scene
    id: str = ""
    """The scene to overwrite. Without it, this one goes last."""
    sender: ClassVar[Literal["gm"]] = "gm"

    def cards(self) -> tuple[str, ...]:
        return keys_in(self.scene)

    def run(self, table: Table) -> None:
        _validate(table, self.scene)
        if self.id:
            table.update(table.get(Prepared, self.id), scene=self.scene)
        else:
            _append(table, self.scene)
        table.say(f"The scene “{self.scene.title}” is saved.", only=())


class MoveScene(Command, frozen=True, tag="move-scene"):
    id: str
    to: Amount
    """Its new place, counted from 0."""
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        moved = table.get(Prepared, self.id)
        others = [id for id in programme(table).order if id != moved.id]
        table.update(programme(table), order=(*others[: self.to], moved.id, *others[self.to :]))
        table.say(f"The scene “{moved.scene.title}” is moved.", only=())


class DeleteScene(Command, frozen=True, tag="delete-scene"):
    """What has been read aloud from it stays on the players' screens."""

    id: str
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        deleted = table.get(Prepared, self.id)
        table.remove(deleted)
        table.update(programme(table), order=tuple(id for id in programme(table).order if id != deleted.id))
        if (progress := table.find(Progress)) and progress.scene == deleted.id:
            table.update(progress, scene="", part="", begun={})
        table.say(f"The scene “{deleted.scene.title}” is deleted.", only=())


class LoadAdventure(Command, frozen=True, tag="load-adventure"):
    """Its scenes go after those already prepared."""

    adventure: Adventure
    pictures: dict[str, KeptPicture] = {}
    """By the names that the adventure uses."""
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        adventure = self.adventure
        self._bring_cards(table)
        if missing := [name for name in adventure.pictures() if name not in self.pictures]:
            raise Refused(f"The adventure names a picture that it does not hold: “{missing[0]}”.")
        maps = {}
        for name, map in adventure.maps.items():
            _need_this_game(table, map)
            maps[name] = map.install(table, self.pictures.get(map.picture))
        for scene in adventure.scenes:
            if scene.map and scene.map not in maps:
                raise Refused(f"“{scene.title}” is set on the map “{scene.map}”, which the adventure does not hold.")
            picture = self.pictures[scene.picture].key if scene.picture else ""
            placed = replace(scene, map=maps[scene.map] if scene.map else "", picture=picture)
            _validate(table, placed)
            _append(table, placed)
        self._offer_heroes(table)
        table.update(
            table.put(programme(table)), title=adventure.title, pitch=adventure.pitch, solo_party=adventure.solo_party
        )
        table.say(f"The adventure “{adventure.title}” is loaded.", only=())

    def _bring_cards(self, table: Table) -> None:
        adventure = self.adventure
        if adventure.game != table.rules.name:
            raise Refused(f"“{adventure.title}” is not an adventure for {table.rules.title}.")
        for card in adventure.carried:
            table.keep(card)
        for key in keys_in((adventure.scenes, adventure.heroes)):
            if table.find(CampaignCard, key) is None:
                raise Refused(f"The adventure uses a card that it does not carry: {key[:80]}.")

    def _offer_heroes(self, table: Table) -> None:
        _need_distinct([hero.name for hero in self.adventure.heroes], "heroes")
        known = {ready.hero.name for ready in table.all(ReadyMade)}
        for hero in self.adventure.heroes:
            _need_this_game(table, hero)
            hero.summary(cards_named(table, hero))
            if hero.name not in known:
                table.add(ReadyMade(hero))
        if len(table.all(ReadyMade)) > MAX_SEATS:
            raise Refused(f"A campaign holds at most {MAX_SEATS} ready-made characters. Put some away first.")


def pack(table: Table) -> Adventure:
    """The campaign's preparation as an adventure. Pictures are named by the keys that the campaign keeps them under."""
    listed, stage = programme(table), table.rules.stage
    scenes = [table.get(Prepared, id).scene for id in listed.order]
    known, names = stage.maps(table), dict[str, str]()
    for id in dict.fromkeys(scene.map for scene in scenes if scene.map in known):
        names[id] = f"{known[id]} {len(names) + 1}" if known[id] in names.values() else known[id]
    heroes = tuple(ready.hero for ready in table.all(ReadyMade))
    return Adventure(
        table.rules.name,
        listed.title or table.get(Campaign).name,
        listed.pitch,
        listed.solo_party,
        heroes,
        tuple(replace(scene, map=names.get(scene.map, "")) for scene in scenes),
        {name: stage.pack_map(table, id) for id, name in names.items()},
        tuple(cards_named(table, (heroes, scenes)).values()),
    )


def is_free(table: Table, ready: ReadyMade) -> bool:
    return table.find(Player, ready.player) is None


def embody(table: Table, ready: ReadyMade, seat: str) -> Player:
    before = {player.id for player in table.all(Player)}
    ready.hero.embody(table, seat)
    player = next(player for player in table.all(Player) if player.id not in before)
    table.update(ready, player=player.id)
    return player


class TakeHero(Command, frozen=True, tag="take-hero"):
    """Play a ready-made character."""

    hero: str
    seat: str = ""
    """For the GM: who will play it."""

    def run(self, table: Table) -> None:
        ready = table.get(ReadyMade, self.hero)
        if not is_free(table, ready):
            raise Refused(f"{ready.hero.name} is taken.")
        seat = self.seat if table.is_gm else table.seat.id
        if seat and table.get(Seat, seat).role == "spectator":
            raise Refused("A spectator cannot play a character.")
        if not table.is_gm and table.own_players():
            raise Refused("You have a character already. The GM can give you another.")
        embody(table, ready, seat)


class PutHeroAway(Command, frozen=True, tag="put-hero-away"):
    """Stop offering a ready-made character. Anyone who has taken it keeps it."""

    hero: str
    sender: ClassVar[Literal["gm"]] = "gm"

    def run(self, table: Table) -> None:
        ready = table.get(ReadyMade, self.hero)
        table.remove(ready)
        table.say(f"{ready.hero.name} is no longer offered.", only=())
