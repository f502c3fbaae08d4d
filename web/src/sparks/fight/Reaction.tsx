import type { Option } from "../../generated/types";
import {
  type Asking,
  isGm,
  OptionButton,
  PlainQuestionSheet,
  pickOption,
  putAside,
  QuestionFrame,
  zoneOf,
} from "../../table";
import { Button, isPhone } from "../../ui";

export const DECLINING: Record<string, string> = {
  "sparks.block": "Don't block",
  "sparks.evade": "No, stand firm",
  "sparks.last-chance": "Let it land",
  "sparks.rage": "No Rage",
};

function wording(topic: string, { label, ref }: Option): string {
  if (topic === "sparks.block") return `Block with ${label}`;
  return zoneOf(ref) === "hand" ? `Discard ${label}` : label;
}

/** A block, an evasion or a late Rage: one tap to do it, and one to decline. */
export function Reaction({ asking }: { asking: Asking }) {
  const { question } = asking;
  if (question.kind !== "pick" || question.most > 1) return <PlainQuestionSheet asking={asking} />;
  return (
    <QuestionFrame asking={asking}>
      <div class="options">
        {question.options.map((option) => (
          <OptionButton
            key={option.id}
            label={wording(question.topic, option)}
            note={option.why_not || option.note}
            barred={Boolean(option.why_not)}
            disabled={Boolean(option.why_not) && !isGm.value}
            onClick={() => pickOption({ ...asking, question }, option)}
          />
        ))}
      </div>
      {/* On a phone, this sheet covers the hand. */}
      {question.topic === "sparks.last-chance" && isPhone.value && (
        <Button kind="primary" big onClick={putAside}>
          Choose an instant
        </Button>
      )}
      {question.least === 0 && (
        <Button big onClick={() => asking.answer({ picks: [] })}>
          {DECLINING[question.topic]}
        </Button>
      )}
    </QuestionFrame>
  );
}
