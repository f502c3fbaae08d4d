/** SPARKS's part of the view, and words that several screens share. */
import { computed } from "@preact/signals";
import type { Offer, PlayerView, SparksView } from "../generated/types";
import { offersFor, players, view } from "../table";
import { COLOR_NAMES } from "../ui";

export type Side = PlayerView["side"];

export const game = computed(() => view.value.game as SparksView);
export const party = computed(() => players.value.filter(({ side }) => side === "party"));

export function isSparks(): boolean {
  return view.value.campaign.game === "sparks";
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function colorWords(colors: string, joiner = "and"): string {
  return [...(colors || "C")].map((color) => COLOR_NAMES[color]).join(` ${joiner} `);
}

/** A character's offers of one kind that are buttons, not taps on a card. */
export function buttonOffers(player: string, kind: string): Offer[] {
  return offersFor("").filter((offer) => offer.player === player && offer.kind === kind);
}

export function fighterOf(player: string) {
  return game.value.fight?.order.find((fighter) => fighter.player === player);
}
