import { useState } from "preact/hooks";
import { SaveNotices } from "../../binder";
import { pickCard } from "../../cards";
import type { Card } from "../../generated/types";
import { isGm, PlayedBy, send, view } from "../../table";
import { Button, CardStrip, capitalized, Dialog, Form, openDialog, Select, TextField, useCall } from "../../ui";
import { buildDraft, closeBuilder } from "./build";

/** A character whose cards lie on a real table. Only the character card is asked for. */
function PaperCharacter({ onClose }: { onClose: () => void }) {
  const bonuses = useCall("sparks_world", {}).data?.bonuses ?? [];
  const editing = buildDraft.use();
  const [picked, setPicked] = useState<Card>();
  const { change } = buildDraft;
  const { name, seat, replaces, ability } = editing.body;
  const { card: key, line } = editing.body.paper ?? { card: editing.body.card, line: "" };
  const card = picked?.key === key ? picked : editing.cards[key];
  const bonus = ability ?? "rage";
  const usualName = isGm.value ? "" : view.value.seat.name;
  function setCard(chosen?: Card) {
    setPicked(chosen);
    void change({ paper: { card: chosen?.key ?? "", line } });
  }
  function create() {
    const called = name.trim() || usualName;
    const onDone = () => {
      onClose();
      closeBuilder();
    };
    void send(
      { type: "sparks.create-character", paper: true, name: called, bonus, card: card?.key, line, replaces, seat },
      { onDone },
    );
  }
  return (
    <Dialog title="A character with real cards" onClose={onClose}>
      <SaveNotices editing={editing} />
      {editing.loaded && (
        <Form onSubmit={create}>
          <TextField
            label="Name"
            value={name}
            placeholder={usualName}
            onChange={(name) => change({ name })}
            maxLength={60}
            required={!usualName}
            autofocus={!(name || usualName)}
          />
          <PlayedBy value={seat} onChange={(seat) => change({ seat })} />
          {card ? (
            <CardStrip card={card} note="Tap to remove" onClick={() => setCard(undefined)} />
          ) : (
            <>
              <TextField
                label="Character card"
                value={line}
                onChange={(line) => change({ paper: { card: "", line } })}
                placeholder="Human Warrior 2/1 first strike 1R"
                hint="What it is, power and toughness, any keywords, then the cost."
                maxLength={200}
                required
                autofocus={Boolean(name || usualName)}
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
            onChange={(ability) => change({ ability })}
            choices={bonuses.map(({ ability }) => [ability, capitalized(ability)])}
            hint={bonuses.find(({ ability }) => ability === bonus)?.levels[0]}
          />
          <Button type="submit" kind="primary" big>
            Join the party
          </Button>
        </Form>
      )}
    </Dialog>
  );
}

export function openPaperCharacter(): void {
  openDialog((close) => <PaperCharacter onClose={close} />);
}
