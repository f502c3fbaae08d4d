import { useState } from "preact/hooks";
import { useDocument } from "../../binder";
import type { Card, Loot, Outcome } from "../../generated/types";
import { LootField } from "../../loot/LootField";
import { lootWords } from "../../loot/words";
import { campaign } from "../../table";
import { Button, Counted, Icon, TextField } from "../../ui";
import type { Editing } from "./fields";
import { AddPage, NextField, Reveals } from "./links";

function Lot({ scene, loot, onChange }: { scene: string; loot: Loot; onChange: (loot?: Loot) => void }) {
  const [picked, setPicked] = useState<Record<string, Card>>({});
  const [fresh] = useState(!(loot.cards?.length || loot.items?.length));
  const cards = { ...picked, ...useDocument(scene).document?.cards };
  return (
    <details class="prep-link prep-loot" open={fresh}>
      <summary class="row">
        <span class="grow">{lootWords(loot, cards)}</span>
        <Icon name="chevronDown" />
      </summary>
      <LootField
        value={loot}
        cards={cards}
        onChange={(changed, added) => {
          setPicked({ ...picked, ...Object.fromEntries(added.map((card) => [card.key, card])) });
          onChange(changed);
        }}
      />
      <Button kind="quiet" icon="trash" onClick={() => onChange()}>
        Remove this loot
      </Button>
    </details>
  );
}

export function OutcomeFields({ label, scene, value, change }: Editing<Outcome> & { label: string; scene: string }) {
  const { loot = [], reveal = [] } = value;
  const [heals, setHeals] = useState(Boolean(value.heal));
  const [isDeed] = useState(Boolean(value.deed));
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
        {(heals || Boolean(value.heal)) && (
          <Counted
            label="Heals, in %"
            min={0}
            max={100}
            value={value.heal ?? 0}
            onChange={(heal) => change({ heal })}
          />
        )}
        {campaign.value.game === "sparks" && (
          <Counted label="XP" min={0} max={99} value={value.xp ?? 0} onChange={(xp) => change({ xp })} />
        )}
        <TextField
          label="Leaves the mark"
          maxLength={200}
          value={value.mark ?? ""}
          onChange={(mark) => change({ mark })}
        />
        <NextField label="Leads to" otherwise="The rest of this scene" value={value} change={change} />
      </div>
      {(isDeed || value.deed) && (
        <TextField
          label="Deed, for the last page"
          maxLength={200}
          value={value.deed ?? ""}
          onChange={(deed) => change({ deed })}
        />
      )}
      {loot.map((lot, index) => (
        <Lot
          key={index}
          scene={scene}
          loot={lot}
          onChange={(changed) => change({ loot: changed ? loot.with(index, changed) : loot.toSpliced(index, 1) })}
        />
      ))}
      <Reveals value={value} change={change} />
      <div class="row wrap">
        <Button kind="quiet" icon="plus" onClick={() => change({ loot: [...loot, {}] })}>
          Loot
        </Button>
        {!heals && (
          <Button kind="quiet" icon="plus" onClick={() => setHeals(true)}>
            Healing
          </Button>
        )}
        <AddPage
          label="A page or quest"
          count={reveal.length}
          onPick={(page) => change({ reveal: [...reveal, { page }] })}
        />
      </div>
    </div>
  );
}
