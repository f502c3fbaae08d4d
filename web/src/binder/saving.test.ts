import { beforeEach, expect, test, vi } from "vitest";
import type { AnyBody, Head, Saved } from "../generated/types";
import type { Save } from "./saving";

const { call, toast } = vi.hoisted(() => ({ call: vi.fn(), toast: vi.fn() }));

vi.mock("../ui", async () => {
  const { signal } = await import("@preact/signals");
  return {
    call,
    toast,
    toastError: toast,
    hostKey: signal(""),
    seatKey: signal("key"),
    messageOf: (error: Error) => error.message,
    randomId: () => crypto.randomUUID(),
    remembered: (_: string, fallback: unknown) => signal(fallback),
  };
});

const named = (name: string) => ({ type: "deck", name }) as AnyBody;
const saves = () => call.mock.calls.map(([, save]) => save as Save);
const sentNames = () => saves().map(({ body }) => (body as { name: string }).name);
const wait = vi.advanceTimersByTimeAsync;

function answer(revision: number, stale = false): Saved {
  const head = { id: "d", title: "Herd", revision, rival: Number(stale) } as Head;
  return { document: { head, body: null, draft: null, rival: null, cards: {} }, stale, problem: "" };
}

/** As in a browser, its keys are the stored items and not its methods. */
function emptyStorage() {
  const items = Object.create({
    getItem: (item: string) => items[item] ?? null,
    setItem: (item: string, text: string) => Reflect.set(items, item, text),
    removeItem: (item: string) => Reflect.deleteProperty(items, item),
  });
  return items;
}

/** A page freshly loaded: of the one before, only the storage is left. */
async function openPage(seat = "ana") {
  vi.clearAllTimers();
  vi.resetModules();
  call.mockReset().mockResolvedValue(answer(1));
  (await import("../table/store")).mySeatId.value = seat;
  return { ...(await import("./saving")), ...(await import("./documents")), ...(await import("./trash")) };
}

let page: Awaited<ReturnType<typeof openPage>>;

beforeEach(async () => {
  vi.useFakeTimers();
  vi.stubGlobal("localStorage", emptyStorage());
  toast.mockClear();
  page = await openPage();
});

test("keystrokes are sent as one save at the next pause, and then the browser lets them go", async () => {
  for (const name of ["H", "He", "Herd"]) {
    page.saveSoon("d", named(name), {});
    await wait(100);
  }
  expect(page.typedIn("d", "campaign")?.save.body).toEqual(named("Herd"));
  await wait(400);
  expect(sentNames()).toEqual(["Herd"]);
  expect([page.typedIn("d", "campaign"), Object.keys(localStorage)]).toEqual([undefined, []]);
});

test("someone who never pauses is saved within two seconds", async () => {
  for (let letters = 1; letters <= 20; letters++) {
    page.saveSoon("d", named("a".repeat(letters)), {});
    await wait(100);
  }
  expect(sentNames()).toEqual(["a".repeat(20)]);
});

test("what is typed while a save travels waits for it, and is not lost to its answer", async () => {
  call.mockImplementationOnce(() => new Promise((arrive) => setTimeout(arrive, 1000, answer(1))));
  page.saveNow("d", named("Old"));
  await wait(10);
  page.saveSoon("d", named("New"), {});
  await wait(900);
  expect(sentNames()).toEqual(["Old"]);
  await wait(200);
  expect(sentNames()).toEqual(["Old", "New"]);
});

test("a save that fails says why, and is tried again under the same stamp", async () => {
  call.mockRejectedValueOnce(new Error("No answer"));
  expect(await page.saveNow("d", named("Herd"))).toBeUndefined();
  expect(page.typedIn("d", "campaign")?.problem).toBe("No answer");
  await wait(3000);
  const [first, second] = saves();
  expect(second).toEqual(first);
  expect(page.typedIn("d", "campaign")).toBeUndefined();
});

