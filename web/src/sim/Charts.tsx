/** All that a simulation found: rounds, Health left, who goes down, and the cards left out. */
import type { Bar, Report } from "../generated/types";
import { view } from "../table";
import { Chance, percent } from "./Chance";

const MOST_COLUMNS = 12;
const WIDTHS = [1, 2, 5, 10, 20, 50, 100, 1000, 100_000];

function mean(bars: Bar[], fights: number): string {
  return (bars.reduce((sum, bar) => sum + bar.value * bar.fights, 0) / fights).toFixed(1);
}

/** How long the fight lasts and what it costs, which tells more than the odds do when it is always won. */
export function Toll({ report }: { report: Report }) {
  const { fights, rounds, health, starting_health, party } = report;
  const pool = view.value.campaign.game === "sparks" ? "Health" : "life";
  return (
    <p class="small">
      On average it lasts {mean(rounds, fights)} rounds, and a {party} party ends it with{" "}
      <b>
        {Math.round(Number(mean(health, fights)))} {pool}, from {starting_health}
      </b>
      .
    </p>
  );
}

/** Evenly wide columns from the least value to the greatest, the empty ones included. */
function columnsOf(bars: Bar[]) {
  const least = bars[0]?.value ?? 0;
  const most = bars.at(-1)?.value ?? 0;
  const width = WIDTHS.find((each) => (most - least) / each < MOST_COLUMNS) ?? most;
  const first = Math.floor(least / width);
  return Array.from({ length: Math.floor(most / width) - first + 1 }, (_, place) => {
    const from = (first + place) * width;
    const inside = bars.filter(({ value }) => value >= from && value < from + width);
    const range = width === 1 ? `${from}` : `${from} to ${from + width - 1}`;
    return { from, range, fights: inside.reduce((sum, bar) => sum + bar.fights, 0) };
  });
}

function Histogram({ title, note, bars, fights }: { title: string; note: string; bars: Bar[]; fights: number }) {
  const columns = columnsOf(bars);
  const tallest = Math.max(...columns.map((column) => column.fights));
  return (
    <figure class="sim-chart">
      <figcaption>
        <b>{title}</b> <span class="small muted">{note}</span>
      </figcaption>
      <ol class="sim-columns">
        {columns.map(({ from, range, fights: count }) => (
          <li key={from} aria-label={`${range}: ${percent(count / fights)} of fights`} title={range}>
            <small>{count / fights >= 0.005 ? percent(count / fights) : ""}</small>
            <i style={{ height: `${(count / tallest) * 96}px` }} />
            <span>{from}</span>
          </li>
        ))}
      </ol>
    </figure>
  );
}

function Casualties({ report }: { report: Report }) {
  return (
    <figure class="sim-chart">
      <figcaption>
        <b>Who goes down</b> <span class="small muted">and is still down at the end</span>
      </figcaption>
      <ul class="sim-rows">
        {report.down.map(({ name, fights }, place) => (
          <li key={place}>
            <span class="clip">{name}</span>
            <span class="sim-track">
              <i style={{ width: percent(fights / report.fights) }} />
            </span>
            <b>{percent(fights / report.fights)}</b>
          </li>
        ))}
      </ul>
    </figure>
  );
}

function Names({ label, names }: { label: string; names: string[] }) {
  if (names.length === 0) return null;
  return (
    <p class="small">
      <b>{label}:</b> <span class="muted">{names.join(" · ")}</span>
    </p>
  );
}

export function Charts({ report }: { report: Report }) {
  const { fights, rounds, health } = report;
  const pool = view.value.campaign.game === "sparks" ? "Health" : "Life";
  return (
    <div class="sim-charts">
      <div class="sim-chart">
        <Chance report={report} />
        <p class="small muted">
          {report.party_wins} won, {report.enemy_wins} lost, and {report.draws} drawn after 50 rounds. These are bots’
          results: people play differently.
        </p>
      </div>
      <Casualties report={report} />
      <Histogram title="Rounds" note={`${mean(rounds, fights)} on average`} bars={rounds} fights={fights} />
      <Histogram
        title={`${pool} left`}
        note={`${mean(health, fights)} on average, from ${report.starting_health}`}
        bars={health}
        fights={fights}
      />
      <div class="sim-names">
        <Names
          label="Not played, since they need a person"
          names={report.unplayed.filter((name) => !report.in_part.includes(name))}
        />
        <Names label="Played without their by-hand text" names={report.in_part} />
        <Names label="The bots found no use for" names={report.unused} />
        <Names label="Fought without cards, since theirs are on paper" names={report.on_paper} />
      </div>
    </div>
  );
}
