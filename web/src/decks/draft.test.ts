import { expect, test } from "vitest";
import type { Card, Deck, DeckProblem } from "../generated/types";
import {
  bodyOf,
  inPlay,
  isEmpty,
  linesInPlay,
  linesOf,
  NO_DECK,
  playsAs,
  withCopies,
  withMend,
  withMove,
} from "./draft";

const [ox, elk, queen] = ["ox", "elk", "queen"].map((key) => ({ key })) as [Card, Card, Card];
const herd: Deck = { ...NO_DECK, name: "Herd", main: [{ card: ox, count: 4 }] };
const listed = (deck: Deck) => linesOf(deck).map(({ board, count, card }) => `${board} ${count} ${card}`);

function problem(line: number, name: string, more: Partial<DeckProblem> = {}): DeckProblem {
  const text = `2 ${name}`;
  return { line, text, name, count: 2, board: "main", reason: "", matches: [], readings: [], doubt: "", ...more };
}

test("copies join their card's line, a new card gets its own, and the old deck is unchanged", () => {
  expect(listed(withCopies(withCopies(herd, "main", elk, 1), "main", { ...ox }, 2))).toEqual([
    "main 6 ox",
    "main 1 elk",
  ]);
  expect(listed(herd)).toEqual(["main 4 ox"]);
});

test.each([-4, -9])("a line goes with its last copy (%i)", (copies) => {
  expect(isEmpty(withCopies(herd, "main", ox, copies))).toBe(true);
});

test("a move between boards keeps the total", () => {
  expect(listed(withMove(herd, "main", "sideboard", ox, 1))).toEqual(["main 3 ox", "sideboard 1 ox"]);
});

test("a deck of nothing but unread lines is not empty", () => {
  expect(isEmpty({ ...NO_DECK, problems: [problem(1, "Elc")] })).toBe(false);
});

test("mending a line adds its copies to its board, and leaves a line that reads the same", () => {
  const [first, second] = [problem(1, "Elc", { board: "sideboard" }), problem(2, "Elc")];
  const mended = withMend({ ...herd, problems: [first, second] }, { ...first }, elk);
  expect(listed(mended)).toEqual(["main 4 ox", "sideboard 2 elk"]);
  expect(mended.problems).toEqual([second]);
  expect(withMend(mended, second)).toEqual({ ...mended, problems: [] });
});

test("a line that is mended twice adds its copies once", () => {
  const line = problem(1, "Elc");
  const mended = withMend({ ...herd, problems: [line] }, line, elk);
  expect(listed(withMend(mended, line, queen))).toEqual(["main 4 ox", "main 2 elk"]);
});

test("mending a lost card in the deck leaves the same one in the sideboard", () => {
  const [main, side] = [problem(0, "lost-key"), problem(0, "lost-key", { board: "sideboard" })];
  expect(withMend({ ...herd, problems: [side, main] }, main, elk).problems).toEqual([side]);
});

test("saving keeps a card that the library lacks, and a line that is not settled", () => {
  const readings = [{ name: "Elc", count: 2 }] as DeckProblem["readings"];
  const body = bodyOf({ ...herd, problems: [problem(0, "lost-key"), problem(3, "Elc", { readings })] });
  expect(body.name).toBe("Herd");
  expect(body.lines).toEqual([
    { card: "ox", count: 4, board: "main" },
    { card: "lost-key", count: 2, board: "main" },
  ]);
  expect(body.unsettled).toEqual([{ line: 3, text: "2 Elc", board: "main", readings, doubt: "" }]);
});

test("commanders are played with the deck, and the sideboard is not", () => {
  const commander = [queen, ox].map((card) => ({ card, count: 1 }));
  expect(inPlay({ ...herd, commander, sideboard: [{ card: elk, count: 2 }] }).cards).toEqual([
    { card: "ox", count: 5 },
    { card: "queen", count: 1 },
  ]);
});

test("a deck that was handed in opens with its commander, and is not the same deck without one", () => {
  const led = { ...herd, commander: [{ card: queen, count: 1 }] };
  expect(linesInPlay(inPlay(led))).toEqual(linesOf(led));
  expect(playsAs(bodyOf(led), inPlay(led))).toBe(true);
  expect(playsAs(bodyOf(withMove(led, "commander", "main", queen, 1)), inPlay(led))).toBe(false);
});
