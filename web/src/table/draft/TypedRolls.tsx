import { useEffect, useRef, useState } from "preact/hooks";
import { Button, Form, isPhone } from "../../ui";

const MOST_FACES = 20;

/** The results of real dice, one for each number of sides in `dice`. A lone die takes one tap on its face. */
export function TypedRolls({ dice, onRolls }: { dice: number[]; onRolls: (rolls: number[]) => void }) {
  const [rolls, setRolls] = useState(dice.map(() => ""));
  const first = useRef<HTMLInputElement>(null);
  const [only = 0] = dice;
  const faces = dice.length === 1 && only <= MOST_FACES ? Array.from({ length: only }, (_, index) => index + 1) : [];
  useEffect(() => {
    // A phone's keyboard would cover the faces.
    if (!(isPhone.value && faces.length > 0)) first.current?.focus();
  }, []);
  return (
    <>
      <div class="die-faces">
        {faces.map((face) => (
          // The field below serves the keyboard better than twenty stops would.
          <Button key={face} aria-label={`I rolled ${face}`} tabIndex={-1} onClick={() => onRolls([face])}>
            {face}
          </Button>
        ))}
      </div>
      <Form class="form-row" onSubmit={() => onRolls(rolls.map(Number))}>
        {dice.map((sides, index) => (
          <label key={index} class="form-field">
            <span class="label">Your d{sides}</span>
            <input
              ref={index === 0 ? first : undefined}
              class="input"
              type="number"
              inputMode="numeric"
              min={1}
              max={sides}
              required
              value={rolls[index]}
              onInput={(event) => setRolls(rolls.with(index, event.currentTarget.value))}
            />
          </label>
        ))}
        <Button kind="primary" type="submit">
          Use my roll
        </Button>
      </Form>
    </>
  );
}
