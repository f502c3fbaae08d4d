/** One deck's document: the ways to fill it while it is empty, then its cards and the character that they make. */
import { useEffect, useState } from "preact/hooks";
import { type Home, keyFor, SaveNotices, SaveStatus } from "../binder";
import { CardPicker, pickCard, useCautions, useStatuses } from "../cards";
import type { Deck, DeckProblem, KeptDeck } from "../generated/types";
import {
  Button,
  call,
  copyText,
  Dialog,
  MenuButton,
  MoreButton,
  Problem,
  randomId,
  saveFile,
  TextField,
  toast,
  toastError,
} from "../ui";
import { CardList } from "./CardList";
import { CharacterSheet } from "./CharacterSheet";
import { DeckList, deckMenu, ownerOf, shownTo } from "./DeckList";
import { bodyOf, type DeckInPlay, type Edit, inPlay, isEmpty, sizeOf, withCopies, withMend } from "./draft";
import { Notes, Problems, standingIn } from "./Problems";
import { Sources } from "./Sources";
import { useDeck } from "./useDeck";

export interface Use {
  /** Shows the button that takes the deck. Lines still unsettled come as stand-ins. */
  onUse?: (deck: DeckInPlay) => unknown;
  useLabel?: string;
}

interface Props extends Use {
  id: string;
  home: Home;
  blank?: KeptDeck;
  brought?: Deck;
  /** Something has been written in the document. */
  onBegun: () => void;
  onOpen: (id: string) => void;
  onBring: (deck: Deck, into?: string, copyOf?: string) => void;
}

function ExportMenu({ deck, id, home }: { deck: Deck; id: string; home: Home }) {
  const { name, lines, unsettled } = bodyOf(deck);
  const write = (style: "text" | "arena", deliver: (list: string) => unknown) => () =>
    call("export_deck", { id, home, name, lines, unsettled, style }, { key: keyFor(home) }).then(deliver, toastError);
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

export function Workbench({ id, home, onBegun, onOpen, onBring, onUse, useLabel = "Play this deck", ...start }: Props) {
  const { editing, body, writable, deck, behind, error, retry, undo, ...opened } = useDeck(id, home, start);
  const [adding, setAdding] = useState(false);
  const cards = deck ? [...deck.commander, ...deck.main, ...deck.sideboard].map(({ card }) => card) : [];
  const statusOf = useStatuses(cards, "nor");
  const cautionsOf = useCautions(cards, "nor");
  const kept = editing.document;
  const trashed = Boolean(kept?.head.trashed);
  useEffect(() => {
    if (trashed) onOpen("");
  }, [trashed]);
  const notices = (
    <>
      <SaveNotices editing={editing} />
      <Problem>{error}</Problem>
      {error && <Button onClick={retry}>Try again</Button>}
    </>
  );
  if (!deck) return editing.problem || error ? notices : <p class="muted">Opening the deck…</p>;

  const edit: Edit = (change) => {
    if (writable) {
      opened.edit(change);
      onBegun();
    } else {
      onBring(change(deck), randomId(), id);
      toast("You are working on a copy of your own");
    }
  };
  function type(typed: string) {
    editing.change((now) => ({ ...now, typed }));
    onBegun();
  }
  function search(problem: DeckProblem) {
    pickCard(`Find “${problem.name}”`, (card) => edit((now) => withMend(now, problem, card)));
  }
  const played = sizeOf([...deck.main, ...deck.commander, ...deck.problems.filter(({ board }) => board === "main")]);
  const automatic = sizeOf([...deck.main, ...deck.commander].filter(({ card }) => statusOf(card) === "automatic"));
  const doubtful = sizeOf([...deck.main, ...deck.commander].filter(({ card }) => cautionsOf(card).length > 0));
  // The table takes cards that its library lacks from the document, so the host must have that first.
  const use = () =>
    (editing.unsent ? editing.finish() : Promise.resolve())
      .then(() => standingIn(deck.problems))
      .then((mend) => onUse?.(inPlay(mend(deck))))
      .catch(toastError);

  return (
    <>
      {notices}
      {isEmpty(deck) ? (
        <>
          <DeckList home={home} except={id} onOpen={onOpen} />
          <Sources
            text={body.typed}
            onText={type}
            onDeck={(read, typed) => onBring(read, typed && writable ? id : undefined)}
          />
          <div class="row wrap">
            <Button kind="quiet" icon="plus" onClick={() => setAdding(true)}>
              Build one card by card
            </Button>
            {undo && <Button kind="quiet" icon="undo" label="Undo the last edit" onClick={undo} />}
          </div>
        </>
      ) : (
        <div class="deck-desk" inert={behind}>
          <div class="deck-tools">
            <TextField
              label="Deck name"
              value={deck.name}
              maxLength={100}
              onChange={(name) =>
                writable ? editing.change((now) => ({ ...now, name })) : edit((now) => ({ ...now, name }))
              }
            />
            <Button icon="plus" onClick={() => setAdding(true)}>
              Add cards
            </Button>
            <Button icon="cards" onClick={() => onOpen("")}>
              Another deck
            </Button>
            <ExportMenu deck={deck} id={id} home={home} />
            <Button kind="quiet" icon="undo" label="Undo the last edit" data-repeats disabled={!undo} onClick={undo} />
            <div class="deck-standing row wrap small muted">
              {kept && !writable ? (
                <span>Shown to you by {ownerOf(kept)}. A change makes a copy of your own.</span>
              ) : (
                <>
                  <SaveStatus editing={editing} />
                  <span class="grow">
                    {kept && home === "campaign" && `This list is ${shownTo(kept) || "private"}.`}
                  </span>
                  {kept && <MoreButton about="this deck" items={deckMenu(kept, home, onOpen)} />}
                </>
              )}
            </div>
          </div>
          <div class="deck-review">
            <Problems deck={deck} edit={edit} onSearch={search} />
            <Notes notes={deck.notes} />
          </div>
          <CharacterSheet deck={deck} id={id} home={home}>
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
            {doubtful > 0 && (
              <p>
                <b>{doubtful}</b> {doubtful === 1 ? "does" : "do"} less here than in Magic. The list says why.
              </p>
            )}
          </CharacterSheet>
          <CardList deck={deck} edit={edit} statusOf={statusOf} cautionsOf={cautionsOf} />
        </div>
      )}
      {adding && (
        <Dialog wide title={`Add cards · ${played} in the deck`} onClose={() => setAdding(false)}>
          <div class="col" data-repeats>
            <CardPicker
              game="nor"
              autofocus
              onPick={(card) => edit((now) => withCopies(now, "main", card, 1))}
              note={(card) => {
                const held = deck.main.find((entry) => entry.card.key === card.key);
                return held && <b>{held.count} in the deck</b>;
              }}
            />
          </div>
        </Dialog>
      )}
    </>
  );
}
