/** The questions that have a sheet of their own. */
import { useLayoutEffect, useState } from "preact/hooks";
import type { Option } from "../generated/types";
import { featureOf } from "../map/link";
import {
  type Asking,
  Changeable,
  cancelDraft,
  draft,
  lookOf,
  me,
  OptionButton,
  Outcome,
  objectsIn,
  PlainQuestionSheet,
  QuestionFrame,
  send,
  TypedRolls,
  usePreview,
  view,
} from "../table";
import { Button, CardFrame, CardStrip, classes, isPhone, Pips } from "../ui";
import { openHabits } from "./characterMenu";
import { layoutAsked, toggleInvoked } from "./Piles";

interface ChoicesProps {
  asking: Asking;
  onChoose: (id: string) => void;
  noteOn?: (option: Option) => string | undefined;
}

function Choices({ asking: { question, partial }, onChoose, noteOn = ({ note }) => note }: ChoicesProps) {
  return (
    <div class="options nor-choices">
      {(question.kind === "pick" ? question.options : []).map((option) => (
        <OptionButton
          key={option.id}
          label={option.label}
          note={noteOn(option)}
          picked={partial.picks?.includes(option.id) ?? false}
          onClick={() => onChoose(option.id)}
        />
      ))}
    </div>
  );
}

/** Asks whether to summon a creature or wear it as an Aspect. It shows the price too, so one tap also confirms. */
export function FormSheet({ asking }: { asking: Asking }) {
  const current = draft.value;
  const answersFor = (form: string) => ({ ...current?.answers, [current?.asked?.key ?? ""]: { picks: [form] } });
  const { preview } = usePreview(current?.command, answersFor("play"));
  if (!current || current.override || asking.question.quiet) return <PlainQuestionSheet asking={asking} />;
  const { command, title, subject, onDone } = current;
  const cost = lookOf(asking.question.subject)?.card.faces[0]?.cost;
  function choose(form: string) {
    cancelDraft();
    void send(command, { title, subject, onDone, answers: answersFor(form) });
  }
  return (
    <QuestionFrame asking={asking}>
      <Choices asking={asking} onChoose={choose} />
      {preview?.panels
        .filter(({ harmful }) => harmful)
        .map((panel) => (
          <Outcome key={panel.label} panel={panel} />
        ))}
      <div class={classes(cost && "nor-price")}>
        {preview?.changeable.map((asked) => (
          <Changeable key={asked.key} asked={asked} draft={current} />
        ))}
        {preview?.changeable.length === 0 && cost && (
          <b class="row">
            Pay <Pips cost={cost} />
          </b>
        )}
      </div>
    </QuestionFrame>
  );
}

/** Asks about a mulligan. It includes the hand where that is not in sight, as on a phone. */
export function MulliganSheet({ asking }: { asking: Asking }) {
  const player = view.value.players[asking.question.player];
  if (!player || !(isPhone.value || player.id !== me.value?.id)) return <PlainQuestionSheet asking={asking} />;
  return (
    <QuestionFrame asking={asking}>
      <div class="nor-opening">
        {objectsIn(player, "hand").map(({ id }) => {
          const look = lookOf(id);
          return look && <CardStrip key={id} {...look} />;
        })}
      </div>
      <div class="sheet-buttons">
        <Button kind="primary" big onClick={() => asking.answer({ yes: true })}>
          Keep
        </Button>
        <Button big onClick={() => asking.answer({ yes: false })}>
          Mulligan
        </Button>
      </div>
    </QuestionFrame>
  );
}

export function PileSheet({ asking }: { asking: Asking }) {
  const look = lookOf(asking.question.subject);
  return (
    <QuestionFrame asking={asking}>
      {look && <CardFrame {...look} full class="as-text" />}
      <Choices asking={asking} onChoose={(stat) => asking.answer({ picks: [stat] })} />
    </QuestionFrame>
  );
}

