/** A quest's state and steps, to tick off and to write. */
import type { Page, QuestChange, QuestStep } from "../generated/types";
import { Button, call, capitalized, classes, Icon, Segmented, toastError } from "../ui";

const STATES = (["open", "done", "failed"] as const).map((state) => [state, capitalized(state)] as const);

export function Quest({ id, page, mine }: { id: string; page: Page; mine: boolean }) {
  const change = (it: Omit<QuestChange, "id">) => call("advance_quest", { id, ...it }).catch(toastError);
  const state = page.state ?? "open";
  return (
    <div class="journal-quest">
      {mine ? (
        <Segmented label="The quest is" value={state} choices={STATES} onChange={(it) => change({ state: it })} />
      ) : (
        <span class="label">Quest {state}</span>
      )}
      <ul>
        {page.steps?.map(({ text = "", done = false, hidden }, index) => (
          <li key={index} class={classes("row", hidden && !done && "gm")}>
            <label class="row grow">
              <input
                type="checkbox"
                checked={done}
                disabled={!mine}
                onClick={(event) => {
                  // The box shows what the host has, so a refused tick leaves no trace.
                  event.preventDefault();
                  change({ step: text, done: !done });
                }}
              />
              {hidden && !done && <Icon name="eyeOff" />}
              {done ? <s>{text}</s> : text}
            </label>
            {mine && hidden && !done && (
              <Button kind="quiet" aria-label={`Reveal: ${text}`} onClick={() => change({ step: text, hidden: false })}>
                Reveal
              </Button>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}

/** The last row is always empty, and typing in it adds a step. */
export function StepsEditor({ steps, onChange }: { steps: QuestStep[]; onChange: (steps: QuestStep[]) => void }) {
  const rows: QuestStep[] = steps.length < 100 ? [...steps, {}] : steps;
  const put = (index: number, step: QuestStep) => onChange(Object.assign([...steps], { [index]: step }));
  return (
    <fieldset class="col" aria-label="Steps">
      {rows.map((step, index) => (
        <div key={index} class="row">
          <input
            class="input"
            aria-label={`Step ${index + 1}`}
            placeholder="Add a step"
            maxLength={200}
            value={step.text ?? ""}
            onInput={(event) => put(index, { ...step, text: event.currentTarget.value })}
            onKeyDown={(event) => {
              if (event.key !== "Enter" || event.ctrlKey || event.metaKey || event.isComposing) return;
              event.preventDefault();
              event.currentTarget.closest("fieldset")?.querySelectorAll("input")[index + 1]?.focus();
            }}
          />
          {index < steps.length && (
            <>
              <Button
                kind="quiet"
                icon="eyeOff"
                label={`Hide step ${index + 1} until it is done`}
                aria-pressed={Boolean(step.hidden)}
                onClick={() => put(index, { ...step, hidden: !step.hidden })}
              />
              <Button
                kind="quiet"
                icon="trash"
                label={`Remove step ${index + 1}`}
                onClick={() => onChange(steps.filter((it) => it !== step))}
              />
            </>
          )}
        </div>
      ))}
    </fieldset>
  );
}
