/** The fields by which a scene or an outcome links to scenes and pages. */
import { useState } from "preact/hooks";
import { saveNew, titleOf, useDocument, useDocuments } from "../../binder";
import type { Revelation } from "../../generated/types";
import { choosePage, PageLink, usePages } from "../../journal";
import { Button, Dialog, Form, openDialog, Problem, randomId, Select, TextField, useAction, useLatest } from "../../ui";
import { type Editing, withItem } from "./fields";

/** No document's id holds a space. */
const [THE_END, NEW_SCENE] = ["the end", "new scene"];
const SECRET_NAME = /\[! ?(?:secret|revealed)s? ?\][+-]?(.*)/gi;
const MOST_LINKS = 30;

function NewScene({ onMade, onClose }: { onMade: (id: string) => void; onClose: () => void }) {
  const [title, setTitle] = useState("");
  const [id] = useState(randomId);
  const make = useAction(async () => {
    const { problem } = await saveNew(id, { type: "scene", scene: { title: title.trim() } });
    if (problem) throw new Error(problem);
    onMade(id);
    onClose();
  });
  return (
    <Dialog title="A new scene" onClose={onClose}>
      <Form onSubmit={() => make.run()}>
        <TextField
          label="Its title"
          hint="You can write the rest later."
          autofocus
          required
          maxLength={200}
          value={title}
          onChange={setTitle}
        />
        <Problem>{make.error}</Problem>
        <Button kind="primary" type="submit" disabled={!title.trim() || make.busy}>
          Lead there
        </Button>
      </Form>
    </Dialog>
  );
}

type Leading = Editing<{ next?: string; ends?: boolean }>;

export function NextField({
  label,
  otherwise,
  value: { next = "", ends },
  change,
}: Leading & { label: string; otherwise: string }) {
  const scenes =
    useDocuments("scene").documents?.map(({ head }, at) => [head.id, `${at + 1}. ${titleOf(head)}`] as const) ?? [];
  const deleted = next && !scenes.some(([id]) => id === next) ? [[next, "A deleted scene"] as const] : [];
  const lead = useLatest((to: string) => change({ next: to === THE_END ? "" : to, ends: to === THE_END }));
  const [, redraw] = useState({});
  function choose(to: string) {
    if (to !== NEW_SCENE) return lead(to);
    // The link stays as it is until the scene is made, so the list goes back to showing it.
    redraw({});
    openDialog((close) => <NewScene onMade={lead} onClose={close} />);
  }
  return (
    <Select
      label={label}
      value={ends ? THE_END : next}
      onChange={choose}
      choices={[["", otherwise], [THE_END, "The end of the story"], [NEW_SCENE, "A new scene…"], ...deleted, ...scenes]}
    />
  );
}

function LinkedPage({ id }: { id: string }) {
  const gone = usePages()?.every((page) => page.id !== id);
  return <span class="row grow">{gone ? "A deleted page" : <PageLink id={id} />}</span>;
}

function RevealRow({ value, change, onRemove }: Editing<Revelation> & { onRemove: () => void }) {
  const page = useDocument<"page">(value.page).document?.body;
  const names = (none: string, chosen: string | undefined, all: string[]) => [
    ["", none] as const,
    ...[...new Set([...all, chosen ?? ""])].filter(Boolean).map((name) => [name, name] as const),
  ];
  const secrets = [...(page?.text ?? "").matchAll(SECRET_NAME)].map((found) => found[1]?.trim() ?? "");
  const steps = page?.steps?.map(({ text }) => text ?? "") ?? [];
  return (
    <div class="prep-link">
      <div class="row">
        Reveals <LinkedPage id={value.page} />
        <Button kind="quiet" icon="close" label={`Do not reveal ${page?.title ?? "this page"}`} onClick={onRemove} />
      </div>
      <div class="prep-fields">
        {(secrets.some(Boolean) || value.secret) && (
          <Select
            label="With the secret"
            value={value.secret ?? ""}
            onChange={(secret) => change({ secret })}
            choices={names("None", value.secret, secrets)}
          />
        )}
        {(page?.kind === "quest" || value.step || value.state) && (
          <>
            <Select
              label="Completes the step"
              value={value.step ?? ""}
              onChange={(step) => change({ step })}
              choices={names("None", value.step, steps)}
            />
            <Select
              label="The quest is then"
              value={value.state ?? ""}
              onChange={(state) => change({ state: state || null })}
              choices={[
                ["", "As it was"],
                ["open", "Open"],
                ["done", "Done"],
                ["failed", "Failed"],
              ]}
            />
          </>
        )}
      </div>
    </div>
  );
}

export function AddPage({ label, count, onPick }: { label: string; count: number; onPick: (id: string) => void }) {
  const pick = useLatest(onPick);
  const ask = () => choosePage(label, { fit: ({ mine }) => Boolean(mine) }, pick);
  return (
    <Button kind="quiet" icon="plus" disabled={count >= MOST_LINKS} onClick={ask}>
      {label}
    </Button>
  );
}

export function Reveals({ value: { reveal = [] }, change }: Editing<{ reveal?: Revelation[] }>) {
  return (
    <>
      {reveal.map((it, index) => (
        <RevealRow
          key={`${index} ${it.page}`}
          value={it}
          change={(fields) => change({ reveal: withItem(reveal, index, fields) })}
          onRemove={() => change({ reveal: reveal.toSpliced(index, 1) })}
        />
      ))}
    </>
  );
}

export function ScenePages({ value, change }: Editing<{ pages?: string[]; reveal?: Revelation[] }>) {
  const { pages = [], reveal = [] } = value;
  return (
    <div class="prep-outcomes">
      <fieldset class="col prep-pages">
        <legend class="label">Pages at hand, for you alone</legend>
        {pages.map((id) => (
          <div key={id} class="row prep-link">
            <LinkedPage id={id} />
            <Button
              kind="quiet"
              icon="close"
              label="Remove this link"
              onClick={() => change({ pages: pages.filter((it) => it !== id) })}
            />
          </div>
        ))}
        <AddPage
          label="Link a page"
          count={pages.length}
          onPick={(id) => change({ pages: [...new Set([...pages, id])] })}
        />
      </fieldset>
      <fieldset class="col prep-pages">
        <legend class="label">As the scene starts</legend>
        <Reveals value={value} change={change} />
        <AddPage
          label="Reveal a page"
          count={reveal.length}
          onPick={(page) => change({ reveal: [...reveal, { page }] })}
        />
      </fieldset>
    </div>
  );
}
