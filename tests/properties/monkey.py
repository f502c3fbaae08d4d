"""Makes up orders: mostly what a seat is offered, and otherwise any command of the game with plausible fields."""

import msgspec
from msgspec import inspect

from manatable.engine.actions.stack import Resolve
from manatable.engine.model import codec
from manatable.engine.model.entities import GameObject, Player, Seat
from manatable.engine.model.errors import Refused
from manatable.engine.runtime.execute import execute
from manatable.engine.runtime.preview import preview
from manatable.engine.runtime.runner import AnswerPrompt
from manatable.engine.table.command import AnyCommand, Order
from manatable.engine.table.questions import Answer, Arrange, Confirm, Distribute, NeedsAnswer, Number, Pick
from manatable.engine.table.tasks import StackItem
from manatable.errors import ManatableError
from tests.support.everything import every

WORDS = (
    *("", "W", "G", "d6", "2d20+1", "+1/+1", "-1/-1", "flying", "3/3 trample", "Life", "Health", "Damage", "BOD"),
    *("Freedom", "wood", "<b>Bold</b>"),
)
OBJECT_FIELDS = {"obj", "objects", "target", "source", "host", "attacker", "figure", "payment"}


def commands_of(rules):
    return [kind for tag, kind in every(AnyCommand).items() if "." not in tag or tag.startswith(f"{rules.name}.")]


class Monkey:
    def __init__(self, game, random):
        self.game = game
        self.random = random

    def command(self, seat):
        view = self.game.view(seat)
        chance = self.random.random()
        if view.prompts and chance < 0.7:
            prompt = self.random.choice(list(view.prompts.values()))
            return AnswerPrompt(prompt.id, self.answer(prompt.question))
        if seat.role == "gm" and chance < 0.7 and (items := list(self.game.state.all(StackItem))):
            return Resolve(items[-1].id)
        offers = [offer for offer in view.offers if not offer.why_not]
        if offers and self.random.random() < 0.55:
            kind = self.random.choice(sorted({offer.kind for offer in offers}))
            return self.random.choice([offer for offer in offers if offer.kind == kind]).command
        return self.invent(self.random.choice(commands_of(self.game.rules)))

    def invent(self, kind):
        """A command of this kind that would get past the socket's decoding, or None."""
        for _ in range(5):
            try:
                return codec.decode(codec.encode(self.value(inspect.type_info(kind), "")), AnyCommand)
            except msgspec.ValidationError:
                continue
        return None

    def value(self, kind, field, depth=0):
        pick = self.random.choice
        match kind:
            case inspect.Metadata():
                return self.value(kind.type, field, depth)
            case inspect.StructType():
                wanted = [it for it in kind.fields if it.required or (depth < 4 and self.random.random() < 0.5)]
                tag = {kind.tag_field: kind.tag} if kind.tag is not None else {}
                return tag | {it.encode_name: self.value(it.type, it.name, depth + 1) for it in wanted}
            case inspect.UnionType():
                return self.value(pick(kind.types), field, depth)
            case inspect.LiteralType():
                return pick(kind.values)
            case inspect.EnumType():
                return pick(list(kind.cls)).value
            case inspect.VarTupleType() | inspect.ListType():
                count = max(kind.min_length or 0, pick((0, 1, 1, 1, 2, 6)))
                return [self.value(kind.item_type, field, depth + 1) for _ in range(count)]
            case inspect.TupleType():
                return [self.value(item, field, depth + 1) for item in kind.item_types]
            case inspect.DictType():
                return {self.value(kind.key_type, field): self.value(kind.value_type, field, depth + 1)}
            case inspect.StrType():
                return self.text(field)
            case inspect.IntType() | inspect.FloatType():
                return pick((0, 1, 1, 2, 2, 3, 4, 7, 20, -1))
            case inspect.BoolType():
                return pick((True, False))
        return None

    def text(self, field):
        state = self.game.state
        players = [player.id for player in state.all(Player)]
        objects = [obj.id for obj in state.all(GameObject) if obj.zone != "library"]
        others = [it.id for it in state if not isinstance(it, GameObject | Player) and ":" not in it.id]
        pool = [*WORDS, *others]
        if self.random.random() < 0.1:
            pool += [*players, *objects]
        elif field in ("player", "players", "controller", "to"):
            pool = players
        elif field in OBJECT_FIELDS:
            pool = objects + players * 2 * (field == "target")
        elif field in ("card", "cards", "character"):
            pool = list(self.game.library)
        elif field == "seat":
            pool = [seat.id for seat in state.all(Seat)]
        elif named := [it.id for it in state if field and field.rstrip("s") in type(it).__name__.lower()]:
            pool = named
        return self.random.choice(pool or WORDS)

    def answer(self, question):
        random = self.random
        if question.default and random.random() < 0.4:
            return question.default
        match question:
            case Pick():
                legal = [option.id for option in question.options if not option.why_not]
                count = min(len(legal), random.randint(question.least, max(question.least, min(question.most, 3))))
                return Answer(picks=tuple(random.sample(legal, count)))
            case Number():
                return Answer(number=random.randint(question.least, min(question.most, question.least + 20)))
            case Confirm():
                return Answer(yes=random.random() < 0.6)
            case Arrange() if not question.default:
                return Answer(piles={question.piles[0].id: tuple(option.id for option in question.options)})
            case Distribute() if not question.default:
                return Answer(amounts={question.options[0].id: question.total})
        return question.default or Answer()

    def order(self, seat, command):
        """The order, with answers to as many of its questions as a few tries can find."""
        id = f"monkey-{self.random.getrandbits(48)}"
        override = seat.role == "gm" and self.random.random() < 0.15
        answers = {}
        for _ in range(12):
            order = Order(id, command, dict(answers), override=override)
            try:
                asked = preview(self.game.state, self.game.rules, seat, order, self.game.library).asked
            except ManatableError:
                break
            if asked is None:
                break
            answers[asked.key] = self.answer(asked.question)
        return order


def attempt(state, game, seat, order):
    """The entry, or what the sender is told instead."""
    try:
        originals = game.originals(order.command)
        return execute(state, game.rules, seat, order, hold=game.hold, cards=game.library, originals=originals)
    except Refused as refusal:
        return ("refused", refusal.text, refusal.rule, refusal.overridable)
    except ManatableError as error:
        return ("refused", str(error))
    except NeedsAnswer as need:
        return ("asked", need.key, need.question)
