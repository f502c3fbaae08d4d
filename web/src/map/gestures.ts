/** Turns mouse, pen and fingers on the map's surface into taps, drags, pans and zooms. */
import type { Camera } from "./camera";
import { apart, middle, type Point } from "./geometry";

const START_PX = 7;

/** Points are in the map's units. */
export interface Drag {
  move: (to: Point, event: PointerEvent) => void;
  drop: (at: Point, event: PointerEvent) => void;
  cancel: () => void;
}

interface Gestures {
  /** Called once a press starts to move. If it returns undefined, the press pans the map. */
  drag: (from: Point, press: PointerEvent) => Drag | undefined;
  tap: (at: Point, event: PointerEvent) => void;
  hover: (at: Point | undefined, event: PointerEvent) => void;
}

/** A long press on a figure opens its menu, and is then neither a tap nor a drag. */
const openedADialog = () => document.querySelector("dialog[open]") !== null;

/** Listens for gestures on the surface, and returns the function that stops listening. */
export function listen(surface: HTMLElement, camera: Camera, gestures: Gestures): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  const fingers = new Map<number, Point>();
  let box = surface.getBoundingClientRect();
  let press: PointerEvent | undefined;
  let doing: Drag | "pan" | undefined;

  // The TV view is magnified, and the camera counts in unmagnified pixels.
  function onSurface(event: MouseEvent): Point {
    const zoom = box.width / surface.offsetWidth;
    return [(event.clientX - box.left) / zoom, (event.clientY - box.top) / zoom];
  }
  const onMap = (event: MouseEvent) => camera.toMap(onSurface(event));

  function giveUpDrag() {
    if (typeof doing === "object") doing.cancel();
    doing = "pan";
  }

  function down(event: PointerEvent) {
    box = surface.getBoundingClientRect();
    camera.isHeld = true;
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, onSurface(event));
    if (fingers.size > 1) return giveUpDrag();
    press = event;
    doing = undefined;
  }

  function move(event: PointerEvent) {
    const before = fingers.get(event.pointerId);
    if (!before || !press) return;
    const now = onSurface(event);
    if (!doing) {
      if (apart(now, before) < START_PX || openedADialog()) return;
      doing = (press.button === 0 && gestures.drag(onMap(press), press)) || "pan";
      // With the pointer captured, the browser need not find what is under it on every frame.
      if (event.isTrusted) surface.setPointerCapture(event.pointerId);
    }
    fingers.set(event.pointerId, now);
    if (doing !== "pan") return doing.move(onMap(event), event);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    camera.panBy((now[0] - before[0]) / fingers.size, (now[1] - before[1]) / fingers.size);
    if (other) camera.zoomBy(apart(now, other) / Math.max(1, apart(before, other)), middle(now, other));
  }

  function up(event: PointerEvent) {
    if (!fingers.delete(event.pointerId) || fingers.size) return;
    camera.isHeld = false;
    if (event.type === "pointercancel") giveUpDrag();
    if (typeof doing === "object") doing.drop(onMap(event), event);
    else if (!doing && press?.button === 0 && !openedADialog()) gestures.tap(onMap(event), event);
    press = doing = undefined;
  }

  function wheel(event: WheelEvent) {
    event.preventDefault();
    box = surface.getBoundingClientRect();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    // A touchpad's pinch arrives as a wheel with Ctrl held, in much smaller steps.
    camera.zoomBy(Math.exp(-Math.max(-120, Math.min(120, pixels * (event.ctrlKey ? 6 : 1))) / 600), onSurface(event));
  }

  function hover(event: PointerEvent) {
    if (fingers.size || event.pointerType === "touch") return;
    box = surface.getBoundingClientRect();
    gestures.hover(event.type === "pointerleave" ? undefined : onMap(event), event);
  }

  surface.addEventListener("pointerdown", down, options);
  surface.addEventListener("pointermove", hover, options);
  surface.addEventListener("pointerleave", hover, options);
  surface.addEventListener("wheel", wheel, { ...options, passive: false });
  surface.addEventListener("contextmenu", (event) => event.preventDefault(), options);
  // A tap may open a dialog under the finger, which must not get the click that follows.
  surface.addEventListener("touchend", (event) => event.cancelable && event.preventDefault(), options);
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", up, options);
  addEventListener("pointercancel", up, options);
  addEventListener("keydown", (event) => event.key === "Escape" && doing && giveUpDrag(), options);
  return () => listening.abort();
}
