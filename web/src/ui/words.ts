/** Small turns of phrase. */
import { COLOR_NAMES } from "./mana";

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "1 card", "1,200 cards". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** "white and blue" for "WU". */
export function colorWords(colors: string, joiner = "and"): string {
  return [...(colors || "C")].map((color) => COLOR_NAMES[color]).join(` ${joiner} `);
}

/** The pip of one mana in a pool, which can pay any of these kinds. */
export function manaSymbol(kinds: string): string {
  return kinds.length > 2 ? "Any" : [...kinds].join("/");
}
