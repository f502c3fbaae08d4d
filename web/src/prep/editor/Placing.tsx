/** A map's outline, on which a tap or the arrow keys place the chosen marker. */
import { ARROWS, clamp, classes, useCall } from "../../ui";

type Point = [number, number];

interface Marker {
  label: string;
  at?: Point | null;
  chosen: boolean;
  foe?: boolean;
}

export function Placing({ map, markers, onPlace }: { map: string; markers: Marker[]; onPlace: (at: Point) => void }) {
  const plan = useCall("scene_map", { map }).data;
  if (!plan) return null;
  const { width = 20, height = 14, pieces = [] } = plan;
  const place = (x: number, y: number) =>
    onPlace([Math.floor(clamp(x, 0, width - 0.5)) + 0.5, Math.floor(clamp(y, 0, height - 0.5)) + 0.5]);
  const lines = (kind: string) =>
    pieces.flatMap((piece) => (piece.kind === kind ? `M${piece.points?.join("L")}h0` : [])).join("");
  const squares = [
    ...Array.from({ length: width + 1 }, (_, x) => `M${x} 0V${height}`),
    ...Array.from({ length: height + 1 }, (_, y) => `M0 ${y}H${width}`),
  ];
  return (
    <div class="prep-placing" style={{ width: `min(100%, ${(360 * width) / height}px)` }}>
      <button
        type="button"
        aria-label="Place on the map: tap a square, or use the arrow keys"
        onClick={({ currentTarget, clientX, clientY, detail }) => {
          const box = currentTarget.getBoundingClientRect();
          if (detail) place(((clientX - box.left) / box.width) * width, ((clientY - box.top) / box.height) * height);
        }}
        onKeyDown={(event) => {
          const step = ARROWS[event.key];
          if (!step) return;
          event.preventDefault();
          const [x, y] = markers.find(({ chosen }) => chosen)?.at ?? [width / 2, height / 2];
          place(x + step[0], y + step[1]);
        }}
      />
      <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
        <path class="squares" d={squares.join("")} />
        <path class="walls" d={lines("wall")} />
        <path class="doors" d={lines("door")} />
        <path class="objects" d={lines("object")} />
        {markers.map(
          ({ label, at, chosen, foe }) =>
            at && (
              <g key={label} class={classes(foe && "foe", chosen && "chosen")} transform={`translate(${at.join(" ")})`}>
                <circle r="0.45" />
                <text y="0.2">{label}</text>
              </g>
            ),
        )}
      </svg>
    </div>
  );
}
