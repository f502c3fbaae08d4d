import { useState } from "preact/hooks";
import type { SparksEnemy } from "../../generated/types";
import { Button, Form, TextField } from "../../ui";
import { Shelf } from "../builder/Shelf";

/** A creature from the world's sets, from the whole library by name, or typed as a line. */
export function ChooseEnemy({ onPick }: { onPick: (enemy: SparksEnemy) => void }) {
  const [line, setLine] = useState("");
  return (
    <>
      <Form class="form-row" onSubmit={() => onPick({ line })}>
        <TextField
          label="Type an enemy"
          value={line}
          onChange={setLine}
          placeholder="Ogre 3/3 trample 2R"
          maxLength={200}
          required
        />
        <Button type="submit">Add it</Button>
      </Form>
      <Shelf
        request={{ purpose: "enemy" }}
        title="Or pick a creature"
        limits="from this world; any other can be found by name"
        onPick={({ card }) => onPick({ card: card.key })}
      />
    </>
  );
}
