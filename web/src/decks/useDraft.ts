import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Deck } from "../generated/types";
import { call, remembered, toastError } from "../ui";
import { type DeckInPlay, type Edit, NO_DECK } from "./draft";

const UNDO_DEPTH = 50;

/** Edits outlive a refresh. `from` is the deck that they were made to, or empty. */
const lastDraft = remembered("deck", { from: "", deck: NO_DECK });

/** The deck being edited, with its history. It is undefined while `initial` is being fetched. */
export function useDraft(initial?: DeckInPlay) {
  const from = initial?.cards.length ? JSON.stringify(initial) : "";
  const kept = () => (!from || lastDraft.peek().from === from ? lastDraft.peek().deck : undefined);
  const deck = useSignal(kept());
  const past = useSignal<Deck[]>([]);

  function show(next: Deck) {
    deck.value = next;
    lastDraft.value = { from, deck: next };
  }
  useEffect(() => {
    deck.value = kept();
    if (deck.value || !initial) return;
    call("open_deck", { name: initial.name, lines: initial.cards }).then(show, (error) => {
      toastError(error);
      deck.value = NO_DECK;
    });
  }, [from]);

  const edit: Edit = (change) => {
    const before = deck.value ?? NO_DECK;
    past.value = [...past.value, before].slice(-UNDO_DEPTH);
    show(change(before));
  };
  function undo() {
    show(past.value.at(-1) ?? NO_DECK);
    past.value = past.value.slice(0, -1);
  }
  return { deck: deck.value, show, edit, undo: past.value.length ? undo : undefined };
}
