/** The deck being edited, and the edits that can be made to it. Each edit returns a new deck. */
import type { Card, Deck, DeckEntry, DeckLine, DeckProblem, KeptDeck } from "../generated/types";

export type Board = DeckProblem["board"];
export type Edit = (change: (deck: Deck) => Deck) => void;

/** The cards that are played, by key. A commander is among them, and the sideboard is not. */
export interface DeckInPlay {
  name: string;
  cards: { card: string; count: number }[];
  commanders?: string[];
}

export const BOARDS: Board[] = ["commander", "main", "sideboard"];
export const NO_DECK: Deck = { name: "", main: [], sideboard: [], commander: [], problems: [], notes: [] };
export const BLANK: Required<KeptDeck> = { type: "deck", name: "", lines: [], unsettled: [], typed: "" };

export function sizeOf(entries: readonly { count: number }[]): number {
  return entries.reduce((sum, entry) => sum + entry.count, 0);
}

export function isEmpty(deck: Deck): boolean {
  return !deck.problems.length && BOARDS.every((board) => !deck[board].length);
}

export function linesOf(deck: Deck): Required<DeckLine>[] {
  return BOARDS.flatMap((board) => deck[board].map(({ card, count }) => ({ card: card.key, count, board })));
}

/** The deck as its document saves it. A problem with no readings is an unknown card key, and stays a card line. */
export function bodyOf(deck: Deck): Required<KeptDeck> {
  const unknown = deck.problems.filter(({ readings }) => !readings.length);
  return {
    ...BLANK,
    name: deck.name,
    lines: [...linesOf(deck), ...unknown.map(({ name, count, board }) => ({ card: name, count, board }))],
    unsettled: deck.problems
      .filter(({ readings }) => readings.length)
      .map(({ line, text, board, readings, doubt }) => ({ line, text, board, readings, doubt })),
  };
}

/** Adds copies of a card, or with a negative number takes them out. */
export function withCopies(deck: Deck, board: Board, card: Card, copies: number): Deck {
  const held = deck[board].some((entry) => entry.card.key === card.key);
  const entries: DeckEntry[] = held ? deck[board] : [...deck[board], { card, count: 0 }];
  const changed = entries.map((entry) =>
    entry.card.key === card.key ? { ...entry, count: entry.count + copies } : entry,
  );
  return { ...deck, [board]: changed.filter((entry) => entry.count > 0) };
}

export function withMove(deck: Deck, from: Board, to: Board, card: Card, copies: number): Deck {
  return withCopies(withCopies(deck, from, card, -copies), to, card, copies);
}

/** Replaces a problem line with a card or, given no card, drops the line. A line that is settled already stays so. */
export function withMend(deck: Deck, { line, text, board, count }: DeckProblem, card?: Card): Deck {
  const at = deck.problems.findIndex((it) => it.line === line && it.text === text && it.board === board);
  if (at < 0) return deck;
  const rest = { ...deck, problems: deck.problems.toSpliced(at, 1) };
  return card ? withCopies(rest, board, card, count) : rest;
}

export function inPlay(deck: Deck): DeckInPlay {
  const { main } = deck.commander.reduce((all, { card, count }) => withCopies(all, "main", card, count), deck);
  const cards = main.map(({ card, count }) => ({ card: card.key, count }));
  const commanders = deck.commander.map(({ card }) => card.key);
  return { name: deck.name, cards, ...(commanders.length > 0 && { commanders }) };
}

/** The lines of a deck that was handed in, with its commanders set apart again. */
export function linesInPlay({ cards, commanders = [] }: DeckInPlay): Required<DeckLine>[] {
  return [
    ...commanders.map((card) => ({ card, count: 1, board: "commander" as const })),
    ...cards.map(({ card, count }) => ({
      card,
      count: count - Number(commanders.includes(card)),
      board: "main" as const,
    })),
  ].filter(({ count }) => count > 0);
}

/** Whether handing in a saved deck would give these cards and these commanders. */
export function playsAs({ lines = [] }: KeptDeck, { cards, commanders = [] }: DeckInPlay): boolean {
  const left = new Map<string, number>();
  const count = (card: string, copies: number) => left.set(card, (left.get(card) ?? 0) + copies);
  for (const line of cards) count(line.card, line.count);
  for (const line of lines) if (line.board !== "sideboard") count(line.card, -line.count);
  const leaders = lines.filter(({ board }) => board === "commander").map(({ card }) => card);
  return [...left.values()].every((copies) => copies === 0) && `${leaders.sort()}` === `${commanders.toSorted()}`;
}
