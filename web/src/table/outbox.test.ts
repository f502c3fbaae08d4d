import { beforeEach, expect, test, vi } from "vitest";
import type { Line, LogEntry } from "../generated/types";
import { toast } from "../ui";
import type { Reply, Request } from "./outbox";
import { changes, doubted, dropDoubted, request, resend, sendDoubted, settle, stopWaiting } from "./outbox";
import { socket, type TableSocket } from "./socket";
import { log } from "./store";

vi.mock("../ui", async () => {
  const { signal } = await import("@preact/signals");
  return { toast: vi.fn(), remembered: (_: string, fallback: unknown) => signal(fallback) };
});
vi.mock("../ui/intent", () => ({ abandonRequest: () => {}, once: (_: string, send: () => unknown) => send() }));

let sent: string[];

const order = (id: string, type = "draw") => ({ type: "order", id, command: { type } }) as Request;
const ack = (id: string) => ({ type: "ack", id }) as Reply;

function connect(welcomed = true): void {
  sent = [];
  socket.value = { welcomed, send: ({ id }: Request) => sent.push(id) } as unknown as TableSocket;
}

function comeBackAfter(seconds: number): void {
  vi.advanceTimersByTime(seconds * 1000);
  connect();
  resend();
}

function logged(id: string, kind = "info"): void {
  log.value = [...log.value, { id, lines: [{ kind } as Line] } as LogEntry];
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.clearAllMocks();
  stopWaiting();
  changes.value = [];
  log.value = [];
  logged("opening");
  connect();
});

test("an answered order is not sent again", async () => {
  const answer = request(order("a"), "Draw");
  expect(sent).toEqual(["a"]);
  settle(ack("a"));
  expect(await answer).toEqual(ack("a"));
  comeBackAfter(1);
  expect(sent).toEqual([]);
});

test("away from a table, a request is refused and not kept", async () => {
  socket.value = undefined;
  expect(await request(order("a"), "Draw")).toMatchObject({ type: "refusal", id: "a" });
  expect(changes.value).toEqual([]);
});

test("what is asked while the line is down goes once, in order, when it is back", () => {
  connect(false);
  request(order("a"), "Draw");
  request(order("b"), "Draw");
  request({ type: "preview", id: "c" } as Request);
  expect(sent).toEqual([]);
  comeBackAfter(1);
  expect(sent).toEqual(["a", "b", "c"]);
});

test("an old order still goes if the others have only talked", () => {
  request(order("a"), "Draw");
  logged("hello", "chat");
  comeBackAfter(600);
  expect(sent).toEqual(["a"]);
});

test.each([
  [15, ["a"]],
  [16, []],
])("once play has moved on, an order %i seconds old sends %j", (seconds, expected) => {
  request(order("a"), "Draw");
  logged("theirs");
  comeBackAfter(seconds);
  expect(sent).toEqual(expected);
});

test("an undo is held back as soon as anything else has happened", () => {
  request({ type: "undo", id: "a" } as Request, "Undo");
  logged("theirs");
  comeBackAfter(0);
  expect(sent).toEqual([]);
  expect(doubted.value.map(({ title }) => title)).toEqual(["Undo"]);
});

test("a stale order holds back the later ones until their sender's word, but not chat", () => {
  request(order("stale"), "Draw");
  logged("theirs");
  vi.advanceTimersByTime(60_000);
  request(order("fresh"), "Draw");
  request(order("talk", "say"), "Say");
  comeBackAfter(0);
  expect(sent).toEqual(["talk"]);
  sendDoubted();
  expect(sent).toEqual(["talk", "stale", "fresh"]);
  expect(doubted.value).toEqual([]);
});

test("an order that was carried out, whose answer was lost, is asked after without troubling its sender", () => {
  request(order("a"), "Draw");
  logged("a");
  comeBackAfter(60);
  expect(sent).toEqual(["a"]);
});

test("a dropped order is refused and never sent", async () => {
  const answer = request(order("a"), "Draw");
  logged("theirs");
  comeBackAfter(60);
  dropDoubted();
  expect(await answer).toMatchObject({ type: "refusal" });
  sendDoubted();
  expect([sent, changes.value]).toEqual([[], []]);
});

test("a change outlives leaving the table, and its refusal is told by its title", () => {
  request(order("a"), "Draw");
  request({ type: "preview", id: "b" } as Request);
  stopWaiting();
  comeBackAfter(1);
  expect(sent).toEqual(["a"]);
  settle({ type: "refusal", id: "a", reason: "The library is empty.", rule: "", overridable: false });
  expect(toast).toHaveBeenCalledExactlyOnceWith("Draw: The library is empty.", "error");
});
