/** The manual's pages, as the build stores them in rules.json. */
import { type ComponentChild, h } from "preact";
import { Symbols } from "../../ui";

/** A heading's anchor, in the open book unless another is named. */
export interface Place {
  book?: string;
  anchor: string;
}

type Prose = string | { tag: string; children: Prose[]; to?: Place };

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

function wordsOf(query: string): string[] {
  return query.toLowerCase().split(/\s+/).filter(Boolean);
}

/** The sections that hold every word, those with it in their title first. */
export function search(sections: Section[], query: string): Section[] {
  const words = wordsOf(query);
  const holds = (text: string) => words.every((word) => text.toLowerCase().includes(word));
  const found = sections.filter(({ title, body }) => holds(`${title} ${body.map(plainText).join(" ")}`));
  return found.toSorted((a, b) => Number(holds(b.title)) - Number(holds(a.title)));
}

function Marked({ text, query }: { text: string; query: string }) {
  const words = wordsOf(query).map((word) => word.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
  // A word inside a {G} symbol is left alone.
  const parts = words.length ? text.split(new RegExp(`(${words.join("|")})(?![^{]*})`, "i")) : [text];
  return (
    <>
      {parts.map((part, index) => (index % 2 ? <mark key={index}>{part}</mark> : <Symbols key={index} text={part} />))}
    </>
  );
}

interface Props {
  sections: Section[];
  /** Its words are marked. */
  query?: string;
  follow?: (to: Place) => void;
}

export function Sections({ sections, query = "", follow }: Props) {
  function draw(prose: Prose): ComponentChild {
    if (typeof prose === "string") return <Marked text={prose} query={query} />;
    const { tag, to } = prose;
    const children = prose.children.map(draw);
    if (!to) return h(tag, null, ...children);
    return (
      <button type="button" class="link" onClick={() => follow?.(to)}>
        {children}
      </button>
    );
  }
  return (
    <>
      {sections.map(({ anchor, title, depth, body }) => (
        <section key={anchor} data-anchor={anchor} tabIndex={-1}>
          <h3 class={depth > 2 ? "minor" : ""}>{draw(title)}</h3>
          {body.map(draw)}
        </section>
      ))}
    </>
  );
}
