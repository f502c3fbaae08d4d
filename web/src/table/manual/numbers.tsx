/** The verbs that a permanent and a player share. */
import { useState } from "preact/hooks";
import type { ModifierView, Modify } from "../../generated/types";
import { Button, Field, Form, Select, Stepper, Symbols, TextField } from "../../ui";
import { send } from "../draft/draft";
import { myPrompts, view } from "../store";
import { More, RepeatingVerb, Verb, Verbs } from "./Verbs";

type Until = NonNullable<Modify["until"]>;

const UNTIL: [Until, string][] = [
  ["end of turn", "End of turn"],
  ["your next turn", "Your next turn"],
  ["next untap", "Next untap"],
  ["end of scene", "End of scene"],
  ["forever", "Removed by hand"],
];
const USUAL_COUNTERS = ["+1/+1", "-1/-1", "charge", "loyalty", "poison", "energy", "time", "lore", "shield", "stun"];

export function LifeVerbs({ target }: { target: string }) {
  const [amount, setAmount] = useState(1);
  // Lifelink and deathtouch depend on the source, which is most likely the card that is being played by hand.
  const byHand = myPrompts.value.find(({ question }) => question.kind === "manual")?.question.subject;
  const [source, setSource] = useState(byHand && view.value.objects[byHand] ? byHand : "");
  const sources = Object.values(view.value.objects).filter(
    ({ id, zone }) => id === source || (id !== target && ["battlefield", "stack"].includes(zone)),
  );
  return (
    <Verbs label="Damage and life">
      <Stepper label="Amount" value={amount} min={0} onChange={setAmount} />
      <Verb does={{ type: "damage", target, amount, source }} icon="sword">
        Damage
      </Verb>
      <RepeatingVerb does={{ type: "life", target, amount }} icon="heart">
        Gain
      </RepeatingVerb>
      <RepeatingVerb does={{ type: "life", target, amount: -amount }}>Lose</RepeatingVerb>
      {sources.length > 0 && (
        <select
          class="input verbs-source"
          aria-label="Source of the damage"
          value={source}
          onChange={(event) => setSource(event.currentTarget.value)}
        >
          <option value="">No source</option>
          {sources.map(({ id, name }) => (
            <option key={id} value={id}>
              From {name}
            </option>
          ))}
        </select>
      )}
    </Verbs>
  );
}

export function CounterVerbs({ target, counters = {} }: { target: string; counters?: Record<string, number> }) {
  const [kind, setKind] = useState(view.value.players[target] ? "poison" : "+1/+1");
  const [count, setCount] = useState(1);
  const change = (which: string, by: number) => send({ type: "counters", target, kind: which, count: by });
  return (
    <More label="Counters">
      {Object.entries(counters).map(([which, held]) => (
        <div key={which} class="row" data-repeats>
          <b class="grow">
            {held} × {which}
          </b>
          <Button icon="minus" label={`Remove a ${which} counter`} onClick={() => change(which, -1)} />
          <Button icon="plus" label={`Add a ${which} counter`} onClick={() => change(which, 1)} />
        </div>
      ))}
      <Form class="form-row" onSubmit={() => change(kind, count)}>
        <Field label="Kind of counter">
          <input
            class="input"
            list="usual-counters"
            required
            maxLength={40}
            value={kind}
            onInput={(event) => setKind(event.currentTarget.value)}
          />
        </Field>
        <datalist id="usual-counters">
          {USUAL_COUNTERS.map((usual) => (
            <option key={usual} value={usual} />
          ))}
        </datalist>
        <Stepper label="Counters to add" value={count} onChange={setCount} />
        <Button type="submit" data-repeats>
          Add counters
        </Button>
      </Form>
    </More>
  );
}

function words(list: string): string[] {
  return list
    .split(/[,;]/)
    .map((word) => word.trim())
    .filter(Boolean);
}

export function ModifierVerbs({ target, modifiers = [] }: { target: string; modifiers?: ModifierView[] }) {
  const [power, setPower] = useState(0);
  const [toughness, setToughness] = useState(0);
  const [gains, setGains] = useState("");
  const [loses, setLoses] = useState("");
  const [until, setUntil] = useState<Until>("end of turn");
  return (
    <More label="Timed change">
      {modifiers.map(({ id, text }) => (
        <div key={id} class="row">
          <b class="grow">
            <Symbols text={text} />
          </b>
          <Verb does={{ type: "end-modifier", modifier: id }} stays>
            End it
          </Verb>
        </div>
      ))}
      <Form
        class="form"
        onSubmit={() =>
          send({ type: "modify", target, power, toughness, gains: words(gains), loses: words(loses), until })
        }
      >
        <div class="row wrap">
          <Verbs label="Power">
            <Stepper label="Change to power" value={power} onChange={setPower} />
          </Verbs>
          <Verbs label="Toughness">
            <Stepper label="Change to toughness" value={toughness} onChange={setToughness} />
          </Verbs>
        </div>
        <div class="form-row">
          <TextField label="Gains" placeholder="flying, trample" value={gains} onChange={setGains} />
          <TextField label="Loses" value={loses} onChange={setLoses} />
        </div>
        <div class="form-row">
          <Select label="Until" value={until} onChange={setUntil} choices={UNTIL} />
          <Button type="submit">Apply the change</Button>
        </div>
      </Form>
    </More>
  );
}

function Correction({ target, label, now }: { target: string; label: string; now: number }) {
  const [value, setValue] = useState(now);
  return (
    <Form class="row" onSubmit={() => send({ type: "set-number", target, label, value })}>
      <b class="grow">{label}</b>
      <Stepper label={label} value={value} onChange={setValue} />
      <Button type="submit" aria-label={`Set ${label}`} disabled={value === now}>
        Set
      </Button>
    </Form>
  );
}

export function NumberVerbs({ target, numbers = {} }: { target: string; numbers?: Record<string, number> }) {
  if (Object.keys(numbers).length === 0) return null;
  return (
    <More label="Correct a number">
      {Object.entries(numbers).map(([label, now]) => (
        <Correction key={`${label}:${now}`} target={target} label={label} now={now} />
      ))}
    </More>
  );
}
