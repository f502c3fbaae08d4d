import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Icon, Symbols } from "../../ui";
import { onUpdate } from "../connection";
import { isTalk, log } from "../store";
import { textOf } from "./LogLine";

/** Chat and whispers that came while no log was on screen. Play would soon push them off the ticker. */
const unread = signal(0);
let logsShown = 0;

onUpdate((_, { log: added = [] }) => {
  if (logsShown === 0) unread.value += added.filter(({ lines }) => lines.some(isTalk)).length;
});

/** Marks chat as read for as long as the calling component, which shows the whole log, is drawn. */
export function useReading(): void {
  useEffect(() => {
    logsShown++;
    unread.value = 0;
    return () => void logsShown--;
  }, []);
}

/** The last thing that happened, as the button that opens the log where that is out of sight. */
export function Ticker({ onOpen }: { onOpen: () => void }) {
  const last = log.value.findLast(({ undone }) => !undone);
  const line = last?.lines.findLast(({ sums }) => sums.length) ?? last?.lines.at(-1);
  return (
    <button type="button" class="ticker" onClick={onOpen}>
      <Icon name="chat" />
      <span class="sr-only">Log and chat.</span>
      {unread.value > 0 && <b class="chip">{unread.value} unread</b>}
      <span key={last?.id} class="grow">
        <Symbols text={line ? textOf([line]) : "Nothing has happened yet."} />
      </span>
      <Icon name="chevronUp" />
    </button>
  );
}
