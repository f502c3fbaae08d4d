import { expect, test } from "vitest";
import type { Card } from "../generated/types";
import { linesOnlyIn, outline } from "./lines";

const cards = { "k:ox": { name: "Bog Ox" } as Card };
const read = (body: unknown) => outline(body, cards).map(({ label, text }) => `${label}: ${text}`);

test("fields read as labelled lines, without the tag and what is blank", () => {
  const scene = { type: "scene", read_aloud: "Rain.", notes: "", hidden: true, done: false, map: null, xp: 0 };
  expect(read(scene)).toEqual(["read aloud: Rain.", "hidden: yes", "xp: 0"]);
});

test("cards are named and counted, at any depth", () => {
  const enemies = [{ card: "k:ox", count: 3, spells: ["k:ox", "k:lost"] }, { card: "k:ox" }];
  expect(read({ fight: { enemies } })).toEqual([
    "enemies: 3 × Bog Ox",
    "spells: Bog Ox, k:lost",
    "enemies: 1 × Bog Ox",
  ]);
});

test("a word that every object has as a property stays a word", () => {
  expect(read({ title: "constructor", text: "toString" })).toEqual(["title: constructor", "text: toString"]);
});

test("a card that moves to the sideboard shows as a change", () => {
  const deck = (board: string) => outline({ name: "Herd", lines: [{ card: "k:ox", count: 2, board }] }, cards);
  expect(linesOnlyIn(deck("sideboard"), deck("main"))).toEqual([{ label: "sideboard", text: "2 × Bog Ox" }]);
});

test("a second copy of a line is a change, and a new order is not", () => {
  const lines = (...texts: string[]) => texts.map((text) => ({ label: "clue", text }));
  expect(linesOnlyIn(lines("mud", "ash", "mud"), lines("ash", "mud"))).toEqual(lines("mud"));
  expect(linesOnlyIn(lines("ash", "mud"), lines("mud", "ash", "mud"))).toEqual([]);
});
