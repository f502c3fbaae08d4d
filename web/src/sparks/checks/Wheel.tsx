/** The colour wheel: each colour's own motivations inside, and the shared ones on the rim between them. */
import type { ComponentChildren } from "preact";
import type { SparksMotivationView } from "../../generated/types";
import { classes } from "../../ui";

const COLORS = [..."WUBRG"];
const STEP = 360 / COLORS.length;
const [HUB, CORE, RIM] = [36, 133, 182];

function at(radius: number, degrees: number): [number, number] {
  const angle = (degrees * Math.PI) / 180;
  return [radius * Math.sin(angle), -radius * Math.cos(angle)];
}

function arc(radius: number, from: number, to: number): string {
  return `${at(radius, from)}A${radius} ${radius} 0 0 ${to > from ? 1 : 0} ${at(radius, to)}`;
}

function signed(modifier: number): string {
  return modifier > 0 ? `+${modifier}` : modifier < 0 ? `−${-modifier}` : "±0";
}

function Badge({ color, point: [x, y] }: { color: string; point: [number, number] }) {
  return (
    <g transform={`translate(${x} ${y})`}>
      <circle r="9.5" fill={`var(--${color})`} />
      <text y="4" class="letter">
        {color}
      </text>
    </g>
  );
}

interface SliceProps {
  class: string;
  radii: [number, number];
  from: number;
  chosen: boolean;
  /** With the word that was tapped, if one was. */
  onPick?: (word?: string) => void;
  children: ComponentChildren;
}

function Slice({ class: name, radii: [inner, outer], from, chosen, onPick, children }: SliceProps) {
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onPick?.();
  }
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button element
    <g
      role="button"
      tabindex={0}
      aria-pressed={chosen}
      aria-disabled={!onPick}
      class={classes(name, chosen && "chosen")}
      onClick={({ target }) => onPick?.((target as SVGElement).dataset.motivation)}
      onKeyDown={onKeyDown}
    >
      <path class="slice" d={`M${arc(outer, from, from + STEP)}L${arc(inner, from + STEP, from)}z`} />
      {children}
    </g>
  );
}

interface Props {
  wheel: Record<string, SparksMotivationView>;
  chosen: string;
  allowed: string[];
  onPick: (motivation: string) => void;
}

export function Wheel({ wheel, chosen, allowed, onPick }: Props) {
  const having = (...colors: string[]) =>
    Object.entries(wheel).filter(
      ([, { colors: own }]) => own.length === colors.length && colors.every((one) => own.includes(one)),
    );
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no fieldset element
    <svg class="sparks-wheel" viewBox="-184 -184 368 368" role="group" aria-label="Motivations">
      {COLORS.map((color, index) => {
        const core = having(color);
        const names = core.map(([name]) => name);
        const modifier = signed(core[0]?.[1].modifier ?? 0);
        // A tap on a word takes that word. Elsewhere on the slice, or by key, each press takes the next.
        const open = names.filter((name) => allowed.includes(name));
        const next = open[(open.indexOf(chosen) + 1) % open.length];
        return (
          <Slice
            key={color}
            class={`core ${color}`}
            radii={[HUB, CORE]}
            from={(index - 0.5) * STEP}
            chosen={names.includes(chosen)}
            onPick={next ? (word) => onPick(open.find((name) => name === word) ?? next) : undefined}
          >
            <g transform={`translate(${at(87, index * STEP)})`}>
              {names.map((name, line) => (
                <text
                  key={name}
                  y={7 + line * 16}
                  font-weight={name === chosen ? 700 : 400}
                  data-motivation={name}
                  class={classes(!open.includes(name) && open.length > 0 && "barred")}
                >
                  {name === chosen && "✓ "}
                  {name}
                </text>
              ))}
              <Badge color={color} point={[-11, -18]} />
              <text x="13" y="-13.5" font-weight="700">
                {modifier}
              </text>
            </g>
          </Slice>
        );
      })}
      {COLORS.map((color, index) => {
        const neighbour = COLORS[(index + 1) % COLORS.length] ?? color;
        const [name = "", motivation] = having(color, neighbour)[0] ?? [];
        const [from, to] = [index * STEP, (index + 1) * STEP];
        const upsideDown = from > 45 && to < 315;
        const text = `${name} ${signed(motivation?.modifier ?? 0)}`;
        return (
          <Slice
            key={name}
            class="shared"
            radii={[CORE + 1, RIM]}
            from={from}
            chosen={name === chosen}
            onPick={allowed.includes(name) ? () => onPick(name) : undefined}
          >
            <path id={`rim-${index}`} d={`M${upsideDown ? arc(163, to, from) : arc(153, from, to)}`} fill="none" />
            <text>
              <textPath href={`#rim-${index}`} startOffset="50%">
                {name === chosen && "✓ "}
                {text}
              </textPath>
            </text>
            <Badge color={color} point={at(158, from + 7)} />
            <Badge color={neighbour} point={at(158, to - 7)} />
          </Slice>
        );
      })}
      <g class="hub">
        <circle r={HUB - 2} />
        <text y="-9">COST</text>
        <text y="19" class="cost">
          {wheel[chosen]?.cost ?? "?"}
        </text>
      </g>
    </svg>
  );
}
