/** Pings, rulers and drags: shown here and to the others at the table, and forgotten after a moment. */
import { signal } from "@preact/signals";
import type { Gesture } from "../generated/types";
import { sendGesture } from "../table";
import type { Point } from "./geometry";

export interface Mark extends Pick<Gesture, "seat" | "kind" | "subject"> {
  points: Point[];
  /** Tells a new ping from the last one, so that it rings again. */
  serial: number;
}

const LASTS_MS = { ping: 2400, measure: 4000, drag: 1500, drop: 0 };
/** The least time between two sends of a moving gesture: well inside a seat's limit of fifty messages a second. */
const BETWEEN_MS = 66;

/** The marks on show, by seat and kind. This page's own have an empty seat. */
export const marks = signal<Record<string, Mark>>({});

let serial = 0;
let sentAt = 0;

export function takeGesture(gesture: Omit<Mark, "serial">): void {
  const key = `${gesture.seat} ${gesture.kind === "drop" ? "drag" : gesture.kind}`;
  const mark = { ...gesture, serial: serial++ };
  marks.value = { ...marks.value, [key]: mark };
  setTimeout(() => {
    const { [key]: latest, ...others } = marks.value;
    if (latest === mark) marks.value = others;
  }, LASTS_MS[gesture.kind]);
}

export function showGesture(kind: "ping" | "measure", points: Point[]): void {
  takeGesture({ seat: "", kind, subject: "", points });
  sendGesture({ kind, points });
}

/** Sends a gesture that is still moving, dropping any call within `BETWEEN_MS` of the last one sent. */
export function streamGesture(kind: "drag" | "measure", points: Point[], subject = ""): void {
  if (performance.now() - sentAt < BETWEEN_MS) return;
  sentAt = performance.now();
  sendGesture({ kind, points, subject });
}
