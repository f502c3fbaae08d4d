import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { classes, Icon, Symbols } from "../../ui";
import { onUpdate } from "../connection";
import { isTalk, log } from "../store";
import { textOf } from "./LogLine";
import { type Harm, suffered } from "./suffered";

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

/** More would push the table off a phone. */
const MOST_HARMS = 4;

function Suffered({ harms }: { harms: Harm[] }) {
  const earlier = harms.length - MOST_HARMS;
  return (
    <span class="grow">
      {earlier > 0 && <span>{earlier} more, then: </span>}
      {harms.slice(-MOST_HARMS).map(({ told, amount }, place) => (
        <span key={place} class="ticker-harm">
          {told}
          {amount !== undefined && (
            <>
              {" for "}
              <b>{amount}</b>
            </>
          )}
          .{" "}
        </span>
      ))}
    </span>
  );
}

/** What enemies did since this seat's move, or else the last thing that happened, as the button that opens the log. */
export function Ticker({ onOpen }: { onOpen: () => void }) {
  const last = log.value.findLast(({ undone }) => !undone);
  const line = last?.lines.findLast(({ sums }) => sums.length) ?? last?.lines.at(-1);
  const harms = suffered.value;
  return (
    <button type="button" class={classes("ticker", harms.length > 0 && "hurt")} onClick={onOpen}>
      <Icon name={harms.length ? "sword" : "chat"} />
      <span class="sr-only">Log and chat.</span>
      {unread.value > 0 && <b class="chip">{unread.value} unread</b>}
      {harms.length ? (
        <Suffered harms={harms} />
      ) : (
        <span key={last?.id} class="grow">
          <Symbols text={line ? textOf([line]) : "Nothing has happened yet."} />
        </span>
      )}
      <Icon name="chevronUp" />
    </button>
  );
}
