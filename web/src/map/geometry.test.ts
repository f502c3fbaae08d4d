import { describe, expect, test, vi } from "vitest";
import type { Cell, Point } from "./geometry";
import * as geometry from "./geometry";
import type { BoardView, FeatureView, FigureView, Grid } from "./types";

vi.mock("../ui", () => import("../ui/place"));

const { apart, cellAt, cellsBetween, centreOf, measured, outlineOf, snap, snapToCorner } = geometry;

function boardOf(kind: Grid["kind"], more: Partial<BoardView> = {}): BoardView {
  return { grid: { kind, width: 6, height: 6 }, columns: 6, rows: 6, ...more } as BoardView;
}

describe.each([
  ["square", 8],
  ["hex", 6],
  ["hex-flat", 6],
] as const)("a %s grid", (kind, neighbours) => {
  const board = boardOf(kind);
  const cells = [...cellsBetween(board, [99, 99], [-99, -99])];
  const centres = cells.map((cell) => centreOf(board, cell));

  test("a drag past its edges covers each cell once", () => {
    expect([cells.length, new Set(cells.map(String)).size]).toEqual([36, 36]);
  });

  test("a finger just inside any corner of a drawn cell is on that cell", () => {
    for (const cell of cells) for (const at of outlineOf(board, cell, 0.98)) expect(cellAt(board, at)).toEqual(cell);
  });

  test("a finger just outside a corner is on another", () => {
    for (const at of outlineOf(board, [2, 3], 1.02)) expect(cellAt(board, at)).not.toEqual([2, 3]);
  });

  test("the ruler reads the fewest steps from cell to cell", () => {
    const touch = (one: Point, other: Point) => apart(one, other) < 1.5;
    expect(centres.filter((at) => touch(at, centreOf(board, [2, 3])))).toHaveLength(1 + neighbours);
    for (const start of centres) {
      let reached = [start];
      for (let steps = 1; reached.length < centres.length; steps++) {
        reached = centres.filter((at) => reached.some((other) => touch(at, other)));
        expect(centres.filter((at) => measured(board, start, at) <= steps)).toEqual(reached);
      }
    }
  });
});

test("without a grid nothing snaps, and the ruler reads a straight line to a tenth", () => {
  expect(snap(boardOf("none"), [1.2, 3.9])).toEqual([1.2, 3.9]);
  expect(snap(boardOf("square"), [1.2, 3.9])).toEqual([1.5, 3.5]);
  expect(measured(boardOf("none"), [1, 1], [2, 2])).toBe(1.4);
});

test("a wall's end snaps to a corner, or to a quarter among hexes, and stays on the map", () => {
  expect(snapToCorner(boardOf("square"), [1.3, 7.2])).toEqual([1, 6]);
  expect(snapToCorner(boardOf("hex"), [1.3, -2])).toEqual([1.25, 0]);
});

test("fog is read by row, then column", () => {
  const foggy = boardOf("square", { fog: ["01", "00"] });
  const shown = (cell: Cell) => geometry.isShown(foggy, centreOf(foggy, cell));
  expect([shown([1, 0]), shown([0, 1])]).toEqual([true, false]);
  expect(geometry.isShown(boardOf("square"), [0.5, 1.5])).toBe(true);
});

test("a figure's reach is a square of costs around it", () => {
  const figure = { at: [2.5, 3.5], reach: ["..2", "1..", "..."].join("") } as FigureView;
  expect(geometry.reachOf(boardOf("square"), figure)).toEqual([
    { at: [3.5, 2.5], cost: 2 },
    { at: [1.5, 3.5], cost: 1 },
  ]);
  expect(geometry.reachOf(boardOf("none", { lattice: 0.5 }), figure)[0]?.at).toEqual([3, 3]);
});

test("a tap finds a wall along its length but not past its end, nearest thing first", () => {
  const feature = (...points: Point[]) => ({ points }) as FeatureView;
  const [wall, barrel] = [feature([0, 1], [4, 1]), feature([2, 1.5])];
  const board = boardOf("square", { features: [wall, barrel] });
  expect(geometry.featuresNear(board, [2, 1.4], 0.5)).toEqual([barrel, wall]);
  expect(geometry.featuresNear(board, [5, 1], 0.5)).toEqual([]);
});

test("things with one name are told apart by their offsets", () => {
  expect(geometry.offsetInWords([2.5, 2.5], [5.5, 2])).toBe("3 east, ½ north");
  expect(geometry.offsetInWords([2.5, 2.5], [1, 2.5])).toBe("1½ west");
});
