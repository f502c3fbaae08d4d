import { useEffect, useRef, useState } from "preact/hooks";
import { gameOf } from "../../app/games";
import {
  Button,
  Dialog,
  EmptyState,
  Icon,
  isPhone,
  MenuButton,
  openDialog,
  Problem,
  printOut,
  Segmented,
} from "../../ui";
import { api, useLoaded } from "../../ui/api";
import { campaign } from "../store";
import { type Books, type Place, type Section, Sections, search } from "./book";
import "./rules.css";

const loadBooks = () => api<Books>("static/rules.json");

function print(sections: Section[]): void {
  printOut(
    <div class="prose">
      <Sections sections={sections} />
    </div>,
  );
}

function RulesDialog({ first, onClose }: { first: Required<Place>; onClose: () => void }) {
  const books = useLoaded(loadBooks, "");
  const [place, setPlace] = useState(first);
  const [query, setQuery] = useState("");
  const text = useRef<HTMLDivElement>(null);
  const found = (book: string) => search(books.data?.[book] ?? [], query);
  const shown = found(place.book);
  const { game } = campaign.value;
  const shelf = [[game, gameOf(game).name], ...gameOf(game).books, ["table", "The table"]] as const;

  useEffect(() => {
    const section = text.current?.querySelector<HTMLElement>(`[data-anchor="${CSS.escape(place.anchor)}"]`);
    if (!section) return text.current?.scrollTo(0, 0);
    section.scrollIntoView({ block: "start" });
    section.focus({ preventScroll: true });
  }, [place, books.data]);

  function follow({ book = place.book, anchor }: Place) {
    setQuery("");
    setPlace({ book, anchor });
  }
  const contents = (books.data?.[place.book] ?? [])
    .filter(({ depth }) => depth === 2)
    .map(({ anchor, title }) => ({ label: title, run: () => follow({ anchor }) }));
  return (
    <Dialog title="Rules" wide class="rules-dialog" onClose={onClose}>
      <div class="row wrap">
        <input
          class="input grow"
          type="search"
          aria-label="Search the rules"
          placeholder="Search the rules"
          value={query}
          autofocus={!first.anchor && !isPhone.value}
          onInput={(event) => {
            setQuery(event.currentTarget.value);
            setPlace({ ...place, anchor: "" });
          }}
        />
        {isPhone.value && <MenuButton icon="menu" label="Contents" items={contents} />}
        <Segmented
          label="Book"
          value={place.book}
          onChange={(book) => setPlace({ book, anchor: "" })}
          choices={shelf.map(([book, name]) => [book, query.trim() ? `${name} (${found(book).length})` : name])}
        />
        {!isPhone.value && (
          <Button kind="quiet" icon="print" label="Print what is shown" onClick={() => print(shown)} />
        )}
      </div>
      <Problem>{books.error}</Problem>
      <div class="rules-columns">
        {!isPhone.value && (
          <nav aria-label="Contents">
            {contents.map(({ label, run }) => (
              <button key={label} type="button" onClick={run}>
                {label}
              </button>
            ))}
          </nav>
        )}
        <div ref={text} class="prose" tabIndex={0}>
          <Sections sections={shown} query={query} follow={follow} />
          {books.data && shown.length === 0 && (
            <EmptyState title="Nothing matches">
              <p>Try one word, or another book.</p>
            </EmptyState>
          )}
        </div>
      </div>
    </Dialog>
  );
}

/** Opens the rules at a heading's anchor in this game's manual, or in another `book`. */
export function openRules(anchor = "", book = campaign.value.game): void {
  openDialog((close) => <RulesDialog first={{ book, anchor }} onClose={close} />);
}

/** Prints the manual's "Rules card" section, with its subsections. */
export async function printRulesCard(): Promise<void> {
  const { game } = campaign.value;
  const sections = (await loadBooks())[game] ?? [];
  const [card, ...later] = sections.slice(sections.findIndex(({ anchor }) => anchor === "rules-card"));
  if (card?.anchor !== "rules-card") throw new Error("This game's manual has no rules card.");
  const end = later.findIndex(({ depth }) => depth <= card.depth);
  print([{ ...card, title: `${gameOf(game).name} rules card` }, ...later.slice(0, end < 0 ? undefined : end)]);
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
