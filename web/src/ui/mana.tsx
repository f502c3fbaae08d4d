import { classes } from "./classes";

export const COLOR_NAMES: Record<string, string> = {
  W: "white",
  U: "blue",
  B: "black",
  R: "red",
  G: "green",
  C: "colourless",
};
const SYMBOL_NAMES: Record<string, string> = {
  ...COLOR_NAMES,
  T: "tap",
  Q: "untap",
  S: "snow",
  E: "energy",
  P: "2 life",
};

function spoken(symbol: string): string {
  return symbol
    .split("/")
    .map((part) => SYMBOL_NAMES[part] ?? part)
    .join(" or ");
}

/** One symbol, written without its braces: "G", "2", "W/U", "T". */
export function Pip({ symbol }: { symbol: string }) {
  const [first, second] = symbol.split("/").filter((part) => part in COLOR_NAMES);
  const hybrid = second
    ? { background: `linear-gradient(135deg, var(--${first}) 50%, var(--${second}) 50%)` }
    : undefined;
  return (
    <span
      class={classes("pip", first, symbol.length > 1 && "long")}
      style={hybrid}
      role="img"
      aria-label={spoken(symbol)}
    >
      {symbol}
    </span>
  );
}

function symbolsOf(cost: string): string[] {
  return cost.includes("{") ? (cost.match(/[^{}\s]+(?=\})/g) ?? []) : [...cost];
}

/** A cost as printed ("{1}{G}") or a run of colour letters ("WU"). */
export function Pips({ cost }: { cost: string }) {
  return (
    <span class="pips">
      {symbolsOf(cost).map((symbol, index) => (
        <Pip key={index} symbol={symbol} />
      ))}
    </span>
  );
}

/** Any text, with its {G} symbols drawn as pips. */
export function Symbols({ text }: { text: string }) {
  const parts = text.split(/\{([0-9A-Z/]{1,7})\}/);
  if (parts.length === 1) return <>{text}</>;
  return (
    <span class="rules-text">{parts.map((part, index) => (index % 2 ? <Pip key={index} symbol={part} /> : part))}</span>
  );
}

/** A card's text: one ability a line, reminders in italics. */
export function RulesText({ text }: { text: string }) {
  return (
    <span class="rules-text">
      {text.split("\n").map((line, row) => (
        <span key={row} class="line">
          {line.split(/(\([^()]*\))/).map((part, index) =>
            index % 2 ? (
              <em key={index}>
                <Symbols text={part} />
              </em>
            ) : (
              <Symbols key={index} text={part} />
            ),
          )}
        </span>
      ))}
    </span>
  );
}
