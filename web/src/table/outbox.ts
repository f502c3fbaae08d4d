/**
 * Requests that await their answers. Each is sent again under its id after a lost connection, and a change also after a
 * reload. If play has moved on meanwhile, a change is held back until its sender confirms it.
 */
import { signal } from "@preact/signals";
import type { ClientMessage, ServerMessage } from "../generated/types";
import { toast } from "../ui";
import { abandonRequest, once } from "../ui/intent";
import { keptWhileSeated } from "./sitting";
import { socket } from "./socket";
import { lastPlay, log } from "./store";

export type Request = Extract<ClientMessage, { id: string }>;
export type Reply = Extract<ServerMessage, { id: string }>;

interface Change {
  request: Request;
  title: string;
  at: number;
  /** The last entry of play that its sender had seen. */
  after?: string;
}

/** For this long, an order is sent again without asking, whatever the others have done meanwhile. */
export const FRESH_MS = 15_000;

export const changes = keptWhileSeated<Change[]>("outbox", []);
/** The changes that are held back. */
export const doubted = signal<Change[]>([]);

const waiting = new Map<string, { request: Request; resolve: (reply: Reply) => void }>();

function post(request: Request): void {
  if (socket.value?.welcomed) socket.value.send(request);
}

function refusal(id: string, reason: string): Reply {
  return { type: "refusal", id, reason, rule: "", overridable: false };
}

/** Sends a request and returns its reply. Give a change a `title`, shown if its sender is asked to confirm it. */
export function request(message: Request, title?: string): Promise<Reply> {
  return once(JSON.stringify({ ...message, id: "" }), () => enqueue(message, title));
}

function enqueue(message: Request, title?: string): Promise<Reply> {
  if (!socket.value) return Promise.resolve(refusal(message.id, "You are not at a table."));
  if (title) changes.value = [...changes.value, { request: message, title, at: Date.now(), after: lastPlay()?.id }];
  return new Promise((resolve) => {
    waiting.set(message.id, { request: message, resolve });
    post(message);
  });
}

export function settle(reply: Reply): void {
  const change = changes.value.find(({ request }) => request.id === reply.id);
  if (change) changes.value = changes.value.filter((other) => other !== change);
  const waiter = waiting.get(reply.id);
  waiting.delete(reply.id);
  if (waiter) waiter.resolve(reply);
  else if (reply.type === "refusal") toast(change ? `${change.title}: ${reply.reason}` : reply.reason, "error");
  else if (reply.type === "question" && change) toast(`${change.title}: it needs a choice, so do it again.`, "error");
}

/** Whether a change is always safe to send again: it is chat, or the log shows that it was already carried out. */
function isHarmless({ request }: Change): boolean {
  return (
    (request.type === "order" && ["say", "speak"].includes(request.command.type)) ||
    log.value.some(({ id }) => id === request.id)
  );
}

/** Whether play has moved on since a change was made. An order gets `FRESH_MS` of grace; an undo gets none. */
function isStale({ request, at, after }: Change): boolean {
  return after !== lastPlay()?.id && (request.type !== "order" || Date.now() - at > FRESH_MS);
}

/** Sends the unanswered requests again. Call it once a new connection has been welcomed, and the log is current. */
export function resend(): void {
  const risky = changes.value.filter((change) => !isHarmless(change));
  // Later changes may rely on an earlier one, so they are held together.
  doubted.value = risky.some(isStale) ? risky : [];
  const kept = new Set(changes.value.map(({ request }) => request.id));
  for (const change of changes.value) if (!doubted.value.includes(change)) post(change.request);
  for (const [id, { request }] of waiting) if (!kept.has(id)) post(request);
}

export function sendDoubted(): void {
  for (const { request } of doubted.value) post(request);
  doubted.value = [];
}

export function dropDoubted(): void {
  for (const { request } of doubted.value) settle(refusal(request.id, "Dropped."));
  doubted.value = [];
}

/** Stops waiting for answers, on leaving the table. Changes are kept, for a return to the same seat. */
export function stopWaiting(): void {
  waiting.clear();
  abandonRequest();
  doubted.value = [];
}
