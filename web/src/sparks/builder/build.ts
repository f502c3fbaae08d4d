/** The character being made. This browser keeps it, so a refresh loses nothing. */
import { computed, signal } from "@preact/signals";
import type { SparksBuild, SparksListing } from "../../generated/types";
import { campaign, isGm, mySeatId, send, view } from "../../table";
import { remembered } from "../../ui";

export type Ability = SparksBuild["ability"];

export interface Build {
  name?: string;
  character?: SparksListing;
  ability?: Ability;
  /** By slot; null where one is still open. */
  support?: (SparksListing | null)[];
  /** The character that this one takes the place of. */
  replaces?: string;
  /** The seat that the GM is making it for. */
  seat?: string;
}

const builds = remembered<Record<string, Build>>("sparks-builds", {});
const place = computed(() => `${campaign.value.id}:${mySeatId.value}`);

export const build = computed(() => builds.value[place.value] ?? {});

/** Whether the builder is open. Left undefined, it is for a player who has no character. */
export const building = signal<boolean | undefined>(undefined);

export function edit(changes: Build): void {
  builds.value = { ...builds.value, [place.value]: { ...build.value, ...changes } };
}

export function startBuilding(start: Build = {}): void {
  edit({ replaces: undefined, ...start });
  building.value = true;
}

export function nameFor({ name, character, seat }: Build): string {
  const fallback = isGm.value
    ? (view.value.seats[seat ?? ""]?.name ?? character?.card.faces[0]?.name)
    : view.value.seat.name;
  return name?.trim() || fallback || "Nameless";
}

export function closeBuilder(): void {
  builds.value = { ...builds.value, [place.value]: {} };
  building.value = undefined;
}

export function finish(made: Build): Promise<boolean> {
  return send(
    {
      type: "sparks.create-character",
      name: nameFor(made),
      bonus: made.ability ?? "rage",
      card: made.character?.card.key,
      support: (made.support ?? []).flatMap((listing) => listing?.card.key ?? []),
      replaces: made.replaces,
      seat: made.seat,
    },
    { onDone: closeBuilder },
  );
}
