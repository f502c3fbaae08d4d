/** The deck editor in a dialog, for a seat's own decks or for one character's. */
import { useState } from "preact/hooks";
import { type DocumentOf, type Home, textOf, useDocuments } from "../binder";
import { Button, Dialog, openDialog, Problem, randomId } from "../ui";
import { DeckEditor } from "./DeckEditor";
import { BLANK, type DeckInPlay, linesInPlay, playsAs } from "./draft";
import type { Use } from "./Workbench";

export function MyDecks({ start = "", ...rest }: Use & { start?: string; home?: Home }) {
  const [id, setId] = useState(start);
  return <DeckEditor id={id} onOpen={setId} {...rest} />;
}

export function openDecks(start = "", home: Home = "campaign"): void {
  openDialog((close) => (
    <Dialog title="My decks" wide onClose={close}>
      <MyDecks start={start} home={home} />
    </Dialog>
  ));
}

interface Props extends Use {
  /** What the character has handed in. */
  deck: DeckInPlay;
  /** The character is this seat's own, so a saved deck of the same name counts as a later version of its deck. */
  own: boolean;
}

function FromCharacter({ deck, own, decks, ...use }: Props & { decks: DocumentOf<"deck">[] }) {
  const [id, setId] = useState(() => {
    const latestFirst = decks.filter(({ head }) => head.writable).sort((one, other) => other.head.at - one.head.at);
    const namesake = latestFirst.find(({ head }) => own && head.title === deck.name.trim());
    return (namesake ?? latestFirst.find((kept) => playsAs(textOf(kept), deck)))?.head.id ?? randomId();
  });
  const lines = linesInPlay(deck);
  const open = decks.find(({ head }) => head.id === id);
  const differs = !id || (open && !playsAs(textOf(open), deck));
  return (
    <>
      <div class="row wrap">
        <p class="muted grow">
          {differs
            ? `The table has “${deck.name || "Untitled"}” as it was handed in, until you hand in another.`
            : "This is the deck that was handed in."}
        </p>
        <Button kind="quiet" disabled={!differs} onClick={() => setId(randomId())}>
          Open it as handed in
        </Button>
      </div>
      <DeckEditor id={id} onOpen={setId} blank={{ ...BLANK, name: deck.name, lines }} {...use} />
    </>
  );
}

/** The editor for a character's deck. It opens the writer's saved copy, or else a new deck with the same cards. */
export function CharacterDeck(props: Props) {
  const { documents, problem } = useDocuments("deck");
  return documents ? <FromCharacter {...props} decks={documents} /> : <Problem>{problem}</Problem>;
}
