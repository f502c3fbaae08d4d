import type { MoveCards } from "../../generated/types";

export type Destination = MoveCards["zone"];

export const DESTINATIONS: [Destination, string][] = [
  ["battlefield", "Battlefield"],
  ["hand", "Hand"],
  ["graveyard", "Graveyard"],
  ["exile", "Exile"],
  ["library", "Library"],
];

export function isDestination(zone: string | undefined): zone is Destination {
  return DESTINATIONS.some(([destination]) => destination === zone);
}
