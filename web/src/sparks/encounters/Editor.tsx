/** Building one encounter, with its budget kept live. */
import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import type { SparksEncounter, SparksEnemy } from "../../generated/types";
import { EncounterOdds } from "../../sim";
import { send } from "../../table";
import {
  Button,
  closeDialogs,
  Dialog,
  Icon,
  openDialog,
  Problem,
  Segmented,
  TextField,
  Toggle,
  useCall,
} from "../../ui";
import { game } from "../game";
import { printEncounter } from "../print";
import { BudgetBar } from "./BudgetBar";
import { ChooseEnemy } from "./ChooseEnemy";
import { EnemyRow } from "./EnemyRow";
import { TerrainPicker } from "./TerrainPicker";

const CHALLENGES = [
  ["standard", "Standard"],
  ["hard", "Hard"],
] as const;
const BLANK: SparksEncounter = { name: "", enemies: [] };

/** Unsaved work by the saved encounter's id ("" for a new one), so that closing the dialog loses nothing. */
const unsaved = signal<Record<string, SparksEncounter | undefined>>({});

function Editor({ id, onClose }: { id: string; onClose: () => void }) {
  const { gm } = game.value;
  const draft = unsaved.value[id] ?? gm?.encounters[id] ?? BLANK;
  const setDraft = (next: SparksEncounter | undefined) => {
    unsaved.value = { ...unsaved.value, [id]: next };
  };
  const [adding, setAdding] = useState(false);
  const encounter = { ...draft, name: draft.name.trim() || "An encounter" };
  const { data, error } = useCall("sparks_appraisal", { encounter: { ...encounter, name: "Any" } });
  const edit = (changes: Partial<SparksEncounter>) => setDraft({ ...draft, ...changes });
  const appraisalOf = (place: number) =>
    data?.enemies.length === draft.enemies.length ? data.enemies[place] : undefined;
  const challenge = draft.challenge ?? "standard";

  function add(enemy: SparksEnemy) {
    edit({ enemies: [...draft.enemies, enemy] });
    setAdding(false);
  }
  const done = (close: () => void) => () => {
    setDraft(undefined);
    close();
  };
  const empty = draft.enemies.length === 0;
  const footer = (
    <>
      <Button
        kind="quiet"
        icon="print"
        class="wide-only"
        disabled={!data || empty}
        onClick={() => data && printEncounter(encounter, data)}
      >
        Print
      </Button>
      <Button
        disabled={empty}
        onClick={() => send({ type: "sparks.save-encounter", id, encounter }, { onDone: done(onClose) })}
      >
        Save for later
      </Button>
      <Button
        kind="primary"
        icon="sword"
        disabled={empty}
        onClick={() => send({ type: "sparks.start-fight", encounter }, { onDone: done(closeDialogs) })}
      >
        Start the fight
      </Button>
    </>
  );
  return (
    <Dialog
      title={id ? "Edit the encounter" : "A new encounter"}
      wide
      class="sparks-dialog"
      onClose={onClose}
      footer={footer}
    >
      <div class="sparks-plan">
        <div class="col">
          <Problem>{error}</Problem>
          <ul class="col">
            {draft.enemies.map((enemy, place) => (
              <EnemyRow
                key={place}
                enemy={enemy}
                appraisal={appraisalOf(place)}
                onChange={(changed) => edit({ enemies: draft.enemies.with(place, changed) })}
                onRemove={() => edit({ enemies: draft.enemies.toSpliced(place, 1) })}
              />
            ))}
          </ul>
          {empty || adding ? (
            <ChooseEnemy onPick={add} />
          ) : (
            <Button icon="plus" onClick={() => setAdding(true)}>
              Add an enemy
            </Button>
          )}
        </div>
        <aside class="sparks-plan-side" aria-label="The encounter as a whole">
          <TextField
            label="Encounter name"
            value={draft.name}
            onChange={(name) => edit({ name })}
            placeholder="An encounter"
            maxLength={100}
          />
          <Segmented
            label="Difficulty"
            value={challenge}
            onChange={(next) => edit({ challenge: next })}
            choices={CHALLENGES}
          />
          {gm && (
            <BudgetBar
              budget={gm.budget}
              challenge={challenge}
              parts={draft.enemies.map(({ hidden }, place) => ({ hidden, cost: appraisalOf(place)?.cost ?? 0 }))}
            />
          )}
          {data && (
            <p class="small muted">
              Enemy Health {data.health} · worth {data.xp} XP
            </p>
          )}
          <span class="label">Terrain</span>
          <TerrainPicker value={draft.terrain ?? ""} onChange={(terrain) => edit({ terrain })} />
          <Toggle label="Start in melee" value={draft.in_melee ?? false} onChange={(on) => edit({ in_melee: on })} />
          <Toggle
            label="The party is surprised"
            value={draft.party_surprised ?? false}
            onChange={(on) => edit({ party_surprised: on })}
          />
          {data?.advice.map((line) => (
            <p key={line} class="small sparks-advice">
              <Icon name="warning" /> {line}
            </p>
          ))}
          <EncounterOdds value={draft} onChange={setDraft} />
        </aside>
      </div>
    </Dialog>
  );
}

export function openEditor(id = ""): void {
  openDialog((close) => <Editor id={id} onClose={close} />);
}
