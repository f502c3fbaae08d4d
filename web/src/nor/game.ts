/** NoR's part of the view, and its offers that are buttons. */
import { computed } from "@preact/signals";
import type { NorCharacterView, NorView, PlayerView } from "../generated/types";
import { objectsIn, party, view } from "../table";

export const isNor = () => view.value.game.game === "nor";
export const game = computed(() => view.value.game as NorView);
export const inFight = computed(() => game.value.mode === "active");
export const gmPlaysDeck = computed(() => view.value.campaign.options.opposition === "deck");
export const isFoe = (id: string) => view.value.objects[id]?.controller === game.value.opposition;

export const STATS = [
  { stat: "BOD", name: "Body", use: "Strength and exertion", takes: "Creatures", color: "G" },
  { stat: "ARC", name: "Arcana", use: "Magical force", takes: "Sorceries", color: "B" },
  { stat: "TCH", name: "Technology", use: "Devices and vehicles", takes: "Artifacts", color: "C" },
  { stat: "REF", name: "Reflexes", use: "Reflexes and precision", takes: "Instants", color: "R" },
  { stat: "KNO", name: "Knowledge", use: "Magical finesse and lore", takes: "Enchantments", color: "W" },
  { stat: "CHA", name: "Charisma", use: "Other people", takes: "Planeswalkers", color: "U" },
] as const;

export type Stat = (typeof STATS)[number]["stat"];

/** A player's character, as the parts of the screen take it. */
export interface Hero {
  player: PlayerView;
  sheet: NorCharacterView;
}

export function heroOf(player: PlayerView | undefined): Hero | undefined {
  const sheet = player && game.value.characters[player.id];
  return sheet && { player, sheet };
}

export const heroes = computed(() => party.value.flatMap((player) => heroOf(player) ?? []));

export function landsOf(player: PlayerView) {
  return objectsIn(player, "battlefield").filter(({ types }) => types?.includes("Land"));
}
