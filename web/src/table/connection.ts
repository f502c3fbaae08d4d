/** Keeps the store in step with the server. */
import { batch, signal } from "@preact/signals";
import { rememberSeat } from "../app/seats";
import type { BinderNews, Gesture, SendGesture, ServerMessage, Update, View, Welcome } from "../generated/types";
import { capitalized, randomId, seatKey, toast } from "../ui";
import { applied } from "./diff";
import { type Request, request, resend, settle, stopWaiting } from "./outbox";
import { beginSitting } from "./sitting";
import { socket, TableSocket } from "./socket";
import { campaign, log, moreLog, mySeatId, online, requests, revision, seeingId, view } from "./store";

export type Standing =
  | { kind: "connecting" }
  | { kind: "waiting"; name: string; attended: boolean }
  | { kind: "seated" }
  | { kind: "sent away"; reason: string };

/** The log keeps this many entries, unless older ones have been asked for. */
const LOG_KEPT = 300;

export const standing = signal<Standing>({ kind: "connecting" });

const gestureListeners = new Set<(gesture: Gesture) => void>();
const updateListeners = new Set<(before: View, update: Update) => void>();
const binderListeners = new Set<(news: BinderNews) => void>();
const showingListeners = new Set<(page: string) => void>();
const welcomeListeners = new Set<() => void>();
let lastNumber: number | undefined;
let logRoom = LOG_KEPT;
let timesMarked = 0;

function listen<Listener>(listeners: Set<Listener>, listener: Listener): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Hears other seats' drags and pings, until the returned function is called. */
export function onGesture(listener: (gesture: Gesture) => void): () => void {
  return listen(gestureListeners, listener);
}

/** Hears each update once it is in the store, and before the page is redrawn. */
export function onUpdate(listener: (before: View, update: Update) => void): () => void {
  return listen(updateListeners, listener);
}

export function onBinderNews(listener: (news: BinderNews) => void): () => void {
  return listen(binderListeners, listener);
}

/** Hears the id of each page of the journal that the GM puts on this seat's screen. */
export function onShowing(listener: (page: string) => void): () => void {
  return listen(showingListeners, listener);
}

/** Hears each time that this page is seated afresh, having perhaps missed news. */
export function onWelcome(listener: () => void): () => void {
  return listen(welcomeListeners, listener);
}

export function sendGesture(gesture: Omit<SendGesture, "type">): void {
  socket.value?.send({ type: "gesture", ...gesture });
}

async function takeBack(message: Request): Promise<void> {
  const reply = await request(message, capitalized(message.type));
  if (reply.type === "refusal") toast(reply.reason, "error");
}

export const undo = () => takeBack({ type: "undo", id: randomId() });
export const redo = () => takeBack({ type: "redo", id: randomId() });
export const rewind = (to: string) => takeBack({ type: "rewind", id: randomId(), to });
export const returnTo = (to: string) => takeBack({ type: "return", id: randomId(), to });

/** The GM looks through another seat's eyes, or with none through their own again. */
export function seeAs(seat?: string): void {
  socket.value?.send({ type: "see_as", seat });
}

export async function loadOlderLog(): Promise<void> {
  const before = log.value[0]?.id;
  if (!before) return;
  const markings = timesMarked;
  const reply = await request({ type: "older", id: randomId(), before });
  if (reply.type !== "older" || log.value[0]?.id !== before) return;
  // An undo arrived meanwhile, so this page of the log may lack its strike-throughs. Ask again.
  if (markings !== timesMarked) return loadOlderLog();
  log.value = [...reply.log, ...log.value];
  logRoom = log.value.length + LOG_KEPT;
  moreLog.value = reply.more_log;
}

function welcome(message: Welcome): void {
  lastNumber = message.n;
  logRoom = LOG_KEPT;
  campaign.value = message.campaign;
  mySeatId.value = message.seat;
  seeingId.value = message.seeing;
  view.value = message.view;
  log.value = message.log;
  moreLog.value = message.more_log;
  online.value = message.online;
  revision.value++;
  standing.value = { kind: "seated" };
  const { id, name } = message.campaign;
  rememberSeat({ key: seatKey.value, campaign: id, title: name, name: message.view.seats[message.seat]?.name });
}

function update(message: Update): void {
  if (lastNumber === undefined) return;
  if (message.n !== lastNumber + 1) {
    lastNumber = undefined;
    socket.value?.send({ type: "resync" });
    return;
  }
  lastNumber = message.n;
  const before = view.value;
  const { undone = {}, log: added = [] } = message;
  if (message.undone) timesMarked++;
  const forgotten = Math.max(
    0,
    log.value.findIndex(({ id }) => id === message.log_from),
  );
  const entries = [
    ...log.value.slice(forgotten).map((entry) => (entry.id in undone ? { ...entry, undone: undone[entry.id] } : entry)),
    ...added,
  ];
  view.value = applied(before, message.diff);
  log.value = entries.slice(-logRoom);
  moreLog.value ||= forgotten > 0 || entries.length > logRoom;
  if (Object.keys(message.diff).length > 0) revision.value++;
  for (const listener of updateListeners) listener(before, message);
}

function receive(message: ServerMessage): void {
  switch (message.type) {
    case "welcome":
      welcome(message);
      for (const listener of welcomeListeners) listener();
      break;
    case "update":
      update(message);
      break;
    case "waiting":
      campaign.value = message.campaign;
      standing.value = { kind: "waiting", name: message.name, attended: message.attended };
      rememberSeat({
        key: seatKey.value,
        campaign: message.campaign.id,
        title: message.campaign.name,
        name: message.name,
      });
      break;
    case "presence":
      online.value = message.online;
      break;
    case "requests":
      requests.value = message.requests;
      break;
    case "gesture":
      for (const listener of gestureListeners) listener(message);
      break;
    case "binder":
      for (const listener of binderListeners) listener(message);
      break;
    case "showing":
      for (const listener of showingListeners) listener(message.page);
      break;
    case "goodbye":
      standing.value = { kind: "sent away", reason: message.reason };
      break;
    case "heartbeat":
      break;
    default:
      settle(message);
  }
}

/** Sits at the table that `key` opens, until the returned function is called. */
export function connect(key: string): () => void {
  beginSitting(key);
  const opened = new TableSocket(key, (message) => batch(() => receive(message)), resend);
  seatKey.value = key;
  socket.value = opened;
  standing.value = { kind: "connecting" };
  requests.value = [];
  return () => {
    opened.close();
    stopWaiting();
    seatKey.value = "";
    socket.value = undefined;
    standing.value = { kind: "connecting" };
  };
}
