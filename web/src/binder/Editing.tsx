/** What every editor shows besides its own fields. */
import { Button, Dialog, Icon, Problem, toast, useAction, useCall } from "../ui";
import { NO_ANSWER } from "../ui/api";
import { type Kind, keyFor, textOf } from "./documents";
import { openHistory } from "./History";
import { linesOnlyIn, outline } from "./lines";
import { withBothChanges } from "./merging";
import { Outline } from "./Outline";
import { flush, saveCopy, saveNow, typedIn } from "./saving";
import type { Editing } from "./useEditing";

/** Shows whether what was typed has been saved, and links to the document's history. */
export function SaveStatus<K extends Kind>({ editing }: { editing: Editing<K> }) {
  const { id, home, document, unsent, unfinished, problem } = editing;
  const [icon, words] = unsent
    ? problem
      ? (["warning", "Kept in this browser"] as const)
      : (["clock", "Saving…"] as const)
    : document?.rival
      ? (["warning", "Two versions"] as const)
      : (["check", unfinished ? "Draft saved" : "Saved"] as const);
  if (!document && !unsent) return null;
  return (
    <span class="binder-status small muted">
      <Icon name={icon} />
      <span>{words}</span>
      {document?.head.writable && (
        <Button kind="quiet" onClick={() => flush(id, home).then(() => openHistory(document.head, home))}>
          History
        </Button>
      )}
    </span>
  );
}

/** Put it above an editor's fields. It says why a save failed, and offers the choice between two texts. */
export function SaveNotices<K extends Kind>({ editing }: { editing: Editing<K> }) {
  return (
    <>
      {editing.unsent && editing.problem === NO_ANSWER ? (
        <p class="small muted" role="status">
          The table is out of reach. Go on writing: this is sent by itself when the table is back.
        </p>
      ) : (
        <Problem>{editing.problem}</Problem>
      )}
      <Rivals editing={editing} />
    </>
  );
}

/** Stands in for an editor whose document has not loaded. It draws nothing unless loading failed. */
export function Unread<K extends Kind>(props: { editing: Editing<K>; title: string; onClose: () => void }) {
  if (!props.editing.problem) return null;
  return (
    <Dialog title={props.title} onClose={props.onClose}>
      <Problem>{props.editing.problem}</Problem>
    </Dialog>
  );
}

function Rivals<K extends Kind>({ editing: { id, home, document, cards } }: { editing: Editing<K> }) {
  const mine = typedIn(id, home)?.save;
  const from = document?.rival && mine?.base ? { home, id, number: mine.base } : undefined;
  const base = useCall("read_revision", from, { key: keyFor(home) }).data?.body;
  const merged = base && mine && document ? withBothChanges(base, mine.body, textOf(document)) : undefined;
  const choose = useAction(async (kept: "saved" | "rival" | "both" | "merged") => {
    if (!document?.rival) return;
    const rival = mine?.body ?? document.rival;
    const draft = mine ? mine.draft : Boolean(document.draft);
    await flush(id, home);
    if (kept === "both") {
      await saveCopy(id, rival, { home, draft });
      toast("The other version is a copy of its own");
    }
    if (kept === "merged" && merged) await saveNow(id, merged, { home, draft, settle: true });
    else if (kept === "rival") await saveNow(id, rival, { home, draft, settle: true });
    else await saveNow(id, textOf(document), { home, draft: Boolean(document.draft), settle: true });
  });
  if (!document?.rival) return null;
  const saved = outline(textOf(document), cards);
  const rival = outline(mine?.body ?? document.rival, cards);
  const sides = [
    {
      kept: "saved",
      name: document.draft ? (mine ? "Written elsewhere" : "In the draft") : mine ? "Saved elsewhere" : "Saved",
      lines: linesOnlyIn(saved, rival),
    },
    { kept: "rival", name: mine ? "Written here" : "Written elsewhere", lines: linesOnlyIn(rival, saved) },
  ] as const;
  return (
    <section class="binder-rivals" aria-label="Two versions">
      <p role="alert">
        <b>This was changed in two places at once.</b> Both versions are kept, and the one that you do not choose stays
        in the history.
      </p>
      <div>
        {sides.map(({ kept, name, lines }) => (
          <div key={kept} class="col">
            <span class="label">{name}</span>
            <Outline lines={lines} none="Nothing that the other lacks." />
            <Button kind="line" onClick={() => choose.run(kept)}>
              Keep what was {name.toLowerCase()}
            </Button>
          </div>
        ))}
      </div>
      {merged && (
        <Button kind="primary" onClick={() => choose.run("merged")}>
          Merge them: they change different things
        </Button>
      )}
      <Button kind="quiet" icon="copy" onClick={() => choose.run("both")}>
        Keep both
      </Button>
      <Problem>{choose.error}</Problem>
    </section>
  );
}
