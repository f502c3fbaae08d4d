/** How a prepared SPARKS fight measures up to the party, as in the encounter builder. */
import type { SparksAppraisal, SparksPreparedFight } from "../../generated/types";
import { BudgetBar } from "../../sparks/encounters/BudgetBar";
import { Icon, Problem, useCall, useDebounced } from "../../ui";
import { asEncounter, turnsUp } from "../fights";

/** Asks the host to appraise a prepared fight, counting only the enemies who turn up against the present party. */
export function useAppraisal(typed: SparksPreparedFight | undefined, scene: string) {
  // A stat line is not judged while it is being typed.
  const fight = useDebounced(typed, 400);
  const foes = fight?.enemies ?? [];
  const counted = foes.filter(turnsUp);
  const { data, error } = useCall(
    "sparks_prepared_appraisal",
    fight && { scene, encounter: asEncounter(fight, counted) },
  );
  const enemyAt = (place: number) => foes[place] && data?.enemies[counted.indexOf(foes[place])];
  return fight && { fight, appraisal: data, error, enemyAt };
}

interface Props {
  fight: SparksPreparedFight;
  appraisal?: SparksAppraisal;
  error?: string;
}

export function Budget({ fight, appraisal, error }: Props) {
  if (!appraisal) return <Problem>{error}</Problem>;
  if (fight.toll) return <p class="small muted">This fight is tuned to the party, so the budget does not apply.</p>;
  const counted = (fight.enemies ?? []).filter(turnsUp);
  const { budget, enemies, health, advice } = appraisal;
  const notes = [
    `Enemy Health ${health}`,
    counted.some(({ when }) => when?.trim()) && "the cost counts enemies with an “Only if” too",
    fight.enemies?.some((foe) => (foe.card || foe.line) && !foe.reserve && !turnsUp(foe)) &&
      "those for a larger party are left out",
    fight.enemies?.some(({ reserve }) => reserve) && "the reserve is left out",
  ];
  return (
    <div class="col">
      {budget.party_costs.length > 0 ? (
        <BudgetBar
          budget={budget}
          challenge={fight.challenge ?? "standard"}
          parts={enemies.map(({ cost }, place) => ({ cost, hidden: counted[place]?.hidden }))}
        />
      ) : (
        <b>The enemies cost {appraisal.spent}. The budget is shown once the party has characters.</b>
      )}
      <p class="small muted">{notes.filter(Boolean).join(" · ")}</p>
      {advice.map((line) => (
        <p key={line} class="small sparks-advice">
          <Icon name="warning" /> {line}
        </p>
      ))}
    </div>
  );
}
