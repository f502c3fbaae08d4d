/** Dialogs for telling Manatable about a paper card that was played at a real table. */
import { useState } from "preact/hooks";
import { CardPicker } from "../cards";
import type { AnyCommand, PlayerView, SparksNameCard } from "../generated/types";
import { More, NameOrMakeUp, objectsIn, send, tap, view, type Wanted } from "../table";
import { Button, Dialog, Form, openDialog, Select, TextField } from "../ui";

type Kind = NonNullable<SparksNameCard["kind"]>;

const KINDS: Kind[] = ["Sorcery", "Instant", "Enchantment", "Artifact", "Creature"];

function handOf(id: string) {
  const player = view.value.players[id];
  return player ? objectsIn(player, "hand") : [];
}

function PlayRealCard({ player, onClose }: { player: string; onClose: () => void }) {
  const [name, setName] = useState("");
  const [cost, setCost] = useState("");
  const [kind, setKind] = useState<Kind>("Sorcery");

  async function play(card: Partial<SparksNameCard>) {
    const known = handOf(player).find((obj) => obj.card === card.card);
    if (!known && !(await send({ type: "sparks.name-card", player, ...card }))) return;
    onClose();
    const named = known ?? handOf(player).at(-1);
    if (named) tap(named.id);
  }

  return (
    <Dialog title="Play a real card" onClose={onClose}>
      <p class="muted">Name the card, and the table casts it. It then remembers the card, for the next time.</p>
      <More label="It is not in the library">
        <Form onSubmit={() => play({ name, cost, kind })}>
          <Select label="Type" value={kind} onChange={setKind} choices={KINDS.map((one) => [one, one])} />
          <TextField
            label="Name"
            value={name}
            onChange={setName}
            maxLength={100}
            placeholder={kind === "Creature" ? "Wolf 2/2 trample" : "Fire spell"}
          />
          <TextField label="Cost" value={cost} onChange={setCost} maxLength={30} placeholder="1R" />
          <Button type="submit" kind="primary">
            Cast it
          </Button>
        </Form>
      </More>
      <CardPicker compact autofocus within="-t:land" onPick={({ key }) => play({ card: key })} />
    </Dialog>
  );
}

export function openPlayRealCard(player: string): void {
  openDialog((close) => <PlayRealCard player={player} onClose={close} />);
}

/** Asks for a creature, by name or as a line like `example`, and sends the command that is made of it. */
export function askForCreature(title: string, example: string, command: (wanted: Wanted) => AnyCommand): void {
  openDialog((close) => (
    <Dialog title={title} onClose={close}>
      <NameOrMakeUp example={example} within="t:creature" onAdd={(it) => send(command(it), { onDone: close })} />
    </Dialog>
  ));
}

export function openNamePet({ id, name }: PlayerView): void {
  askForCreature(`${name}'s pet`, "Wolf 2/2 1G", (wanted) => ({ type: "sparks.name-pet", player: id, ...wanted }));
}
