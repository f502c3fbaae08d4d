/** Filling a map's numbered rooms with enemies and loot. */
import { useEffect, useState } from "preact/hooks";
import type { Proposal, StockWanted } from "../../generated/types";
import { DIFFICULTIES } from "../../sim/BuildFight";
import { ShareDone } from "../../sim/Odds";
import { useSimulation, useWarmWorkers } from "../../sim/useSimulation";
import { Button, call, Dialog, Form, openDialog, Problem, Segmented, TextField, toast } from "../../ui";

export const newSeed = () => Math.floor(Math.random() * 1_000_000);

function howItWent(hardest?: Proposal): string {
  if (!hardest?.measured) return "";
  const { party_wins, fights } = hardest.measured;
  const missed = hardest.missed ? `, which is ${hardest.missed} than you asked for` : "";
  return ` Bots won the hardest fight ${party_wins} times in ${fights}${missed}.`;
}

function Stocking({ map, suggested, onClose }: { map: string; suggested: string; onClose: () => void }) {
  useWarmWorkers();
  const [theme, setTheme] = useState(suggested);
  const [chance, setChance] = useState<number>(0.8);
  const [asked, setAsked] = useState<StockWanted>();
  const { progress, problem, stale, running } = useSimulation(asked ? JSON.stringify(asked) : "", () =>
    call("stock_map", asked ?? { map }),
  );
  const done = Boolean(asked && progress && !running && !problem);
  useEffect(() => {
    if (!done) return;
    toast(`It is stocked.${howItWent(progress?.proposals?.[0])} Tap a room's number to see what it holds.`);
    onClose();
  }, [done]);
  return (
    <Dialog title="Stock the rooms" onClose={onClose} class="map-dialog">
      <Form onSubmit={() => setAsked({ map, theme, chance, seed: newSeed() })}>
        <p>Bots try each room's fight against your party. Its enemies then wait there, hidden, with some loot.</p>
        <TextField
          label="Theme"
          hint="A creature type or a card search. Leave it empty for any creature."
          placeholder="zombies"
          maxLength={1000}
          value={theme}
          onChange={setTheme}
        />
        <div class="form-field">
          <span class="label">Difficulty</span>
          <Segmented label="Wanted difficulty" value={chance} onChange={setChance} choices={DIFFICULTIES} />
          <span class="small muted">
            A rested party should win the hardest fight about {Math.round(chance * 100)}% of the time.
          </span>
        </div>
        <Problem>{problem}</Problem>
        {running ? (
          <ShareDone share={stale ? 0 : (progress?.share_done ?? 0)} onCancel={() => setAsked(undefined)} />
        ) : (
          <div class="row between">
            <Button kind="quiet" onClick={onClose}>
              Not now
            </Button>
            <Button kind="primary" icon="spark" type="submit">
              Stock it
            </Button>
          </div>
        )}
      </Form>
    </Dialog>
  );
}

export function openStocking(map: string, suggested = ""): void {
  openDialog((close) => <Stocking map={map} suggested={suggested} onClose={close} />);
}
