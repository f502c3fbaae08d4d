import type { CardSet } from "../../generated/types";

const MOST_NAMED = 3;

/** What people call these sets. A whole block goes by its own name, and a set that is not `known` by its code. */
export function worldName(codes: readonly string[], known: readonly CardSet[]): string {
  function nameOf(code: string): string {
    const set = known.find((it) => it.code === code);
    const block = known.filter((it) => it.block && it.block === set?.block);
    const isWhole = block.length > 1 && block.every((it) => codes.includes(it.code));
    return isWhole ? `${set?.block} block` : set?.name || code;
  }
  const names = [...new Set(codes.map(nameOf))];
  const more = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}
