/** The enemies of a prepared fight, and where they stand on its map. */
import { useState } from "preact/hooks";
import { pickCard } from "../../cards";
import type { AnyPart, NorFoe, SparksFoe } from "../../generated/types";
import { Button, type Card, remembered, Segmented, TextField, Toggle } from "../../ui";
import { story } from "../story";
import { FightOdds } from "./FightOdds";
import { type Editing, MarkField, NumberField, withItem } from "./fields";
import { Placing } from "./Placing";

type Fight = Extract<AnyPart, { type: "nor.fight" | "sparks.fight" }>;
type Foe = NorFoe & SparksFoe;

const PARTY = -1;

/** The campaign only knows a card once a scene that uses it has been saved. */
const pickedNames = remembered<Record<string, string>>("scene-card-names", {});

function pick(title: string, within: string, onPick: (key: string) => void): void {
  const picked = ({ key, name }: Card) => {
    pickedNames.value = { ...pickedNames.value, [key]: name };
    onPick(key);
  };
  pickCard(title, picked, { within });
}

function cardName(key: string): string {
  return story.value.gm?.prepared.cards[key]?.name ?? pickedNames.value[key] ?? "A card";
}

function nameOf(foe: Foe): string {
  return foe.name || (foe.card ? cardName(foe.card) : foe.line) || "An enemy";
}

function FoeFields({ value: foe, change, sparks, onRemove }: Editing<Foe> & { sparks: boolean; onRemove: () => void }) {
  const spells = foe.cards ?? [];
  return (
    <div class="prep-inset col">
      <div class="prep-fields">
        {foe.card ? (
          <TextField
            label={cardName(foe.card)}
            placeholder="Another name for it"
            maxLength={200}
            value={foe.name ?? ""}
            onChange={(name) => change({ name })}
          />
        ) : (
          <TextField
            label="Stat line"
            placeholder="Ogre 3/3 trample"
            maxLength={200}
            value={foe.line ?? ""}
            onChange={(line) => change({ line })}
          />
        )}
        <NumberField label="How many" min={1} max={40} value={foe.count ?? 1} onChange={(count) => change({ count })} />
        <NumberField
          label="Least party size"
          min={1}
          max={16}
          value={foe.party ?? 1}
          onChange={(party) => change({ party })}
        />
        <MarkField label="Only if" value={foe.when} onChange={(when) => change({ when })} />
        {sparks && (
          <MarkField label="Surprised if" value={foe.surprised} onChange={(surprised) => change({ surprised })} />
        )}
      </div>
      <div class="row wrap">
        <Toggle label="Stays hidden" value={foe.hidden ?? false} onChange={(hidden) => change({ hidden })} />
        {sparks && <Toggle label="Leader" value={foe.leader ?? false} onChange={(leader) => change({ leader })} />}
        {spells.map((key, index) => (
          <Button
            key={index}
            kind="line"
            icon="close"
            aria-label={`Take away ${cardName(key)}`}
            onClick={() => change({ cards: spells.toSpliced(index, 1) })}
          >
            {cardName(key)}
          </Button>
        ))}
        <Button
          kind="quiet"
          icon="plus"
          onClick={() => pick(`A spell for ${nameOf(foe)}`, "-t:land", (key) => change({ cards: [...spells, key] }))}
        >
          Spell
        </Button>
        <Button kind="quiet" icon="trash" class="end" label={`Remove ${nameOf(foe)}`} onClick={onRemove} />
      </div>
    </div>
  );
}

export function Enemies({ value: fight, change, map }: Editing<Fight> & { map: string }) {
  const [placing, setPlacing] = useState(0);
  const [simulating, setSimulating] = useState(false);
  const enemies: Foe[] = fight.enemies ?? [];
  const add = (foe: Foe) => change({ enemies: [...enemies, foe] });
  const chosen = placing < enemies.length ? placing : PARTY;
  return (
    <>
      {enemies.map((foe, index) => (
        <FoeFields
          key={index}
          value={foe}
          sparks={fight.type === "sparks.fight"}
          change={(fields) => change({ enemies: withItem(enemies, index, fields) })}
          onRemove={() => change({ enemies: enemies.toSpliced(index, 1) })}
        />
      ))}
      <div class="row wrap">
        <Button kind="line" icon="search" onClick={() => pick("Add an enemy", "t:creature", (card) => add({ card }))}>
          Enemy from a card
        </Button>
        <Button kind="line" icon="pencil" onClick={() => add({ line: "" })}>
          Enemy from a stat line
        </Button>
        <Toggle label="Show the odds" value={simulating} onChange={setSimulating} />
      </div>
      {simulating && <FightOdds value={fight} change={change} />}
      {map && fight.type === "nor.fight" && (
        <>
          <Segmented
            label="Whom to place"
            value={chosen}
            onChange={setPlacing}
            choices={[
              [PARTY, "The party"],
              ...enemies.map((foe, index) => [index, `${index + 1}. ${nameOf(foe)}`] as const),
            ]}
          />
          <Placing
            map={map}
            markers={[
              { label: "P", at: fight.party_at, chosen: chosen === PARTY },
              ...enemies.map(({ at }, index) => ({
                label: String(index + 1),
                at,
                chosen: chosen === index,
                foe: true,
              })),
            ]}
            onPlace={(at) =>
              change(chosen === PARTY ? { party_at: at } : { enemies: withItem(enemies, chosen, { at }) })
            }
          />
        </>
      )}
    </>
  );
}
