import type { Outcome } from "../../generated/types";
import { campaign } from "../../table";
import { Button, COLOR_NAMES, Counted, Field, Pip, TextField, toggled } from "../../ui";
import { MARKS } from "./Doubts";

/** An editor of some fields of a value. */
export interface Editing<Value> {
  value: Value;
  change: (fields: Partial<Value>) => void;
}

export function withItem<Item>(items: Item[], index: number, fields: Partial<Item>): Item[] {
  return items.map((item, at) => (at === index ? { ...item, ...fields } : item));
}

/** Returns the items with the one at `index` moved one place earlier. */
export function moved<Item>(items: Item[], index: number): Item[] {
  return items.toSpliced(index - 1, 2, ...items.slice(index - 1, index + 1).reverse());
}

export function MarkField(props: { label: string; value?: string; onChange: (mark: string) => void }) {
  return (
    <Field label={props.label}>
      <input
        class="input"
        type="text"
        autocomplete="off"
        list={MARKS}
        maxLength={200}
        placeholder="a mark, or: not a mark"
        value={props.value ?? ""}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
    </Field>
  );
}

export function ColorsField(props: { label: string; value?: string; onChange: (colors: string) => void }) {
  const chosen = [...(props.value ?? "")];
  return (
    <fieldset class="form-field">
      <legend class="label">{props.label}</legend>
      <div class="row prep-toggles">
        {(["W", "U", "B", "R", "G"] as const).map((color) => (
          <Button
            key={color}
            kind="quiet"
            label={COLOR_NAMES[color]}
            aria-pressed={chosen.includes(color)}
            onClick={() => props.onChange(toggled(chosen, color).join(""))}
          >
            <Pip symbol={color} />
          </Button>
        ))}
      </div>
    </fieldset>
  );
}

export function OutcomeFields({ label, value, change }: Editing<Outcome> & { label: string }) {
  return (
    <div class="col grow">
      <TextField
        label={label}
        rows={3}
        maxLength={10000}
        value={value.text ?? ""}
        onChange={(text) => change({ text })}
      />
      <div class="prep-fields">
        <Counted label="Life" min={-99} max={99} value={value.life ?? 0} onChange={(life) => change({ life })} />
        {campaign.value.game === "sparks" && (
          <Counted label="XP" min={0} max={99} value={value.xp ?? 0} onChange={(xp) => change({ xp })} />
        )}
        <TextField
          label="Leaves the mark"
          maxLength={200}
          value={value.mark ?? ""}
          onChange={(mark) => change({ mark })}
        />
      </div>
    </div>
  );
}
