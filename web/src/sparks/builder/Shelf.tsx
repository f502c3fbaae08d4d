/** The legal cards for some purpose, with search and filters. A search also shows illegal cards, with the reason. */
import { type ComponentChildren, Fragment } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { ShelfRequest, SparksCardListing } from "../../generated/types";
import { revision } from "../../table";
import { Button, CardFrame, classes, EmptyState, Problem, Segmented, useCall, useDebounced } from "../../ui";
import { game } from "../game";
import { Chosen, Doubt, Note, warningsOf } from "./remarks";

const MOST_SHOWN = 1000;
const PAGE = 48;
const KINDS = [
  ["all", "All"],
  ["spells", "Spells"],
  ["gear", "Gear"],
  ["summons", "Summons"],
] as const;
const COLORS = [
  ["", "All"],
  ["W", "White"],
  ["U", "Blue"],
  ["B", "Black"],
  ["R", "Red"],
  ["G", "Green"],
] as const;

interface Props {
  request: Pick<ShelfRequest, "purpose" | "identity" | "subject">;
  title: string;
  /** The words that say which cards are legal. They complete the sentence "38 here are …". */
  limits: string;
  onPick: (listing: SparksCardListing) => void;
  /** Keys of the cards that the character has already. */
  taken?: string[];
  onPutBack?: (listing: SparksCardListing) => void;
  tools?: ComponentChildren;
  /** What to look for, if that is typed elsewhere. */
  search?: string;
}

function summary(total: number, limits: string): string {
  return `${["None here is", "One here is"][total] ?? `${total} here are`} ${limits}.`;
}

export function Shelf({ request, title, limits, onPick, taken = [], onPutBack, tools, search }: Props) {
  const [own, setTyped] = useState("");
  const typed = search ?? own;
  const [kind, setKind] = useState<ShelfRequest["kind"] & string>("all");
  const [color, setColor] = useState<(typeof COLORS)[number][0]>("");
  const [limit, setLimit] = useState(PAGE);
  const [doubted, setDoubted] = useState("");
  const query = useDebounced(typed);
  const isFigure = request.purpose === "character" || request.purpose === "enemy";
  const byKind = ["support", "buy", "spell"].includes(request.purpose);
  const shelf = useCall("sparks_shelf", {
    ...request,
    query,
    limit,
    kind: byKind ? kind : "all",
    color: isFigure ? color : "",
  });
  const { total = 0, legal = [], illegal = [] } = shelf.data ?? {};
  // The GM may change the world, or allow a card, while someone is looking.
  useEffect(() => void (shelf.data && shelf.reload()), [game.value.sets.join(), illegal.length > 0 && revision.value]);

  // A shelf that takes another's place starts at its top.
  const section = useRef<HTMLElement>(null);
  useEffect(() => {
    if ((section.current?.getBoundingClientRect().top ?? 0) < 0) section.current?.scrollIntoView();
  }, []);

  function pick(listing: SparksCardListing) {
    setDoubted("");
    setTyped("");
    onPick(listing);
  }
  function slot(listing: SparksCardListing) {
    const { card, status, problems } = listing;
    const forEnemies = request.purpose === "enemy" || request.purpose === "spell";
    const chosen = taken.includes(card.key);
    const doubtful = chosen || problems.length > 0 || (!forEnemies && warningsOf(listing).length > 0);
    const close = () => setDoubted("");
    const putBack = () => {
      close();
      onPutBack?.(listing);
    };
    return (
      <Fragment key={card.key}>
        <div class="slot">
          <CardFrame
            card={card}
            status={status}
            showRarity
            picked={chosen || undefined}
            lit={doubted === card.key}
            dimmed={problems.length > 0}
            onClick={() => (doubtful ? setDoubted(doubted === card.key ? "" : card.key) : pick(listing))}
          />
          {(!forEnemies || problems.length > 0) && <Note listing={listing} />}
        </div>
        {doubted === card.key &&
          doubtful &&
          (chosen ? (
            <Chosen listing={listing} onTake={() => pick(listing)} onPutBack={putBack} />
          ) : (
            <Doubt listing={listing} held={!isFigure} onTake={() => pick(listing)} onClose={close} />
          ))}
      </Fragment>
    );
  }
  return (
    <section
      ref={section}
      class={classes("sparks-shelf", shelf.loading && "loading")}
      aria-label={title}
      aria-busy={shelf.loading || query !== typed}
    >
      <header>
        <div class="grow">
          <h2>{title}</h2>
          <p class="muted">{shelf.data ? summary(total, limits) : "Looking through the sets…"}</p>
        </div>
        {tools}
        {byKind && <Segmented label="Kind of card" value={kind} onChange={setKind} choices={KINDS} />}
        {isFigure && <Segmented label="Colour" value={color} onChange={setColor} choices={COLORS} />}
        {search === undefined && (
          <input
            class="input"
            type="search"
            aria-label="Name or rules text"
            placeholder="Name or rules text"
            maxLength={1000}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        )}
      </header>
      <Problem>{shelf.error}</Problem>
      <div class="card-grid">{[...legal, ...illegal].map(slot)}</div>
      {legal.length < total && limit >= MOST_SHOWN && (
        <p class="muted">These are the first {MOST_SHOWN.toLocaleString("en")}. Search to find the rest.</p>
      )}
      {legal.length < total && limit < MOST_SHOWN && (
        <Button onClick={() => setLimit(Math.min(MOST_SHOWN, limit + 2 * PAGE))}>Show more of the {total}</Button>
      )}
      {shelf.data && legal.length + illegal.length === 0 && (
        <EmptyState title="No card fits">
          <p>Try another word or filter. The GM can add sets under World.</p>
        </EmptyState>
      )}
    </section>
  );
}
