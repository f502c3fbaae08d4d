/**
 * What has been typed, on its way to the host. Until the host has it, this browser's storage holds it too, and the
 * next page to sit in that seat sends it. Each save is stamped, so one that is sent twice is made once.
 */
import { signal } from "@preact/signals";
import type { AnyBody, DocumentSave, Saved } from "../generated/types";
import { campaign, mySeatId } from "../table/store";
import { call, messageOf, randomId, toast } from "../ui";
import { type Home, heldDocument, keep, keyFor, titleOf } from "./documents";

const PAUSE_MS = 400;
const LONGEST_WAIT_MS = 2000;
const RETRY_MS = 3000;
const STORED = "manatable.unsent.";

export type Save = Omit<DocumentSave, "body"> & { home: Home; body: AnyBody };

export interface Typed {
  save: Save;
  key: string;
  item: string;
  /** The time of the oldest change that the host does not have yet. */
  since: number;
  /** Someone else saved first, so the host kept this text as the document's rival. */
  stale?: boolean;
  /** Why it has not reached the host. */
  problem?: string;
}

const WRITER = randomId();
let serial = 0;
const nextStamp = () => ({ writer: WRITER, serial: ++serial });

/** By `slotOf`. */
const typed = signal<Record<string, Typed | undefined>>({});
const timers = new Map<string, number>();
const sending = new Map<string, Promise<unknown>>();

const slotOf = (id: string, home: Home) => `${home} ${keyFor(home)} ${id}`;
const storedFor = (home: Home) => `${STORED}${home === "shelf" ? home : `${campaign.value.id}:${mySeatId.value}`} `;

function note(slot: string, entry?: Typed): void {
  typed.value = { ...typed.peek(), [slot]: entry };
}

function store(item: string, save?: Save): void {
  try {
    if (save) localStorage.setItem(item, JSON.stringify(save));
    else localStorage.removeItem(item);
  } catch {
    // Storage is full or blocked. The save is still on its way to the host.
  }
}

/** The typed text to show in place of the host's, if any. A rival text is dropped once the conflict is settled. */
export function typedIn(id: string, home: Home): Typed | undefined {
  const entry = typed.value[slotOf(id, home)];
  return entry?.stale && !heldDocument(id, home)?.head.rival ? undefined : entry;
}

async function post(save: Save, key: string): Promise<Saved> {
  const saved = await call("save_document", { ...save, body: { ...(save.body as object) } }, { key });
  keep(save.home, saved.document, key);
  return saved;
}

function sendIn(slot: string, delay: number): void {
  clearTimeout(timers.get(slot));
  timers.set(
    slot,
    setTimeout(() => send(slot), delay),
  );
}

/** Sends a document's typed text, after any earlier send. Gives undefined if there was none, or it did not arrive. */
function send(slot: string): Promise<Saved | undefined> {
  clearTimeout(timers.get(slot));
  const sent = (sending.get(slot) ?? Promise.resolve()).then(async () => {
    const entry = typed.peek()[slot];
    if (!entry || entry.stale) return undefined;
    try {
      const saved = await post(entry.save, entry.key);
      const latest = typed.peek()[slot];
      if (latest?.save !== entry.save) note(slot, latest && { ...latest, since: Date.now(), problem: undefined });
      else {
        store(entry.item);
        note(slot, saved.stale ? { ...entry, stale: true, problem: undefined } : undefined);
      }
      return saved;
    } catch (error) {
      const latest = typed.peek()[slot];
      note(slot, latest && { ...latest, problem: messageOf(error) });
      sendIn(slot, RETRY_MS);
      return undefined;
    }
  });
  sending.set(slot, sent);
  return sent;
}

export type Wish = Partial<Pick<Save, "draft" | "settle" | "copy_of" | "as_copy">> & { home?: Home };

function enter(id: string, body: AnyBody, { home = "campaign", ...wish }: Wish): string {
  const slot = slotOf(id, home);
  const earlier = wish.settle ? undefined : typedIn(id, home);
  const base = earlier?.save.base ?? heldDocument(id, home)?.head.revision ?? 0;
  const save = { ...earlier?.save, ...wish, home, id, body, base, stamp: nextStamp() };
  const item = `${storedFor(home)}${WRITER} ${id}`;
  const since = earlier && !earlier.stale ? earlier.since : Date.now();
  store(item, save);
  note(slot, { save, key: keyFor(home), item, since, problem: earlier?.problem });
  return slot;
}

/** Saves a text at the next pause in typing. Call it on every keystroke. */
export function saveSoon(id: string, body: AnyBody, wish: Wish): void {
  const slot = enter(id, body, wish);
  const { since = 0, problem } = typed.peek()[slot] ?? {};
  sendIn(slot, problem ? RETRY_MS : Math.min(PAUSE_MS, since + LONGEST_WAIT_MS - Date.now()));
}

/** Saves a text at once, as finished unless `wish.draft`. If it cannot be sent now, gives undefined and retries. */
export function saveNow(id: string, body: AnyBody, wish: Wish = {}): Promise<Saved | undefined> {
  return send(enter(id, body, { draft: false, ...wish }));
}

/** Send what is waiting for one document, without waiting for a pause. */
export function flush(id: string, home: Home): Promise<unknown> {
  return send(slotOf(id, home));
}

export function flushAll(): void {
  for (const slot of Object.keys(typed.peek())) send(slot);
}

/** What another page had typed, and the host has not taken. */
export interface Leftover {
  item: string;
  body: AnyBody;
  problem: string;
}

/** Sends what an earlier page, or another tab, had typed in this seat and not yet sent. Gives what is still unsent. */
export async function sendLeftovers(home: Home): Promise<Leftover[]> {
  const prefix = storedFor(home);
  try {
    const items = Object.keys(localStorage).filter((item) => item.startsWith(prefix) && !item.includes(WRITER));
    const results = await Promise.allSettled(items.map((item) => sendLeftover(item, keyFor(home))));
    return results.flatMap((it) => (it.status === "fulfilled" && it.value) || []);
  } catch {
    // Storage is blocked, so it holds nothing.
    return [];
  }
}

async function sendLeftover(item: string, key: string): Promise<Leftover | undefined> {
  const text = localStorage.getItem(item);
  const save: Save = JSON.parse(text ?? "");
  try {
    const { stale, document } = await post(save, key);
    if (localStorage.getItem(item) === text) store(item);
    if (stale) toast(`“${titleOf(document.head)}” was also changed elsewhere. Its editor shows both versions.`);
    return undefined;
  } catch (error) {
    return { item, body: save.body, problem: messageOf(error) };
  }
}

export function dropLeftover({ item }: Leftover): void {
  store(item);
}

/**
 * Makes a document that no editor has open. With no editor to say why a save waits, a failure is thrown and is not
 * tried again. Given the same id again, it makes no second document.
 */
export function saveNew(id: string, body: AnyBody, { home = "campaign", ...wish }: Wish = {}): Promise<Saved> {
  return post({ ...wish, home, id, body, base: 0, stamp: nextStamp() }, keyFor(home));
}

/** A new document with the same text, and a title that says so. Gives its id, or throws as `saveNew` does. */
export async function saveCopy(of: string, body: AnyBody, wish: Wish = {}): Promise<string> {
  const id = randomId();
  await saveNew(id, body, { ...wish, copy_of: of, as_copy: true });
  return id;
}
