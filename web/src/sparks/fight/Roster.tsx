/** The GM's side of a fight: its budget, who is in it, and what can be changed. */
import { useState } from "preact/hooks";
import { TableOdds } from "../../sim";
import { playing, send, view } from "../../table";
import { capitalized, counted, Dialog, Icon, MenuButton, type MenuEntry, openDialog, Toggle } from "../../ui";
import { BudgetBar } from "../encounters/BudgetBar";
import { ChooseEnemy } from "../encounters/ChooseEnemy";
import { TerrainPicker } from "../encounters/TerrainPicker";
import { fighterName, fighterOf, game } from "../game";
import { bodyOf, Face } from "../parts";
import { openCallCheck, openEndScene } from "../scene/dialogs";

function Reinforce({ onClose }: { onClose: () => void }) {
  const [hidden, setHidden] = useState(false);
  return (
    <Dialog title="Add an enemy" wide onClose={onClose}>
      <Toggle label="Hidden from the players" value={hidden} onChange={setHidden} />
      <ChooseEnemy
        onPick={(enemy) => send({ type: "sparks.add-enemy", enemy: { ...enemy, hidden } }, { onDone: onClose })}
      />
    </Dialog>
  );
}

function ChangeTerrain({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Terrain" onClose={onClose}>
      <TerrainPicker
        value={game.value.fight?.terrain ?? ""}
        onChange={(terrain) => send({ type: "sparks.set-terrain", terrain })}
      />
    </Dialog>
  );
}

const GM_MENU: MenuEntry[] = [
  { label: "Add an enemy…", icon: "plus", run: () => openDialog((close) => <Reinforce onClose={close} />) },
  { label: "Change the terrain…", run: () => openDialog((close) => <ChangeTerrain onClose={close} />) },
  { label: "Call a check…", run: () => openCallCheck() },
  "-",
  { label: "End the fight", run: () => send({ type: "sparks.end-fight" }) },
  { label: "End the scene…", run: () => openEndScene() },
];

export function Roster() {
  const { gm } = game.value;
  if (!gm?.challenge) return null;
  const parts = gm.roster.map(({ player, cost }) => ({ cost, hidden: view.value.players[player]?.hidden }));
  return (
    <section class="col" aria-label="Encounter">
      <div class="row between">
        <h2 class="grow clip" title={gm.fight_name}>
          {capitalized(gm.challenge)} fight
        </h2>
        <span class="chip secret" title="Only the GM sees this">
          <Icon name="eyeOff" /> GM
        </span>
        <MenuButton kind="quiet" icon="more" label="Change the fight" items={GM_MENU} />
      </div>
      <BudgetBar budget={gm.budget} challenge={gm.challenge} parts={parts} />
      <ul class="sparks-roster">
        {gm.roster.map(({ player, cost }) => {
          const { hidden, counts } = view.value.players[player] ?? {};
          const name = fighterName(player);
          const spells = counts?.hand ?? 0;
          const notes = [
            fighterOf(player)?.leader && "leader",
            spells > 0 && counted(spells, "spell"),
            hidden && "hidden",
          ];
          return (
            <li key={player}>
              <button type="button" title="Hold their cards" onClick={() => (playing.value = player)}>
                <Face obj={bodyOf(player)} size={22} />
                <span class="grow clip">{name}</span>
                <span class={hidden ? "small gm" : "small muted"}>{notes.filter(Boolean).join(", ")}</span>
                <b>{cost}</b>
              </button>
            </li>
          );
        })}
      </ul>
      <TableOdds />
    </section>
  );
}
