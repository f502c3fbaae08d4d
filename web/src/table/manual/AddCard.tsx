import { useState } from "preact/hooks";
import { CardPicker } from "../../cards";
import { Button, closeDialogs, Dialog, Form, openDialog, Select, Stepper, TextField, Toggle } from "../../ui";
import { send } from "../draft/draft";
import { isGm, nameOf, view } from "../store";
import { DESTINATIONS, type Destination } from "./destinations";

export type Wanted = { card: string } | { line: string };

/** A card from the library by a few letters of its name, or one made up as a line. `within` narrows the search. */
export function NameOrMakeUp({
  example,
  within,
  onAdd,
}: {
  example: string;
  within?: string;
  onAdd: (wanted: Wanted) => void;
}) {
  const [line, setLine] = useState("");
  return (
    <>
      <Form class="form-row" onSubmit={() => onAdd({ line })}>
        <TextField label="Make one up" placeholder={example} value={line} onChange={setLine} maxLength={200} required />
        <Button type="submit" icon="plus">
          Add it
        </Button>
      </Form>
      <h3 class="label">Or find it by name</h3>
      <CardPicker compact autofocus within={within} onPick={(card) => onAdd({ card: card.key })} />
    </>
  );
}

function AddCardDialog({ player, onClose }: { player: string; onClose: () => void }) {
  const [zone, setZone] = useState<Destination>("battlefield");
  const [count, setCount] = useState(1);
  const [token, setToken] = useState(false);
  const [hidden, setHidden] = useState(false);
  const add = (what: Wanted) =>
    send({ type: "add-card", player, zone, count, token, hidden, ...what }, { onDone: closeDialogs });
  return (
    <Dialog title={`Add a card for ${nameOf(player)}`} class="verbs-dialog" onClose={onClose}>
      <div class="form-row">
        <Select label="Put it in" value={zone} onChange={setZone} choices={DESTINATIONS} />
        <Stepper label="Copies" value={count} min={1} max={100} onChange={setCount} />
        {zone === "battlefield" && <Toggle label="As a token" value={token} onChange={setToken} />}
        {isGm.value && view.value.players[player]?.side === "enemy" && (
          <Toggle label="Hidden" value={hidden} onChange={setHidden} />
        )}
      </div>
      <NameOrMakeUp example="Ogre 3/3 flying, or Clue" onAdd={add} />
    </Dialog>
  );
}

export function openAddCard(player: string): void {
  openDialog((close) => <AddCardDialog player={player} onClose={close} />);
}
