import { useEffect, useState } from "preact/hooks";
import { binderChanges, keyFor, openBinder, titleOf } from "../binder";
import type { Card } from "../generated/types";
import { Button, CardFrame, Dialog, openDialog, Problem, randomId, Segmented, useCall, useDebounced } from "../ui";
import { CardPicker } from "./CardPicker";
import { copyCard, editCard, openCardEditor } from "./Editor";

const CUSTOM = "is:custom include:extras";
const PARTS = [
  ["", "All"],
  ["is:starter", "Starter"],
  [CUSTOM, "Custom"],
  ["is:token", "Tokens"],
] as const;

function Details({ card, onSaved, onClose }: { card: Card; onSaved?: () => void; onClose: () => void }) {
  const { set_code, number, artist } = card.printing ?? {};
  const start = (open: typeof editCard) => () => {
    onClose();
    if (onSaved) open(card, onSaved);
  };
  const edit = onSaved && (
    <>
      <Button icon="copy" onClick={start(copyCard)}>
        Copy as a custom card
      </Button>
      {card.origin === "custom" && (
        <Button icon="pencil" onClick={start(editCard)}>
          Edit
        </Button>
      )}
    </>
  );
  return (
    <Dialog title={card.name} onClose={onClose} footer={edit}>
      <div class="cards-preview">
        <CardFrame card={card} full showRarity />
        <p class="small muted">
          {[set_code, number, artist && `Illustrated by ${artist}`].filter(Boolean).join(" · ")}
        </p>
      </div>
    </Dialog>
  );
}

/** Cards with text that has not been saved for play. */
function Drafts({ version, onSaved }: { version: number; onSaved: () => void }) {
  const drafts = useCall(
    "search_binder",
    { home: "shelf", kind: "custom-card", drafts: true },
    { key: keyFor("shelf") },
  );
  useEffect(drafts.reload, [version]);
  if (!drafts.data?.length) return <Problem>{drafts.error}</Problem>;
  return (
    <section class="row wrap" aria-label="Drafts">
      <span class="small muted">Not finished:</span>
      {drafts.data.map((head) => (
        <Button key={head.id} kind="line" icon="pencil" onClick={() => openCardEditor(head.id, onSaved)}>
          {titleOf(head)}
        </Button>
      ))}
    </section>
  );
}

/** The whole library, to read. The host and GMs can also make cards here. */
export function CardBrowser({ mayEdit }: { mayEdit: boolean }) {
  const [within, setWithin] = useState<string>("");
  const version = useDebounced(binderChanges.value, 150);
  const onSaved = () => setWithin(CUSTOM);
  const show = (card: Card) =>
    openDialog((close) => <Details card={card} onClose={close} onSaved={mayEdit ? onSaved : undefined} />);
  return (
    <div class="cards-picker">
      <div class="row wrap between">
        <Segmented label="Which cards" value={within} onChange={setWithin} choices={PARTS} />
        {mayEdit && (
          <div class="row wrap">
            <Button kind="quiet" onClick={() => openBinder("shelf")}>
              History and trash
            </Button>
            <Button icon="plus" onClick={() => openCardEditor(randomId(), onSaved)}>
              New custom card
            </Button>
          </div>
        )}
      </div>
      {mayEdit && <Drafts version={version} onSaved={onSaved} />}
      <CardPicker autofocus within={within} version={version} onPick={show} />
    </div>
  );
}
