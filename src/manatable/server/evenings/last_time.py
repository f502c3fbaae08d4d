"""What has happened since the evening was opened, as one seat may know it."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

from manatable.binder.markup import escaped
from manatable.binder.page import Page
from manatable.engine.model.entities import Player
from manatable.engine.table.table import Table
from manatable.story.entities import Prepared
from manatable.story.evenings import Evening, Mentioned
from manatable.story.loot.model import Gain, Haul
from manatable.story.model import SUCCESS
from manatable.story.outcomes import Given
from manatable.story.pages import Told
from manatable.story.people import met_since
from manatable.story.telling import progress

_MOST = 30
"""The most facts under one heading. The latest are kept."""
_UNNAMED_FIGHT = re.compile(r"Fight( \d+)?")
"""The title that the scene editor gives a new fight."""

Heading = Literal[
    "Choices made", "Fights", "People met", "Found out", "Loot", "Quests ended", "Open quests", "Where we left off"
]
ABOUT_NOW = ("Open quests", "Where we left off")
"""The headings that say how things stand, whichever evening is summed up."""


class Fact(Struct, frozen=True):
    subject: str
    detail: str = ""
    page: str = ""
    """The id of the subject's page, if the seat knows one."""

    @property
    def joint(self) -> str:
        """What stands between the subject and the detail."""
        return self.detail and (" " if self.subject.endswith(("?", "!", ".", ":")) else ": ")


Summary = dict[Heading, list[Fact]]


def summary(table: Table, pages: Mapping[str, Page], evening: Evening, until: int | None = None) -> Summary:
    """Sum up an evening for `table.seat`, who knows `pages`. `until` is when the next evening began."""
    now = progress(table)
    told = [it for it in table.all(Told) if it.page in pages and _within(it.seq, evening, until)]
    by_hand = [it for it in table.all(Mentioned) if it.page in pages and it.evening == evening.number]
    news = {id: pages[id] for id in [it.page for it in told] + [it.page for it in by_hand] if id != evening.page}
    quests = {id: page for id, page in pages.items() if page.kind == "quest"}
    ended = {it.page for it in told if it.state} | {it.page for it in by_hand if it.ended}
    met = {id: page.title for id, page in news.items() if page.kind == "person"}
    later = {it.page for it in met_since(table, until)} if until else set()
    met |= {it.page: it.name for it in met_since(table, evening.began) if it.page not in later}
    found: Summary = {
        "Choices made": [Fact(it.choice, it.way) for it in now.decisions if _within(it.when, evening, until)],
        "Fights": list(_fights(table, evening, until)),
        "People met": [Fact(name, page=id if id in pages else "") for id, name in met.items()],
        "Found out": [Fact(it.title, page=id) for id, it in news.items() if it.kind not in ("person", "quest")],
        "Loot": _loot(table, evening, until),
        "Quests ended": [
            Fact(it.title, it.state, id) for id, it in quests.items() if it.state != "open" and id in ended
        ],
        "Open quests": [Fact(it.title, _next_step(it), id) for id, it in quests.items() if it.state == "open"],
        "Where we left off": [Fact(now.title)] if now.title else [],
    }
    return {heading: facts[-_MOST:] for heading, facts in found.items() if facts}


def _within(when: int, evening: Evening, until: int | None) -> bool:
    return evening.began < when and (until is None or when < until)


def _fights(table: Table, evening: Evening, until: int | None) -> Iterable[Fact]:
    for given in table.all(Given):
        scene, _, title = given.id.partition("/")
        prepared = table.find(Prepared, scene) if given.result and _within(given.seq, evening, until) else None
        if prepared and (part := prepared.scene.part(title)) and part.kind == "fight":
            # The enemies may include some that stayed hidden, so the scene, which everyone saw, tells fights apart.
            named = f"{title} in “{prepared.scene.title}”" if _UNNAMED_FIGHT.fullmatch(title) else title
            yield Fact(named, "won" if given.result == SUCCESS else "lost")


def _loot(table: Table, evening: Evening, until: int | None) -> list[Fact]:
    gains: dict[tuple[str, bool], list[str]] = {}
    for gain in table.all(Gain):
        player = table.find(Player, gain.player)
        if player and _within(gain.seq, evening, until) and (not gain.secret or table.controls(player)):
            gains.setdefault((player.name, gain.secret), []).append(gain.prize.label)
    facts = [Fact(name, ", ".join(labels)) for (name, _), labels in gains.items()]
    return facts + _loot_that_waits(table) if until is None else facts


def _loot_that_waits(table: Table) -> list[Fact]:
    waiting = [it.label for haul in table.all(Haul) if not (haul.player or haul.secret) for it in haul.prizes.values()]
    picking = table.state.find_each(Player, dict.fromkeys(it.player for it in table.all(Haul) if not it.secret))
    left = [Fact("Still to share out", ", ".join(waiting)), Fact("Still to pick", ", ".join(it.name for it in picking))]
    return [it for it in left if it.detail]


def _next_step(quest: Page) -> str:
    return next((step.text for step in quest.steps if not step.done), "")


def beyond(own: Summary, common: Summary) -> Summary:
    """Return what a seat knows besides what everyone does."""
    left = {heading: [it for it in facts if it not in common.get(heading, ())] for heading, facts in own.items()}
    return {heading: facts for heading, facts in left.items() if facts}


def as_markdown(facts: Summary, pages: Mapping[str, Page]) -> str:
    return "\n\n".join(f"## {heading}\n" + "\n".join(_items(listed, pages)) for heading, listed in facts.items())


def _items(facts: Iterable[Fact], pages: Mapping[str, Page]) -> Iterable[str]:
    for fact in facts:
        linked = fact.page and pages[fact.page].title == fact.subject and set(fact.subject).isdisjoint("[]|#%\n")
        subject = f"[[{fact.subject}]]" if linked else escaped(fact.subject)
        yield f"- {subject}{fact.joint}{escaped(fact.detail)}"
