/** Whom a fight is tried against: the characters at the table, with stand-ins for those who have not joined yet. */
import { signal } from "@preact/signals";
import { heldDocument, useDocument } from "../binder";
import type { PartyWanted, Report } from "../generated/types";
import { party, view } from "../table";
import { Counted, Segmented } from "../ui";

const TYPICAL_SIZE = 4;
const COVER = "adventure";
const LARGEST = 16;
const STAND_INS = [
  ["ready-made", "Ready-made"],
  ["typical", "Typical"],
] as const;

export type Skill = Report["party"];
export const SKILLS = [
  ["casual", "Casual"],
  ["sharp", "Sharp"],
] as const;

/** The GM's choice, which holds for every odds card and for the builder. With no size, it follows the table. */
const chosen = signal<{ size?: number; readyMade: boolean }>({ readyMade: true });

export function against(): Required<PartyWanted> {
  const { size, readyMade } = chosen.value;
  const present = party.value.length;
  const recipe = heldDocument<"adventure">(COVER)?.body?.recipe;
  const madeFor = recipe && (recipe.party ?? 1);
  const usual = present || madeFor || Math.min(view.value.story.heroes.length, TYPICAL_SIZE) || TYPICAL_SIZE;
  return { size: Math.max(present, size ?? usual), ready_made: readyMade };
}

export function Against() {
  useDocument(COVER);
  const { size, ready_made } = against();
  const present = party.value.length;
  const choose = (fields: Partial<typeof chosen.value>) => (chosen.value = { ...chosen.value, ...fields });
  return (
    <>
      <Counted
        label="Party size"
        min={Math.max(1, present)}
        max={LARGEST}
        value={size}
        onChange={(size) => choose({ size })}
      />
      {size > present && view.value.story.heroes.length > 0 && (
        <div class="form-field">
          <span class="label">{present ? "Empty places" : "Characters"}</span>
          <Segmented
            label="Who fills the empty places"
            value={ready_made ? "ready-made" : "typical"}
            onChange={(kind) => choose({ readyMade: kind === "ready-made" })}
            choices={STAND_INS}
          />
        </div>
      )}
    </>
  );
}
