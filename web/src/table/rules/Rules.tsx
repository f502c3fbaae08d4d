import { useEffect, useRef, useState } from "preact/hooks";
import { gameOf } from "../../app/games";
import { api, Button, Dialog, EmptyState, Icon, openDialog, Problem, printOut, Segmented, useApi } from "../../ui";
import { campaign } from "../store";
import { type Books, drawProse, type Section, search } from "./book";
import "./rules.css";

function Sections({ sections, follow }: { sections: Section[]; follow: (anchor: string) => void }) {
  return (
    <>
      {sections.map(({ anchor, title, depth, body }) => (
        <section key={anchor} data-anchor={anchor} tabIndex={-1}>
          <h3 class={depth > 2 ? "minor" : ""}>{title}</h3>
          {body.map((prose) => drawProse(prose, follow))}
        </section>
      ))}
    </>
  );
}

function RulesDialog({ book: firstBook, anchor, onClose }: { book: string; anchor: string; onClose: () => void }) {
  const books = useApi<Books>("static/rules.json");
  const [book, setBook] = useState(firstBook);
  const [query, setQuery] = useState("");
  const [wanted, setWanted] = useState({ anchor });
  const text = useRef<HTMLDivElement>(null);
  const sections = books.data?.[book] ?? [];
  const shown = search(sections, query);
  const game = campaign.value.game;

  useEffect(() => {
    const section = text.current?.querySelector<HTMLElement>(`[data-anchor="${CSS.escape(wanted.anchor)}"]`);
    section?.scrollIntoView({ block: "start" });
    section?.focus({ preventScroll: true });
  }, [wanted, books.data]);

  function follow(target: string) {
    setQuery("");
    setWanted({ anchor: target });
  }
  return (
    <Dialog title="Rules" wide class="rules-dialog" onClose={onClose}>
      <div class="row wrap">
        <input
          class="input grow"
          type="search"
          aria-label="Search the rules"
          placeholder="Search the rules"
          value={query}
          autofocus={!anchor}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        <Segmented
          label="Book"
          value={book}
          onChange={setBook}
          choices={[
            [game, gameOf(game).name],
            ["table", "The table"],
          ]}
        />
        <Button
          kind="quiet"
          icon="print"
          label="Print what is shown"
          class="wide-only"
          onClick={() =>
            printOut(
              <div class="prose">
                <Sections sections={shown} follow={follow} />
              </div>,
            )
          }
        />
      </div>
      <Problem>{books.error}</Problem>
      <div class="rules-columns">
        <nav class="wide-only" aria-label="Contents">
          {sections
            .filter(({ depth }) => depth === 2)
            .map((section) => (
              <button key={section.anchor} type="button" onClick={() => follow(section.anchor)}>
                {section.title}
              </button>
            ))}
        </nav>
        <div ref={text} class="prose" tabIndex={0}>
          <Sections sections={shown} follow={follow} />
          {books.data && shown.length === 0 && (
            <EmptyState title="Nothing matches">
              <p>Try one word, or the other book.</p>
            </EmptyState>
          )}
        </div>
      </div>
    </Dialog>
  );
}

/** Opens the rules at a heading's anchor in this game's manual, or in another `book`. */
export function openRules(anchor = "", book = campaign.value.game): void {
  openDialog((close) => <RulesDialog book={book} anchor={anchor} onClose={close} />);
}

/** Prints the manual's "Rules card" section, with its subsections. */
export async function printRulesCard(): Promise<void> {
  const { game } = campaign.value;
  const sections = (await api<Books>("static/rules.json"))[game] ?? [];
  const [card, ...later] = sections.slice(sections.findIndex(({ anchor }) => anchor === "rules-card"));
  if (card?.anchor !== "rules-card") throw new Error("This game's manual has no rules card.");
  const end = later.findIndex(({ depth }) => depth <= card.depth);
  const page = [{ ...card, title: `${gameOf(game).name} rules card` }, ...later.slice(0, end < 0 ? undefined : end)];
  printOut(
    <div class="prose">
      <Sections sections={page} follow={openRules} />
    </div>,
  );
}

/** A link to a rule. With `house`, it is the label that marks our interpretation. */
export function RuleLink({ rule, house }: { rule?: string; house?: boolean }) {
  if (!rule) return house ? <span class="ruling">House ruling</span> : null;
  return (
    <button
      type="button"
      class={house ? "rule-link ruling" : "rule-link"}
      title="Read the rule"
      onClick={() => openRules(rule)}
    >
      <Icon name="book" />
      {house ? "House ruling" : <span>Rule</span>}
    </button>
  );
}
