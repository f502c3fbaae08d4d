/** Where cells are drawn, and which one is under a finger. What a move costs is the server's to say. */

import { clamp } from "../ui";
import type { BoardView, FeatureView, FigureView } from "./types";

export type Point = [number, number];
export type Cell = [column: number, row: number];
type Ruled = Pick<BoardView, "grid" | "columns" | "rows">;

const PITCH = Math.sqrt(3) / 2;
const HEX_RADIUS = 1 / Math.sqrt(3);

const flipped = ([x, y]: Point): Point => [y, x];
const hexCentre = ([column, row]: Cell): Point => [column + 0.5 + (row & 1) / 2, (row + 0.5) * PITCH];

export const apart = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const middle = (a: Point, b: Point): Point => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
export const isHex = ({ grid }: Ruled) => grid.kind === "hex" || grid.kind === "hex-flat";
export const holds = ({ grid }: Ruled, [x, y]: Point) => x >= 0 && y >= 0 && x <= grid.width && y <= grid.height;

function hexAt(point: Point): Cell {
  const above = Math.floor(point[1] / PITCH - 0.5);
  const inRow = (row: number): Cell => [Math.floor(point[0] - (row & 1) / 2), row];
  const [upper, lower] = [inRow(above), inRow(above + 1)];
  return apart(hexCentre(upper), point) <= apart(hexCentre(lower), point) ? upper : lower;
}

export function centreOf({ grid }: Ruled, cell: Cell): Point {
  if (grid.kind === "hex") return hexCentre(cell);
  if (grid.kind === "hex-flat") return flipped(hexCentre(flipped(cell)));
  return [cell[0] + 0.5, cell[1] + 0.5];
}

export function cellAt({ grid, columns, rows }: Ruled, point: Point): Cell {
  let cell: Cell = [Math.floor(point[0]), Math.floor(point[1])];
  if (grid.kind === "hex") cell = hexAt(point);
  if (grid.kind === "hex-flat") cell = flipped(hexAt(flipped(point)));
  return [clamp(cell[0], 0, columns - 1), clamp(cell[1], 0, rows - 1)];
}

export function snap(board: Ruled, point: Point): Point {
  return board.grid.kind === "none" ? point : centreOf(board, cellAt(board, point));
}

/** Snaps a wall's end to a cell corner on a square grid, else to a quarter unit, or with `finely` a twentieth. */
export function snapToCorner({ grid }: Ruled, [x, y]: Point, finely = false): Point {
  const step = finely ? 0.05 : grid.kind === "square" ? 1 : 0.25;
  return [clamp(Math.round(x / step) * step, 0, grid.width), clamp(Math.round(y / step) * step, 0, grid.height)];
}

export function outlineOf(board: Ruled, cell: Cell, share = 1): Point[] {
  const [x, y] = centreOf(board, cell);
  const [corners, radius] = isHex(board) ? [6, HEX_RADIUS] : [4, Math.SQRT1_2];
  const first = board.grid.kind === "hex-flat" ? 0 : Math.PI / corners;
  return Array.from({ length: corners }, (_, corner) => {
    const angle = first + (corner * 2 * Math.PI) / corners;
    return [x + radius * share * Math.cos(angle), y + radius * share * Math.sin(angle)];
  });
}

export function* cellsBetween(board: Ruled, corner: Point, opposite: Point): Generator<Cell> {
  const [from, to] = [cellAt(board, corner), cellAt(board, opposite)];
  for (let row = Math.min(from[1], to[1]); row <= Math.max(from[1], to[1]); row++) {
    for (let column = Math.min(from[0], to[0]); column <= Math.max(from[0], to[0]); column++) yield [column, row];
  }
}

/** What the ruler reads: cells on a grid, a straight line without one. */
export function measured(board: Ruled, from: Point, to: Point): number {
  if (board.grid.kind === "none") return Math.round(apart(from, to) * 10) / 10;
  const offset: Point = [Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])];
  if (board.grid.kind === "square") return Math.round(Math.max(...offset));
  const [across, down] = board.grid.kind === "hex" ? offset : flipped(offset);
  const rows = Math.round(down / PITCH);
  return rows + Math.max(0, Math.round(across - rows / 2));
}

/** The corners of the box that holds these places, with `margin` units to spare. */
export function boxAround(places: Point[], margin = 0.5): [Point, Point] {
  const edge = (axis: 0 | 1, pick: (a: number, b: number) => number) =>
    places.map((at) => at[axis]).reduce((a, b) => pick(a, b));
  return [
    [edge(0, Math.min) - margin, edge(1, Math.min) - margin],
    [edge(0, Math.max) + margin, edge(1, Math.max) + margin],
  ];
}

export function isShown(board: Ruled & Pick<BoardView, "fog">, point: Point): boolean {
  const [column, row] = cellAt(board, point);
  return !board.fog || board.fog[row]?.[column] === "1";
}

/** The places in a figure's `reach`, each with its cost. */
export function reachOf(board: BoardView, { reach, at }: FigureView): { at: Point; cost: number }[] {
  const side = Math.sqrt(reach.length);
  const [column, row] = cellAt(board, at);
  return [...reach].flatMap((mark, index) => {
    if (mark === ".") return [];
    const [across, down] = [(index % side) - (side - 1) / 2, Math.floor(index / side) - (side - 1) / 2];
    const place: Point =
      board.grid.kind === "none"
        ? [at[0] + across * board.lattice, at[1] + down * board.lattice]
        : centreOf(board, [column + across, row + down]);
    return [{ at: place, cost: Number(mark) }];
  });
}

/** An offset in words, to the nearest half unit, with north at the top: "3 east, ½ north". */
export function offsetInWords(from: Point, to: Point): string {
  function along(units: number, back: string, forth: string): string {
    const halves = Math.round(Math.abs(units) * 2);
    return halves ? `${halves >> 1 || ""}${halves % 2 ? "½" : ""} ${units < 0 ? back : forth}` : "";
  }
  return [along(to[0] - from[0], "west", "east"), along(to[1] - from[1], "north", "south")].filter(Boolean).join(", ");
}

export function endsOf({ points }: FeatureView): [Point, Point] {
  const first = points[0] ?? [0, 0];
  return [first, points.at(-1) ?? first];
}

function distanceToLine(point: Point, [ax, ay]: Point, [bx, by]: Point): number {
  const along = ((point[0] - ax) * (bx - ax) + (point[1] - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2 || 1);
  const share = clamp(along, 0, 1);
  return apart(point, [ax + (bx - ax) * share, ay + (by - ay) * share]);
}

/** The features within `radius` of a point, nearest first. */
export function featuresNear(board: BoardView, point: Point, radius: number): FeatureView[] {
  const distance = ({ points }: FeatureView) =>
    Math.min(...points.map((start, index) => distanceToLine(point, start, points[index + 1] ?? start)));
  return board.features.filter((feature) => distance(feature) <= radius).sort((a, b) => distance(a) - distance(b));
}
