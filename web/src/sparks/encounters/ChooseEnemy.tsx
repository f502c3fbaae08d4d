import { useEffect, useRef, useState } from "preact/hooks";
import { cardMeant } from "../../cards";
import type { SparksEnemy } from "../../generated/types";
import { Button, call, Form, isPhone, Problem, TextField, useAction } from "../../ui";
import { Shelf } from "../builder/Shelf";

const HAS_STATS = /(^|\s)\d+\s*\/\s*\d/;

/** A creature from the world's sets, from the whole library by name, or typed as a line. */
export function ChooseEnemy({ onPick }: { onPick: (enemy: SparksEnemy) => void }) {
  const [line, setLine] = useState("");
  const madeUp = HAS_STATS.test(line);
  // A line is read before it is taken, so that a slip can be put right where it was typed.
  const add = useAction(async () => {
    await call("sparks_appraisal", { encounter: { name: "Any", enemies: [{ line }] } });
    onPick({ line });
  });
  const addByName = useAction(async () => {
    const { legal, illegal } = await call("sparks_shelf", { purpose: "enemy", query: line });
    const card = cardMeant(
      line,
      [...legal, ...illegal].map((listing) => listing.card),
    );
    // One that breaks a limit is left on the shelf, which says why.
    if (card && legal.some((listing) => listing.card === card)) onPick({ card: card.key });
  });
  // It also appears in a dialog that is already open. A phone's keyboard would cover the shelf.
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => void (isPhone.value || box.current?.querySelector("input")?.focus()), []);
  return (
    <div ref={box} class="col">
      <Form class="form-row" onSubmit={() => (madeUp ? add : addByName).run()}>
        <TextField
          label="Type an enemy"
          value={line}
          onChange={setLine}
          placeholder="A few letters of its name, or a line: Ogre 3/3 trample 2R"
          maxLength={200}
        />
        {madeUp && (
          <Button type="submit" kind="primary">
            Add it
          </Button>
        )}
      </Form>
      <Problem>{(madeUp ? add : addByName).error}</Problem>
      <Shelf
        request={{ purpose: "enemy" }}
        title="Pick a creature"
        search={madeUp ? "" : line}
        limits="from this world, cheapest first; any other can be found by name"
        onPick={({ card }) => onPick({ card: card.key })}
      />
    </div>
  );
}
