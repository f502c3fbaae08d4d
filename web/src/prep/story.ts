import { computed } from "@preact/signals";
import type { AnyPart, Card, NorPreparedEnemy, Outcome, PartView, SparksPreparedEnemy } from "../generated/types";
import { view } from "../table";
import type { IconName } from "../ui";

export const story = computed(() => view.value.story);
/** The route that this seat is shown, with a GM or without. */
export const presentRoute = computed(() => story.value.expedition?.route ?? story.value.route);

export const PART_ICONS: Record<PartView["kind"], IconName> = {
  passage: "chat",
  choice: "shuffle",
  check: "die",
  task: "door",
  fight: "sword",
};

export type PreparedEnemy = NorPreparedEnemy & SparksPreparedEnemy;

export function foeName(foe: PreparedEnemy, cards: Record<string, Card>): string {
  return foe.name || cards[foe.card ?? ""]?.name || foe.line || "An enemy";
}

export const kindOf = ({ type }: AnyPart) => type.replace(/.*\./, "") as PartView["kind"];

export function doesSomething(outcome: Outcome = {}): boolean {
  return Object.values(outcome).some((value) => (Array.isArray(value) ? value.length : value));
}

export function outcomesOf(part: AnyPart): [result: string, label: string, outcome: Outcome][] {
  if (part.type === "passage") return doesSomething(part.then) ? [["read", "Read", part.then ?? {}]] : [];
  if (part.type === "choice") return part.ways.map((way) => [way.label, way.label, way]);
  const fight = "enemies" in part;
  return [
    ["success", fight ? "Won" : "Succeeded", part.success ?? {}],
    ["failure", fight ? "Lost" : "Failed", part.failure ?? {}],
  ];
}
