import type { ComponentChildren } from "preact";
import { Button, Icon, MenuButton, MoreButton, RulesText, Sheet } from "../../ui";
import { RuleLink } from "../rules/Rules";
import { isGm, isLeftToMe, myPlayers, myPrompts, nameOf, view } from "../store";
import { type Asking, bringForward, putAside } from "./asking";
import { SubjectText } from "./DraftSheet";
import { cancelDraft, draft, send, stepBack } from "./draft";

export function DieFace({ value }: { value: number }) {
  return (
    <span class="die-face" role="img" aria-label={`Rolled ${value}`}>
      <svg viewBox="-52 -58 104 116" aria-hidden="true">
        <path d="M0-56 49-28V28L0 56-49 28V-28z" fill="#232f41" />
        <path d="M0-34 31 22H-31z" fill="#36455c" />
        <path
          d="M0-56 49-28V28L0 56-49 28V-28zM0-34 31 22H-31zM0-56v22L49-28 31 22l18 6M0-34l-49 6 18 50-18 6M-31 22 0 56l31-34"
          fill="none"
          stroke="var(--go)"
          stroke-width="1.5"
        />
      </svg>
      <b>{value}</b>
    </span>
  );
}

/**
 * The GM's ways past a question that holds up the table. Cancelling drops the whole attack or check, so it is tucked
 * away.
 */
function GmWaysOut({ asking: { question, answer }, prompt }: { asking: Asking; prompt: string }) {
  const player = view.value.players[question.player];
  const usual = player && !isLeftToMe(player) && question.kind !== "manual" && question.default;
  return (
    <span class="row end">
      {usual && (
        <Button kind="quiet" onClick={() => answer(usual)}>
          Take the default
        </Button>
      )}
      <MoreButton
        about="this question"
        items={[
          {
            label: "Cancel it, and what it was asked for",
            icon: "close",
            danger: true,
            run: () => send({ type: "cancel-prompt", prompt }),
          },
        ]}
      />
    </span>
  );
}

function OtherPrompts({ prompt }: { prompt: string }) {
  const others = myPrompts.value.filter(({ id }) => id !== prompt);
  if (others.length === 0) return null;
  return (
    <MenuButton
      kind="quiet"
      items={others.map(({ id, question }) => ({
        label: question.title,
        hint: nameOf(question.player),
        run: () => bringForward(id),
      }))}
    >
      {others.length} more waiting <Icon name="chevronDown" />
    </MenuButton>
  );
}

/** The paper around any question: its title, text, roll and rule, and the ways out of it. */
export function QuestionFrame({ asking, children }: { asking: Asking; children: ComponentChildren }) {
  const { question, prompt } = asking;
  const forAnother = question.player && (isGm.value || myPlayers.value.length > 1);

  const canGoBack = !prompt && (question.quiet || Boolean(draft.value?.steps.length));
  const kicker = [question.kind === "manual" && "By hand", forAnother && `For ${nameOf(question.player)}`]
    .filter(Boolean)
    .join(" · ");
  return (
    <Sheet title={question.title} kicker={kicker} onClose={prompt ? putAside : cancelDraft} folds={Boolean(prompt)}>
      {(question.text.length > 0 || question.die !== null) && (
        <div class="question-text">
          {question.die !== null && <DieFace value={question.die} />}
          <RulesText text={question.text.join("\n")} />
        </div>
      )}
      {!prompt && question.text.length === 0 && <SubjectText subject={question.subject} />}
      {children}
      <div class="sheet-extras">
        {canGoBack && (
          <Button kind="quiet" icon="back" onClick={stepBack}>
            Back
          </Button>
        )}
        <RuleLink rule={question.rule} house={question.house} />
        {prompt && <OtherPrompts prompt={prompt} />}
        {prompt && isGm.value && <GmWaysOut asking={asking} prompt={prompt} />}
      </div>
    </Sheet>
  );
}
