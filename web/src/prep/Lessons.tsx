/** For a solo player: each rule in a sentence or two, when it first comes up. */
import { useState } from "preact/hooks";
import { asking, log, openRules, send } from "../table";
import { Button, Icon, isPhone } from "../ui";
import { story } from "./story";

/** The open question's rule first, then those of the moment, then what the log has cited, latest first. */
function dueRules(): string[] {
  const { solo } = story.value;
  if (!solo) return [];
  const cited = [...new Set(log.value.flatMap(({ lines }) => lines.map(({ rule }) => rule)))].reverse();
  const rules = new Set([asking.value?.question.rule ?? "", ...solo.topics, ...cited]);
  return [...rules].filter((rule): rule is string => Boolean(rule && solo.lessons[rule]));
}

export function Lessons() {
  const [rule] = dueRules();
  const [opened, setOpened] = useState("");
  const lesson = rule && story.value.solo?.lessons[rule];
  if (!lesson) return null;
  // In a fight or a check, a phone needs its room for the table.
  const folded = isPhone.value && story.value.part?.begun && opened !== rule;
  const gotIt = (
    <Button kind="line" onClick={() => send({ type: "put-lessons-away", rules: [rule] })}>
      Got it
    </Button>
  );
  if (folded) {
    return (
      <section class="prep-lesson folded" aria-label="A rule">
        <button type="button" class="clip" aria-expanded={false} onClick={() => setOpened(rule)}>
          <Icon name="spark" /> <b>{lesson.title}</b> <Icon name="chevronDown" />
        </button>
        {gotIt}
      </section>
    );
  }
  return (
    <section class="prep-lesson" aria-label="A rule">
      <b>
        <Icon name="spark" /> {lesson.title}
      </b>
      <p>{lesson.text}</p>
      <div class="row">
        {gotIt}
        <Button kind="quiet" icon="book" onClick={() => openRules(rule)}>
          Full rule
        </Button>
      </div>
    </section>
  );
}
