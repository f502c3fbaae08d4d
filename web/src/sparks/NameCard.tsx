import { useState } from "preact/hooks";
import { CardPicker } from "../cards";
import type { SparksNameCard } from "../generated/types";
import { More, send } from "../table";
import { Button, Dialog, Form, openDialog, Select, TextField } from "../ui";

type Kind = NonNullable<SparksNameCard["kind"]>;
const KINDS: Kind[] = ["Sorcery", "Instant", "Enchantment", "Artifact", "Creature"];

function NameCard({ player, onClose }: { player: string; onClose: () => void }) {
  const [name, setName] = useState("");
  const [cost, setCost] = useState("");
  const [kind, setKind] = useState<Kind>("Sorcery");
  const show = (card: Partial<SparksNameCard>) =>
    send({ type: "sparks.name-card", player, ...card }, { onDone: onClose });
  return (
    <Dialog title="Play a real card" onClose={onClose}>
      <p class="muted">Tell the table which card it is. It then appears in your hand here, ready to cast.</p>
      <More label="It is not in the library">
        <Form onSubmit={() => show({ name, cost, kind })}>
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
            Add to my hand
          </Button>
        </Form>
      </More>
      <CardPicker compact autofocus within="-t:land" onPick={({ key }) => show({ card: key })} />
    </Dialog>
  );
}

export function openNameCard(player: string): void {
  openDialog((close) => <NameCard player={player} onClose={close} />);
}
