/** What changes a fight beyond its enemies: twists, tuning to the party, and whether it can be tried again. */
import type { NorPreparedFight } from "../../generated/types";
import { Button, Counted, Select, TextField, Toggle } from "../../ui";
import { type Editing, MarkField, withItem } from "./fields";

const ON = [
  ["enemies", "Every enemy"],
  ["leader", "The first enemy"],
  ["followers", "The other enemies"],
  ["party", "The party"],
] as const;

function tollHint(toll: number): string {
  if (toll >= 100) return "Tuned so that a casual party often loses";
  return toll ? `Tuned to take ${toll}% of the party's life` : "At 0 it is played as written";
}

export function Twists({ value, change }: Editing<Pick<NorPreparedFight, "twists" | "toll" | "once">>) {
  const { twists = [], toll = 0, once = false } = value;
  return (
    <>
      {twists.map((twist, index) => {
        const changeTwist = (fields: Partial<typeof twist>) => change({ twists: withItem(twists, index, fields) });
        return (
          <div key={index} class="prep-inset prep-fields">
            <TextField label="Twist" maxLength={200} value={twist.name} onChange={(name) => changeTwist({ name })} />
            <Select label="Changes" value={twist.on ?? "enemies"} choices={ON} onChange={(on) => changeTwist({ on })} />
            <TextField label="By" maxLength={200} value={twist.change} onChange={(by) => changeTwist({ change: by })} />
            <MarkField label="Applies if" value={twist.when} onChange={(when) => changeTwist({ when })} />
            <Button
              kind="quiet"
              icon="trash"
              label={`Remove twist ${index + 1}`}
              onClick={() => change({ twists: twists.toSpliced(index, 1) })}
            />
          </div>
        );
      })}
      <div class="prep-fields">
        <Button
          kind="quiet"
          icon="plus"
          onClick={() => change({ twists: [...twists, { name: "Frenzy", change: "+1/+0" }] })}
        >
          A twist
        </Button>
        <Counted
          label="Toll"
          hint={tollHint(toll)}
          min={0}
          max={150}
          value={toll}
          onChange={(percent) => change({ toll: percent })}
        />
        <Toggle label="No second try with no GM" value={once} onChange={(only) => change({ once: only })} />
      </div>
    </>
  );
}
