/** Dragging on the map. A dragged figure is moved outside Preact, so a frame costs the same with any number of figures. */

import { isGm, sendGesture } from "../table";
import type { Camera } from "./camera";
import { anchor, chosen, landing, pointer, tool } from "./desk";
import { apart, featuresNear, holds, type Point, snap } from "./geometry";
import type { Drag } from "./gestures";
import { attack, attackOf, board, closeIn, figureOf, isMine, moveFigure } from "./link";
import { streamGesture } from "./relay";
import { aimed, figureAt, TOOLS } from "./tools";
import type { FigureView } from "./types";

/** Figures that were put down by hand, and so need no slide to their new place. */
export const justDropped = new Set<string>();

async function dropFigure(figure: FigureView, at: Point): Promise<void> {
  const shown = board.value;
  if (!shown || !holds(shown, at) || apart(snap(shown, at), figure.at) < 0.2) return;
  const other = figureAt(shown, at);
  const object = featuresNear(shown, at, 0.4).find(({ kind, hp }) => kind === "object" && hp > 0);
  const target = other && other.foe !== figure.foe ? other : object;
  const offer = tool.value === "play" && attackOf(figure.id);
  if (other?.foe && !isMine(other.id) && !figure.beside.includes(other.id)) return closeIn(figure.id, other.id, true);
  if (target && offer) return attack(offer, target.id);
  justDropped.add(figure.id);
  await moveFigure(figure, at);
  requestAnimationFrame(() => justDropped.delete(figure.id));
}

function dragFigure(figure: FigureView, element: HTMLElement, from: Point, camera: Camera): Drag {
  chosen.value = figure.id;
  element.dataset.lifted = "";
  const under = (to: Point): Point => [figure.at[0] + to[0] - from[0], figure.at[1] + to[1] - from[1]];
  function end() {
    landing.value = undefined;
    sendGesture({ kind: "drop", subject: figure.id });
  }
  function settle() {
    element.style.transform = "";
    delete element.dataset.lifted;
  }
  return {
    move(to) {
      const { unit } = camera.drawn.peek();
      element.style.transform = `translate(${(to[0] - from[0]) * unit}px, ${(to[1] - from[1]) * unit}px)`;
      const place = board.value && snap(board.value, under(to));
      if (String(place) !== String(landing.value)) landing.value = place;
      streamGesture("drag", [under(to)], figure.id);
    },
    drop(at) {
      end();
      void dropFigure(figure, under(at)).finally(settle);
    },
    cancel() {
      end();
      settle();
    },
  };
}

function dragShape(from: Point, press: PointerEvent): Drag | undefined {
  const [used, shown] = [TOOLS[tool.value], board.value];
  if (!used.shape || !shown) return undefined;
  const start = aimed(used, shown, from, press.altKey);
  anchor.value = start;
  const cancel = () => {
    anchor.value = undefined;
    pointer.value = undefined;
  };
  return {
    move(to, event) {
      pointer.value = aimed(used, shown, to, event.altKey);
      if (used === TOOLS.measure) streamGesture("measure", [start, pointer.value]);
    },
    drop(at, event) {
      const end = aimed(used, shown, at, event.altKey);
      if (apart(start, end) > 0.01) used.finish?.(shown, start, end);
      cancel();
    },
    cancel,
  };
}

export function startDrag(from: Point, press: PointerEvent, camera: Camera): Drag | undefined {
  const element = (press.target as Element).closest<HTMLElement>(".map-figure");
  const figure = figureOf(element?.dataset.ref ?? "");
  const lifts = tool.value === "play" || tool.value === "arrange";
  if (element && figure && lifts && (isGm.value || isMine(figure.id))) return dragFigure(figure, element, from, camera);
  return dragShape(from, press);
}
