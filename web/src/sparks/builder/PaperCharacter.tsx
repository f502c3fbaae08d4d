import { useState } from "preact/hooks";
import { pickCard } from "../../cards";
import type { Card } from "../../generated/types";
import { isGm, PlayedBy, send } from "../../table";
import { Button, CardStrip, capitalized, Dialog, Form, openDialog, Select, TextField, useCall } from "../../ui";
import { type Ability, build, closeBuilder, nameFor } from "./build";

/** A character whose cards lie on a real table. Only the character card is asked for. */
function PaperCharacter({ onClose }: { onClose: () => void }) {
  const bonuses = useCall("sparks_world", {}).data?.bonuses ?? [];
  const [name, setName] = useState(build.value.name ?? (isGm.value ? "" : nameFor(build.value)));
  const [seat, setSeat] = useState(build.value.seat ?? "");
  const [line, setLine] = useState("");
  const [card, setCard] = useState<Card | undefined>(build.value.character?.card);
  const [bonus, setBonus] = useState<Ability>(build.value.ability ?? "rage");
  function create() {
    const { replaces } = build.value;
    const onDone = () => {
      onClose();
      closeBuilder();
    };
    void send(
      { type: "sparks.create-character", paper: true, name, bonus, card: card?.key, line, replaces, seat },
      { onDone },
    );
  }
  return (
    <Dialog title="A character with real cards" onClose={onClose}>
      <Form onSubmit={create}>
        <TextField label="Name" value={name} onChange={setName} maxLength={60} required autofocus={!name} />
        <PlayedBy value={seat} onChange={setSeat} />
        {card ? (
          <CardStrip card={card} note="Tap to remove" onClick={() => setCard(undefined)} />
        ) : (
          <>
            <TextField
              label="Character card"
              value={line}
              onChange={setLine}
              placeholder="Human Warrior 2/1 first strike 1R"
              hint="What it is, power and toughness, any keywords, then the cost."
              maxLength={200}
              required
              autofocus={Boolean(name)}
            />
            <Button
              icon="search"
              onClick={() => pickCard("Character card", setCard, { within: "t:creature", compact: true })}
            >
              Or find it by name
            </Button>
          </>
        )}
        <Select
          label="Bonus ability"
          value={bonus}
          onChange={setBonus}
          choices={bonuses.map(({ ability }) => [ability, capitalized(ability)])}
          hint={bonuses.find(({ ability }) => ability === bonus)?.levels[0]}
        />
        <Button type="submit" kind="primary" big>
          Join the party
        </Button>
      </Form>
    </Dialog>
  );
}

export function openPaperCharacter(): void {
  openDialog((close) => <PaperCharacter onClose={close} />);
}
