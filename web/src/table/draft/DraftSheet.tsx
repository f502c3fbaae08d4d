import type { FunctionComponent } from "preact";
import { useState } from "preact/hooks";
import type { Asked, Line, Panel, PlayerView, Preview, Refusal } from "../../generated/types";
import { Button, CardFrame, classes, Icon, isPhone, Sheet, Symbols } from "../../ui";
import { playsOf } from "../cards/worn";
import { LogLine } from "../log/LogLine";
import { openCard } from "../manual/CardDialog";
import { doubted } from "../outbox";
import { RuleLink } from "../rules/Rules";
import { socket } from "../socket";
import { isGm, lookOf, me, nameOf, view, zoneOf } from "../store";
import { cancelDraft, confirmDraft, type Draft, overrideDraft, reopen, stepBack, take } from "./draft";
import { OptionButton } from "./OptionButton";
import { TypedRolls } from "./TypedRolls";

/** A sum in large type or, without an amount, a line of small print. */
export function Outcome({ panel, ruling }: { panel: Panel; ruling?: Line }) {
  if (panel.amount === null) {
    return (
      <p class={classes(panel.harmful && "bad")}>
        <b>{panel.label}:</b> <Symbols text={[panel.sum, panel.outcome].filter(Boolean).join(". ")} />
      </p>
    );
  }
  return (
    <div class="outcome">
      <b class={panel.harmful ? "bad" : "good"}>{panel.amount}</b>
      <div>
        <div class="label">{panel.label}</div>
        <div class="sum">
          <Symbols text={panel.sum} />
        </div>
        <Symbols text={panel.outcome} /> {ruling && <RuleLink rule={ruling.rule} house />}
      </div>
    </div>
  );
}

export function Changeable({ asked, draft }: { asked: Asked; draft: Draft }) {
  const { question } = asked;
  const answer = draft.answers[asked.key] ?? question.default;
  const picked = question.kind === "pick" ? question.options.filter(({ id }) => answer?.picks?.includes(id)) : [];
  return (
    <div class="row between">
      <span>
        <b>
          <Symbols text={question.title} />
        </b>
        <span class="muted">
          {picked.length > 0 && (question.topic === "payment" ? " using " : ": ")}
          <Symbols text={picked.map(({ label }) => label).join(", ")} />
        </span>
      </span>
      <Button kind="quiet" class="link" aria-label={`Change: ${question.title}`} onClick={() => reopen(asked)}>
        Change
      </Button>
    </div>
  );
}

function actorOf({ command, subject = "" }: Draft): PlayerView | undefined {
  const { players, objects } = view.value;
  return players[("player" in command && command.player) || (objects[subject]?.controller ?? subject)] ?? me.value;
}

function Outlook({ draft, preview }: { draft: Draft; preview: Preview }) {
  const [typing, setTyping] = useState(false);
  const { panels, lines, changeable, dice } = preview;
  // Beside panels, the lines only repeat them, unless they bring a warning or a house ruling that no panel states.
  const rulings = panels.map(({ amount, outcome }) =>
    lines.find(({ house, sums }) => house && amount !== null && sums.length > 0 && outcome.includes(sums.at(-1) ?? "")),
  );
  const told = lines.filter(
    (line) =>
      panels.length === 0 ||
      (line.house && !rulings.includes(line)) ||
      line.kind === "warning" ||
      line.kind === "override",
  );
  return (
    <>
      {panels.map((panel, index) => (
        <Outcome key={index} panel={panel} ruling={rulings[index]} />
      ))}
      {told.length > 0 && (
        <div class="log">
          {told.map((line, index) => (
            <LogLine key={index} line={line} />
          ))}
        </div>
      )}
      {changeable.map((asked) => (
        <Changeable key={asked.key} asked={asked} draft={draft} />
      ))}
      {dice.length > 0 && (typing || actorOf(draft)?.types_rolls) ? (
        <TypedRolls dice={dice} onRolls={confirmDraft} />
      ) : (
        <div class="sheet-buttons">
          <Button
            kind="primary"
            big
            icon={dice.length ? "die" : "check"}
            aria-busy={draft.busy}
            onClick={() => confirmDraft()}
          >
            {dice.length ? "Roll" : "Confirm"}
          </Button>
          {dice.length > 0 && (
            <Button big icon="pencil" onClick={() => setTyping(true)}>
              Type my roll
            </Button>
          )}
        </div>
      )}
    </>
  );
}

