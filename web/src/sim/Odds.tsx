/** The simulator's card: the party's chance, kept up to date with what it is asked about. */
import { useEffect, useState } from "preact/hooks";
import type { OddsWanted } from "../generated/types";
import { party, view } from "../table";
import { Button, call, classes, counted, Dialog, Problem, useDebounced } from "../ui";
import { Chance } from "./Chance";
import { Charts } from "./Charts";
import { useSimulation } from "./useSimulation";

const FIGHTS = { sparks: 400, nor: 200 };
const MORE = 5;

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

/** Changes when the party's make-up does. */
function partyKey(): string {
  return JSON.stringify([party.value.map(({ id, life }) => [id, life]), view.value.campaign.options]);
}

interface Props {
  wanted: OddsWanted;
  /** Simulates again when this changes, as it does when `wanted` changes. */
  moment?: string;
  /** Says where the simulation starts, such as "from round 2". */
  from?: string;
}

export function Odds({ wanted, moment, from = "" }: Props) {
  const question = useDebounced(JSON.stringify([wanted, moment ?? partyKey()]), 200);
  const [again, setAgain] = useState({ question: "", times: 0 });
  const [open, setOpen] = useState(false);
  const usual = FIGHTS[view.value.game.game];
  const fights = again.question === question ? usual * MORE : usual;
  const { progress, problem, stale, running, cancel } = useSimulation(`${question}${again.times}`, () =>
    call("start_odds", { ...wanted, fights }),
  );
  const report = progress?.report;
  useEffect(() => {
    if (problem) setOpen(false);
  }, [problem]);

  const left = report?.unplayed.length;
  return (
    <section class={classes("sim-odds", stale && "stale")} aria-label="Simulated odds" aria-busy={running}>
      <Problem>{problem}</Problem>
      {report && <Chance report={report} />}
      {report && (
        <p class="small muted">
          {counted(report.fights, "fight")} {from} played by bots.
          {left ? ` By-hand text left out on ${counted(left, "card")}.` : ""}
          {report.on_paper.length > 0 && <b> The paper cards of {report.on_paper.join(", ")} are not counted.</b>}
        </p>
      )}
      {running && <ShareDone share={stale ? 0 : (progress?.share_done ?? 0)} onCancel={cancel} />}
      <div class="row">
        {report && (
          <Button class="grow" onClick={() => setOpen(true)}>
            Charts
          </Button>
        )}
        {!running && !problem && (report?.fights ?? 0) < usual * MORE && (
          <Button class="grow" onClick={() => setAgain({ question, times: again.times + 1 })}>
            {report ? "More fights" : "Simulate"}
          </Button>
        )}
      </div>
      {open && report && (
        <Dialog title={counted(report.fights, "simulated fight")} wide onClose={() => setOpen(false)}>
          <Charts report={report} />
        </Dialog>
      )}
    </section>
  );
}
