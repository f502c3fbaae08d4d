/** Enlarging a card: rest the mouse or the keyboard's focus on it, or press and hold it. */
import { signal } from "@preact/signals";
import type { TargetedFocusEvent, TargetedMouseEvent, TargetedPointerEvent } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { CardLook } from "./printed";

const REST_MS = 450;
const LONG_PRESS_MS = 450;
const SLIP_PX = 10;

export const peeked = signal<{ look: CardLook; beside: Element } | undefined>(undefined);

let timer: number | undefined;
let pressedAt: { x: number; y: number } | undefined;
let longPressed = false;
/** The card that the mouse has entered but not yet moved over. One that appears under a resting mouse stays small. */
let entered: Element | undefined;

export function endPeek(): void {
  clearTimeout(timer);
  pressedAt = entered = undefined;
  peeked.value = undefined;
}

function after(delay: number, action: () => void): void {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

for (const type of ["pointerdown", "keydown"]) {
  addEventListener(
    type,
    () => {
      longPressed = false;
      endPeek();
    },
    true,
  );
}
addEventListener("scroll", endPeek, true);
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => clearTimeout(timer), true);
addEventListener("pointermove", (event) => {
  if (pressedAt && Math.hypot(event.clientX - pressedAt.x, event.clientY - pressedAt.y) > SLIP_PX) endPeek();
});
// Lifting the finger after a long press must not also tap whatever is now under it.
addEventListener(
  "click",
  (event) => {
    if (longPressed) {
      event.stopPropagation();
      event.preventDefault();
    }
    longPressed = false;
  },
  true,
);

/** Handlers to spread on an element that stands for a card. `onMenu` takes over the long press and the right click. */
export function usePeek(look: CardLook | undefined, onMenu?: () => void) {
  const shownBeside = useRef<Element | undefined>(undefined);
  useEffect(
    () => () => {
      if (shownBeside.current && peeked.peek()?.beside === shownBeside.current) endPeek();
    },
    [],
  );
  if (!look && !onMenu) return {};

  const show = (beside: Element) => () => {
    shownBeside.current = beside;
    if (look && beside.isConnected) peeked.value = { look, beside };
  };
  return {
    onPointerEnter(event: TargetedPointerEvent<HTMLElement>) {
      if (event.pointerType === "mouse" && !event.buttons) entered = event.currentTarget;
    },
    onPointerMove(event: TargetedPointerEvent<HTMLElement>) {
      if (entered !== event.currentTarget) return;
      entered = undefined;
      after(REST_MS, show(event.currentTarget));
    },
    onPointerLeave(event: TargetedPointerEvent<HTMLElement>) {
      if (event.pointerType === "mouse") endPeek();
    },
    onPointerDownCapture(event: TargetedPointerEvent<HTMLElement>) {
      if (event.pointerType === "mouse") return;
      const action = onMenu ?? show(event.currentTarget);
      pressedAt = { x: event.clientX, y: event.clientY };
      after(LONG_PRESS_MS, () => {
        longPressed = true;
        pressedAt = undefined;
        action();
      });
    },
    onFocus(event: TargetedFocusEvent<HTMLElement>) {
      if (event.currentTarget.matches(":focus-visible")) after(REST_MS * 2, show(event.currentTarget));
    },
    onBlur: endPeek,
    onContextMenu(event: TargetedMouseEvent<HTMLElement>) {
      event.preventDefault();
      if (!pressedAt && !longPressed) onMenu?.();
    },
  };
}
