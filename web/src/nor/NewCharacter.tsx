import { useState } from "preact/hooks";
import { DeckEditor, type DeckInPlay } from "../decks/DeckEditor";
import { isGm, PlayedBy, send, view } from "../table";
import { closeDialogs, Dialog, openDialog, Segmented, TextField, Toggle, toast } from "../ui";
import { NO_NUMBERS, PaperForm } from "./PaperSheet";

const SOURCES = [
  ["deck", "The table holds my deck"],
  ["paper", "I have real cards"],
] as const;

/** A name, and then a deck or the numbers of a paper one. */
export function NewCharacter() {
  const [name, setName] = useState(isGm.value ? "" : view.value.seat.name);
  const [seat, setSeat] = useState("");
  const [realDice, setRealDice] = useState(false);
  const [source, setSource] = useState<"deck" | "paper">("deck");

  function fromDeck(deck: DeckInPlay) {
    const called = name.trim() || deck.name;
    if (!called) return toast("Give the character a name.", "error");
    return send({ type: "nor.create-character", name: called, deck, seat }, { onDone: closeDialogs });
  }

  return (
    <div class="nor-new">
      <div class="form-row">
        <TextField label="Character's name" value={name} onChange={setName} maxLength={60} />
        <PlayedBy value={seat} onChange={setSeat} />
        <Segmented label="Cards" value={source} onChange={setSource} choices={SOURCES} />
      </div>
      {source === "deck" ? (
        <DeckEditor onUse={fromDeck} />
      ) : (
        <PaperForm
          initial={NO_NUMBERS}
          verb="Join the party"
          onSave={(numbers) =>
            name.trim()
              ? send(
                  { type: "nor.create-paper-character", name, seat, types_rolls: realDice, ...numbers },
                  { onDone: closeDialogs },
                )
              : toast("Give the character a name.", "error")
          }
        >
          <Toggle
            label="I roll real dice"
            hint="The table asks what came up."
            value={realDice}
            onChange={setRealDice}
          />
        </PaperForm>
      )}
    </div>
  );
}

export function openNewCharacter(): void {
  openDialog((close) => (
    <Dialog title="A new character" wide onClose={close}>
      <NewCharacter />
    </Dialog>
  ));
}
