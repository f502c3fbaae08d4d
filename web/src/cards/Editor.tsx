import { useEffect, useState } from "preact/hooks";
import { type Editing, SaveNotices, SaveStatus, setTrashed, useEditing } from "../binder";
import type { Card, CardPreview, Design, FaceDraft } from "../generated/types";
import { PictureButtons } from "../pictures";
import {
  Button,
  CardFrame,
  call,
  Dialog,
  messageOf,
  openDialog,
  Problem,
  randomId,
  Segmented,
  Select,
  TextField,
  Toggle,
  toast,
  toastError,
  useAction,
  useDebounced,
} from "../ui";

const KEY = "custom:";
const RARITIES = [
  ["common", "Common"],
  ["uncommon", "Uncommon"],
  ["rare", "Rare"],
  ["mythic", "Mythic"],
  ["special", "Special"],
  ["bonus", "Bonus"],
] as const;
const LAYOUTS = [
  ["normal", "One face"],
  ["transform", "Transforms"],
  ["modal_dfc", "Play either side"],
  ["split", "Split"],
  ["aftermath", "Aftermath"],
  ["adventure", "Adventure"],
  ["flip", "Flips"],
] as const;

/** Renames a face. Where its rules text uses the saved name, that follows the new name. */
function renamed(face: FaceDraft, name: string, saved = ""): FaceDraft {
  if (!saved || face.name !== saved) return { ...face, name };
  const literal = saved.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const whole = new RegExp(`(?<![\\p{L}\\d])${literal}(?![\\p{L}\\d])`, "gu");
  return { ...face, name, text: face.text?.replace(whole, "~") };
}

/** The preview of the last draft that made a valid card, and what is wrong with the present draft, if anything. */
function useDrawnCard(draft: Design) {
  // Each save brings an equal draft back as a new object.
  const settled = useDebounced(JSON.stringify(draft), 120);
  const [preview, setPreview] = useState<Partial<CardPreview> & { problem?: string }>({});
  useEffect(() => {
    let wanted = true;
    call("preview_custom_card", JSON.parse(settled)).then(
      (made) => wanted && setPreview(made),
      (error) => wanted && setPreview((last) => ({ ...last, problem: messageOf(error) })),
    );
    return () => {
      wanted = false;
    };
  }, [settled]);
  return preview;
}

interface FaceProps {
  face: FaceDraft;
  savedName?: string;
  onChange: (face: FaceDraft) => void;
}

function FaceFields({ face, savedName, onChange }: FaceProps) {
  const field = (name: "name" | "cost" | "type_line" | "stats" | "text") => ({
    value: face[name] ?? "",
    maxLength: name === "text" ? 4000 : 200,
    onChange: (value: string) => onChange({ ...face, [name]: value }),
  });
  return (
    <>
      <div class="form-row">
        <TextField
          label="Name"
          autofocus
          {...field("name")}
          onChange={(name) => onChange(renamed(face, name, savedName))}
        />
        <TextField label="Cost" placeholder="2GG" {...field("cost")} />
      </div>
      <TextField label="Type" placeholder="Creature - Elf Druid" {...field("type_line")} />
      <TextField
        label="Rules text"
        rows={5}
        hint="One ability a line. Write {T} and {G} for symbols, and ~ for the card's name."
        {...field("text")}
      />
      <div class="form-row">
        <TextField label="Power/toughness or loyalty" placeholder="2/3" {...field("stats")} />
        <TextField
          label="Colours"
          placeholder="As the cost"
          maxLength={200}
          value={face.colors ?? ""}
          onChange={(colors) => onChange({ ...face, colors: colors || null })}
        />
      </div>
    </>
  );
}

function Reading({ unread }: { unread: string[] }) {
  if (unread.length === 0) return <p class="small muted">The table can read all of this text.</p>;
  return (
    <div class="small muted col">
      The table cannot read this, so it is played by hand:
      {unread.map((text) => (
        <q key={text}>{text}</q>
      ))}
    </div>
  );
}

