import { useLayoutEffect, useRef, useState } from "preact/hooks";

/**
 * How many steps, up to `most`, an element must be drawn tighter for the centre of the table to need no scrolling.
 * Only measuring can tell, as the story above it and what each figure declares take any height. So that figures do not
 * jump about, it loosens again only when the room or `crowd` changes.
 */
export function useSqueeze(crowd: number, most: number) {
  const element = useRef<HTMLDivElement>(null);
  const [{ steps, room }, set] = useState({ steps: 0, room: "" });
  useLayoutEffect(() => {
    const centre = element.current?.closest<HTMLElement>(".table-scroll");
    if (!element.current || !centre || most === 0) return;
    function measure(box: HTMLElement) {
      const now = [box.offsetWidth, box.offsetHeight, crowd].join();
      if (now !== room) set({ steps: 0, room: now });
      else if (steps < most && box.scrollHeight > box.clientHeight + 1) set({ steps: steps + 1, room });
    }
    measure(centre);
    // Changing sizes from within the observer's own call would be reported as a loop.
    let frame = 0;
    const watcher = new ResizeObserver(() => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => measure(centre));
    });
    watcher.observe(centre);
    watcher.observe(element.current);
    return () => {
      watcher.disconnect();
      cancelAnimationFrame(frame);
    };
  }, [steps, room, crowd, most]);
  return { element, steps: Math.min(steps, most) };
}
