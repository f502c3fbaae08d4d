/** What every element that stands on the map needs. */
import type { Point } from "./geometry";

/** Places an element's centre. `--unit` is the pixels to a unit. */
export const placed = ([x, y]: Point) => ({ left: `calc(${x} * var(--unit))`, top: `calc(${y} * var(--unit))` });

/** A click handler for keys and screen readers only. Mouse and touch go through the map's surface and its tool. */
export const activated = (action: () => void) => (event: MouseEvent) => event.detail === 0 && action();
