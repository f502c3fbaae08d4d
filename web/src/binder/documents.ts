/** This page's copy of the documents that it has asked for, kept in step with the host. */
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { AnyBody, BinderNews, Document, Head } from "../generated/types";
import { call, hostKey, messageOf, seatKey, toastError } from "../ui";

export type Home = BinderNews["home"];
export type Kind = AnyBody["type"];
export type BodyOf<K extends Kind> = Extract<AnyBody, { type: K }>;

/** A document of one kind. `draft` and `rival` have its shape, but need not be complete. */
export interface DocumentOf<K extends Kind> extends Document {
  body: BodyOf<K> | null;
  draft: BodyOf<K> | null;
  rival: BodyOf<K> | null;
}

interface Held {
  /** By id. Null where the host has said that there is none. */
  documents: Record<string, Document | null>;
  /** The kinds of which every document has been read. */
  kinds: string[];
  problem?: string;
  /** The reads that failed, by what they asked for. */
  retries: Record<string, () => unknown>;
}

const NOTHING: Held = { documents: {}, kinds: [], retries: {} };
const held = signal<Record<string, Held>>({});

/** Rises whenever any document changes, for lists that are read from the host each time. */
export const binderChanges = signal(0);

/** The key to send for a binder. For the shelf it is the host's key if this browser has it, even at a table. */
export function keyFor(home: Home): string {
  return (home === "shelf" && hostKey.value) || seatKey.value;
}

const scopeOf = (home: Home, key = keyFor(home)) => `${home} ${key}`;
const heldIn = (scope: string) => held.value[scope] ?? NOTHING;

function update(scope: string, change: (before: Held) => Partial<Held>): void {
  const before = held.peek()[scope] ?? NOTHING;
  held.value = { ...held.peek(), [scope]: { ...before, ...change(before) } };
}

/** Adds arrived documents to the known ones. Answers can come out of order, so an older revision never wins. */
function merged(known: Held["documents"], arrived: Document[]): Held["documents"] {
  const newer = arrived.filter(({ head }) => head.revision >= (known[head.id]?.head.revision ?? 0));
  return { ...known, ...Object.fromEntries(newer.map((document) => [document.head.id, document])) };
}

export function keep(home: Home, document: Document, key = keyFor(home)): void {
  update(scopeOf(home, key), ({ documents }) => ({ documents: merged(documents, [document]) }));
  binderChanges.value++;
}

export function heldDocument<K extends Kind>(id: string, home: Home = "campaign"): DocumentOf<K> | null | undefined {
  return heldIn(scopeOf(home)).documents[id] as DocumentOf<K> | null | undefined;
}

type Asking = (key: string) => Promise<(before: Held) => Partial<Held>>;

function read(home: Home, what: string, retry: () => unknown, ask: Asking): Promise<void> {
  const key = keyFor(home);
  const scope = scopeOf(home, key);
  return ask(key).then(
    (change) =>
      update(scope, (before) => {
        const { [what]: _, ...retries } = before.retries;
        return { ...change(before), problem: undefined, retries };
      }),
    (error) => update(scope, ({ retries }) => ({ problem: messageOf(error), retries: { ...retries, [what]: retry } })),
  );
}

export function readDocument(id: string, home: Home): Promise<void> {
  const asked = heldDocument(id, home);
  const retry = () => readDocument(id, home);
  return read(home, `document ${id}`, retry, async (key) => {
    const document = await call("read_document", { home, id }, { key });
    // Unless something else has arrived meanwhile, this answer is the newest, though a restore may have lowered its number.
    return ({ documents }) => ({
      documents:
        documents[id] === asked ? { ...documents, [id]: document } : merged(documents, document ? [document] : []),
    });
  });
}

