/** Arrow keys go from a card or figure to its neighbour on screen, so that a gallery is not fifty presses of Tab. */

const STOPS = "button[data-card], button.card, button.target";
const DIRECTIONS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** A neighbour straight ahead beats a nearer one off to the side. */
const SIDEWAYS_COST = 4;

function centreOf(element: Element): [number, number] {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

export function followArrow(event: KeyboardEvent): void {
  const direction = DIRECTIONS[event.key];
  const from = event.target;
  if (!direction || event.defaultPrevented || event.altKey || !(from instanceof Element) || !from.matches(STOPS))
    return;
  const [[dx, dy], [x, y]] = [direction, centreOf(from)];
  const area = from.closest("dialog, .sheet, main, section.dock, aside") ?? document.body;
  const neighbours = [...area.querySelectorAll<HTMLElement>(STOPS)].flatMap((stop) => {
    const [stopX, stopY] = centreOf(stop);
    const ahead = (stopX - x) * dx + (stopY - y) * dy;
    const aside = Math.abs((stopX - x) * dy + (stopY - y) * dx);
    // A picked card is lifted a little, which must not count as being in the row above.
    return ahead > 16 && stop.offsetWidth > 0 ? [{ stop, cost: ahead + aside * SIDEWAYS_COST }] : [];
  });
  event.preventDefault();
  neighbours.toSorted((a, b) => a.cost - b.cost)[0]?.stop.focus();
}
