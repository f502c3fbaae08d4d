/** The list of the pages that this seat knows, kept in step with the host. */
import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import type { BinderNews, Card, Page, PageEntry } from "../generated/types";
import { keptWhileSeated } from "../table/sitting";
import { call, counted, type IconName, seatKey, toast } from "../ui";

export type PageKind = PageEntry["kind"];

export const KINDS: Record<PageKind, { label: string; plural: string; icon: IconName }> = {
  note: { label: "Note", plural: "Notes", icon: "pencil" },
  person: { label: "Person", plural: "People", icon: "people" },
  place: { label: "Place", plural: "Places", icon: "map" },
  quest: { label: "Quest", plural: "Quests", icon: "flag" },
  handout: { label: "Handout", plural: "Handouts", icon: "page" },
};

/** Controls that another feature draws on the pages of one kind. */
export const pageExtras: {
  kind: PageKind;
  Reading?: ComponentType<{ id: string; page: Page; mine: boolean; cards: Record<string, Card> }>;
  Editing?: ComponentType<{ page: Page; change: (fields: Partial<Page>) => void; cards: Record<string, Card> }>;
}[] = [];

const SHOW_FOLLOWS_MS = 500;
const ONE_BATCH_MS = 3500;

const held = signal<{ key: string; entries: PageEntry[] } | undefined>(undefined);
let askedWith = "";
let reading: Promise<unknown> = Promise.resolve();

/** Rises whenever a page may have changed. */
export const journalChanges = signal(0);

export const heldPages = () => (held.value?.key === seatKey.value ? held.value.entries : undefined);

/** The pages that the GM has put on this screen, which need no announcing. */
export const shownPages = new Set<string>();

/** The ids of the pages that have come, or of which the story has told more, since this seat last read them. */
const unread = keptWhileSeated<string[]>("journal.unread", []);

export const isUnread = ({ id }: PageEntry) => unread.value.includes(id);

export function markRead(id: string): void {
  if (unread.peek().includes(id)) unread.value = unread.peek().filter((it) => it !== id);
}

/** What to announce of a page that this seat knew already. */
function newsOf(was: PageEntry | undefined, page: PageEntry): string {
  if (!was || page.mine) return "";
  if (page.state && page.state !== was.state) return `Quest ${page.state}: ${page.title}`;
  return (page.revealed ?? 0) > (was.revealed ?? 0) ? `More in your journal: ${page.title}` : "";
}

const unannounced: PageEntry[] = [];
let announced = { pages: [] as PageEntry[], at: 0 };

/** Pages that come while a toast about others is showing are counted into it. */
function announce(): void {
  const fresh = unannounced.splice(0).filter(({ id }) => !shownPages.has(id));
  if (fresh.length === 0) return;
  const pages = [...(Date.now() - announced.at < ONE_BATCH_MS ? announced.pages : []), ...fresh];
  announced = { pages, at: Date.now() };
  const what = pages.length > 1 ? counted(pages.length, "page") : pages[0]?.title || "a page";
  toast(`New in your journal: ${what}`, "note", "journal");
}

/** Reads take turns, so that an older answer never replaces a newer one. */
function read(only = ""): void {
  const key = seatKey.peek();
  askedWith = key;
  reading = reading.then(async () => {
    const arrived = await call("list_pages", { only }, { key }).catch(() => undefined);
    const before = held.peek()?.key === key ? held.peek()?.entries : undefined;
    if (!arrived || (only && !before)) return;
    held.value = { key, entries: only ? [...(before ?? []).filter(({ id }) => id !== only), ...arrived] : arrived };
    const known = new Map(before?.map((page) => [page.id, page]));
    const fresh = before ? arrived.filter(({ id, mine }) => !mine && !known.has(id)) : [];
    if (fresh.length && unannounced.length === 0) setTimeout(announce, SHOW_FOLLOWS_MS);
    unannounced.push(...fresh);
    const grown = arrived.filter((page) => newsOf(known.get(page.id), page));
    for (const page of grown) toast(newsOf(known.get(page.id), page));
    const ids = [...fresh.filter(({ id }) => !shownPages.has(id)), ...grown].map(({ id }) => id);
    if (ids.length) unread.value = [...new Set([...unread.peek(), ...ids])];
  });
}

/** Reads the list again if it is in use, or in any case with `always`. */
export function readPages(always = false): void {
  if (always || askedWith === seatKey.peek()) read();
  journalChanges.value++;
}

export function hearPages({ home, changed, gone }: BinderNews): void {
  const ids = [...changed.filter(({ kind }) => kind === "page").map(({ id }) => id), ...gone];
  if (home !== "campaign" || ids.length === 0) return;
  if (askedWith === seatKey.peek()) read(ids.length === 1 ? ids[0] : "");
  journalChanges.value++;
}

/** Undefined until they have been read. */
export function usePages(): PageEntry[] | undefined {
  useEffect(() => {
    if (askedWith !== seatKey.peek()) read();
  }, [seatKey.value]);
  return heldPages();
}

const folded = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const collator = new Intl.Collator(undefined, { numeric: true });

export const byTitle = (one: PageEntry, other: PageEntry) => collator.compare(one.title, other.title);

/** The pages whose title or alias holds what was typed: those that begin with it first, and then the latest. */
export function named(pages: PageEntry[], typed: string): PageEntry[] {
  const wanted = folded(typed.trim());
  const places = (page: PageEntry) => [page.title, ...(page.aliases ?? [])].map((name) => folded(name).indexOf(wanted));
  return pages
    .map((page) => ({ page, found: places(page) }))
    .filter(({ found }) => found.some((at) => at >= 0))
    .sort(
      (one, other) => Number(other.found.includes(0)) - Number(one.found.includes(0)) || other.page.at - one.page.at,
    )
    .map(({ page }) => page);
}

export const isJoint = ({ audience }: PageEntry) => Boolean(audience?.includes("writers"));
export const mayWrite = (page: PageEntry) => Boolean(page.mine) || isJoint(page);
export const isShared = ({ audience, told, mine }: PageEntry) =>
  !mine || Boolean(told || audience?.some((it) => it !== "writers"));
