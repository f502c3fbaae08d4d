/** Paints the ground, walls, doors, objects and fog. The context is scaled so that one unit is 1. */

import { apart, type Cell, cellAt, cellsBetween, centreOf, endsOf, isHex, outlineOf, type Point } from "./geometry";
import type { Tile } from "./tiles";
import type { BoardView, FeatureView } from "./types";

type Pen = CanvasRenderingContext2D;

export interface Scene {
  board: BoardView;
  /** The corners of what is being painted, in units. */
  window: [Point, Point];
  unit: number;
  tiles: Tile[];
  seesThroughFog: boolean;
}

const NIGHT = "#0b0e12";
const SECRET = "#cbb8fb";
const FLAGSTONES = ["#3b4550", "#3d4651", "#39424d", "#37404b"];
const MATERIAL_COLORS = { wood: "#d3ab7c", plastic: "#9fcdbb", stone: "#8f9cae", steel: "#c3d3e3", adamant: "#86a5f0" };
/** Under this many pixels to a unit, single cells are not worth drawing. */
const FINE_UNIT = 12;

function trace(pen: Pen | Path2D, points: readonly Point[], closed = false): void {
  for (const [index, [x, y]] of points.entries()) index ? pen.lineTo(x, y) : pen.moveTo(x, y);
  if (closed) pen.closePath();
}

function stroke(pen: Pen, path: Path2D, color: string, width: number, dashes: number[] = []): void {
  Object.assign(pen, { strokeStyle: color, lineWidth: width });
  pen.setLineDash(dashes);
  pen.stroke(path);
}

function fill(pen: Pen, path: Path2D, color: string | CanvasPattern): void {
  pen.fillStyle = color;
  pen.fill(path);
}

function pathOf(lines: Iterable<readonly Point[]>, closed = false): Path2D {
  const path = new Path2D();
  for (const line of lines) trace(path, line, closed);
  return path;
}

