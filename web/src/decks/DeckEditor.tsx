import { useRef, useState } from "preact/hooks";
import { type Home, saveNow } from "../binder";
import type { Deck, KeptDeck } from "../generated/types";
import { classes, isPhone, randomId, toastError } from "../ui";
import { bodyOf, type DeckInPlay } from "./draft";
import { readDeck } from "./Sources";
import { type Use, Workbench } from "./Workbench";
import "./decks.css";

export type { DeckInPlay };

interface Props extends Use {
  home?: Home;
  /** The document that is open. Empty for the list of decks and the ways to a new one. */
  id: string;
  onOpen: (id: string) => void;
  /** The starting text, if `id` is a new document. */
  blank?: KeptDeck;
}

/** Opens one of the writer's decks or brings in another, always as a new document, so that none is overwritten. */
export function DeckEditor({ home = "campaign", id, onOpen, blank, ...use }: Props) {
  const [unused, setUnused] = useState(randomId);
  const [brought, setBrought] = useState<{ id: string; deck: Deck }>();
  const [hovering, setHovering] = useState(false);
  const element = useRef<HTMLDivElement>(null);
  const open = id || unused;
  if (id === unused) setUnused(randomId());

  function turnTo(next: string) {
    setBrought(undefined);
    onOpen(next);
  }
  function bring(deck: Deck, into = randomId(), copy_of = "") {
    void saveNow(into, bodyOf(deck), { home, copy_of });
    turnTo(into);
    setBrought({ id: into, deck });
    // On a phone the box for pasting is far down, and the deck's problems come first.
    if (isPhone.value) element.current?.scrollIntoView({ block: "start" });
  }
  const dropping = {
    onDragOver(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setHovering(true);
    },
    onDragLeave: () => setHovering(false),
    onDrop(event: DragEvent) {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      setHovering(false);
      readDeck(file).then(bring, toastError);
    },
  };
  const justRead = brought?.id === open ? brought.deck : undefined;
  return (
    <div ref={element} class={classes("deck-editor", hovering && "hovering")} {...dropping}>
      <Workbench
        key={`${open} ${Boolean(justRead)}`}
        id={open}
        home={home}
        blank={id ? blank : undefined}
        brought={justRead}
        onBegun={() => id || onOpen(open)}
        onOpen={turnTo}
        onBring={bring}
        {...use}
      />
    </div>
  );
}