export function readKind(kind: string, home: Home): Promise<void> {
  const asked = heldIn(scopeOf(home)).documents;
  const retry = () => readKind(kind, home);
  return read(home, `kind ${kind}`, retry, async (key) => {
    const arrived = await call("read_documents", { home, kind }, { key });
    return ({ documents, kinds }) => {
      const others = Object.entries(documents).filter(
        ([id, it]) => it?.head.kind !== kind || it.head.trashed || it !== asked[id],
      );
      // Mark unlisted documents as gone (null), so that an editor with one open stops waiting for it.
      const gone = Object.fromEntries(Object.keys(documents).map((id) => [id, null]));
      return {
        documents: merged({ ...gone, ...Object.fromEntries(others) }, arrived),
        kinds: [...new Set([...kinds, kind])],
      };
    };
  });
}

/** Reads all the held documents again, and those that could not be read, for when news of a change may have been missed. */
export function readAgain(home: Home): void {
  const { documents, kinds, retries } = heldIn(scopeOf(home));
  for (const retry of Object.values(retries)) retry();
  for (const kind of kinds) readKind(kind, home);
  for (const [id, it] of Object.entries(documents)) if (!kinds.includes(it?.head.kind ?? "")) readDocument(id, home);
  binderChanges.value++;
}

/** Drops all the held documents. Call it after a restore, when revision numbers may have gone down. */
export function forget(home: Home): void {
  update(scopeOf(home), () => NOTHING);
  binderChanges.value++;
}

export function hear({ home, changed, gone }: Pick<BinderNews, "home" | "changed" | "gone">): void {
  const scope = scopeOf(home);
  for (const head of changed) {
    const { documents, kinds } = heldIn(scope);
    const known = documents[head.id];
    if (known?.head.revision === head.revision && known.head.rival === head.rival) keep(home, { ...known, head });
    else if (known !== undefined || kinds.includes(head.kind)) readDocument(head.id, home);
  }
  update(scope, ({ documents }) => ({
    documents: { ...documents, ...Object.fromEntries(gone.map((id) => [id, null])) },
  }));
  binderChanges.value++;
}

/** The documents of a kind, in order and without the trash; undefined until they have been read. */
export function heldDocuments<K extends Kind>(kind: K, home: Home = "campaign"): DocumentOf<K>[] | undefined {
  const { documents, kinds } = heldIn(scopeOf(home));
  if (!kinds.includes(kind)) return undefined;
  return Object.values(documents)
    .filter((it): it is DocumentOf<K> => it?.head.kind === kind && !it.head.trashed)
    .sort((one, other) => one.head.place - other.head.place);
}

/** Reads the documents of a kind from the host, and returns them as `heldDocuments` does. */
export async function listDocuments<K extends Kind>(kind: K, home: Home = "campaign") {
  await readKind(kind, home);
  return heldDocuments(kind, home);
}

/** Reads the documents of a kind: see `heldDocuments`. */
export function useDocuments<K extends Kind>(kind: K, home: Home = "campaign") {
  const scope = scopeOf(home);
  const { kinds, problem } = heldIn(scope);
  useEffect(() => {
    if (home === "shelf" || !kinds.includes(kind)) readKind(kind, home);
  }, [scope, kind]);
  return { documents: heldDocuments(kind, home), problem };
}

/** One document; null if there is none, and undefined until that is known. */
export function useDocument<K extends Kind>(id: string, home: Home = "campaign") {
  const scope = scopeOf(home);
  useEffect(() => void readDocument(id, home), [scope, id]);
  return { document: heldDocument<K>(id, home), problem: heldIn(scope).problem };
}

/** A document's latest text: its draft if it has one, or else its finished body. */
export function textOf<K extends Kind>(document: DocumentOf<K>): BodyOf<K> {
  return (document.draft ?? document.body) as BodyOf<K>;
}

export function titleOf({ title }: Pick<Head, "title">): string {
  return title || "Untitled";
}

/** Moves a document to index `to` among those of its kind. */
export function moveDocument({ id, kind }: Head, to: number, home: Home = "campaign"): Promise<void> {
  return call("move_document", { home, id, to }, { key: keyFor(home) }).then(() => readKind(kind, home), toastError);
}
