/** The lines of a list that did not become cards, each with the ways to mend it. */
import type { Card, Deck, DeckProblem } from "../generated/types";
import { Button, call, MoreButton, toastError, usePeek } from "../ui";
import { type Edit, withMend } from "./draft";

const SHOWN = 20;
const STAND_IN_TYPES = ["Creature", "Land", "Instant", "Sorcery", "Enchantment", "Artifact", "Planeswalker"];

function standIns(problems: DeckProblem[], cardType = ""): Promise<Card[]> {
  const names = problems.map((problem) => problem.name || problem.text);
  return call("make_stand_ins", { names, card_type: cardType });
}

/** The edit that puts a stand-in in the place of each of these problems. */
export async function standingIn(problems: DeckProblem[]): Promise<(deck: Deck) => Deck> {
  const cards = problems.length ? await standIns(problems) : [];
  return (deck) => problems.reduce((mended, problem, index) => withMend(mended, problem, cards[index]), deck);
}

function Match({ card, onPick }: { card: Card; onPick: () => void }) {
  return (
    <Button onClick={onPick} {...usePeek({ card })}>
      {card.name}
    </Button>
  );
}

interface Props {
  deck: Deck;
  edit: Edit;
  onSearch: (problem: DeckProblem) => void;
}

function ProblemRow({ problem, edit, onSearch }: Omit<Props, "deck"> & { problem: DeckProblem }) {
  const mend = (card?: Card) => edit((deck) => withMend(deck, problem, card));
  const keep = (cardType?: string) => standIns([problem], cardType).then(([card]) => mend(card), toastError);
  return (
    <li>
      <span class="deck-problem-text">
        <code>{problem.text}</code>
        <span class="muted small">
          Line {problem.line}: {problem.reason}
        </span>
      </span>
      <span class="row wrap">
        {problem.matches.map((card) => (
          <Match key={card.key} card={card} onPick={() => mend(card)} />
        ))}
        <Button kind="line" onClick={() => keep()}>
          Stand-in
        </Button>
        <MoreButton
          about={`line ${problem.line}`}
          items={[
            { label: "Search for the card", icon: "search", run: () => onSearch(problem) },
            { label: "Leave it out", icon: "trash", run: () => mend() },
            "-",
            ...STAND_IN_TYPES.map((type) => ({ label: `Stand-in ${type.toLowerCase()}`, run: () => keep(type) })),
          ]}
        />
      </span>
    </li>
  );
}

export function Problems({ deck, edit, onSearch }: Props) {
  const count = deck.problems.length;
  if (!count) return null;
  const keepAll = () => standingIn(deck.problems).then(edit, toastError);
  return (
    <section class="deck-problems" aria-label="Problems">
      <header class="row wrap">
        <div class="grow">
          <h3>{count === 1 ? "1 line needs" : `${count} lines need`} a look</h3>
          <p class="muted">
            Pick the card you meant, or keep a stand-in to play by hand.
            {count > 5 && " If these are real cards, the host can download them on the first page."}
          </p>
        </div>
        {count > 1 && <Button onClick={keepAll}>Keep all as stand-ins</Button>}
      </header>
      <ul>
        {deck.problems.slice(0, SHOWN).map((problem) => (
          <ProblemRow
            key={`${problem.line} ${problem.board} ${problem.text}`}
            problem={problem}
            edit={edit}
            onSearch={onSearch}
          />
        ))}
      </ul>
      {count > SHOWN && <p class="muted">And {count - SHOWN} more, which appear as these are settled.</p>}
    </section>
  );
}

/** What the reader decided by itself, such as a title that it skipped. */
export function Notes({ notes }: { notes: Deck["notes"] }) {
  if (!notes.length) return null;
  return (
    <details class="deck-notes" open={notes.length <= 3}>
      <summary>How the list was read ({notes.length})</summary>
      <ul>
        {notes.map((note, index) => (
          <li key={index}>
            Line {note.line}: {note.message}
          </li>
        ))}
      </ul>
    </details>
  );
}
