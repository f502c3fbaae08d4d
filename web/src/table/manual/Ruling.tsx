import { useState } from "preact/hooks";
import type { CardView } from "../../generated/types";
import { AutomationBadge, Button, Form, Symbols, TextField, Toggle, toast } from "../../ui";
import { send } from "../draft/draft";
import { More } from "./Verbs";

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
