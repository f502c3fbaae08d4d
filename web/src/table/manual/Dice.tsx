import { useState } from "preact/hooks";
import { Button, Dialog, Form, openDialog, TextField, Toggle, toast } from "../../ui";
import { send } from "../draft/draft";
import { useLingering, Verbs } from "./Verbs";

const USUAL = ["d2", "d4", "d6", "d8", "d10", "d12", "d20", "d100"];

/** `typed` holds the results of real dice, such as "4 6", or nothing. */
export function rollDice(dice: string, secret: boolean, typed: string): Promise<boolean> {
  const rolls = typed
    .split(/[\s,+]+/)
    .filter(Boolean)
    .map(Number);
  if (rolls.every(Number.isSafeInteger)) return send({ type: "roll", dice, secret }, { rolls });
  toast("Type the results as whole numbers, such as 4 6.", "error");
  return Promise.resolve(false);
}

function DiceDialog({ onClose }: { onClose: () => void }) {
  const [dice, setDice] = useState("d20");
  const [typed, setTyped] = useState("");
  const [secret, setSecret] = useState(false);
  const roll = async (which: string) => (await rollDice(which, secret, typed)) && onClose();
  const closeAfter = useLingering(onClose);
  return (
    <Dialog title="Roll dice" onClose={onClose}>
      <Verbs label="One die">
        {USUAL.map((die) => (
          <Button key={die} data-repeats onClick={() => closeAfter(rollDice(die, secret, typed))}>
            {die}
          </Button>
        ))}
      </Verbs>
      <Form class="form-row" onSubmit={() => roll(dice)}>
        <TextField label="Dice" placeholder="3d6+2" value={dice} onChange={setDice} maxLength={20} required />
        <TextField label="Real results, if any" placeholder="4 6 1" value={typed} onChange={setTyped} />
        <Button kind="primary" icon="die" type="submit">
          Roll
        </Button>
      </Form>
      <Toggle label="In secret" hint="Only you and the GM see it." value={secret} onChange={setSecret} />
    </Dialog>
  );
}

export function openDice(): void {
  openDialog((close) => <DiceDialog onClose={close} />);
}
