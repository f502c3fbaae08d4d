/** NoR's part of the view, and its offers that are buttons. */
import { computed } from "@preact/signals";
import type { NorCharacterView, NorView, Offer, PlayerView } from "../generated/types";
import { offersFor, players, view } from "../table";

export const isNor = () => view.value.game.game === "nor";
export const game = computed(() => view.value.game as NorView);
export const inFight = computed(() => game.value.mode === "active");
export const party = computed(() => players.value.filter(({ id }) => id in game.value.characters));

export const STATS = [
  { stat: "BOD", name: "Body", takes: "Creatures", color: "G" },
  { stat: "ARC", name: "Arcana", takes: "Sorceries", color: "B" },
  { stat: "TCH", name: "Technology", takes: "Artifacts", color: "C" },
  { stat: "REF", name: "Reflexes", takes: "Instants", color: "R" },
  { stat: "KNO", name: "Knowledge", takes: "Enchantments", color: "W" },
  { stat: "CHA", name: "Charisma", takes: "Planeswalkers", color: "U" },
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

/** With no player, the GM's own. */
export function buttonsOf(kind: string, player = ""): Offer[] {
  return offersFor("").filter((offer) => offer.kind === kind && (offer.player ?? "") === player);
}

export function costOf(colors: string): string {
  return [...colors].map((color) => `{${color}}`).join("");
}
