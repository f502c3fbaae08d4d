import type { SparksEncounter, SparksPreparedFight } from "../generated/types";
import { party } from "../table";
import type { PreparedEnemy } from "./story";

/** Whether an enemy has a card or a stat line, and the party is large enough for it to appear. */
export function turnsUp(foe: PreparedEnemy): boolean {
  return Boolean(foe.card || foe.line) && (foe.party ?? 1) <= Math.max(1, party.value.length);
}

/** The fight as the encounter builder would hold it, with these of its enemies. */
export function asEncounter(
  { title, challenge, terrain, in_melee }: SparksPreparedFight,
  foes: PreparedEnemy[],
): SparksEncounter {
  const enemies = foes.map(({ when, party: _, surprised, ...enemy }) => enemy);
  return { name: title.slice(0, 60) || "A fight", enemies, challenge, terrain, in_melee };
}
