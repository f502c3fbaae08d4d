import type { Card } from "../generated/types";

/** The card that Enter picks: the only one with that name, else the only one that starts so, else the only result. */
export function cardMeant(query: string, found: readonly Card[]): Card | undefined {
  const typed = query.trim().toLowerCase();
  const begun = found.filter(({ name }) => name.toLowerCase().startsWith(typed));
  const named = begun.filter((card) => [card.name, card.faces[0]?.name].some((name) => name?.toLowerCase() === typed));
  const [only, another] = [named, begun].find(({ length }) => length > 0) ?? found;
  return another ? undefined : only;
}
