import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { LogEntry } from "../../generated/types";
import { Button, classes } from "../../ui";
import { loadOlderLog, onUpdate, redo, rewind } from "../connection";
import { isGm, isTalk, lastPlay, log, moreLog } from "../store";
import { LogLine, textOf } from "./LogLine";
import { useReading } from "./Ticker";
import "./log.css";

const NEAR_END_PX = 60;

function Entry({ entry, rewinding }: { entry: LogEntry; rewinding: boolean }) {
  const canRewind = rewinding && !entry.undone && entry.lines.some((line) => !isTalk(line) && line.kind !== "undo");
  return useMemo(
    () => (
      <div class={classes("log-entry", entry.undone && "undone")}>
        {canRewind && (
          <Button
            kind="line"
            icon="undo"
            class="log-rewind"
            aria-label={`Rewind to here, before: ${textOf(entry.lines)}`}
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
  const lastTop = useRef(0);
  const [rewinding, setRewinding] = useState(false);
  const entries = log.value;
  useReading();
  const justUndone = entries.some(({ undone }) => undone) && lastPlay()?.lines.some(({ kind }) => kind === "undo");
  const follow = () => following.current && element.current?.scrollTo(0, element.current.scrollHeight);

  useLayoutEffect(() => void follow(), [entries, rewinding]);
  useEffect(() => {
    const sizes = new ResizeObserver(follow);
    if (element.current) sizes.observe(element.current);
    void document.fonts.ready.then(follow);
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
          // Only scrolling back lets go of the end. A box that has just shrunk is far from it too.
          const wentBack = scrollTop < lastTop.current;
          following.current = scrollHeight - scrollTop - clientHeight < NEAR_END_PX || (following.current && !wentBack);
          lastTop.current = scrollTop;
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
          {justUndone && (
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
        <p key={entry.id}>{textOf(entry.lines)}</p>
      ))}
    </div>
  );
}
