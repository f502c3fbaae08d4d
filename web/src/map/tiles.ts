/** A map's picture, fetched a tile at a time. The server paints out the fog, so a tile is fetched again as it lifts. */
import { signal } from "@preact/signals";
import { apiBlob } from "../ui";
import { cellsBetween, type Point } from "./geometry";
import type { BoardView } from "./types";

export interface Tile {
  image: ImageBitmap;
  box: [x: number, y: number, width: number, height: number];
}

const RETRY_MS = 3000;

export class Tiles {
  /** Changes when there is something new to paint. */
  readonly arrivals = signal(0);
  private readonly kept = new Map<string, { wanted: string; image?: ImageBitmap }>();

  /** Returns the window's tiles that have arrived, and starts fetching the others. */
  within(board: BoardView, [[left, top], [right, bottom]]: [Point, Point], seesThroughFog: boolean): Tile[] {
    const { picture, tile } = board;
    if (!picture) return [];
    const [across, down] = [picture.size[0] / picture.pixels[0], picture.size[1] / picture.pixels[1]];
    const tiles: Tile[] = [];
    for (let row = 0; row * tile < picture.pixels[1]; row++) {
      for (let column = 0; column * tile < picture.pixels[0]; column++) {
        const [x, y] = [picture.corner[0] + column * tile * across, picture.corner[1] + row * tile * down];
        const far: Point = [x + tile * across, y + tile * down];
        if (x > right || y > bottom || far[0] < left || far[1] < top) continue;
        const fog = seesThroughFog ? null : board.fog;
        const cells = fog ? [...cellsBetween(board, [x - 1, y - 1], [far[0] + 1, far[1] + 1])] : [];
        const shown = cells.map(([cellColumn, cellRow]) => fog?.[cellRow]?.[cellColumn]).join("");
        if (fog && !shown.includes("1")) continue;
        const image = this.imageOf(board.id, column, row, fog ? `${x} ${y} ${across} ${board.grid.kind} ${shown}` : "");
        // A sliver of overlap hides the seams.
        if (image) tiles.push({ image, box: [x, y, image.width * across + 0.01, image.height * down + 0.01] });
      }
    }
    return tiles;
  }

  private imageOf(map: string, column: number, row: number, wanted: string): ImageBitmap | undefined {
    const key = `${column} ${row}`;
    const before = this.kept.get(key);
    if (before?.wanted === wanted) return before.image;
    const entry = { wanted, image: before?.image };
    this.kept.set(key, entry);
    apiBlob(`api/maps/${map}/tile`, { query: { column, row } })
      .then((blob) => createImageBitmap(blob))
      .then((image) => {
        entry.image = image;
        this.arrivals.value++;
      })
      .catch(() =>
        setTimeout(() => {
          entry.wanted = "again";
          this.arrivals.value++;
        }, RETRY_MS),
      );
    return entry.image;
  }
}
