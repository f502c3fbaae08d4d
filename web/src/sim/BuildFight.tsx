/** "Build me a fight": a theme and a difficulty in, tuned encounters out. */
import { useState } from "preact/hooks";
import type { FightInScene, FightWanted, Proposal } from "../generated/types";
import { view } from "../table";
import { Button, CardStrip, call, Dialog, Form, openDialog, Problem, Segmented, TextField, Toggle } from "../ui";
import { Against, against, SKILLS, type Skill } from "./Against";
import { Chance, percent } from "./Chance";
import { ShareDone } from "./Odds";
import { useSimulation, useWarmWorkers } from "./useSimulation";

export const DIFFICULTIES = [
  [0.95, "Easy"],
  [0.8, "Fair"],
  [0.6, "Tough"],
  [0.35, "Deadly"],
] as const;
const CHALLENGES = [
  ["standard", "Standard"],
  ["hard", "Hard"],
] as const;

type Challenge = (typeof CHALLENGES)[number][0];

interface Props {
  /** The prepared fight whose enemies are to be replaced. */
  fight?: FightInScene;
  challenge?: Challenge;
  terrain?: string;
  /** What else the odds allow for. */
  note?: string;
  verb: string;
  onUse: (proposal: Proposal, challenge: Challenge) => void;
}

interface OfferProps {
  proposal: Proposal;
  running: boolean;
  verb: string;
  onUse: () => void;
}

function Offer({ proposal, running, verb, onUse }: OfferProps) {
  return (
    <li class="sim-proposal">
      {proposal.measured ? (
        <Chance report={proposal.measured} />
      ) : (
        <p>
          <b>Roughly {percent(Math.round(proposal.chance * 10) / 10)}</b>{" "}
          <span class="small muted">{running ? "still measuring" : "not measured"}</span>
        </p>
      )}
      {proposal.missed && <p class="sim-missed">This is {proposal.missed} than you asked for.</p>}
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
        Costs {proposal.cost} in all{proposal.measured && ` · ${proposal.measured.fights} fights played by bots`}
      </p>
      <Button kind="primary" onClick={onUse}>
        {verb}
      </Button>
    </li>
  );
}

function BuildFight(props: Props & { onClose: () => void }) {
  const { fight, terrain, note, verb, onUse, onClose } = props;
  useWarmWorkers();
  const [theme, setTheme] = useState("");
  const [chance, setChance] = useState<number>(0.8);
  const [challenge, setChallenge] = useState(props.challenge ?? "standard");
  const [budgeted, setBudgeted] = useState(true);
  const [party, setParty] = useState<Skill>("casual");
  const [asked, setAsked] = useState<FightWanted>();
  const { progress, problem, stale, running, cancel } = useSimulation(asked ? JSON.stringify(asked) : "", () =>
    call("start_building", asked ?? { theme, chance }),
  );
  const proposals = stale ? [] : (progress?.proposals ?? []);
  const sparks = view.value.campaign.game === "sparks";
  const missed = !running && proposals.every((it) => it.missed) && proposals[0]?.missed;
  const heldBack = sparks && asked?.budgeted;
  function build(budgeted: boolean) {
    const seed = (asked?.seed ?? 0) + 1;
    setBudgeted(budgeted);
    setAsked({ theme, chance, fight, against: against(), party, challenge, budgeted, terrain, seed });
  }
  return (
    <Dialog title="Build me a fight" wide onClose={onClose}>
      <Form class="sim-wishes" onSubmit={() => build(budgeted)}>
        <TextField
          label="Theme"
          hint={`A creature type or a card search, or empty for any.${sparks ? " The world’s sets come first." : ""}`}
          placeholder="zombies"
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
        <div class="sim-choices sim-go">
          <Against />
          <div class="form-field">
            <span class="label">The party plays</span>
            <Segmented label="How well the party plays" value={party} onChange={setParty} choices={SKILLS} />
          </div>
          {sparks && (
            <div class="form-field">
              <span class="label">Encounter</span>
              <Segmented label="Kind of encounter" value={challenge} onChange={setChallenge} choices={CHALLENGES} />
            </div>
          )}
          {sparks && <Toggle label="Keep to the budget" value={budgeted} onChange={setBudgeted} />}
          <Button class="end" kind={proposals.length ? "line" : "primary"} icon="spark" type="submit">
            {proposals.length ? "Try others" : "Build"}
          </Button>
        </div>
      </Form>
      {note && <p class="small muted">{note}</p>}
      <Problem>{problem}</Problem>
      {running && <ShareDone share={stale ? 0 : (progress?.share_done ?? 0)} onCancel={cancel} />}
      {missed && (
        <div class="row wrap">
          <p class="small" role="status">
            Nothing {heldBack ? "within the budget" : "on that theme"} came out that{" "}
            {missed === "easier" ? "hard" : "easy"}, so here is what came nearest.
          </p>
          {heldBack && (
            <Button kind="line" onClick={() => build(false)}>
              Build without the budget
            </Button>
          )}
        </div>
      )}
      <ul class="sim-proposals" aria-label="Proposed fights" aria-busy={running}>
        {proposals.map((proposal, place) => (
          <Offer
            key={place}
            proposal={proposal}
            running={running}
            verb={verb}
            onUse={() => {
              onClose();
              onUse(proposal, asked?.challenge ?? challenge);
            }}
          />
        ))}
      </ul>
    </Dialog>
  );
}

export function BuildButton({ kind, ...props }: Props & { kind?: "line" }) {
  return (
    <Button kind={kind} icon="spark" onClick={() => openDialog((close) => <BuildFight {...props} onClose={close} />)}>
      Build me a fight
    </Button>
  );
}
