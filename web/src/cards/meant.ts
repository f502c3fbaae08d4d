import type { Card } from "../generated/types";

/** What Enter picks: the one card of that name, the one whose name begins so, or the only one found. */
export function cardMeant(query: string, found: readonly Card[]): Card | undefined {
  const typed = query.trim().toLowerCase();
  const begun = found.filter(({ name }) => name.toLowerCase().startsWith(typed));
  const named = begun.filter((card) => [card.name, card.faces[0]?.name].some((name) => name?.toLowerCase() === typed));
  const [only, another] = [named, begun].find(({ length }) => length > 0) ?? found;
  return another ? undefined : only;
}
