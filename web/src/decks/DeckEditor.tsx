import { useRef, useState } from "preact/hooks";
import { CardPicker, pickCard, useStatuses } from "../cards";
import type { Deck, DeckProblem } from "../generated/types";
import { Button, call, classes, copyText, Dialog, isPhone, MenuButton, saveFile, TextField, toastError } from "../ui";
import { CardList } from "./CardList";
import { CharacterSheet } from "./CharacterSheet";
import { type DeckInPlay, inPlay, isEmpty, linesOf, NO_DECK, sizeOf, withCopies, withMend } from "./draft";
import { Notes, Problems, withStandIns } from "./Problems";
import { readDeck, Sources } from "./Sources";
import { useDraft } from "./useDraft";
import "./decks.css";

export type { DeckInPlay };

interface Props {
  /** Without it, the editor opens on this browser's last deck. */
  initial?: DeckInPlay;
  /** Shows the button that takes the deck. Lines still unsettled come as stand-ins. */
  onUse?: (deck: DeckInPlay) => unknown;
  useLabel?: string;
}

function ExportMenu({ deck }: { deck: Deck }) {
  const write = (style: "text" | "arena", deliver: (list: string) => unknown) => () =>
    call("export_deck", { name: deck.name, lines: linesOf(deck), style }).then(deliver, toastError);
  const save = (list: string) => saveFile(`${deck.name || "deck"}.txt`, list);
  return (
    <MenuButton
      icon="download"
      items={[
        { label: "Copy as text", icon: "copy", run: write("text", copyText) },
        { label: "Copy for Arena", icon: "copy", run: write("arena", copyText) },
        { label: "Save as text", icon: "download", run: write("text", save) },
        { label: "Save for Arena", icon: "download", run: write("arena", save) },
      ]}
    >
      Export
    </MenuButton>
  );
}

/** Brings a deck in from anywhere, edits it, and shows the character that it makes. */
export function DeckEditor({ initial, onUse, useLabel = "Play this deck" }: Props) {
  const { deck, show, edit, undo } = useDraft(initial);
  const [choosing, setChoosing] = useState(false);
  const [adding, setAdding] = useState(false);
  const [hovering, setHovering] = useState(false);
  const element = useRef<HTMLDivElement>(null);
  const statusOf = useStatuses(
    deck ? [...deck.commander, ...deck.main, ...deck.sideboard].map(({ card }) => card) : [],
    "nor",
  );
  if (!deck) return <p class="muted">Opening the deck…</p>;

  function replace(brought: Deck) {
    edit(() => brought);
    setChoosing(false);
    // On a phone the box for pasting is far down, and the deck's problems come first.
    if (isPhone.value) element.current?.scrollIntoView({ block: "start" });
  }
  function search(problem: DeckProblem) {
    pickCard(`Find “${problem.name}”`, (card) => edit((now) => withMend(now, problem, card)));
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
      readDeck(file).then(replace, toastError);
    },
  };
  const played = sizeOf([...deck.main, ...deck.commander, ...deck.problems.filter(({ board }) => board === "main")]);
  const automatic = sizeOf([...deck.main, ...deck.commander].filter(({ card }) => statusOf(card) === "automatic"));
  const use = () =>
    withStandIns(deck)
      .then((whole) => onUse?.(inPlay(whole)))
      .catch(toastError);

  return (
    <div ref={element} class={classes("deck-editor", hovering && "hovering")} {...dropping}>
      {isEmpty(deck) || choosing ? (
        <>
          <Sources onDeck={replace} />
          <div class="row wrap">
            {!isEmpty(deck) && (
              <Button kind="line" icon="back" onClick={() => setChoosing(false)}>
                Back to {deck.name || "the deck"}
              </Button>
            )}
            <Button
              kind="quiet"
              icon="plus"
              onClick={() => {
                if (!isEmpty(deck)) replace(NO_DECK);
                setAdding(true);
              }}
            >
              Build one card by card
            </Button>
            {undo && isEmpty(deck) && <Button kind="quiet" icon="undo" label="Undo the last edit" onClick={undo} />}
          </div>
        </>
      ) : (
        <div class="deck-desk">
          <div class="deck-tools">
            <TextField
              label="Deck name"
              value={deck.name}
              maxLength={100}
              onChange={(name) => show({ ...deck, name })}
            />
            <Button icon="plus" onClick={() => setAdding(true)}>
              Add cards
            </Button>
            <Button icon="cards" onClick={() => setChoosing(true)}>
              Another deck
            </Button>
            <ExportMenu deck={deck} />
            <Button kind="quiet" icon="undo" label="Undo the last edit" disabled={!undo} onClick={undo} />
          </div>
          <div class="deck-review">
            <Problems deck={deck} edit={edit} onSearch={search} />
            <Notes notes={deck.notes} />
          </div>
          <CharacterSheet deck={deck}>
            {onUse && (
              <Button kind="primary" big disabled={!played} onClick={use}>
                {useLabel}
              </Button>
            )}
            {onUse && deck.problems.length > 0 && (
              <p class="deck-fine-print">Lines that still need a look will be played as stand-ins.</p>
            )}
            {automatic > 0 && (
              <p>
                <b>
                  {automatic} of {played}
                </b>{" "}
                cards play themselves.{automatic < played && " The table asks you to help with the rest."}
              </p>
            )}
          </CharacterSheet>
          <CardList deck={deck} edit={edit} statusOf={statusOf} />
        </div>
      )}
      {adding && (
        <Dialog wide title={`Add cards · ${played} in the deck`} onClose={() => setAdding(false)}>
          <CardPicker
            game="nor"
            autofocus
            onPick={(card) => edit((now) => withCopies(now, "main", card, 1))}
            note={(card) => {
              const held = deck.main.find((entry) => entry.card.key === card.key);
              return held && <b>{held.count} in the deck</b>;
            }}
          />
        </Dialog>
      )}
    </div>
  );
}
