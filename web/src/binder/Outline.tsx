import { counted } from "../ui";
import type { OutlineLine } from "./lines";

const MOST_LINES = 150;

export function Outline({ lines, none }: { lines: OutlineLine[]; none: string }) {
  if (lines.length === 0) return <p class="small muted">{none}</p>;
  return (
    <>
      <dl class="binder-outline">
        {lines.slice(0, MOST_LINES).map(({ label, text }, place) => (
          <div key={place}>
            <dt>{label}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
      {lines.length > MOST_LINES && <p class="small muted">And {counted(lines.length - MOST_LINES, "more line")}.</p>}
    </>
  );
}
