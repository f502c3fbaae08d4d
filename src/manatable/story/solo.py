"""Play with no GM: each person sits in an ordinary player's seat, and the table takes the GM's part."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from manatable.engine.commands.autoplay import Bots, BotSettings
from manatable.engine.model.entities import Campaign, Player, Seat
from manatable.engine.model.errors import Refused
from manatable.engine.table.command import Command, Count, Ids, Offer
from manatable.engine.table.table import Table
from manatable.engine.table.tasks import Pause, Prompt
from manatable.story import friends, outcomes, telling, votes
from manatable.story.entities import Learnt, Prepared, ReadyMade, Solo
from manatable.story.heroes import embody, is_free
from manatable.story.model import FAILURE, SUCCESS, AnyPart, Battle
from manatable.story.route import ENDINGS
from manatable.story.rules import story_rules
from manatable.story.telling import as_gm, current_part, progress

HOLD_SECONDS = 1.0

Move = Literal["next scene", "begin", "ready", "won", "lost", "again", "hand over"]


def is_soloist(table: Table) -> bool:
    solo = table.find(Solo)
    return solo is not None and solo.seat == table.seat.id


def _need_no_gm(table: Table) -> None:
    if not friends.is_playing(table):
        raise Refused("That is for solo play.")


def learnt(table: Table) -> Learnt:
    id = "" if is_soloist(table) else table.seat.id
    return table.find(Learnt, id) or Learnt(id=id)


def next_scene(table: Table) -> str:
    """Return the id of the scene that the story leads to from here, or "" at its end."""
    order, here = table.get(Solo).scenes, progress(table).scene
    if not progress(table).played:
        return order[0]
    for link in (telling.leading_away(table), telling.current_scene(table)):
        if link and link.ends:
            return ""
        if link and table.find(Prepared, link.next):
            return link.next
    return next(iter(order[order.index(here) + 1 :] if here in order else ()), "")


def is_over(table: Table) -> bool:
    """Return whether a game with no GM has nothing left to play: at most, there is an ending to read."""
    if table.find(Solo) is None or progress(table).part:
        return False
    ahead = table.find(Prepared, next_scene(table))
    return ahead is None or ahead.scene.stop in ENDINGS


class BeginSolo(Command, frozen=True, tag="begin-solo"):
    """Give a seat one of the loaded heroes, with the next few as companions, and start the first scene."""

    seat: str
    hero: str
    """By name. With "", the seat keeps the character that it has, or makes one before the story begins."""
    scenes: Ids
    party: Count = 1
    """How many of the heroes set out."""
    sender: ClassVar[Literal["gm"]] = "gm"

    def documents(self) -> tuple[str, ...]:
        return self.scenes

    def run(self, table: Table) -> None:
        heroes = list(table.all(ReadyMade))
        names = [ready.hero.name for ready in heroes]
        brought = table.party()
        if table.find(Solo) or (self.hero and brought) or not self.scenes:
            raise Refused("Solo play starts in a new campaign with an adventure loaded.")
        if table.get(Seat, self.seat).role != "player":
            raise Refused("Solo play needs a player's seat.")
        if self.hero and self.hero not in names:
            raise Refused(f"This adventure has no hero called “{self.hero[:80]}”.")
        table.put(Solo(self.seat, self.scenes))
        table.put(Bots(BotSettings(enemies=True, conduct=True)))
        table.update(table.get(Campaign), hold=HOLD_SECONDS)
        # NoR has a player who holds the enemies' cards, and is named after the GM.
        for opposition in [it for it in table.players() if it.side == "enemy" and not it.body]:
            table.update(opposition, name="The enemy")
        if self.hero:
            embody(table, heroes[names.index(self.hero)], self.seat)
        own = [player.name for player in table.party()]
        free = [it for it in heroes if it.hero.name not in own and is_free(table, it)]
        for companion in free[: max(0, self.party - max(1, len(own)))]:
            embody(table, companion, "")
        for player in [it for it in table.party() if not it.seat]:
            table.update(player, bot=True)
        # Someone who has yet to make a character would miss what the first scene gives.
        if own:
            telling.start(table, self.scenes[0])


class GoOn(Command, frozen=True, tag="go-on"):
    """Take the story one step further, in one of the ways that `offers` lists."""

    move: Move
    player: str = ""
    """Who makes the check."""

    def run(self, table: Table) -> None:
        _need_no_gm(table)
        if not any(offer.command == self for offer in offers(table)):
            raise Refused("The story has moved on.")
        part = current_part(table)
        if self.move == "hand over":
            _hand_over(table)
            return
        if self.move == "ready":
            friends.get_ready(table)
            table.say(f"{table.seat.name} is ready to fight.")
            return
        for player in friends.led(table):
            table.update(player, bot=False)
        if self.move in ("begin", "again"):
            table.note_reveal()
        else:
            telling.turn_page(table)
        with as_gm(table):
            if part is None:
                telling.start(table, next_scene(table), onward=True)
            elif self.move == "begin":
                telling.begin(table, part, (self.player,) if self.player else ())
            elif self.move == "again":
                telling.break_off(table)
                table.say("The story turns back a page.")
                story_rules(table).turn_back(table)
                outcomes.let_life_stand(table)
            else:
                telling.conclude(table, part, SUCCESS if self.move == "won" else FAILURE)


def _hand_over(table: Table) -> None:
    for player in [it for it in table.own_players() if not it.bot]:
        table.update(player, bot=True)
        if earlier := table.find(friends.StoodIn, player.id):
            table.remove(earlier)
    table.say(f"The table plays out the fight{f' for {table.seat.name}' * (len(friends.seats(table)) > 1)}.")


def offers(table: Table) -> Iterator[Offer]:
    """Yield this seat's buttons for a story with no GM. Anyone with a character can move it on.

    The kind "story" moves the story on, "meanwhile" is a side action, and "way out" is for a player who is stuck.
    """
    if not (friends.is_playing(table) and table.own_players()):
        return
    part = current_part(table)
    if part is None:
        if id := next_scene(table):
            ahead = table.get(Prepared, id).scene
            label = "See how it ends" if ahead.stop in ENDINGS else f"On to {ahead.title}"
            yield Offer(label if ahead.stop else "Next scene", "story", GoOn("next scene"))
    elif part.title in progress(table).begun:
        yield from _ways_to_end(table, part)
    elif part.kind == "check":
        for player in [it for it in table.own_players() if not it.bot]:
            label = f"Try it as {player.name}" if len(table.own_players()) > 1 else "Try it"
            yield Offer(label, "story", GoOn("begin", player.id), player.id, note=part.aptitude(table, player))
    elif part.kind == "fight" and (others := " and ".join(friends.unready(table))):
        if table.seat.id in friends.ready(table):
            yield Offer(f"Start without waiting for {others}", "meanwhile", GoOn("begin"))
        else:
            yield Offer("Ready to fight", "story", GoOn("ready"), note="It starts when everyone is")
    elif part.kind != "choice":
        yield Offer("Start the fight" if part.kind == "fight" else "Set about it", "story", GoOn("begin"))


def _ways_to_end(table: Table, part: AnyPart) -> Iterator[Offer]:
    verdict = part.verdict(table)
    if verdict:
        yield Offer("Victory! Read on" if part.kind == "fight" else "Done! Read on", "story", GoOn("won"))
    elif part.kind == "fight":
        kind = "way out" if verdict is None else "story"
        if verdict is None and not all(player.bot for player in table.own_players()):
            yield Offer("Let the table finish this fight", kind, GoOn("hand over"))
        once = isinstance(part, Battle) and part.once
        if not once:
            yield Offer("Try the fight again", kind, GoOn("again"), note="With the party healed")
        yield Offer("Accept defeat", kind, GoOn("lost"), note="There is no second try" if once else "The story goes on")
    else:
        yield Offer("Give up on it", "meanwhile" if part.kind == "task" else "way out", GoOn("lost"))


class LeadCompanion(Command, frozen=True, tag="lead-companion"):
    """Play a companion yourself, or leave them to the table."""

    player: str
    lead: bool

    def run(self, table: Table) -> None:
        player = _character(table, self.player)
        if player.seat != table.seat.id and table.find(Seat, player.seat):
            raise Refused(f"{table.get(Seat, player.seat).name} plays {player.name}.")
        if not self.lead and table.own_players() == [player]:
            raise Refused("Keep at least one character for yourself.")
        table.update(player, seat=table.seat.id if self.lead else "", bot=not self.lead)
        table.say(player, f" is now played by {table.seat.name if self.lead else 'the table'}.")


def _character(table: Table, id: str) -> Player:
    _need_no_gm(table)
    player = table.seen_player(id)
    if player.side != "party":
        raise Refused("The table plays the enemies.")
    return player


class StandIn(Command, frozen=True, tag="stand-in"):
    """Let the table play the character of someone who is away, until they take it back with `LeadCompanion`."""

    player: str

    def run(self, table: Table) -> None:
        player = _character(table, self.player)
        if table.seat.id not in friends.seats(table) or friends.led(table) == [player]:
            raise Refused("Someone has to go on playing. Take a character first.")
        table.update(player, bot=True)
        table.put(friends.StoodIn(id=player.id))
        if pause := table.find(Pause, f"pause:{player.seat}"):
            table.remove(pause)
        table.say(f"{table.seat.name} asks the table to play ", player, " for now.")
        votes.count_if_complete(table)
        # Bots answer prompts and make no checks, so a check that waits in any other way is left for someone else.
        asked = any(prompt.question.player == player.id for prompt in table.all(Prompt))
        if not asked and any(makers.get(player.id, False) is None for makers in progress(table).begun.values()):
            with as_gm(table):
                telling.break_off(table)


class SetPace(Command, frozen=True, tag="set-pace"):
    hold: Annotated[float, Meta(ge=0, le=60)]

    def run(self, table: Table) -> None:
        _need_no_gm(table)
        table.update(table.get(Campaign), hold=self.hold)


class LetFriendsAdmit(Command, frozen=True, tag="let-friends-admit"):
    allowed: bool

    def run(self, table: Table) -> None:
        if not is_soloist(table):
            raise Refused("Whoever started the game decides who lets people in.")
        table.update(table.get(Solo), friends_admit=self.allowed)
        table.say(f"{'Every player' if self.allowed else f'Only {table.seat.name}'} can let people in.")


class PutLessonsAway(Command, frozen=True, tag="put-lessons-away"):
    rules: Ids

    def run(self, table: Table) -> None:
        _need_no_gm(table)
        before = learnt(table)
        known = {*before.rules, *self.rules}
        table.put(Learnt(tuple(rule for rule in story_rules(table).lessons if rule in known), id=before.id))
