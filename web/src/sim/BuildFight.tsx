/** "Build me a fight": a theme and a difficulty in, tuned encounters out. */
import { useState } from "preact/hooks";
import type { FightWanted, Proposal, SimulatedEnemy } from "../generated/types";
import { view } from "../table";
import { Button, CardStrip, call, Dialog, Form, openDialog, Problem, Segmented, TextField } from "../ui";
import { Chance, percent } from "./Chance";
import { ShareDone } from "./Odds";
import { useSimulation, useWarmWorkers } from "./useSimulation";

const DIFFICULTIES = [
  [0.95, "Easy"],
  [0.8, "Fair"],
  [0.6, "Tough"],
  [0.35, "Deadly"],
] as const;
const BUDGETS = [
  ["standard", "Standard budget"],
  ["hard", "Hard budget"],
] as const;
/** Further than this from the wanted chance, the GM is told that the theme cannot reach it. */
const NEAR = 0.15;

type Challenge = (typeof BUDGETS)[number][0];

interface Props {
  challenge?: Challenge;
  terrain?: string;
  verb: string;
  onUse: (enemies: SimulatedEnemy[], challenge: Challenge) => void;
}

function Offer({ proposal, verb, onUse }: { proposal: Proposal; verb: string; onUse: () => void }) {
  return (
    <li class="sim-proposal">
      <Chance report={proposal.report} />
      <ul class="col grow">
        {proposal.enemies.map(({ card, count = 1, spells = [], leader }, place) => (
          <li key={place}>
            <CardStrip
              card={card}
              note={[count > 1 && `× ${count}`, leader && "leader"].filter(Boolean).join(", ") || undefined}
            />
            {spells.length > 0 && <p class="small muted">Casts {spells.map(({ name }) => name).join(", ")}</p>}
          </li>
        ))}
      </ul>
      <p class="small muted">
        Costs {proposal.cost} in all · {proposal.report.fights} fights played by bots
      </p>
      <Button kind="primary" onClick={onUse}>
        {verb}
      </Button>
    </li>
  );
}

function BuildFight({ challenge: first = "standard", terrain, verb, onUse, onClose }: Props & { onClose: () => void }) {
  useWarmWorkers();
  const [theme, setTheme] = useState("");
  const [chance, setChance] = useState<number>(0.8);
  const [challenge, setChallenge] = useState(first);
  const [asked, setAsked] = useState<FightWanted>();
  const { progress, problem, stale, running, cancel } = useSimulation(asked ? JSON.stringify(asked) : "", () =>
    call("start_building", asked ?? { theme, chance }),
  );
  const proposals = stale ? [] : (progress?.proposals ?? []);
  const budgeted = view.value.campaign.game === "sparks";
  const best = proposals[0]?.report;
  const miss = best && asked && !running ? best.party_wins / best.fights - asked.chance : 0;
  return (
    <Dialog title="Build me a fight" wide onClose={onClose}>
      <Form
        class="sim-wishes"
        onSubmit={() => setAsked({ theme, chance, challenge, terrain, seed: (asked?.seed ?? 0) + 1 })}
      >
        <TextField
          label="Theme"
          hint="A card search. Leave it empty for any creature."
          placeholder="t:zombie"
          value={theme}
          onChange={setTheme}
          maxLength={1000}
          autofocus
        />
        <div class="form-field">
          <span class="label">Difficulty</span>
          <Segmented label="Wanted difficulty" value={chance} onChange={setChance} choices={DIFFICULTIES} />
          <span class="small muted">The party should win about {percent(chance)}.</span>
        </div>
        <div class="row wrap sim-go">
          {budgeted && <Segmented label="Budget" value={challenge} onChange={setChallenge} choices={BUDGETS} />}
          <Button kind={proposals.length ? "line" : "primary"} icon="spark" type="submit">
            {proposals.length ? "Try others" : "Build"}
          </Button>
        </div>
      </Form>
      <Problem>{problem}</Problem>
      {running && <ShareDone share={stale ? 0 : (progress?.share_done ?? 0)} onCancel={cancel} />}
      {Math.abs(miss) > NEAR && (
        <p class="small" role="status">
          Nothing that was tried came out {miss > 0 ? "that hard" : "that easy"}, so these are the nearest. Try another
          theme{budgeted && " or the other budget"}.
        </p>
      )}
      <ul class="sim-proposals" aria-label="Proposed fights" aria-busy={running}>
        {proposals.map((proposal, place) => (
          <Offer
            key={place}
            proposal={proposal}
            verb={verb}
            onUse={() => {
              onClose();
              onUse(proposal.enemies, asked?.challenge ?? challenge);
            }}
          />
        ))}
      </ul>
    </Dialog>
  );
}

export function BuildButton(props: Props) {
  return (
    <Button icon="spark" onClick={() => openDialog((close) => <BuildFight {...props} onClose={close} />)}>
      Build me a fight
    </Button>
  );
}
