/** What a rewind or a return will set aside, and the play that has been set aside already. For the GM. */
import { useState } from "preact/hooks";
import type { AskWhatGoes, PlaySummary, Stretch } from "../../generated/types";
import {
  Button,
  counted,
  Dialog,
  EmptyState,
  messageOf,
  openDialog,
  Problem,
  randomId,
  Segmented,
  Symbols,
} from "../../ui";
import { useLoaded } from "../../ui/api";
import { returnTo, rewind, undo } from "../connection";
import { type Reply, type Request, request } from "../outbox";
import { isGm, isTalk, lastPlay, log } from "../store";

async function ask<Kind extends Reply["type"]>(message: Request & { type: Kind }) {
  const reply = await request(message);
  if (reply.type === "refusal") throw new Error(reply.reason);
  return reply as Extract<Reply, { type: Kind }>;
}

function timeFormat(seconds: number): Intl.DateTimeFormat {
  const today = new Date(seconds * 1000).toDateString() === new Date().toDateString();
  return new Intl.DateTimeFormat(undefined, { dateStyle: today ? undefined : "medium", timeStyle: "short" });
}

function Summary({ play }: { play: PlaySummary }) {
  const { actors, since, until, first, last } = play;
  const lines =
    first === last ? { What: first || "Changes that write nothing in the log" } : { First: first, Last: last };
  return (
    <dl>
      <dt>Whose</dt>
      <dd>{actors.map(({ name, actions }) => (actors.length > 1 ? `${name} (${actions})` : name)).join(", ")}</dd>
      <dt>Played</dt>
      <dd>{timeFormat(since).formatRange(since * 1000, Math.max(since, until) * 1000)}</dd>
      {Object.entries(lines).map(
        ([label, text]) =>
          text && (
            <>
              <dt>{label}</dt>
              <dd>
                <Symbols text={text} />
              </dd>
            </>
          ),
      )}
    </dl>
  );
}

function Change({ play, fate }: { play: PlaySummary | null; fate: string }) {
  if (!play) return null;
  return (
    <section class="stretch">
      <b>
        {counted(play.actions, "action")} will {fate}
      </b>
      <Summary play={play} />
    </section>
  );
}

interface ConfirmProps extends Pick<AskWhatGoes, "by" | "to"> {
  onClose: () => void;
  onDone?: () => void;
}

const WAYS = {
  undo: { title: "Undo the last move of play?", verb: "Undo that", run: undo },
  rewind: { title: "Rewind the table?", verb: "Rewind", run: rewind },
  return: { title: "Return to that time?", verb: "Return", run: returnTo },
};

function Confirm({ by, to, onClose, onDone }: ConfirmProps) {
  // Play goes on behind the dialog, so the count follows it.
  const { data, error } = useLoaded(() => ask({ type: "what_goes", id: randomId(), by, to }), `${lastPlay()?.id}`);
  const { title, verb, run } = WAYS[by];
  const onlyInPart = by === "undo" && !log.value.find(({ id }) => id === to)?.stays;
  function go() {
    onClose();
    onDone?.();
    void run(to);
  }
  return (
    <Dialog
      title={title}
      onClose={onClose}
      footer={
        <>
          <Button kind="line" onClick={onClose}>
            Cancel
          </Button>
          <Button kind="primary" disabled={!data || Boolean(error)} onClick={go}>
            {verb}
          </Button>
        </>
      }
    >
      {by === "undo" && (
        <p>
          <b>The last line changed a map, and Undo leaves that change.</b> “Undo drawing” in the map tools takes a
          drawing back, and a deleted map is in “Binder and trash”.
        </p>
      )}
      <Problem>{error}</Problem>
      {!data && !error && <p class="muted">Counting…</p>}
      {data && !error && (
        <>
          {onlyInPart ? (
            <p>Undo would take back only what that did to play, such as taking the map off the screens.</p>
          ) : (
            <Change play={data.going} fate="be set aside" />
          )}
          <Change play={data.coming} fate="come back" />
          {by !== "undo" && (
            <p>Maps and what is drawn on them, scenes, decks and the rest of the binder stay as they are.</p>
          )}
          <p class="muted">
            {data.going
              ? "Nothing is lost: “Set aside…” under the log brings it back, even after more play."
              : "Nothing played since is lost, and the return can be taken back."}
          </p>
        </>
      )}
    </Dialog>
  );
}

