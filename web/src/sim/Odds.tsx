/** The simulator's card: the party's chance, kept up to date with what it is asked about. */
import { useEffect, useState } from "preact/hooks";
import type { OddsWanted, Report } from "../generated/types";
import { party, view } from "../table";
import { Button, call, classes, counted, Dialog, Problem, Segmented, Toggle, useDebounced } from "../ui";
import { Against, against, SKILLS, type Skill } from "./Against";
import { Chance } from "./Chance";
import { Charts, Toll } from "./Charts";
import { useSimulation } from "./useSimulation";

/** How closely the chance to win is found, in percentage points: at first, and after "More fights". */
const WITHIN = 5;
const CLOSER = 2;

export function ShareDone({ share, onCancel }: { share: number; onCancel: () => void }) {
  return (
    <div class="row">
      <progress class="sim-progress grow" value={share} aria-label="Simulating" />
      <Button kind="quiet" onClick={onCancel}>
        Stop
      </Button>
    </div>
  );
}

/** Changes when the party or the story does. */
function tableKey(): string {
  const { campaign, story } = view.value;
  const characters = party.value.map(({ id, life, counts }) => [id, life, counts]);
  return JSON.stringify([characters, campaign.options, story.gm?.scene, story.gm?.marks]);
}

function ChartsDialog({ reports, onClose }: { reports: Report[]; onClose: () => void }) {
  const [skill, setSkill] = useState<Skill>("casual");
  const report = reports.find(({ party }) => party === skill) ?? reports[0];
  if (!report) return null;
  return (
    <Dialog title={counted(report.fights, "simulated fight")} wide onClose={onClose}>
      {reports.length > 1 && (
        <div class="row">
          <Segmented label="How well the party plays" value={skill} onChange={setSkill} choices={SKILLS} />
        </div>
      )}
      <Charts report={report} />
    </Dialog>
  );
}

interface Props {
  wanted: OddsWanted;
  /** For the fight on the table: it is simulated again when this changes, and only then. */
  moment?: string;
  /** Says where the simulation starts, such as "from round 2". */
  from?: string;
  onFlip?: (mark: string, on: boolean) => void;
}

export function Odds({ wanted: fight, moment, from = "", onFlip }: Props) {
  const wanted = moment ? fight : { ...fight, against: against() };
  const question = useDebounced(JSON.stringify([wanted, moment ?? tableKey()]), 200);
  const [again, setAgain] = useState({ question: "", times: 0 });
  const [open, setOpen] = useState(false);
  const within = again.question === question ? CLOSER : WITHIN;
  const { progress, problem, stale, running, cancel } = useSimulation(`${question}${again.times}`, () =>
    call("start_odds", { ...wanted, within }),
  );
  const reports = progress?.reports ?? [];
  const [casual, sharp] = reports;
  useEffect(() => {
    if (problem) setOpen(false);
  }, [problem]);

  const marks = Object.entries(progress?.marks ?? {});
  const finished = progress?.share_done === 1;
  const fights = reports.reduce((sum, report) => sum + report.fights, 0);
  const left = casual?.unplayed.length;
  return (
    <section class={classes("sim-odds", stale && "stale")} aria-label="Simulated odds" aria-busy={running}>
      {!moment && (
        <div class="sim-choices">
          <Against />
          {marks.length > 0 && (
            <fieldset class="form-field">
              <legend class="label">If the story has the mark</legend>
              <div class="row wrap">
                {marks.map(([mark, on]) => (
                  <Toggle
                    key={mark}
                    label={mark}
                    value={wanted.fight?.marks?.[mark] ?? on}
                    onChange={(on) => onFlip?.(mark, on)}
                  />
                ))}
              </div>
            </fieldset>
          )}
        </div>
      )}
      <Problem>{problem}</Problem>
      {casual && (
        <div class="sim-chances">
          <Chance report={casual} />
          {sharp ? <Chance report={sharp} /> : running && <p class="small muted">A sharp party fights next.</p>}
        </div>
      )}
      {casual && <Toll report={casual} />}
      {casual && (
        <p class="small muted">
          {counted(fights, "fight")} {from} played by bots, as {casual.down.map(({ name }) => name).join(", ")}. Casual
          is like a first evening, and sharp like practised play.
          {left ? ` By-hand text left out on ${counted(left, "card")}.` : ""}
          {casual.on_paper.length > 0 && <b> The paper cards of {casual.on_paper.join(", ")} are not counted.</b>}
        </p>
      )}
      {running && <ShareDone share={stale ? 0 : (progress?.share_done ?? 0)} onCancel={cancel} />}
      <div class="row">
        {casual && (
          <Button class="grow" onClick={() => setOpen(true)}>
            Charts
          </Button>
        )}
        {!running && !(finished && within === CLOSER) && (
          <Button
            class="grow"
            onClick={() => setAgain({ question: finished ? question : again.question, times: again.times + 1 })}
          >
            {finished ? "More fights" : problem ? "Try again" : "Simulate"}
          </Button>
        )}
      </div>
      {open && <ChartsDialog reports={reports} onClose={() => setOpen(false)} />}
    </section>
  );
}
