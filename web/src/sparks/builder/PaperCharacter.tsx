import { useState } from "preact/hooks";
import { pickCard } from "../../cards";
import type { BonusInfo, Card } from "../../generated/types";
import { send } from "../../table";
import { Button, CardStrip, Dialog, Form, Select, TextField } from "../../ui";
import { capitalized } from "../../ui/words";
import { type Ability, build, closeBuilder, nameFor } from "./build";

/** A character whose cards lie on a real table. Only the character card is asked for. */
export function PaperCharacter({ bonuses, onClose }: { bonuses: BonusInfo[]; onClose: () => void }) {
  const [name, setName] = useState(nameFor(build.value));
  const [line, setLine] = useState("");
  const [card, setCard] = useState<Card>();
  const [bonus, setBonus] = useState<Ability>("rage");
  function create() {
    const { replaces, seat } = build.value;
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
        <TextField label="Name" value={name} onChange={setName} maxLength={60} required />
        {card ? (
          <CardStrip card={card} note="Tap to remove" onClick={() => setCard(undefined)} />
        ) : (
          <>
            <TextField
              label="Character card"
              value={line}
              onChange={setLine}
              placeholder="2/1 first strike 1R"
              hint="Power and toughness, any keywords, then the cost."
              maxLength={200}
              required
              autofocus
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
