/** On a phone the table scrolls, so an enemy could strike while its victim is out of sight. */
import type { Update, View } from "../../generated/types";
import { elementOf } from "../cards/touch";
import { isMyConcern } from "../log/suffered";
import { view } from "../store";

const BELOW = 24;
/** The banner of a new turn lies across the top. */
const ABOVE = 90;

/** Scrolls no further than it must. Where not all of them fit, the last wins. */
function show(refs: string[]): void {
  const table = document.querySelector(".table-scroll");
  if (!table) return;
  const dock = table.querySelector(".dock");
  const covered = dock && getComputedStyle(dock).position === "sticky" ? dock.clientHeight : 0;
  const frame = table.getBoundingClientRect();
  for (const ref of refs) {
    const element = elementOf(ref);
    if (!element?.closest(".table-centre")) continue;
    const { top, bottom } = element.getBoundingClientRect();
    table.scrollTop += Math.min(top - ABOVE - frame.top, Math.max(0, bottom + BELOW + covered - frame.bottom));
  }
}

/** Brings into sight an enemy who aims at this seat's side or hits it, and their target. */
export function keepInSight(before: View, { log = [], undone }: Update): void {
  const { stack, players } = view.value;
  const announced = stack.filter(
    ({ id, player }) => players[player]?.side === "enemy" && !before.stack.some((it) => it.id === id),
  );
  const aimed = [
    ...announced.flatMap(({ source, targets }) => targets.map((target) => ({ source, target }))),
    ...log.flatMap(({ lines }) => lines.flatMap(({ blow }) => blow ?? [])),
  ].filter(({ source, target }) => isMyConcern(target, before) && !isMyConcern(source, before));
  if (!undone) show(aimed.flatMap(({ source, target }) => [source, target]));
}
