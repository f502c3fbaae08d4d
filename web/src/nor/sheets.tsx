/** The questions that have a sheet of their own. */
import { useLayoutEffect, useState } from "preact/hooks";
import { type Asking, me, PlainQuestionSheet, QuestionFrame, TypedRolls } from "../table";
import { Button, classes, Icon } from "../ui";
import { layoutAsked, toggleInvoked } from "./Piles";

/** One's own layout is arranged on the piles themselves. */
export function LayoutSheet({ asking }: { asking: Asking }) {
  return layoutAsked(me.value?.id) ? null : <PlainQuestionSheet asking={asking} />;
}

/** It opens with four things chosen, so that a hasty tap does not leave everything behind. */
export function CarrySheet({ asking }: { asking: Asking }) {
  useLayoutEffect(() => {
    if (!asking.partial.picks && asking.question.default) asking.edit(asking.question.default);
  }, [asking.id]);
  return <PlainQuestionSheet asking={asking} />;
}

export function ChallengeSheet({ asking }: { asking: Asking }) {
  const [typing, setTyping] = useState(false);
  const options = asking.question.kind === "pick" ? asking.question.options : [];
  const picks = asking.partial.picks ?? [];
  return (
    <QuestionFrame asking={asking}>
      {options.length > 0 && <p class="small muted">Invoke a card and say how it helps: the GM may grant +1 or +2.</p>}
      <div class="options">
        {options.map(({ id, label }) => (
          <button
            key={id}
            type="button"
            class="option"
            aria-pressed={picks.includes(id)}
            onClick={() => toggleInvoked(asking, id)}
          >
            {picks.includes(id) && <Icon name="check" />}
            <b>{label}</b>
          </button>
        ))}
      </div>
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
        <Button kind="quiet" icon="pencil" onClick={() => setTyping(true)}>
          Type my reroll
        </Button>
      )}
    </QuestionFrame>
  );
}
