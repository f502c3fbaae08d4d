import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { type Home, keyFor, useEditing } from "../binder";
import type { Deck, KeptDeck } from "../generated/types";
import { call, messageOf } from "../ui";
import { BLANK, bodyOf, type Edit, NO_DECK } from "./draft";

const UNDO_DEPTH = 50;

/** A string for comparing decks: equal for the same lines, whatever the order of their fields. */
const contentOf = ({ lines, unsettled }: KeptDeck) =>
  JSON.stringify([lines, unsettled], (_, it) =>
    it && typeof it === "object" && !Array.isArray(it) ? Object.entries(it).sort() : it,
  );

interface Start {
  /** What a new document holds until its first change. */
  blank?: KeptDeck;
  /** A deck that was just read, with the reader's notes. */
  brought?: Deck;
}

/** A deck's document with its cards looked up. `deck` is undefined until they are. */
export function useDeck(id: string, home: Home, { blank = BLANK, brought }: Start) {
  const editing = useEditing<"deck">(id, blank, { home, finishes: true });
  const body = { ...BLANK, ...editing.body };
  const content = contentOf(body);
  const shown = useSignal(brought ? { content: contentOf(bodyOf(brought)), deck: brought } : undefined);
  const past = useSignal<Deck[]>([]);
  const error = useSignal<string | undefined>(undefined);
  const looks = useSignal(0);
  const writable = editing.document?.head.writable ?? true;

  function show(deck: Deck) {
    shown.value = { content: contentOf(bodyOf(deck)), deck };
    editing.change((now) => ({ ...bodyOf(deck), name: now.name, typed: now.typed }));
  }
  useEffect(() => {
    // Cards may have been imported in another tab.
    const lookAgain = () => shown.peek()?.deck.problems.length && looks.value++;
    addEventListener("focus", lookAgain);
    return () => removeEventListener("focus", lookAgain);
  }, []);
  useEffect(() => {
    const before = shown.peek();
    if (!editing.loaded || (before?.content === content && !(looks.value && before.deck.problems.length))) return;
    if (!body.lines.length && !body.unsettled.length) {
      shown.value = { content, deck: NO_DECK };
      return;
    }
    const late = new AbortController();
    const { lines, unsettled } = body;
    call("open_deck", { home, id, lines, unsettled }, { key: keyFor(home), signal: late.signal }).then(
      (opened) => {
        if (shown.peek() !== before) return;
        const deck = { ...opened, notes: before?.content === content ? before.deck.notes : [] };
        // Clear the undo steps if the deck changed elsewhere, or Undo would silently take back that change.
        if (before?.content !== content) past.value = [];
        error.value = undefined;
        if (writable && editing.document && bodyOf(deck).unsettled.length < unsettled.length) show(deck);
        else shown.value = { content, deck };
      },
      (refusal) => {
        if (!late.signal.aborted) error.value = messageOf(refusal);
      },
    );
    return () => late.abort();
  }, [content, editing.loaded, looks.value]);

  const edit: Edit = (change) => {
    const before = shown.peek()?.deck ?? NO_DECK;
    past.value = [...past.value, before].slice(-UNDO_DEPTH);
    show(change(before));
  };
  function undo() {
    show(past.value.at(-1) ?? NO_DECK);
    past.value = past.value.slice(0, -1);
  }
  return {
    editing,
    body,
    writable,
    deck: shown.value && { ...shown.value.deck, name: body.name },
    /** The document has changed elsewhere, and its cards are still being looked up. */
    behind: shown.value?.content !== content,
    error: error.value,
    retry: () => looks.value++,
    edit,
    undo: past.value.length ? undo : undefined,
  };
}
