import { useEffect, useState } from "preact/hooks";
import type { Card, CardDraft, CardPreview, Face, FaceDraft } from "../generated/types";
import {
  Button,
  CardFrame,
  call,
  confirmFirst,
  Dialog,
  messageOf,
  openDialog,
  Problem,
  printedStats,
  Segmented,
  Select,
  TextField,
  Toggle,
  toast,
  toastError,
  typeLine,
  useAction,
  useCall,
  useDebounced,
} from "../ui";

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

function faceDraft(face: Face): FaceDraft {
  const { name, cost = "", text, colors = "" } = face;
  const fromCost = [..."WUBRG"].filter((color) => cost.includes(color)).join("");
  const ownColors = colors === fromCost ? null : colors || "C";
  return { name, cost, text, type_line: typeLine(face), stats: printedStats(face), colors: ownColors };
}

function draftOf(card: Card | undefined): CardDraft {
  if (!card) return { faces: [{}] };
  const layout = LAYOUTS.find(([name]) => name === card.layout)?.[0];
  return {
    faces: card.faces.map(faceDraft),
    layout: layout ?? (card.faces.length > 1 ? "transform" : "normal"),
    rarity: card.printing?.rarity,
    set_code: card.origin === "custom" ? card.printing?.set_code : "",
    token: card.token,
  };
}

/** The last card that could be drawn, and what is wrong with the draft since. */
function useDrawnCard(draft: CardDraft) {
  const settled = useDebounced(draft, 120);
  const [preview, setPreview] = useState<Partial<CardPreview> & { problem?: string }>({});
  useEffect(() => {
    let wanted = true;
    call("preview_custom_card", settled).then(
      (made) => wanted && setPreview(made),
      (error) => wanted && setPreview((last) => ({ ...last, problem: messageOf(error) })),
    );
    return () => {
      wanted = false;
    };
  }, [settled]);
  return preview;
}

function FaceFields({ face, onChange }: { face: FaceDraft; onChange: (face: FaceDraft) => void }) {
  const field = (name: "name" | "cost" | "type_line" | "stats" | "text") => ({
    value: face[name] ?? "",
    maxLength: name === "text" ? 4000 : 200,
    onChange: (value: string) => onChange({ ...face, [name]: value }),
  });
  return (
    <>
      <div class="form-row">
        <TextField label="Name" autofocus {...field("name")} />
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
          label="Colours (WUBRG or C)"
          placeholder="As the cost"
          maxLength={5}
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

interface Props {
  from?: Card;
  onChange: (saved?: Card) => void;
  onClose: () => void;
}

function Editor({ from, onChange, onClose }: Props) {
  const key = from?.origin === "custom" ? from.key : "";
  const [original] = useState(() => draftOf(from));
  const [draft, setDraft] = useState(original);
  const [shown, setShown] = useState(0);
  const preview = useDrawnCard(draft);
  const wasSecret = useCall("is_secret_card", key ? { key } : undefined).data;
  const [madeSecret, setSecret] = useState<boolean>();
  const secret = madeSecret ?? wasSecret ?? true;
  const change = (part: Partial<CardDraft>) => setDraft({ ...draft, ...part });
  const [submitted, setSubmitted] = useState<CardDraft>();
  const save = useAction(async () => {
    setSubmitted(draft);
    const card = await call("save_custom_card", { draft, key, secret });
    toast(`Saved ${card.name}`);
    onClose();
    onChange(card);
  });
  const remove = () =>
    confirmFirst(`Delete ${from?.name}?`, "Campaigns that already use it keep their copy.", "Delete", () =>
      call("delete_custom_card", { key }).then(() => {
        onClose();
        onChange();
      }, toastError),
    );
  const leave = () =>
    draft === original
      ? onClose()
      : confirmFirst("Discard your changes?", "This card has not been saved.", "Discard", onClose);
  const setLayout = (layout: CardDraft["layout"]) => {
    const [front = {}, ...others] = draft.faces;
    change({ layout, faces: layout === "normal" ? [front] : [front, ...(others.length ? others : [{}])] });
    setShown(0);
  };

  return (
    <Dialog
      title={key ? "Edit a custom card" : "New custom card"}
      wide
      class="cards-editor-dialog"
      onClose={leave}
      footer={
        <>
          <Problem>{preview.problem ?? (draft === submitted && save.error)}</Problem>
          {key && (
            <Button kind="danger" icon="trash" onClick={remove}>
              Delete
            </Button>
          )}
          <Button kind="primary" disabled={save.busy} onClick={() => save.run()}>
            Save card
          </Button>
        </>
      }
    >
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
              onChange={(set_code) => change({ set_code })}
            />
          </div>
          <Toggle
            label="Secret"
            hint="Players cannot search for it or put it in a deck. They first see it when it is played."
            value={secret}
            onChange={setSecret}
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
          {preview.unread && draft.faces.some((face) => face.text) && <Reading unread={preview.unread} />}
        </section>
      </div>
    </Dialog>
  );
}

/** Opens the editor: on a custom card to change it, on any other to copy it, or blank. */
export function editCard(from: Card | undefined, onChange: (saved?: Card) => void): void {
  openDialog((close) => <Editor from={from} onChange={onChange} onClose={close} />);
}
