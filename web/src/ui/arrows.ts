/** Arrow keys go from a card or figure to its neighbour on screen, so that a gallery is not fifty presses of Tab. */
import { centreOf } from "./place";

export const ARROWS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const STOPS = "button[data-card], button.card, button.target";
/** A neighbour straight ahead beats a nearer one off to the side. */
const SIDEWAYS_COST = 4;

export function followArrow(event: KeyboardEvent): void {
  const direction = ARROWS[event.key];
  const from = event.target;
  if (!direction || event.defaultPrevented || event.altKey || !(from instanceof Element) || !from.matches(STOPS))
    return;
  const [[dx, dy], here] = [direction, centreOf(from)];
  const area = from.closest("dialog, .sheet, main, section.dock, aside") ?? document.body;
  const neighbours = [...area.querySelectorAll<HTMLElement>(STOPS)].flatMap((stop) => {
    const there = centreOf(stop);
    if (!here || !there) return [];
    const [right, down] = [there.x - here.x, there.y - here.y];
    const [ahead, aside] = [right * dx + down * dy, Math.abs(right * dy + down * dx)];
    // A picked card is lifted a little, which must not count as being in the row above.
    return ahead > 16 ? [{ stop, cost: ahead + aside * SIDEWAYS_COST }] : [];
  });
  event.preventDefault();
  neighbours.toSorted((a, b) => a.cost - b.cost)[0]?.stop.focus();
}
