/** Building one encounter, with its budget kept live. */
import { useState } from "preact/hooks";
import { type BodyOf, SaveNotices, SaveStatus, Unread, useEditing } from "../../binder";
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
  randomId,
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
const BLANK: BodyOf<"sparks.encounter"> = { type: "sparks.encounter", encounter: { name: "", enemies: [] } };

function Editor({ id, isNew, onClose }: { id: string; isNew: boolean; onClose: () => void }) {
  const { gm } = game.value;
  const editing = useEditing(id, BLANK);
  const draft = editing.body.encounter;
  const [adding, setAdding] = useState(false);
  const encounter = { ...draft, name: draft.name.trim() || "An encounter" };
  const { data, error } = useCall("sparks_appraisal", { encounter: { ...encounter, name: "Any" } });
  const edit = (changes: Partial<SparksEncounter>) =>
    editing.change((body) => ({ ...body, encounter: { ...body.encounter, ...changes } }));
  const appraisalOf = (place: number) =>
    data?.enemies.length === draft.enemies.length ? data.enemies[place] : undefined;
  const challenge = draft.challenge ?? "standard";

  function add(enemy: SparksEnemy) {
    edit({ enemies: [...draft.enemies, enemy] });
    setAdding(false);
  }
  const save = async () => (await editing.finish({ ...BLANK, encounter })) && onClose();
  /** An encounter that was started but never saved goes to the trash, so that the list holds only saved ones. */
  async function started() {
    closeDialogs();
    if (editing.document?.body) await editing.finish({ ...BLANK, encounter });
    else await editing.discard({ quietly: true });
  }
  const title = isNew ? "A new encounter" : "Edit the encounter";
  if (!editing.loaded) return <Unread editing={editing} title={title} onClose={onClose} />;
  const empty = draft.enemies.length === 0;
  const footer = (
    <>
      <SaveStatus editing={editing} />
      <Button
        kind="quiet"
        icon="print"
        class="wide-only"
        disabled={!data || empty}
        onClick={() => data && printEncounter(encounter, data)}
      >
        Print
      </Button>
      <Button disabled={empty} onClick={save}>
        Save for later
      </Button>
      <Button
        kind="primary"
        icon="sword"
        disabled={empty}
        onClick={() => send({ type: "sparks.start-fight", encounter }, { onDone: started })}
      >
        Start the fight
      </Button>
    </>
  );
  return (
    <Dialog title={title} wide class="sparks-dialog" onClose={onClose} footer={footer}>
      <SaveNotices editing={editing} />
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
          <EncounterOdds value={draft} onChange={edit} />
        </aside>
      </div>
    </Dialog>
  );
}

export function openEditor(id?: string): void {
  const opened = id ?? randomId();
  openDialog((close) => <Editor id={opened} isNew={!id} onClose={close} />);
}
