import { useState } from "preact/hooks";
import type { CardView } from "../../generated/types";
import { AutomationBadge, Button, Form, Icon, Symbols, TextField, Toggle, toast } from "../../ui";
import { send } from "../draft/draft";
import { isGm } from "../store";
import { More, Verb, Verbs } from "./Verbs";

/** What the table does with each of a card's abilities. */
export function Explanation({ kept }: { kept: CardView }) {
  if (kept.support.abilities.length === 0) return null;
  return (
    <More label="What the table does with it">
      {kept.support.abilities.map(({ text, status, does }, index) => (
        <div key={index}>
          <Symbols text={text} />
          <p class="muted">
            <b>
              <AutomationBadge status={status} />
            </b>{" "}
            <Symbols text={does} />
          </p>
        </div>
      ))}
    </More>
  );
}

/** A way into the guided prompt for each ability whose time the table cannot tell. */
export function UnreadTriggers({ obj, kept }: { obj: string; kept: CardView }) {
  const unread = kept.support.abilities.filter(
    ({ status, text }) => status === "manual" && /^([^.:"]* — )?(When|Whenever|At) /.test(text),
  );
  if (unread.length === 0) return null;
  return (
    <Verbs label="Play a trigger by hand">
      {unread.map(({ text }) => (
        <Verb key={text} does={{ type: "play-by-hand", obj, text }}>
          <span class="clip">
            <Symbols text={`${text.split(",")[0]}…`} />
          </span>
        </Verb>
      ))}
    </Verbs>
  );
}

/** The steps that the GM has ruled an ability to take. The GM also sees those last taken, to save them. */
export function RuledSteps({ kept }: { kept: CardView }) {
  const rows = [
    ...Object.entries(kept.ruled_steps ?? {}).map(([text, steps]) => ({ text, steps, ruled: true })),
    ...Object.entries((isGm.value && kept.last_steps) || {}).map(([text, steps]) => ({ text, steps, ruled: false })),
  ];
  const hasSeveral = kept.support.abilities.filter(({ status }) => status !== "automatic").length > 1;
  return rows.map(({ text, steps, ruled }) => (
    <div key={`${ruled}${text}`} class="card-ruling col">
      <p>
        <b>
          <Icon name={ruled ? "crown" : "hand"} /> {ruled ? "The GM's ruling:" : "Last played as:"}
        </b>{" "}
        <Symbols text={`${steps.join(". ")}.`} />
      </p>
      {hasSeveral && (
        <p class="small muted">
          <Symbols text={`For: ${text}`} />
        </p>
      )}
      {isGm.value && (
        <Verb stays does={{ type: "rule-on-steps", card: kept.card.key, text, keep: !ruled }}>
          {ruled ? "Remove the ruling" : "Save as the ruling"}
        </Verb>
      )}
    </div>
  ));
}

/** The GM's rulings on a card, which apply to every copy of it in this campaign. */
export function RulingVerbs({ kept }: { kept: CardView }) {
  const [ruling, setRuling] = useState(kept.ruling);
  const card = kept.card.key;
  return (
    <More label="The GM's ruling">
      <Toggle
        label="Play it by hand"
        hint="The table takes its cost and leaves the rest to you."
        value={kept.manual}
        onChange={(manual) => send({ type: "rule-on-card", card, manual })}
      />
      <Form onSubmit={() => send({ type: "rule-on-card", card, ruling }, { onDone: () => toast("Ruling saved") })}>
        <TextField
          label="Ruling"
          hint="Anyone who can read the card can read this."
          rows={3}
          maxLength={10_000}
          value={ruling}
          onChange={setRuling}
        />
        <Button type="submit" disabled={ruling === kept.ruling}>
          Save the ruling
        </Button>
      </Form>
    </More>
  );
}
