"""Plain Magic, where a turn has one land, and a player can take another turn, win or lose."""

from manatable.engine.effects import game_text
from manatable.engine.model.effect_result import EffectResult
from manatable.engine.model.entities import Campaign
from manatable.engine.model.errors import Reason
from manatable.engine.table import selectors
from manatable.engine.table.hooks.events import LandPlayed
from manatable.oracle import tree
from tests.engine.plain import Plain


def noted(table, subject):
    """The ids noted under a subject. Notes live in the state, so a step that is rolled back takes its own with it."""
    return table.get(Campaign).options.get(subject, "").split()


def note(table, subject, ids):
    campaign = table.get(Campaign)
    table.update(campaign, options=campaign.options | {subject: " ".join(ids)})


def _add_notes(table, subject, ids):
    note(table, subject, [*noted(table, subject), *ids])


def count_rule(stats, name):
    return sum(it.rule.name == name for it in stats.restrictions)


class WholeMagic(Plain):
    keywords = game_text.KEYWORDS
    rule_names = game_text.RULE_NAMES

    def why_not_play(self, table, play, stats):
        if "Land" not in stats.types:
            return super().why_not_play(table, play, stats)
        if len(noted(table, "lands played")) > count_rule(table.stats(play.player), "extra land"):
            return Reason("No more lands this turn.")
        return self.why_not_activate(table, play, sorcery=True)

    def after(self, table, event):
        if isinstance(event, LandPlayed):
            _add_notes(table, "lands played", [event.land.id])
        super().after(table, event)

    def effect(self, table, play, effect):
        if not isinstance(effect, tree.ExtraTurn | tree.EndGame):
            return super().effect(table, play, effect)
        subject = "extra turns" if isinstance(effect, tree.ExtraTurn) else "game ended for"
        _add_notes(table, subject, selectors.players(table, play, effect.player))
        return EffectResult()

    def draw(self, table, target, count, by, source):
        if count > len(self.library(table, target)):
            _add_notes(table, "game ended for", [target])
        return super().draw(table, target, count, by, source)


def is_over(table):
    beaten = any(it.life <= 0 or it.counters.get("poison", 0) >= 10 for it in table.players())
    return beaten or bool(noted(table, "game ended for"))


MAGIC = WholeMagic()
