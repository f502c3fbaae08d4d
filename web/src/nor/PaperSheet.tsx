/** The numbers of a character whose deck is a real one. */
import type { ComponentChildren } from "preact";
import { ownDraft, SaveNotices, Unread } from "../binder";
import { RuleLink, send } from "../table";
import { Button, COLOR_NAMES, Counted, Dialog, Form, openDialog, Pip, Problem } from "../ui";
import { type Hero, STATS } from "./game";

type Numbers = Pick<Hero["sheet"], "hp" | "act" | "colors" | "scores">;

export const NO_NUMBERS: Numbers = {
  hp: 20,
  act: 4,
  colors: "",
  scores: { BOD: 2, ARC: 2, TCH: 2, REF: 2, KNO: 2, CHA: 2 },
};

const DEAL = 12;

interface Props {
  numbers: Numbers;
  onChange: (changed: Partial<Numbers>) => void;
  verb: string;
  onSave: (numbers: Numbers) => unknown;
  children?: ComponentChildren;
}

export function PaperForm({ numbers, onChange: change, verb, onSave, children }: Props) {
  const { hp, act, colors, scores } = numbers;
  const total = STATS.reduce((sum, { stat }) => sum + (scores[stat] ?? 0), 0);
  return (
    <Form class="form nor-paper" onSubmit={() => onSave(numbers)}>
      <div class="form-row">
        <Counted label="HP" hint="Lands, at least 20" value={hp} min={1} max={1000} onChange={(hp) => change({ hp })} />
        <Counted label="ACT" hint="Card types" value={act} min={0} max={7} onChange={(act) => change({ act })} />
      </div>
      {hp < NO_NUMBERS.hp && (
        <Problem>
          HP is never under {NO_NUMBERS.hp}, however few lands the deck has. <RuleLink rule="character" />
        </Problem>
      )}
      <fieldset class="nor-colors">
        <legend class="small muted">
          <span class="label">Colours</span> In the deck's mana costs
        </legend>
        {[..."WUBRG"].map((color) => (
          <Button
            key={color}
            kind={colors.includes(color) ? "primary" : "line"}
            aria-pressed={colors.includes(color)}
            onClick={() => change({ colors: colors.includes(color) ? colors.replace(color, "") : colors + color })}
          >
            <span aria-hidden="true">
              <Pip symbol={color} />
            </span>{" "}
            {COLOR_NAMES[color]}
          </Button>
        ))}
      </fieldset>
      <p class="small muted">
        Draw twelve cards and lay them in six piles, at most four to a pile. A land goes anywhere.{" "}
        <RuleLink rule="stat-piles" />
      </p>
      <div class="nor-paper-scores">
        {STATS.map(({ stat, takes, color }) => (
          <Counted
            key={stat}
            label={stat}
            hint={`${takes}, ${COLOR_NAMES[color]}`}
            value={scores[stat] ?? 0}
            min={0}
            max={4}
            onChange={(score) => change({ scores: { ...scores, [stat]: score } })}
          />
        ))}
      </div>
      {total > DEAL ? (
        <Problem>{`${total} cards placed, but a deal is ${DEAL}. Only cards drawn later add to the piles.`}</Problem>
      ) : (
        <p class="small muted" role="status">
          {total} of {DEAL} cards placed.
        </p>
      )}
      {children}
      <Button kind="primary" big type="submit">
        {verb}
      </Button>
    </Form>
  );
}

const draft = ownDraft<"nor.numbers-draft">({ type: "nor.numbers-draft", player: "", name: "", ...NO_NUMBERS });

function PaperSheet({ hero: { player, sheet }, onClose }: { hero: Hero; onClose: () => void }) {
  const editing = draft.use();
  const title = `${player.name}'s numbers`;
  if (!editing.loaded) return <Unread editing={editing} title={title} onClose={onClose} />;
  const begun = editing.body.player === player.id;
  const { hp, act, colors, scores } = begun ? editing.body : sheet;
  const numbers = { hp, act, colors: colors.replace("C", ""), scores };
  function onDone() {
    onClose();
    if (begun) void draft.done();
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <SaveNotices editing={editing} />
      <PaperForm
        numbers={numbers}
        onChange={(changed) => draft.change({ ...numbers, ...changed, player: player.id, name: player.name })}
        verb="Save the numbers"
        onSave={() => send({ type: "nor.edit-paper-character", player: player.id, ...numbers }, { onDone })}
      >
        {begun && (
          <div class="row between">
            <span class="small muted">A draft, until you save it.</span>
            <Button kind="quiet" onClick={onDone}>
              Discard changes
            </Button>
          </div>
        )}
      </PaperForm>
    </Dialog>
  );
}

export function openPaperSheet(hero: Hero): void {
  openDialog((close) => <PaperSheet hero={hero} onClose={close} />);
}
