/** What every element that stands on the map needs. */
import type { Point } from "./geometry";

/** Places an element's centre. `--unit` is the pixels to a unit. */
export const placed = ([x, y]: Point) => ({ left: `calc(${x} * var(--unit))`, top: `calc(${y} * var(--unit))` });

/** A pointer's taps are read from the surface, where the tool in hand decides. This is for keys and screen readers. */
export const activated = (action: () => void) => (event: MouseEvent) => event.detail === 0 && action();
