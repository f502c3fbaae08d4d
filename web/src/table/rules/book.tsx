/** The manual's pages, as the build stores them in rules.json. */
import { type ComponentChild, h } from "preact";
import { Symbols } from "../../ui";

export type Prose = string | { tag: string; children: Prose[]; anchor?: string };

export interface Section {
  anchor: string;
  title: string;
  depth: number;
  body: Prose[];
}

export type Books = Record<string, Section[]>;

function plainText(prose: Prose): string {
  return typeof prose === "string" ? prose : prose.children.map(plainText).join(" ");
}

/** The sections that hold every word, those with it in their title first. */
export function search(sections: Section[], query: string): Section[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const holds = (text: string) => words.every((word) => text.toLowerCase().includes(word));
  const found = sections.filter(({ title, body }) => holds(`${title} ${body.map(plainText).join(" ")}`));
  return found.toSorted((a, b) => Number(holds(b.title)) - Number(holds(a.title)));
}

export function drawProse(prose: Prose, follow: (anchor: string) => void): ComponentChild {
  if (typeof prose === "string") return <Symbols text={prose} />;
  const { tag, anchor } = prose;
  const children = prose.children.map((child) => drawProse(child, follow));
  if (anchor)
    return (
      <button type="button" class="link" onClick={() => follow(anchor)}>
        {children}
      </button>
    );
  return h(tag, null, ...children);
}
