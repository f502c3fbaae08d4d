import { useMemo } from "preact/hooks";
import { chanceFor, ground, paletteFor } from "./art/scenery";
import { classes } from "./classes";

export interface FigureProps {
  name: string;
  colors?: string;
  /** Six-sided, where the party is round. */
  foe?: boolean;
  /** Dashed: only the GM sees it. */
  hidden?: boolean;
  down?: boolean;
  /** Ringed in gold. */
  lit?: boolean;
  /** In pixels. Without it, the nearest `--d`. */
  size?: number;
}

/** The letter on a figure. "Walking Corpse 2" gives W2, so that several of a kind can be told apart. */
function initialOf(name: string): string {
  return ([...name.trim().replace(/^the +/i, "")][0]?.toUpperCase() ?? "") + (name.match(/ (\d\d?)$/)?.[1] ?? "");
}

/** A character's token. It is decoration: put the name, and words for its state, beside it or on its button. */
export function Figure({ name, colors = "", foe, hidden, down, lit, size }: FigureProps) {
  const picture = useMemo(() => {
    const chance = chanceFor(name);
    const palette = paletteFor(colors[0] ?? "C", chance);
    return (
      <svg
        viewBox="35 0 90 90"
        aria-hidden="true"
        style={{ background: `linear-gradient(${palette.near}, ${palette.far} 90%)` }}
      >
        <path d={ground(colors.at(-1) ?? "C", 66, chance)} fill={palette.middle} />
        <path d={ground(colors.at(-1) ?? "C", 78, chance)} fill={palette.near} />
      </svg>
    );
  }, [name, colors]);
  return (
    <span
      class={classes("face", foe && "foe", hidden && "hidden", down && "down", lit && "glowing")}
      style={size ? { "--d": `${size}px` } : undefined}
      aria-hidden="true"
    >
      {picture}
      <span data-initial={initialOf(name)} />
    </span>
  );
}