/** A game's buttons for what would make a refused card playable. The sheet stays open, and follows what they change. */
export const remedies: FunctionComponent<{ subject: string }>[] = [];

function Refused({ refusal, subject = "" }: { refusal: Refusal; subject?: string }) {
  return (
    <>
      <p class="refusal" role="alert">
        <Icon name="warning" /> <Symbols text={refusal.reason} /> <RuleLink rule={refusal.rule} />
      </p>
      {refusal.overridable && !isGm.value && !view.value.story.solo && (
        <p class="small muted">The GM can override this, and do it for you.</p>
      )}
      <div class="sheet-buttons">
        {remedies.map((Remedy, index) => (
          <Remedy key={index} subject={subject} />
        ))}
        {refusal.overridable && isGm.value && (
          <Button kind="primary" big icon="crown" onClick={overrideDraft}>
            Override as GM
          </Button>
        )}
        <Button big onClick={cancelDraft}>
          Leave it
        </Button>
      </div>
    </>
  );
}

function CardMenuButton({ subject }: { subject: string }) {
  function open() {
    cancelDraft();
    openCard(subject);
  }
  return (
    <Button kind="quiet" icon="hand" class="end" onClick={open}>
      By hand…
    </Button>
  );
}

/** A phone shows a hand as strips, so the sheet is where the card is read. */
export function SubjectText({ subject = "" }: { subject?: string }) {
  const look = lookOf(subject);
  return look && isPhone.value && zoneOf(subject) === "hand" ? (
    <CardFrame {...look} full unpictured class="as-text" />
  ) : null;
}

/** The last step of a draft: what will happen, or why it cannot. */
export function DraftSheet({ draft }: { draft: Draft }) {
  const { subject, target, preview, refusal } = draft;
  const targets = draft.steps.flatMap((key) => draft.aimedAt?.[key] ?? []);
  if (draft.sent && (socket.value?.lost.value || doubted.value.length > 0)) {
    return (
      <Sheet title={draft.title ?? "Confirmed"} onClose={cancelDraft} folds>
        <p role="status">Confirmed, and waiting to reach the table.</p>
      </Sheet>
    );
  }
  return (
    <Sheet
      title={draft.title ?? (refusal ? "Not allowed" : "Confirm")}
      kicker={targets.length ? `${targets.length > 1 ? "Targets" : "Target"}: ${targets.join(", ")}` : undefined}
      onClose={cancelDraft}
    >
      <SubjectText subject={target ? undefined : subject} />
      {refusal && <Refused refusal={refusal} subject={subject} />}
      {preview && <Outlook draft={draft} preview={preview} />}
      <div class="sheet-extras">
        {draft.steps.length > 0 && (
          <Button kind="quiet" icon="back" onClick={stepBack}>
            Back
          </Button>
        )}
        {subject && lookOf(subject) && <CardMenuButton subject={subject} />}
      </div>
    </Sheet>
  );
}

/** Asks what to do with a card or figure that has several offers. */
export function ChooserSheet({ subject }: { subject: string }) {
  const offers = playsOf(subject).toSorted((a, b) => Number(Boolean(a.why_not)) - Number(Boolean(b.why_not)));
  return (
    <Sheet title={nameOf(subject)} onClose={cancelDraft}>
      <SubjectText subject={subject} />
      <div class="options">
        {offers.map((offer, index) => (
          <OptionButton
            key={index}
            label={offer.label}
            note={offer.why_not?.text ?? offer.note}
            barred={Boolean(offer.why_not)}
            onClick={() => take(offer)}
          />
        ))}
      </div>
      <div class="sheet-extras">{lookOf(subject) && <CardMenuButton subject={subject} />}</div>
    </Sheet>
  );
}
