import type { SparksEncounter, SparksPreparedFight } from "../generated/types";
import { party } from "../table";
import type { Card } from "../ui";
import { foeName, type PreparedEnemy } from "./story";

/** Whether an enemy has a card or a stat line, is not in reserve, and the party is large enough for it to appear. */
export function turnsUp(foe: PreparedEnemy): boolean {
  return Boolean(foe.card || foe.line) && !foe.reserve && (foe.party ?? 1) <= Math.max(1, party.value.length);
}

/** What a GM must know beside the enemies of a fight that has a toll. */
export function tuningNote(foes: PreparedEnemy[] | undefined, cards: Record<string, Card>): string {
  const reserve = (foes ?? []).filter((foe) => foe.reserve).map((foe) => foeName(foe, cards));
  const note =
    "These numbers are for a typical party: the table tunes them to yours, unless anyone plays with real cards.";
  return reserve.length ? `${note} In reserve: ${reserve.join("; ")}.` : note;
}

/** The fight as the encounter builder would hold it, with these of its enemies. */
export function asEncounter(
  { title, challenge, terrain, in_melee }: SparksPreparedFight,
  foes: PreparedEnemy[],
): SparksEncounter {
  const enemies = foes.map(({ when, party: _, surprised, reserve, ...enemy }) => enemy);
  return { name: title.slice(0, 60) || "A fight", enemies, challenge, terrain, in_melee };
}
