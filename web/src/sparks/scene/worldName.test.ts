import { expect, test } from "vitest";
import { worldName } from "./worldName";

const KNOWN = [
  { code: "FEN", name: "The Fen", block: "Fen" },
  { code: "BOG", name: "The Bog", block: "Fen" },
  { code: "TOR", name: "High Tor" },
].map((set) => ({ released: "", kind: "", block: "", cards: 0, ...set }));

test.each([
  ["FEN TOR", "The Fen, High Tor"],
  ["BOG FEN TOR", "Fen block, High Tor"],
  ["TOR A B C D", "High Tor, A, B and 2 more"],
])("the world of %s is called %s", (codes, name) => {
  expect(worldName(codes.split(" "), KNOWN)).toBe(name);
});
