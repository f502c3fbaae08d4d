/** The ways to bring a deck: paste it, open its file, or take a ready-made one. */
import { useState } from "preact/hooks";
import type { Deck } from "../generated/types";
import {
  Art,
  Button,
  call,
  FileButton,
  Form,
  faceOf,
  messageOf,
  Pips,
  Problem,
  paintColors,
  TextField,
  typeLine,
  useCall,
} from "../ui";
import { PreconDialog } from "./PreconDialog";

export function readDeck(list: Blob): Promise<Deck> {
  return call("read_deck_file", {}, { upload: list }).then((deck) =>
    list instanceof File && !deck.name
      ? { ...deck, name: list.name.replace(/\.\w+$/, "").replace(/[_\s]+/g, " ") }
      : deck,
  );
}

/** The art of a deck's mightiest creature. */
function Cover({ deck }: { deck: Deck }) {
  const faces = deck.main.map(({ card }) => faceOf(card));
  const [face] = faces.sort((one, other) => Number(other.power ?? 0) - Number(one.power ?? 0));
  return face ? <Art name={face.name} colors={paintColors(face)} typeLine={typeLine(face)} /> : null;
}

function StarterDecks({ onDeck }: { onDeck: (deck: Deck) => void }) {
  const { data, error } = useCall("list_starter_decks", {});
  return (
    <section class="col">
      <h3>Take a starter deck</h3>
      <Problem>{error}</Problem>
      {data?.map(({ deck, pitch, profile }) => (
        <button key={deck.name} type="button" class="deck-offer" onClick={() => onDeck(deck)}>
          <Cover deck={deck} />
          <span class="grow">
            <span class="row">
              <b class="serif">{deck.name}</b>
              <Pips cost={profile.colors} />
              <small class="end">
                HP {profile.hp} · ACT {profile.act}
              </small>
            </span>
            {pitch}
          </span>
        </button>
      ))}
    </section>
  );
}

export function Sources({ onDeck }: { onDeck: (deck: Deck) => void }) {
  const [text, setText] = useState("");
  const [error, setError] = useState<string>();
  const [browsing, setBrowsing] = useState(false);
  const read = (list: Blob) => readDeck(list).then(onDeck, (refusal) => setError(messageOf(refusal)));
  return (
    <div class="deck-sources">
      <StarterDecks onDeck={onDeck} />
      <Form onSubmit={() => read(new Blob([text]))}>
        <h3>Or bring your own</h3>
        <TextField
          label="Paste a decklist"
          hint="Or drop a file here: Arena, MTGO, Moxfield, Archidekt, ManaBox, Cockatrice, Forge, XMage, any CSV."
          placeholder={"4 Cinder Jab\n2x Mossback Ox\nOrchard Rows x12"}
          rows={11}
          value={text}
          onChange={(typed) => {
            setText(typed);
            setError(undefined);
          }}
        />
        <Problem>{error}</Problem>
        <div class="row wrap">
          <Button type="submit" kind="primary" disabled={!text.trim()}>
            Read the list
          </Button>
          <FileButton onFile={read}>Open a file</FileButton>
          <Button icon="book" onClick={() => setBrowsing(true)}>
            Preconstructed decks
          </Button>
        </div>
      </Form>
      {browsing && <PreconDialog onDeck={onDeck} onClose={() => setBrowsing(false)} />}
    </div>
  );
}
