import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { LogEntry } from "../../generated/types";
import { Button, classes, Icon } from "../../ui";
import { loadOlderLog, onUpdate, redo, rewind } from "../connection";
import { isGm, log, moreLog } from "../store";
import { LogLine } from "./LogLine";
import "./log.css";

const NEAR_END_PX = 60;

function textOf({ lines }: LogEntry): string {
  return lines
    .map(({ spans, sums }) => [spans.map(({ text }) => text).join(""), sums.join("; ")].join(" ").trim())
    .join(" ");
}

function Entry({ entry, rewinding }: { entry: LogEntry; rewinding: boolean }) {
  const canRewind =
    rewinding && !entry.undone && entry.lines.some(({ kind }) => !["chat", "whisper", "undo"].includes(kind));
  return useMemo(
    () => (
      <div class={classes("log-entry", entry.undone && "undone")}>
        {canRewind && (
          <Button
            kind="line"
            icon="undo"
            class="log-rewind"
            aria-label={`Rewind to here, before:  ${textOf(entry)}`}
            onClick={() => rewind(entry.id)}
          >
            Rewind to here
          </Button>
        )}
        {entry.undone && <span class="sr-only">Undone:</span>}
        {entry.lines.map((line, index) => (
          <LogLine key={index} line={line} />
        ))}
      </div>
    ),
    [entry, canRewind],
  );
}

/** What has happened, newest last. It follows the end unless the reader has scrolled back. */
export function Log() {
  const element = useRef<HTMLElement>(null);
  const following = useRef(true);
  const [rewinding, setRewinding] = useState(false);
  const entries = log.value;
  const follow = () => following.current && element.current?.scrollTo(0, element.current.scrollHeight);

  useLayoutEffect(() => void follow(), [entries, rewinding]);
  useEffect(() => {
    const sizes = new ResizeObserver(follow);
    if (element.current) sizes.observe(element.current);
    return () => sizes.disconnect();
  }, []);

  return (
    <>
      <section
        ref={element}
        class="log scrolling"
        aria-label="Log"
        tabIndex={0}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          following.current = scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
        }}
      >
        {moreLog.value && (
          <Button kind="quiet" onClick={loadOlderLog}>
            Show earlier
          </Button>
        )}
        {entries.length === 0 && <p class="muted">What happens at the table is written here, with its sums.</p>}
        {entries.map((entry) => (
          <Entry key={entry.id} entry={entry} rewinding={rewinding} />
        ))}
      </section>
      {isGm.value && entries.length > 0 && (
        <div class="log-tools">
          <Button kind="quiet" icon="clock" aria-pressed={rewinding} onClick={() => setRewinding(!rewinding)}>
            Rewind…
          </Button>
          {entries.some(({ undone }) => undone) && (
            <Button kind="quiet" icon="redo" onClick={redo}>
              Redo
            </Button>
          )}
        </div>
      )}
    </>
  );
}

/** Speaks each new entry. It is apart from the log, which a phone keeps folded away. */
export function Announcer() {
  const [spoken, setSpoken] = useState<LogEntry[]>([]);
  useEffect(
    () =>
      onUpdate((_, { log: added = [] }) => added.length && setSpoken((earlier) => [...earlier.slice(-4), ...added])),
    [],
  );
  return (
    <div class="sr-only" role="log" aria-live="polite">
      {spoken.map((entry) => (
        <p key={entry.id}>{textOf(entry)}</p>
      ))}
    </div>
  );
}

/** The last thing that happened, as the button that opens the log on a phone. */
export function Ticker({ onOpen }: { onOpen: () => void }) {
  const last = log.value.findLast(({ undone }) => !undone);
  const line = last?.lines.findLast(({ sums }) => sums.length) ?? last?.lines.at(-1);
  return (
    <button type="button" class="ticker" onClick={onOpen}>
      <Icon name="chat" />
      <span class="sr-only">Log and chat.</span>
      <span key={last?.id} class="grow">
        {last && line ? textOf({ ...last, lines: [line] }).replace(/[{}]/g, "") : "Nothing has happened yet."}
      </span>
      <Icon name="chevronUp" />
    </button>
  );
}
