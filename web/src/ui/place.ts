const MARGIN = 8;

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(value, high));
}

/** The centre of an element on screen, or undefined if it is missing or not displayed. */
export function centreOf(element: Element | null | undefined) {
  const box = element?.getBoundingClientRect();
  return box?.width ? { x: box.left + box.width / 2, y: box.top + box.height / 2 } : undefined;
}

function moveTo(element: HTMLElement, left: number, top: number): void {
  element.style.left = `${clamp(left, MARGIN, innerWidth - element.offsetWidth - MARGIN)}px`;
  element.style.top = `${clamp(top, MARGIN, innerHeight - element.offsetHeight - MARGIN)}px`;
}

/** Puts a fixed element on screen next to `subject`, not over it: to one side if there is room, else above or below. */
function placeBeside(element: HTMLElement, subject: DOMRect, gap: number): void {
  const { offsetWidth: width, offsetHeight: height } = element;
  const level = subject.top + (subject.height - height) / 2;
  const centred = subject.left + (subject.width - width) / 2;
  const fitsAbove = subject.top - gap - height >= MARGIN;
  const inBottomRow = subject.top > innerHeight * 0.66;
  if (inBottomRow && fitsAbove) moveTo(element, centred, subject.top - gap - height);
  else if (subject.right + gap + width + MARGIN <= innerWidth) moveTo(element, subject.right + gap, level);
  else if (subject.left - gap - width >= MARGIN) moveTo(element, subject.left - gap - width, level);
  else moveTo(element, centred, fitsAbove ? subject.top - gap - height : subject.bottom + gap);
}

/** `placeBeside`, now and whenever the element's size changes, until the returned function is called. */
export function keepBeside(element: HTMLElement, subject: () => DOMRect, gap = 14): () => void {
  const place = () => placeBeside(element, subject(), gap);
  const sizes = new ResizeObserver(place);
  sizes.observe(element);
  place();
  return () => sizes.disconnect();
}

/**
 * Puts a fixed element under `subject`, or over it where there is more room. One that fits neither is set in columns
 * where the window is wide enough for that, and otherwise cut to scroll.
 */
export function placeUnder(element: HTMLElement, subject: DOMRect): void {
  const [above, below] = [subject.top - 4 - MARGIN, innerHeight - subject.bottom - 4 - MARGIN];
  Object.assign(element.style, { maxHeight: "", columnCount: "", width: "", left: "0", top: "0" });
  const goesBelow = element.offsetHeight <= below || below >= above;
  const [room, width] = [goesBelow ? below : above, element.offsetWidth];
  for (let columns = 2; element.offsetHeight > room && columns * width <= innerWidth - 2 * MARGIN; columns++) {
    Object.assign(element.style, { columnCount: `${columns}`, width: `${columns * width}px` });
  }
  // Columns that are cut short would run off sideways.
  if (element.offsetHeight > room) Object.assign(element.style, { maxHeight: `${room}px`, columnCount: "", width: "" });
  const left = subject.left > innerWidth / 2 ? subject.right - element.offsetWidth : subject.left;
  moveTo(element, left, goesBelow ? subject.bottom + 4 : subject.top - element.offsetHeight - 4);
}