function disc([x, y]: Point, radius: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

/** The same number for the same cell, so that each flagstone keeps its shade and its crack. */
function grain([column, row]: Cell): number {
  const mixed = Math.imul(column + 7, 73856093) ^ Math.imul(row + 3, 19349663);
  return (Math.imul(mixed ^ (mixed >>> 13), 1274126177) >>> 8) % 1000;
}

function crack([x, y]: Point, size: number): Point[] {
  const zigzag = [0, 0.3, 0.05, 0.45];
  return zigzag.map((across, step) => [x + (across - 0.2) * size, y + (step / 3 - 0.5) * size]);
}

/** The cells of a mask that are in `state`, as one shape. Runs of squares become one rectangle each. */
function maskShape(board: BoardView, mask: readonly string[], state: string, { window }: Scene): Path2D {
  const shape = new Path2D();
  if (isHex(board)) {
    for (const cell of cellsBetween(board, ...window)) {
      if (mask[cell[1]]?.[cell[0]] === state) trace(shape, outlineOf(board, cell), true);
    }
    return shape;
  }
  for (const [row, line] of mask.entries()) {
    for (const run of line.matchAll(new RegExp(`${state}+`, "g"))) shape.rect(run.index, row, run[0].length, 1);
  }
  return shape;
}

function paintFlagstones(pen: Pen, { board, window, unit }: Scene): void {
  pen.fillStyle = "#39424d";
  pen.fillRect(0, 0, board.grid.width, board.grid.height);
  if (unit < FINE_UNIT) return;
  const shades = FLAGSTONES.map((color) => ({ color, cells: new Path2D() }));
  const cracks = new Path2D();
  for (const cell of cellsBetween(board, ...window)) {
    const [chance, [x, y]] = [grain(cell), centreOf(board, cell)];
    const shade = board.grid.kind === "none" ? undefined : shades[chance % shades.length];
    if (shade) trace(shade.cells, outlineOf(board, cell), true);
    if (chance % 7 === 0) trace(cracks, crack([x + (chance / 1000 - 0.5) * 0.6, y - 0.3], 0.36));
  }
  for (const { color, cells } of shades) fill(pen, cells, color);
  stroke(pen, cracks, "#2c343e", 0.02);
}

function paintGrid(pen: Pen, { board, window, unit }: Scene): void {
  if (board.grid.kind === "none" || unit < FINE_UNIT) return;
  const lines = new Path2D();
  if (isHex(board)) {
    for (const cell of cellsBetween(board, ...window)) trace(lines, outlineOf(board, cell).slice(0, 4));
  } else {
    const [[left, top], [right, bottom]] = window;
    for (let x = Math.ceil(left); x < right; x++) lines.rect(x, top, 0, bottom - top);
    for (let y = Math.ceil(top); y < bottom; y++) lines.rect(left, y, right - left, 0);
  }
  stroke(pen, lines, board.picture ? "#0006" : "#2a323c", (board.picture ? 1 : 1.5) / unit);
}

function paintLight(pen: Pen, [x, y]: Point): void {
  const glow = pen.createRadialGradient(x, y, 0, x, y, 2.4);
  glow.addColorStop(0, "#ffb86657");
  glow.addColorStop(1, "#ffb86600");
  pen.fillStyle = glow;
  pen.fillRect(x - 2.4, y - 2.4, 4.8, 4.8);
  fill(pen, disc([x, y], 0.06), "#ffcf8a");
}

function paintWalls(pen: Pen, walls: FeatureView[], overPicture: boolean): void {
  const width = (wall: FeatureView) => (overPicture ? 0.05 : wall.inches > 24 ? 0.16 : 0.1);
  const alike = new Map<string, { first: FeatureView; path: Path2D }>();
  for (const wall of walls) {
    const look = `${wall.material} ${width(wall)}`;
    const group = alike.get(look) ?? { first: wall, path: new Path2D() };
    alike.set(look, group);
    trace(group.path, wall.points);
  }
  const groups = [...alike.values()];
  for (const { first, path } of groups) stroke(pen, path, NIGHT, width(first) + (overPicture ? 0.04 : 0.09));
  for (const { first, path } of groups) stroke(pen, path, MATERIAL_COLORS[first.material], width(first));
}

function paintDoor(pen: Pen, door: FeatureView): void {
  const [hinge, latch] = endsOf(door);
  const length = apart(hinge, latch);
  pen.save();
  pen.translate(...hinge);
  pen.rotate(Math.atan2(latch[1] - hinge[1], latch[0] - hinge[0]));
  pen.lineCap = "butt";
  if (door.open) {
    const swing = new Path2D();
    swing.arc(0, 0, length, -1.35, 0);
    stroke(pen, swing, "#d3ab7c66", 0.02, [0.06, 0.06]);
    pen.rotate(-1.35);
  }
  const thickness = door.open ? 0.12 : 0.22;
  const leaf = new Path2D();
  leaf.roundRect(0.04, -thickness / 2, length - 0.08, thickness, 0.03);
  stroke(pen, leaf, NIGHT, 0.07);
  fill(pen, leaf, door.hidden ? "#272040" : MATERIAL_COLORS[door.material]);
  if (door.hidden) stroke(pen, leaf, SECRET, 0.035, [0.09, 0.06]);
  else if (!door.open) fill(pen, disc([length * 0.78, 0], 0.035), "#211c15");
  pen.restore();
}

function paintObject(pen: Pen, object: FeatureView): void {
  const [[x, y]] = endsOf(object);
  const shape = (size: number, drop = 0) => {
    const path = new Path2D();
    path.roundRect(x - size, y - size + drop, 2 * size, 2 * size, object.material === "stone" ? size : 0.07);
    return path;
  };
  const color = MATERIAL_COLORS[object.material];
  fill(pen, shape(0.38, 0.05), "#0006");
  stroke(pen, shape(0.33), NIGHT, 0.06);
  fill(pen, shape(0.33), color);
  fill(pen, shape(0.33), "#11151b55");
  fill(pen, shape(0.22), color);
  if (object.hidden) stroke(pen, shape(0.41), SECRET, 0.04, [0.09, 0.09]);
}

function paintDamage(pen: Pen, feature: FeatureView): void {
  const [from, to] = endsOf(feature);
  const along = (share: number): Point => [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
  if (feature.hp > 0) {
    if (!feature.open) stroke(pen, pathOf([0.38, 0.62].map((share) => crack(along(share), 0.24))), NIGHT, 0.03);
    return;
  }
  for (let chip = 0; chip < 8; chip++) {
    const [x, y] = along((chip + 0.5) / 8);
    const [angle, flung] = [chip * 2.4, 0.08 + (grain([chip, Math.round(x + y)]) % 18) / 100];
    const centre: Point = [x + Math.cos(angle) * flung, y + Math.sin(angle) * flung];
    fill(pen, disc(centre, 0.03 + (chip % 3) * 0.015), `${MATERIAL_COLORS[feature.material]}aa`);
  }
}

export function paintScene(pen: Pen, scene: Scene): void {
  const { board, window, tiles, seesThroughFog } = scene;
  const [[left, top], [right, bottom]] = window;
  const near = ([x, y]: Point) => x > left - 3 && x < right + 3 && y > top - 3 && y < bottom + 3;
  const features = board.features.filter((feature) => feature.points.some(near));
  const whole = features.filter((feature) => feature.hp > 0);
  const walls = whole.filter((feature) => feature.kind === "wall");
  const extent = new Path2D();
  extent.rect(0, 0, board.grid.width, board.grid.height);
  Object.assign(pen, { lineCap: "square", lineJoin: "round" });

  pen.save();
  pen.clip(extent);
  if (board.fog && !seesThroughFog) pen.clip(maskShape(board, board.fog, "1", scene));
  if (board.picture) for (const { image, box } of tiles) pen.drawImage(image, ...box);
  else paintFlagstones(pen, scene);
  paintGrid(pen, scene);
  if (!board.picture) {
    for (const light of board.lights.filter(near)) paintLight(pen, light);
    stroke(pen, pathOf(walls.map((wall) => wall.points)), "#0005", 0.4);
  }
  if (board.fog && seesThroughFog) {
    const covered = maskShape(board, board.fog, "1", scene);
    covered.addPath(extent);
    pen.fillStyle = "#171230a6";
    pen.fill(covered, "evenodd");
  }
  if (board.floor) {
    const squares = { ...board, grid: { ...board.grid, kind: "square" as const } };
    // Where a player has seen past a broken wall, the ground outside shows faintly.
    pen.globalCompositeOperation = "destination-out";
    fill(pen, maskShape(squares, board.floor, "0", scene), board.fog && !seesThroughFog ? "#0009" : "#000");
  }
  pen.restore();

  paintWalls(pen, walls, board.picture !== null);
  for (const feature of whole) {
    if (feature.kind === "door") paintDoor(pen, feature);
    if (feature.kind === "object") paintObject(pen, feature);
  }
  for (const feature of features) if (feature.damaged) paintDamage(pen, feature);
}

/** Paints in gold the places that a figure can move to now. */
export function paintReach(pen: Pen, board: BoardView, places: Point[]): void {
  const [area, dots] = [new Path2D(), new Path2D()];
  const measured = board.grid.kind === "none";
  for (const [x, y] of places) {
    if (measured) area.addPath(disc([x, y], 0.38));
    else if (isHex(board)) trace(area, outlineOf(board, cellAt(board, [x, y]), 0.93), true);
    else area.roundRect(x - 0.47, y - 0.47, 0.94, 0.94, 0.09);
    dots.addPath(disc([x, y], measured ? 0.04 : 0.062));
  }
  // Gold alone would be lost on a bright picture.
  if (board.picture) fill(pen, area, "#11151b80");
  fill(pen, area, "#f4c8621f");
  if (!measured) stroke(pen, area, board.picture ? "#f4c86299" : "#f4c86238", 0.016);

  fill(pen, dots, "#f4c862dd");
}