export function InterceptSheet({ asking }: { asking: Asking }) {
  const { question, answer } = asking;
  return (
    <QuestionFrame asking={asking}>
      <Choices asking={asking} onChoose={(id) => answer({ picks: [id] })} noteOn={({ ref }) => lookOf(ref)?.stats} />
      {question.kind === "pick" && question.least === 0 && (
        <div class="sheet-buttons">
          <Button kind="primary" big onClick={() => answer({ picks: [] })}>
            Nobody intercepts
          </Button>
          <Button kind="quiet" onClick={() => openHabits(question.player)}>
            Stop asking…
          </Button>
        </div>
      )}
    </QuestionFrame>
  );
}

/** Asks for a target. Sections of wall look alike in a list, so they are picked on the map instead. */
export function TargetSheet({ asking }: { asking: Asking }) {
  const { question } = asking;
  if (question.kind !== "pick") return <PlainQuestionSheet asking={asking} />;
  const options = question.options.filter(
    ({ id }) => featureOf(id)?.kind !== "wall" || asking.partial.picks?.includes(id),
  );
  const text =
    options.length < question.options.length
      ? [...question.text, "To aim at a wall, tap it on the map."]
      : question.text;
  return <PlainQuestionSheet asking={{ ...asking, question: { ...question, options, text } }} />;
}

const rollsRealDice = ({ question }: Asking) => view.value.players[question.player]?.types_rolls ?? false;

/** Asks for a layout of stat piles. One's own needs no sheet, since it is arranged on the piles themselves. */
export function LayoutSheet({ asking }: { asking: Asking }) {
  return layoutAsked(me.value?.id) ? null : <PlainQuestionSheet asking={asking} />;
}

/** Asks what to carry into a fight. The default starts chosen, so that a hasty tap does not leave all behind. */
export function CarrySheet({ asking }: { asking: Asking }) {
  useLayoutEffect(() => {
    if (!asking.partial.picks && asking.question.default) asking.edit(asking.question.default);
  }, [asking.id]);
  return <PlainQuestionSheet asking={asking} />;
}

export function ChallengeSheet({ asking }: { asking: Asking }) {
  const [typing, setTyping] = useState(rollsRealDice(asking));
  const options = asking.question.kind === "pick" ? asking.question.options : [];
  const picks = asking.partial.picks ?? [];
  return (
    <QuestionFrame asking={asking}>
      {options.length > 0 && (
        <p class="small muted">
          {view.value.story.solo
            ? "Invoke a card for +1. It is not spent."
            : "Invoke a card and say how it helps: the GM may grant +1 or +2."}
        </p>
      )}
      <Choices asking={asking} onChoose={(id) => toggleInvoked(asking, id)} />
      {typing ? (
        <TypedRolls dice={[20]} onRolls={(rolls) => asking.answer({ picks }, rolls)} />
      ) : (
        <div class="sheet-buttons">
          <Button kind="primary" big icon="die" onClick={() => asking.answer({ picks })}>
            Roll
          </Button>
          <Button big icon="pencil" onClick={() => setTyping(true)}>
            Type my roll
          </Button>
        </div>
      )}
    </QuestionFrame>
  );
}

export function RerollSheet({ asking }: { asking: Asking }) {
  const [typing, setTyping] = useState(false);
  const { question, answer } = asking;
  if (question.kind !== "confirm") return null;
  const failed = question.default?.yes;
  return (
    <QuestionFrame asking={asking}>
      <p class={classes("small", failed ? "bad" : "muted")}>Not final yet.</p>
      <div class="sheet-buttons">
        <Button kind={failed ? "primary" : undefined} big icon="die" onClick={() => answer({ yes: true })}>
          {question.yes}
        </Button>
        <Button kind={failed ? undefined : "primary"} big onClick={() => answer({ yes: false })}>
          {question.no}
        </Button>
      </div>
      {typing ? (
        <TypedRolls dice={[20]} onRolls={(rolls) => answer({ yes: true }, rolls)} />
      ) : (
        !rollsRealDice(asking) && (
          <Button kind="quiet" icon="pencil" onClick={() => setTyping(true)}>
            Type my reroll
          </Button>
        )
      )}
    </QuestionFrame>
  );
}
