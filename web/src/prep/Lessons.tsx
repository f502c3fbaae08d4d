/** For a solo player: each rule in a sentence or two, when it first comes up. */
import { asking, log, openRules, send } from "../table";
import { Button, Icon } from "../ui";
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
  const [rule, ...later] = dueRules();
  const lesson = rule && story.value.solo?.lessons[rule];
  if (!lesson) return null;
  return (
    <section class="prep-lesson" aria-label="A rule">
      <b>
        <Icon name="spark" /> {lesson.title}
      </b>
      <p>{lesson.text}</p>
      <div class="row">
        <Button kind="line" onClick={() => send({ type: "put-lessons-away", rules: [rule] })}>
          Got it
        </Button>
        <Button kind="quiet" icon="book" onClick={() => openRules(rule)}>
          Full rule
        </Button>
        {later.length > 0 && <span class="small muted end">{later.length} more</span>}
      </div>
    </section>
  );
}
