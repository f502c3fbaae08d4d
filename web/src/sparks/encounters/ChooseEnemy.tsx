import { useState } from "preact/hooks";
import type { SparksEnemy } from "../../generated/types";
import { Button, call, Form, Problem, TextField, useAction } from "../../ui";
import { Shelf } from "../builder/Shelf";

/** A creature from the world's sets, from the whole library by name, or typed as a line. */
export function ChooseEnemy({ onPick }: { onPick: (enemy: SparksEnemy) => void }) {
  const [line, setLine] = useState("");
  // A line is read before it is taken, so that a slip can be put right where it was typed.
  const add = useAction(async () => {
    await call("sparks_appraisal", { encounter: { name: "Any", enemies: [{ line }] } });
    onPick({ line });
  });
  return (
    <>
      <Form class="form-row" onSubmit={add.run}>
        <TextField
          label="Type an enemy"
          value={line}
          onChange={setLine}
          placeholder="Ogre 3/3 trample 2R (the cost counts toward the budget)"
          maxLength={200}
          required
        />
        <Button type="submit">Add it</Button>
      </Form>
      <Problem>{add.error}</Problem>
      <Shelf
        request={{ purpose: "enemy" }}
        title="Or pick a creature"
        limits="from this world; any other can be found by name"
        onPick={({ card }) => onPick({ card: card.key })}
      />
    </>
  );
}
