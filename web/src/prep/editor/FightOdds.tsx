/** The simulator's view of a prepared fight against the present party. */
import type { NorAddEnemy, NorPreparedFight, SparksPreparedFight } from "../../generated/types";
import { EncounterOdds, RosterOdds } from "../../sim";
import { party } from "../../table";
import type { Editing } from "./fields";

export function FightOdds({ value: fight, change }: Editing<NorPreparedFight | SparksPreparedFight>) {
  const size = party.value.length;
  const turnsUp = (foe: { card?: string; line?: string; party?: number }) =>
    Boolean(foe.card || foe.line) && (foe.party ?? 1) <= size;
  if (size === 0) return <p class="small muted">Once the party has characters, its chances are shown here.</p>;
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
  const enemies = (fight.enemies ?? []).filter(turnsUp).map(({ when, party: _, surprised, ...enemy }) => enemy);
  return (
    <EncounterOdds
      value={{
        name: fight.title,
        enemies,
        challenge: fight.challenge,
        terrain: fight.terrain,
        in_melee: fight.in_melee,
      }}
      onChange={(built) =>
        change({ challenge: built.challenge, enemies: built.enemies.map(({ surprised, ...enemy }) => enemy) })
      }
    />
  );
}
