/** The character being made. The host keeps it as this seat's draft, by its cards' keys. */
import { computed, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { leftInBrowser, moveToBinder, ownDraft } from "../../binder";
import type { SparksBuild, SparksBuildDraft, SparksCardListing } from "../../generated/types";
import { campaign, isGm, mySeatId, send, view } from "../../table";
import { keptWhileSeated } from "../../table/sitting";
import { seatKey, useCall } from "../../ui";

export type Ability = SparksBuild["ability"];

export interface Build {
  name?: string;
  character?: SparksCardListing;
  ability?: Ability;
  /** By slot; null where one is still open. */
  support?: (SparksCardListing | null)[];
  /** The character that this one takes the place of. */
  replaces?: string;
  /** The seat that the GM is making it for. */
  seat?: string;
}

const BLANK: SparksBuildDraft = {
  type: "sparks.character-draft",
  name: "",
  seat: "",
  replaces: "",
  card: "",
  ability: null,
  cards: [],
  paper: null,
};

export const buildDraft = ownDraft<"sparks.character-draft">(BLANK);

/** The listings of the chosen cards, by key. A card's listing as a character differs from its listing as support. */
const listings = signal<Record<"character" | "support", Record<string, SparksCardListing>>>({
  character: {},
  support: {},
});

function learn(character: SparksCardListing | undefined, support: (SparksCardListing | null)[]): void {
  const byKey = (some: (SparksCardListing | null | undefined)[]) =>
    Object.fromEntries(some.flatMap((it) => (it ? [[it.card.key, it]] : [])));
  const known = listings.peek();
  listings.value = {
    character: { ...known.character, ...byKey([character]) },
    support: { ...known.support, ...byKey(support) },
  };
}

export const build = computed((): Build => {
  const { name, seat, replaces, card, ability, cards } = buildDraft.body();
  const { character, support } = listings.value;
  return {
    name,
    seat: seat || undefined,
    replaces,
    character: character[card],
    ability: ability ?? undefined,
    support: cards.map((key) => support[key] ?? null),
  };
});

/** For a screen that shows `build`. `loaded` turns true once the draft's cards have been looked up. */
export function useBuild() {
  const editing = buildDraft.use();
  const { card, cards } = editing.body;
  const known = listings.value;
  const lacking = (card && !known.character[card]) || cards.some((key) => key && !known.support[key]);
  const { data, error, reload } = useCall("sparks_listings", lacking ? { card, cards } : undefined);
  useEffect(() => {
    const character = data?.find((it) => it.card.key === card);
    if (data) learn(character, data);
  }, [data]);
  const loaded = editing.loaded && (!lacking || Boolean(data));
  return { editing: { ...editing, loaded, problem: editing.problem ?? error }, retry: error ? reload : undefined };
}

/** Whether the builder is open. While null, it is open just for a player who has no character. */
export const building = keptWhileSeated<boolean | null>("building", null);

function asDraft({ character, support, ...rest }: Build): Partial<SparksBuildDraft> {
  return {
    ...rest,
    ...(character && { card: character.card.key }),
    ...(support && { cards: support.map((listing) => listing?.card.key ?? "") }),
  };
}

export function edit(changes: Build): void {
  learn(changes.character, changes.support ?? []);
  void buildDraft.change(asDraft(changes));
}

export function startBuilding(start: Build = {}): void {
  edit({ replaces: "", ...start });
  building.value = true;
}

export function nameFor({ name, character, seat }: Build): string {
  const fallback = isGm.value
    ? (view.value.seats[seat ?? ""]?.name ?? character?.card.faces[0]?.name)
    : view.value.seat.name;
  return name?.trim() || fallback || "Nameless";
}

export function closeBuilder(): void {
  void buildDraft.done();
  building.value = null;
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

/** Moves into the binder the half-made character that the first release kept in this browser. */
export async function moveLeftBuild(): Promise<void> {
  const place = `${campaign.value.id}:${mySeatId.value}`;
  const all = () => leftInBrowser<Record<string, Build>>("sparks-builds") ?? {};
  if (!all()[place]) return;
  await moveToBinder({
    name: `build.${place}`,
    home: "campaign",
    key: seatKey.value,
    draft: true,
    async read() {
      const left = all()[place] ?? {};
      return Object.keys(left).length ? { ...BLANK, ...asDraft(left) } : undefined;
    },
    forget() {
      const { [place]: _, ...others } = all();
      localStorage.setItem("manatable.sparks-builds", JSON.stringify(others));
    },
  });
}
