import { ownDraft, SaveNotices } from "../binder";
import { DeckEditor, type DeckInPlay } from "../decks/DeckEditor";
import { isGm, PlayedBy, send, view } from "../table";
import { closeDialogs, Dialog, openDialog, Segmented, TextField, Toggle, toast } from "../ui";
import { NO_NUMBERS, PaperForm } from "./PaperSheet";

const SOURCES = [
  ["deck", "The table holds my deck"],
  ["paper", "I have real cards"],
] as const;

const draft = ownDraft<"nor.character-draft">({
  type: "nor.character-draft",
  name: "",
  seat: "",
  deck_id: "",
  paper: false,
  real_dice: false,
  ...NO_NUMBERS,
});

function onDone(): void {
  closeDialogs();
  void draft.done();
}

/** A name, and then a deck or the numbers of a paper one. */
export function NewCharacter() {
  const editing = draft.use();
  if (!editing.loaded) return <SaveNotices editing={editing} />;
  const { name, seat, deck_id, paper, real_dice, hp, act, colors, scores } = editing.body;
  const { change } = draft;
  const usualName = isGm.value ? "" : view.value.seat.name;
  const called = name.trim() || usualName;
  const unnamed = () => toast("Give the character a name.", "error");

  function fromDeck(deck: DeckInPlay) {
    if (!called && !deck.name) return unnamed();
    return send({ type: "nor.create-character", name: called || deck.name, deck, seat }, { onDone });
  }

  return (
    <div class="nor-new">
      <SaveNotices editing={editing} />
      <div class="form-row">
        <TextField
          label="Character's name"
          value={name}
          placeholder={usualName}
          onChange={(name) => change({ name })}
          maxLength={60}
        />
        <PlayedBy value={seat} onChange={(seat) => change({ seat })} />
        <Segmented
          label="Cards"
          value={paper ? "paper" : "deck"}
          onChange={(source) => change({ paper: source === "paper" })}
          choices={SOURCES}
        />
      </div>
      {paper ? (
        <PaperForm
          numbers={{ hp, act, colors, scores }}
          onChange={change}
          verb="Join the party"
          onSave={(numbers) =>
            called
              ? send(
                  { type: "nor.create-paper-character", name: called, seat, types_rolls: real_dice, ...numbers },
                  { onDone },
                )
              : unnamed()
          }
        >
          <Toggle
            label="I roll real dice"
            hint="The table asks what came up."
            value={real_dice}
            onChange={(real_dice) => change({ real_dice })}
          />
        </PaperForm>
      ) : (
        <DeckEditor id={deck_id} onOpen={(deck_id) => change({ deck_id })} onUse={fromDeck} />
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
