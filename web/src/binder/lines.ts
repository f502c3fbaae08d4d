/** Any document as lines of plain text, so that two revisions of any kind can be read and compared. */
import type { Card } from "../generated/types";

export interface OutlineLine {
  label: string;
  text: string;
}

type Cards = Record<string, Card>;

const isPlain = (value: unknown) => typeof value !== "object" || value === null;

function worded(value: unknown, cards: Cards): string {
  if (typeof value === "boolean") return value ? "yes" : "";
  const text = String(value ?? "");
  return Object.hasOwn(cards, text) ? (cards[text]?.name ?? text) : text;
}

function linesOf(value: unknown, label: string, cards: Cards): OutlineLine[] {
  if (isPlain(value)) return [{ label, text: worded(value, cards) }];
  if (Array.isArray(value)) {
    const flat = value.flat();
    if (flat.every(isPlain)) return [{ label, text: flat.map((item) => worded(item, cards)).join(", ") }];
    return value.flatMap((item) => linesOf(item, label, cards));
  }
  const fields = Object.entries(value as object).filter(([field]) => field !== "type");
  const { card, count = 1, board, text } = value as Record<string, unknown>;
  // A deck's line is one line here too, so that a move between boards shows as a change.
  if (typeof board === "string")
    return [{ label: board, text: card ? `${count} × ${worded(card, cards)}` : String(text) }];
  const counted = typeof card === "string" && card ? [{ label, text: `${count} × ${worded(card, cards)}` }] : [];
  const rest = counted.length ? fields.filter(([field]) => field !== "card" && field !== "count") : fields;
  return [...counted, ...rest.flatMap(([field, it]) => linesOf(it, worded(field, cards).replaceAll("_", " "), cards))];
}

export function outline(body: unknown, cards: Cards): OutlineLine[] {
  return linesOf(body, "", cards).filter(({ text }) => text);
}

/** The lines that the other outline lacks. Repeats count: a line that is here twice and there once is returned once. */
export function linesOnlyIn(lines: OutlineLine[], other: OutlineLine[]): OutlineLine[] {
  const keyOf = ({ label, text }: OutlineLine) => `${label}\n${text}`;
  const left = new Map<string, number>();
  for (const line of other) left.set(keyOf(line), (left.get(keyOf(line)) ?? 0) + 1);
  return lines.filter((line) => {
    const matches = left.get(keyOf(line)) ?? 0;
    left.set(keyOf(line), matches - 1);
    return matches <= 0;
  });
}
