/** The simulator's view of a prepared fight against the present party. */
import type { NorAddEnemy, NorPreparedFight, SparksPreparedFight } from "../../generated/types";
import { EncounterOdds, RosterOdds } from "../../sim";
import { party } from "../../table";
import { asEncounter, turnsUp } from "../fights";
import type { Editing } from "./fields";

export function FightOdds({ value: fight, change }: Editing<NorPreparedFight | SparksPreparedFight>) {
  if (party.value.length === 0)
    return <p class="small muted">Once the party has characters, its chances are shown here.</p>;
  if (fight.type === "nor.fight") {
    const roster = (fight.enemies ?? [])
      .filter(turnsUp)
      .map(
        ({ card, line, count, cards }): NorAddEnemy => ({ type: "nor.add-enemy", card, line, count, spells: cards }),
      );
    const use = (built: NorAddEnemy[]) =>
      change({ enemies: built.map(({ card, count, spells }) => ({ card, count, cards: spells })) });
    return <RosterOdds value={roster} onChange={use} />;
  }
  return (
    <EncounterOdds
      value={asEncounter(fight, (fight.enemies ?? []).filter(turnsUp))}
      onChange={(built) =>
        change({ challenge: built.challenge, enemies: built.enemies.map(({ surprised, ...enemy }) => enemy) })
      }
    />
  );
}
