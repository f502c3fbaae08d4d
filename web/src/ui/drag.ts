/**
 * Dragging with a mouse or a finger. A copy follows the pointer outside Preact's tree, so that an update from the
 * table in mid-drag disturbs nothing.
 */
import { endPeek } from "./peek";

const START_PX = 8;

export interface Drop {
  /** The nearest element under the pointer that matches `targets`. */
  target: HTMLElement | undefined;
  x: number;
  y: number;
}

export interface Drag {
  /** A selector for what can be dropped on. The one under the pointer has the attribute `data-over`. */
  targets: string;
  onStart?: () => void;
  onDrop: (drop: Drop) => void;
  onCancel?: () => void;
}

function copyOf(source: HTMLElement): HTMLElement {
  const { left, top, width, height } = source.getBoundingClientRect();
  const copy = source.cloneNode(true) as HTMLElement;
  copy.classList.add("drag-copy");
  copy.inert = true;
  copy.removeAttribute("data-ref");
  copy.style.setProperty("--w", `${source.offsetWidth}px`);
  Object.assign(copy.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  return (source.closest("dialog") ?? document.body).appendChild(copy);
}

function swallowNextClick(): void {
  const swallow = (event: Event) => event.stopPropagation();
  addEventListener("click", swallow, true);
  setTimeout(() => removeEventListener("click", swallow, true));
}

/** Call it from `onPointerDown`. A press that does not move stays a tap. */
export function beginDrag(press: PointerEvent, drag: Drag): void {
  if (press.button !== 0) return;
  const source = press.currentTarget as HTMLElement;
  const listening = new AbortController();
  let copy: HTMLElement | undefined;
  let over: HTMLElement | undefined;

  function move(event: PointerEvent) {
    const [right, down] = [event.clientX - press.clientX, event.clientY - press.clientY];
    if (!copy) {
      if (Math.hypot(right, down) < START_PX || document.querySelector("dialog[open]")?.contains(source) === false)
        return;
      endPeek();
      copy = copyOf(source);
      source.dataset.dragged = "";
      drag.onStart?.();
    }
    copy.style.transform = `translate(${right}px, ${down}px) rotate(3deg) scale(.8)`;
    over?.removeAttribute("data-over");
    over = document.elementFromPoint(event.clientX, event.clientY)?.closest<HTMLElement>(drag.targets) ?? undefined;
    if (over === source) over = undefined;
    over?.setAttribute("data-over", "");
  }

  function finish(release?: PointerEvent) {
    listening.abort();
    if (!copy) return;
    copy.remove();
    over?.removeAttribute("data-over");
    delete source.dataset.dragged;
    swallowNextClick();
    if (release) drag.onDrop({ target: over, x: release.clientX, y: release.clientY });
    else drag.onCancel?.();
  }

  const options = { signal: listening.signal };
  addEventListener("pointermove", (event) => event.pointerId === press.pointerId && move(event), options);
  addEventListener("pointerup", (event) => event.pointerId === press.pointerId && finish(event), options);
  addEventListener("pointercancel", () => finish(), options);
  addEventListener("keydown", (event) => event.key === "Escape" && finish(), options);
}
