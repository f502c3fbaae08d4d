import type { Measured } from "../generated/types";

export const percent = (share: number) => `${Math.round(share * 100)}%`;

/** The chance to win, with its interval on a scale. */
export function Chance({ report }: { report: Measured }) {
  const chance = report.party_wins / report.fights;
  const [low, high] = report.interval;
  return (
    <div class="sim-chance">
      <div class="row">
        <b class="sim-big">{percent(chance)}</b>
        <p>
          <b>a {report.party} party wins</b>
          <span class="small muted">
            95% interval: {Math.floor(low * 100)}–{Math.ceil(high * 100)}%
          </span>
        </p>
      </div>
      <div class="sim-scale" aria-hidden="true">
        <i class="sim-interval" style={{ left: `${low * 100}%`, width: `${(high - low) * 100}%` }} />
        <i class="sim-point" style={{ left: `${chance * 100}%` }} />
      </div>
      <div class="row between small muted" aria-hidden="true">
        <span>0</span>
        <span>50</span>
        <span>100%</span>
      </div>
    </div>
  );
}
