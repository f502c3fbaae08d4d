/** Text that is played by hand: a button for each step that the table recognises, and the manual verbs for the rest. */
import { useEffect, useState } from "preact/hooks";
import { Button, Form, Icon, Symbols, TextField } from "../../ui";
import { openCard } from "../manual/CardDialog";
import { openTableVerbs } from "../manual/TableVerbs";
import { More } from "../manual/Verbs";
import { isGm, lookOf } from "../store";
import type { Asking } from "./asking";
import { OptionButton } from "./OptionButton";
import { QuestionFrame } from "./QuestionFrame";

function TypedStep({ asking }: { asking: Asking<"manual"> }) {
  const [text, setText] = useState("");
  useEffect(() => setText(""), [asking.id]);
  return (
    <More label="Write a step">
      <Form onSubmit={() => text.trim() && asking.answer({ text })}>
        <TextField
          label="Step"
          hint="As a card would say it: Draw two cards."
          maxLength={400}
          value={text}
          onChange={setText}
        />
        <Button type="submit" disabled={!text.trim()}>
          Take this step
        </Button>
      </Form>
    </More>
  );
}

export function ManualSheet({ asking }: { asking: Asking<"manual"> }) {
  const { subject, player, topic, steps, taken } = asking.question;
  const take = (id: string) => () => asking.answer({ picks: [id] });
  const ruling = steps.find(({ id }) => id === "ruling");
  const save = steps.find(({ id }) => id === "save");
  const recognised = steps.filter((step) => step !== ruling && step !== save);
  return (
    <QuestionFrame asking={asking}>
      {ruling && (
        <>
          <Button kind="primary" big icon="crown" onClick={take(ruling.id)}>
            {ruling.label}
          </Button>
          <p class="small">
            <Symbols text={`${ruling.note}.`} />
          </p>
        </>
      )}
      {recognised.length > 0 && (
        <fieldset class="guided-steps" aria-label="Steps">
          {recognised.map(({ id, label, note }) => (
            <OptionButton key={id} label={label} note={note} onClick={take(id)} />
          ))}
        </fieldset>
      )}
      {taken.length > 0 && (
        <ol class="guided-taken small" aria-label="Steps taken">
          {taken.map((label, index) => (
            <li key={index}>
              <Icon name="check" /> <Symbols text={label} />
            </li>
          ))}
        </ol>
      )}
      <p class="small muted">
        {recognised.length > 0 ? "For the rest, hold" : "Hold"} or right-click any card to move or change it.
      </p>
      <div class="sheet-buttons">
        <Button icon="hand" onClick={() => openTableVerbs(player)}>
          Draw, life, tokens…
        </Button>
        {lookOf(subject) && <Button onClick={() => openCard(subject)}>This card…</Button>}
      </div>
      {topic === "by-hand" && <TypedStep asking={asking} />}
      <div class="sheet-buttons guided-done">
        <Button kind={ruling ? undefined : "primary"} big icon="check" onClick={() => asking.answer({})}>
          It is done
        </Button>
        {save && isGm.value && (
          <Button big icon="crown" onClick={take(save.id)}>
            {save.label}
          </Button>
        )}
      </div>
    </QuestionFrame>
  );
}