/** It asks first where the last line of the log is not what would be taken back. */
export function undoOrAsk(): void {
  const last = log.value.findLast(
    ({ undone, reversal, stays, edits, lines }) => !(undone || reversal || lines.every(isTalk)) && (edits || !stays),
  );
  if (last?.edits) openDialog((close) => <Confirm by="undo" to={last.id} onClose={close} />);
  else void undo();
}

/** What Undo would take back, in words. */
export async function describeUndo(): Promise<string> {
  if (!isGm.value) return "Undo your last action";
  const id = randomId();
  return ask({ type: "what_goes", id, by: "undo", to: id }).then(
    ({ going }) => `Undo: ${going?.first || "the last action"}`,
    messageOf,
  );
}

export function askToRewind(to: string, onDone?: () => void): void {
  openDialog((close) => <Confirm by="rewind" to={to} onClose={close} onDone={onDone} />);
}

/** Asks the GM to confirm a return to just before `to`, which is an undo, a rewind or a return. */
export function askToReturn(to: string, onDone?: () => void): void {
  openDialog((close) => <Confirm by="return" to={to} onClose={close} onDone={onDone} />);
}

const DONE: Record<string, string> = { undo: "Undone", rewind: "Rewound", return: "Left for a return" };

function StretchRow({ stretch, onReturn }: { stretch: Stretch; onReturn: () => void }) {
  const { id, reversal, by, at, play } = stretch;
  return (
    <li class="stretch">
      <div class="row">
        <span class="grow">
          <b>{counted(play.actions, "action")}</b>{" "}
          <span class="small muted">
            {DONE[reversal]} by {by}, {timeFormat(at).format(at * 1000)}
          </span>
        </span>
        <Button
          kind="line"
          aria-label={`Return to just after: ${play.last || counted(play.actions, "action")}`}
          onClick={() => askToReturn(id, onReturn)}
        >
          Return…
        </Button>
      </div>
      <Summary play={play} />
    </li>
  );
}

interface PageProps {
  before?: string;
  undos: boolean;
  onReturn: () => void;
}

/** One page of stretches, and the next one under it once that is asked for. */
function Stretches({ before, undos, onReturn }: PageProps) {
  const [more, setMore] = useState(false);
  const { data, error } = useLoaded(() => ask({ type: "set_aside", id: randomId(), before, undos }), "");
  if (error) return <Problem>{error}</Problem>;
  if (!data) return <p class="muted">Reading the log…</p>;
  if (data.stretches.length === 0 && !before) {
    return (
      <EmptyState title={undos ? "Nothing is set aside" : "No rewind has set anything aside"}>
        <p>Play that is undone or rewound is kept here, for you to return to.</p>
      </EmptyState>
    );
  }
  return (
    <>
      <ul class="stretches">
        {data.stretches.map((stretch) => (
          <StretchRow key={stretch.id} stretch={stretch} onReturn={onReturn} />
        ))}
      </ul>
      {more && <Stretches before={data.stretches.at(-1)?.id} undos={undos} onReturn={onReturn} />}
      {data.more && !more && (
        <Button kind="quiet" onClick={() => setMore(true)}>
          Show earlier
        </Button>
      )}
    </>
  );
}

const SHOWN = [
  ["all", "All"],
  ["rewinds", "Without undos"],
] as const;

function SetAsideDialog({ onClose }: { onClose: () => void }) {
  const [shown, setShown] = useState<"all" | "rewinds">("all");
  const lastReversal = log.value.findLast(({ reversal }) => reversal)?.id;
  return (
    <Dialog title="Play that was set aside" onClose={onClose}>
      <Segmented label="Show" value={shown} onChange={setShown} choices={SHOWN} />
      <Stretches key={`${shown} ${lastReversal}`} undos={shown === "all"} onReturn={onClose} />
    </Dialog>
  );
}

export function openSetAside(): void {
  openDialog((close) => <SetAsideDialog onClose={close} />);
}
