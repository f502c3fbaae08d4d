import type { SparksBudget } from "../../generated/types";
import { RuleLink } from "../../table";
import { classes } from "../../ui";

interface Props {
  budget: SparksBudget;
  challenge: "standard" | "hard";
  parts: { cost: number; hidden?: boolean }[];
}

/** What the enemies cost, against what the party's cost allows. */
export function BudgetBar({ budget, challenge, parts }: Props) {
  const [least, most] = budget.standard;
  const standard = least === most ? `${least}` : `${least}–${most}`;
  const spent = parts.reduce((sum, { cost }) => sum + cost, 0);
  const left = (challenge === "hard" ? budget.hard : most) - spent;
  return (
    <div class="col sparks-budget">
      <div class="row between">
        <b role="status">
          Budget {spent} of {challenge === "hard" ? budget.hard : standard}
          {left < 0 && <span class="go"> · {-left} over</span>}
        </b>
        <span class="small muted">
          {challenge === "hard" ? `Standard would be ${standard}` : `Hard would be ${budget.hard}`}
        </span>
      </div>
      <div class="sparks-budget-bar" aria-hidden="true">
        {parts.map(({ cost, hidden }, index) => (
          <i key={index} class={classes(hidden && "secret")} style={{ flex: cost }} />
        ))}
        {left > 0 && <i class="left" style={{ flex: left }} />}
      </div>
      <span class="small muted">
        Party cost {budget.party_costs.length > 1 && `${budget.party_costs.join(" + ")} = `}
        {budget.hard} <RuleLink rule="building-encounters" />
      </span>
    </div>
  );
}
