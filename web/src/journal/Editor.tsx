/** Writing a page. What others read is saved as a draft until Done, so that they never see a secret half typed. */
import { useEffect, useRef, useState } from "preact/hooks";
import { flush, heldDocument, SaveNotices, SaveStatus, useEditing } from "../binder";
import type { Page } from "../generated/types";
import { PictureField } from "../pictures";
import { Button, call, Select, TextField, toastError } from "../ui";
import { isJoint, isShared, KINDS, type PageKind, pageExtras, usePages } from "./pages";
import { go, goBack, type Place } from "./place";
import { StepsEditor } from "./Quest";
import { Writing } from "./Writing";

const KIND_CHOICES = Object.entries(KINDS).map(([kind, { label }]) => [kind as PageKind, label] as const);

function Filing({ page, set }: { page: Page; set: (fields: Partial<Page>) => void }) {
  const [aliases, setAliases] = useState(page.aliases?.join(", ") ?? "");
  function name(typed: string) {
    setAliases(typed);
    set({ aliases: typed.split(",").flatMap((it) => it.trim() || []) });
  }
  return (
    <details>
      <summary>Folder and other names</summary>
      <div class="form-row">
        <TextField
          label="Folder"
          placeholder="People/Harbour"
          maxLength={500}
          value={page.folder ?? ""}
          onChange={(folder) => set({ folder })}
        />
        <TextField label="Other names" placeholder="With commas" maxLength={200} value={aliases} onChange={name} />
      </div>
    </details>
  );
}

/** Points links at a page's new title, once the host has the whole of it. */
async function followRenaming(id: string, was: string): Promise<void> {
  await flush(id, "campaign");
  const title = heldDocument<"page">(id)?.body?.title;
  if (title && title !== was) await call("follow_renaming", { id, was });
}

export function Editor({ place: { id, blank } }: { place: Place }) {
  const pages = usePages();
  const entry = pages?.find((it) => it.id === id);
  const [mine, joint] = [!entry || Boolean(entry.mine), Boolean(entry && isJoint(entry))];
  const drafts = Boolean(entry && isShared(entry) && !joint);
  const editing = useEditing(id, { ...blank, type: "page" }, { finishes: !drafts });
  const page = editing.body;
  const titleBox = useRef<HTMLInputElement>(null);
  const ready = editing.loaded && pages !== undefined;

  useEffect(() => {
    if (!(ready && mine)) return;
    if (!page.title) titleBox.current?.focus();
    const was = editing.document?.body?.title;
    return () => void (was && followRenaming(id, was).catch(toastError));
  }, [ready]);

  if (!ready) return <SaveNotices editing={editing} />;
  const set = (fields: Partial<Page>) => editing.change((latest) => ({ ...latest, ...fields }));
  const kind = page.kind ?? "note";
  async function done() {
    if (!(editing.document || editing.unsent || page.title)) goBack();
    else if (editing.document && !editing.unsent && !editing.unfinished) go({ id });
    else if (await editing.finish()) go({ id });
  }
  return (
    <section
      class="journal-page"
      aria-label="Editing a page"
      onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && done()}
    >
      <SaveNotices editing={editing} />
      {mine ? (
        <div class="journal-naming">
          <label class="form-field">
            <span class="label">Title</span>
            <input
              ref={titleBox}
              class="input"
              maxLength={200}
              value={page.title ?? ""}
              onInput={(event) => set({ title: event.currentTarget.value })}
            />
          </label>
          <Select label="Kind" value={kind} choices={KIND_CHOICES} onChange={(next) => set({ kind: next })} />
        </div>
      ) : (
        <h2>{page.title}</h2>
      )}
      {mine && (kind === "person" || page.portrait) && (
        <PictureField portrait name={page.title} value={page.portrait} onChange={(portrait) => set({ portrait })} />
      )}
      {pageExtras.map(
        ({ kind: its, Editing }, index) =>
          mine && its === kind && Editing && <Editing key={index} page={page} change={set} cards={editing.cards} />,
      )}
      {mine && kind === "quest" && <StepsEditor steps={page.steps ?? []} onChange={(steps) => set({ steps })} />}
      <Writing
        value={page.text ?? ""}
        onChange={(text) => set({ text })}
        focused={!mine || Boolean(page.title)}
        secrets={!joint}
      />
      {mine && <Filing page={page} set={set} />}
      <div class="row journal-done">
        <span class="grow">
          <SaveStatus editing={editing} />
          {drafts && <span class="small muted">Its readers get your changes at Done.</span>}
        </span>
        <Button kind="primary" icon="check" title="Ctrl+Enter" onClick={done}>
          Done
        </Button>
      </div>
    </section>
  );
}
