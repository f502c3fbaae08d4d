/** Moves into the binder what an earlier release kept in this browser's storage. */
import type { AnyBody } from "../generated/types";
import { call, randomId } from "../ui";
import { type Home, keep } from "./documents";

/** Longer than one tab takes to see what another has stored. */
const SETTLE_MS = 250;
const ABANDONED_MS = 60_000;

interface Claim {
  id: string;
  key: string;
  at: number;
}

/** What is stored under a name, or undefined. */
export function leftInBrowser<Value>(name: string): Value | undefined {
  try {
    return JSON.parse(localStorage.getItem(`manatable.${name}`) ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

export interface Move {
  /** A name for what is being moved, by which this browser's tabs claim it. */
  name: string;
  home: Home;
  key: string;
  /** Gives undefined if there is nothing left to move. */
  read: () => Promise<AnyBody | undefined>;
  forget: () => void;
  draft?: boolean;
}

/**
 * Saves what the browser kept as a document, and returns its id. The browser forgets it only once the host has it. Tabs
 * agree on one owner and one id through a stored claim (plain HTTP has no Web Locks), and the host carries out saves
 * with the same stamp only once.
 */
export async function moveToBinder({ name, home, key, read, forget, draft }: Move): Promise<string | undefined> {
  const item = `moving.${name}`;
  const earlier = leftInBrowser<Claim>(item);
  if (!earlier || (earlier.key !== key && Math.abs(Date.now() - earlier.at) > ABANDONED_MS)) {
    localStorage.setItem(`manatable.${item}`, JSON.stringify({ id: randomId(), key, at: Date.now() }));
  }
  await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  const claim = leftInBrowser<Claim>(item);
  if (claim?.key !== key) return undefined;
  const { id } = claim;
  const body = await read();
  if (body) {
    const save = { home, id, body: { ...body }, base: 0, draft, stamp: { writer: id, serial: 1 } };
    keep(home, (await call("save_document", save, { key })).document, key);
  }
  forget();
  localStorage.removeItem(`manatable.${item}`);
  return body && id;
}
