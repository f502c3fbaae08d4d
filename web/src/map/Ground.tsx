import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type Frame, MARGIN } from "./camera";
import type { Point } from "./geometry";
import { paintReach, paintScene } from "./paint";
import { Tiles } from "./tiles";
import type { BoardView } from "./types";

interface Props {
  board: BoardView;
  frame: Frame;
  size: Point;
  seesThroughFog: boolean;
  reach: Point[];
}

/** Draws the ground, walls and fog on one canvas, a little larger than the window. */
export function Ground({ board, frame, size, seesThroughFog, reach }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const tiles = useMemo(() => new Tiles(), []);
  const arrivals = tiles.arrivals.value;
  const [left, top] = [-frame.x - MARGIN, -frame.y - MARGIN];
  const [width, height] = [size[0] + 2 * MARGIN, size[1] + 2 * MARGIN];
  const { features, fog, floor, grid, picture, lights } = board;

  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen) return;
    const sharpness = Math.min(2, devicePixelRatio);
    const { unit } = frame;
    const pixels = { width: Math.round(width * sharpness), height: Math.round(height * sharpness) };
    if (pen.canvas.width === pixels.width && pen.canvas.height === pixels.height) pen.reset();
    else Object.assign(pen.canvas, pixels);
    pen.setTransform(unit * sharpness, 0, 0, unit * sharpness, -left * sharpness, -top * sharpness);
    const window: [Point, Point] = [
      [left / unit, top / unit],
      [(left + width) / unit, (top + height) / unit],
    ];
    paintScene(pen, { board, window, unit, seesThroughFog, tiles: tiles.within(board, window, seesThroughFog) });
    paintReach(pen, board, reach);
  }, [features, fog, floor, grid, picture, lights, frame, width, height, seesThroughFog, String(reach), arrivals]);

  const style = { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` };
  return <canvas ref={canvas} class="map-ground" style={style} />;
}
