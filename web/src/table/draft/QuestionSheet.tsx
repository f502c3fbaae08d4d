import { Button, clamp, Form, Stepper, Symbols } from "../../ui";
import { type Asking, questionSheets } from "./asking";
import { ManualSheet } from "./ManualSheet";
import { PickSheet } from "./PickSheet";
import { QuestionFrame } from "./QuestionFrame";
import { Sorter } from "./Sorter";
import { TypedRolls } from "./TypedRolls";

function NumberSheet({ asking }: { asking: Asking<"number"> }) {
  const { least, most, title } = asking.question;
  if (asking.question.topic === "roll") {
    return (
      <QuestionFrame asking={asking}>
        <TypedRolls dice={[most]} onRolls={([number]) => asking.answer({ number })} />
      </QuestionFrame>
    );
  }
  const number = clamp(asking.partial.number ?? least, least, most);
  return (
    <QuestionFrame asking={asking}>
      <Form class="row" onSubmit={() => asking.answer({ number })}>
        <Stepper
          label={title}
          value={number}
          min={least}
          max={most}
          onChange={(value) => asking.edit({ number: value })}
        />
        <Button kind="primary" big type="submit" class="grow">
          Use {number}
        </Button>
      </Form>
    </QuestionFrame>
  );
}

function DistributeSheet({ asking }: { asking: Asking<"distribute"> }) {
  const { options, total, least_each: least } = asking.question;
  const amounts = Object.fromEntries(options.map(({ id }) => [id, asking.partial.amounts?.[id] ?? least]));
  const left = Object.values(amounts).reduce((rest, amount) => rest - amount, total);
  return (
    <QuestionFrame asking={asking}>
      <ul class="terms options">
        {options.map(({ id, label, note }) => (
          <li key={id}>
            <span>
              <b>
                <Symbols text={label} />
              </b>{" "}
              <span class="muted">{note}</span>
            </span>
            <Stepper
              label={label}
              value={amounts[id] ?? least}
              min={least}
              max={total}
              onChange={(amount) => asking.edit({ amounts: { ...amounts, [id]: amount } })}
            />
          </li>
        ))}
      </ul>
      <Button kind="primary" big disabled={left !== 0} onClick={() => asking.answer({ amounts })}>
        {left === 0 ? `Share out ${total}` : left > 0 ? `${left} still to place` : `${-left} too many`}
      </Button>
    </QuestionFrame>
  );
}

function ConfirmSheet({ asking }: { asking: Asking<"confirm"> }) {
  return (
    <QuestionFrame asking={asking}>
      <div class="sheet-buttons">
        <Button kind="primary" big onClick={() => asking.answer({ yes: true })}>
          <span>
            <Symbols text={asking.question.yes} />
          </span>
        </Button>
        <Button big onClick={() => asking.answer({ yes: false })}>
          <span>
            <Symbols text={asking.question.no} />
          </span>
        </Button>
      </div>
    </QuestionFrame>
  );
}

/** The sheet for a question: the game's own for its topic, or else the one for its kind. */
export function QuestionSheet({ asking }: { asking: Asking }) {
  const Own = questionSheets[asking.question.topic];
  return Own ? <Own asking={asking} /> : <PlainQuestionSheet asking={asking} />;
}

export function PlainQuestionSheet({ asking }: { asking: Asking }) {
  const { question } = asking;
  switch (question.kind) {
    case "pick":
      return <PickSheet asking={{ ...asking, question }} />;
    case "order":
      return <Sorter asking={{ ...asking, question }} />;
    case "number":
      return <NumberSheet asking={{ ...asking, question }} />;
    case "distribute":
      return <DistributeSheet asking={{ ...asking, question }} />;
    case "confirm":
      return <ConfirmSheet asking={{ ...asking, question }} />;
    case "manual":
      return <ManualSheet asking={{ ...asking, question }} />;
  }
}