function Form({ editing, preview }: { editing: Editing<"custom-card">; preview: Partial<CardPreview> }) {
  const draft = editing.body.design;
  const [wanted, setShown] = useState(0);
  const shown = wanted < draft.faces.length ? wanted : 0;
  const set = (part: Partial<Design>) => editing.change((body) => ({ ...body, design: { ...body.design, ...part } }));
  const change = (part: Partial<Design>) => set({ ...part, exact: null });
  const setLayout = (layout: Design["layout"]) => {
    const [front = {}, ...others] = draft.faces;
    change({ layout, faces: layout === "normal" ? [front] : [front, ...(others.length ? others : [{}])] });
    setShown(0);
  };
  return (
    <div class="cards-editor">
      <div class="form">
        {draft.faces.length > 1 && (
          <Segmented
            label="Face"
            value={shown}
            onChange={setShown}
            choices={draft.faces.map((_, index) => [index, index ? `Face ${index + 1}` : "Front"] as const)}
          />
        )}
        <FaceFields
          face={draft.faces[shown] ?? {}}
          savedName={editing.document?.body?.design.faces[shown]?.name}
          onChange={(face) => change({ faces: draft.faces.with(shown, face) })}
        />
        <div class="form-row">
          <Select
            label="Rarity"
            value={draft.rarity ?? "common"}
            choices={RARITIES}
            onChange={(rarity) => change({ rarity })}
          />
          <Select label="Layout" value={draft.layout ?? "normal"} choices={LAYOUTS} onChange={setLayout} />
          <TextField
            label="Set code"
            placeholder="CUSTOM"
            maxLength={20}
            value={draft.set_code ?? ""}
            onChange={(set_code) => change({ set_code, set_name: "" })}
          />
        </div>
        <Toggle
          label="Secret"
          hint="Players cannot search for it or put it in a deck. They first see it when it is played."
          value={draft.secret ?? true}
          onChange={(secret) => set({ secret })}
        />
        <Toggle
          label="A token"
          hint="Tokens are found with is:token, and stay out of other searches."
          value={draft.token ?? false}
          onChange={(token) => change({ token })}
        />
      </div>
      <section class="cards-preview" aria-label="Preview">
        {preview.card && <CardFrame card={preview.card} face={shown} full showRarity />}
        <PictureButtons portrait home="shelf" value={draft.portrait} onChange={(portrait) => set({ portrait })} />
        {preview.unread && draft.faces.some((face) => face.text) && <Reading unread={preview.unread} />}
      </section>
    </div>
  );
}

interface Props {
  id: string;
  start: Design;
  onSaved?: () => void;
  onClose: () => void;
}

function Editor({ id, start, onSaved, onClose }: Props) {
  const editing = useEditing(id, { type: "custom-card", design: start }, { home: "shelf" });
  const { document, body } = editing;
  const preview = useDrawnCard(body.design);
  const save = useAction(async () => {
    if (!(await editing.finish())) return;
    toast(`Saved ${body.design.faces[0]?.name}`);
    onClose();
    onSaved?.();
  });
  const remove = useAction(async () => {
    if (document) await setTrashed(document.head, true, "shelf");
    onClose();
  });
  return (
    <Dialog
      title={document?.body ? "Edit a custom card" : "New custom card"}
      wide
      class="cards-editor-dialog"
      onClose={onClose}
      footer={
        <>
          <Problem>{editing.problem ?? preview.problem}</Problem>
          <SaveStatus editing={editing} />
          {document?.body && editing.unfinished && (
            <Button kind="quiet" onClick={() => editing.discard()}>
              Discard changes
            </Button>
          )}
          {document && (
            <Button kind="danger" icon="trash" onClick={() => remove.run()}>
              Delete
            </Button>
          )}
          <Button kind="primary" disabled={save.busy || !editing.loaded} onClick={() => save.run()}>
            Save card
          </Button>
        </>
      }
    >
      <SaveNotices editing={{ ...editing, problem: undefined }} />
      {editing.loaded && <Form editing={editing} preview={preview} />}
    </Dialog>
  );
}

/** Opens the editor on a custom card's document. If there is none, it is made from `start` at the first change. */
export function openCardEditor(id: string, onSaved?: () => void, start: Design = { faces: [{}] }): void {
  openDialog((close) => <Editor id={id} start={start} onSaved={onSaved} onClose={close} />);
}

export function editCard(card: Card, onSaved: () => void): void {
  openCardEditor(card.key.slice(KEY.length), onSaved);
}

export function copyCard({ key }: Card, onSaved: () => void): void {
  call("design_from_card", { key }).then((design) => openCardEditor(randomId(), onSaved, design), toastError);
}
