import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { motifFor } from "./art/motifs";
import { chanceFor, ground, paletteFor, repeat } from "./art/scenery";

interface Props {
  name: string;
  /** Colour letters. The first gives the palette and the last the landscape. */
  colors?: string;
  /** Words in it choose the subject: a Bird gets wings. */
  typeLine?: string;
  children?: ComponentChildren;
}

function paint(name: string, colors: string, typeLine: string) {
  const chance = chanceFor(name);
  const palette = paletteFor(colors[0] ?? "C", chance);
  const landscape = colors.at(-1) ?? "C";
  const centre = `translate(${chance(66, 84)} ${chance(35, 42)})`;
  const stars = repeat(10, () => `M${chance(2, 158)} ${chance(2, 44)}h.1`);
  const picture = (
    <svg viewBox="0 0 160 90" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
      <path d={stars} stroke={palette.light} stroke-width="1.2" stroke-linecap="round" opacity=".7" />
      {[44, 32, 23].map((radius) => (
        <circle key={radius} r={radius} transform={centre} fill={palette.light} opacity=".09" />
      ))}
      <path d={ground(landscape, 61, chance)} fill={palette.far} />
      <path d={ground(landscape, 71, chance)} fill={palette.middle} />
      <g transform={centre}>{motifFor(typeLine, chance)(palette)}</g>
      <path d={ground(landscape, 81, chance)} fill={palette.near} />
    </svg>
  );
  return { picture, background: `linear-gradient(${palette.sky}, ${palette.horizon} 75%)` };
}

/** A picture generated from a name. It fills whatever size `.art` is given. */
export function Art({ name, colors = "", typeLine = "", children }: Props) {
  const { picture, background } = useMemo(() => paint(name, colors, typeLine), [name, colors, typeLine]);
  return (
    <span class="art" style={{ background }}>
      {picture}
      {children}
    </span>
  );
}
