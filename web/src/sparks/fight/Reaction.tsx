import { type Asking, isGm, PlainQuestionSheet, pickOption, QuestionFrame } from "../../table";
import { Button, classes, Icon } from "../../ui";

export const DECLINING: Record<string, string> = {
  "sparks.block": "Don't block",
  "sparks.evade": "No, stand firm",
  "sparks.rage": "No Rage",
};

/** A block, an evasion or a late Rage: one tap to do it, and one to decline. */
export function Reaction({ asking }: { asking: Asking }) {
  const { question } = asking;
  if (question.kind !== "pick" || question.most > 1) return <PlainQuestionSheet asking={asking} />;
  return (
    <QuestionFrame asking={asking}>
      <div class="options">
        {question.options.map((option) => (
          <button
            key={option.id}
            type="button"
            class={classes("option", option.why_not && "barred")}
            disabled={Boolean(option.why_not) && !isGm.value}
            onClick={() => pickOption({ ...asking, question }, option)}
          >
            {option.why_not && <Icon name="lock" />}
            <b>{question.topic === "sparks.block" ? `Block with ${option.label}` : option.label}</b>
            <small>{option.why_not || option.note}</small>
          </button>
        ))}
      </div>
      {question.least === 0 && (
        <Button big onClick={() => asking.answer({ picks: [] })}>
          {DECLINING[question.topic]}
        </Button>
      )}
    </QuestionFrame>
  );
}