test("a save names the revision that its writer began from, though another has arrived since", async () => {
  page.keep("campaign", answer(4).document);
  page.saveSoon("d", named("H"), {});
  page.keep("campaign", answer(5).document);
  await page.saveNow("d", named("Herd"));
  expect(saves().map(({ base }) => base)).toEqual([4]);
});

test("a text that met a newer one stays on show, unsent, until someone chooses", async () => {
  call.mockResolvedValue(answer(5, true));
  await page.saveNow("d", named("Mine"));
  await page.flush("d", "campaign");
  expect(sentNames()).toEqual(["Mine"]);
  expect(page.typedIn("d", "campaign")?.stale).toBe(true);
  page.keep("campaign", answer(6).document);
  expect(page.typedIn("d", "campaign")).toBeUndefined();
});

test("what a closed page had not sent is sent by the next in that seat, and by no other seat", async () => {
  page.saveSoon("d", named("Herd"), {});
  await (await openPage("bo")).sendLeftovers("campaign");
  expect(sentNames()).toEqual([]);
  await (await openPage("ana")).sendLeftovers("campaign");
  expect(sentNames()).toEqual(["Herd"]);
  expect(Object.keys(localStorage)).toEqual([]);
});

test("a leftover is kept while the host is away, and its writer is told if it has met a newer text", async () => {
  page.saveSoon("d", named("Herd"), {});
  const next = await openPage();
  call.mockRejectedValueOnce(new Error("No answer")).mockResolvedValue(answer(5, true));
  await next.sendLeftovers("campaign");
  await next.sendLeftovers("campaign");
  expect(toast).toHaveBeenCalledExactlyOnceWith(expect.stringContaining("“Herd” was also changed elsewhere"));
});

test("full storage does not stop a save", async () => {
  localStorage.setItem = () => {
    throw new Error("Quota exceeded");
  };
  expect(await page.saveNow("d", named("Herd"))).toEqual(answer(1));
});

test("a leftover that the host refuses is handed back with the reason, until it is thrown away", async () => {
  page.saveSoon("d", named("Herd"), {});
  const next = await openPage();
  call.mockRejectedValue(new Error("No room"));
  const refused = await next.sendLeftovers("campaign");
  expect(refused).toMatchObject([{ body: named("Herd"), problem: "No room" }]);
  refused.forEach(next.dropLeftover);
  expect(await next.sendLeftovers("campaign")).toEqual([]);
});

test("a copy that the host refuses says why, and does not turn up later", async () => {
  call.mockRejectedValueOnce(new Error("No room"));
  await expect(page.saveCopy("d", named("Herd"))).rejects.toThrow("No room");
  await wait(10_000);
  expect([sentNames(), Object.keys(localStorage)]).toEqual([["Herd"], []]);
});

test("what was typed reaches the host before its document is deleted, and so does not bring it back", async () => {
  call.mockResolvedValueOnce(answer(1)).mockResolvedValueOnce(answer(1).document.head);
  page.saveSoon("d", named("Herd"), {});
  await page.setTrashed({ id: "d", title: "Herd" }, true);
  await wait(10_000);
  expect(call.mock.calls.map(([route]) => route)).toEqual(["save_document", "trash_document"]);
});

test("a document that could not be read is read when the table is back", async () => {
  call.mockRejectedValueOnce(new Error("No answer")).mockResolvedValue(answer(3).document);
  await page.readDocument("d", "campaign");
  page.readAgain("campaign");
  await wait(0);
  expect(page.heldDocument("d")?.head.revision).toBe(3);
});

test("a late answer does not replace a newer text, but a restored one does", async () => {
  call.mockResolvedValue(answer(2).document);
  const reading = page.readDocument("d", "campaign");
  page.keep("campaign", answer(5).document);
  await reading;
  expect(page.heldDocument("d")?.head.revision).toBe(5);
  await page.readDocument("d", "campaign");
  expect(page.heldDocument("d")?.head.revision).toBe(2);
});
