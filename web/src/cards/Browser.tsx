import { useState } from "preact/hooks";
import type { Card } from "../generated/types";
import { Button, CardFrame, Dialog, openDialog, Segmented } from "../ui";
import { CardPicker } from "./CardPicker";
import { editCard } from "./Editor";

const SHELVES = [
  ["", "All"],
  ["is:starter", "Starter"],
  ["is:custom include:extras", "Custom"],
  ["is:token", "Tokens"],
] as const;

function Details({ card, onEdit, onClose }: { card: Card; onEdit?: () => void; onClose: () => void }) {
  const { set_code, number, artist } = card.printing ?? {};
  const edit = onEdit && (
    <Button
      icon="pencil"
      onClick={() => {
        onClose();
        onEdit();
      }}
    >
      {card.origin === "custom" ? "Edit" : "Copy as a custom card"}
    </Button>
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

/** The whole library, to read. The host and GMs can also make cards here. */
export function CardBrowser({ mayEdit }: { mayEdit: boolean }) {
  const [within, setWithin] = useState<string>("");
  const [version, setVersion] = useState(0);
  const edit = (card?: Card) =>
    editCard(card, (saved) => {
      if (saved) setWithin("is:custom include:extras");
      setVersion((count) => count + 1);
    });
  const show = (card: Card) =>
    openDialog((close) => <Details card={card} onClose={close} onEdit={mayEdit ? () => edit(card) : undefined} />);
  return (
    <div class="cards-picker">
      <div class="row wrap between">
        <Segmented label="Which cards" value={within} onChange={setWithin} choices={SHELVES} />
        {mayEdit && (
          <Button icon="plus" onClick={() => edit()}>
            New custom card
          </Button>
        )}
      </div>
      <CardPicker autofocus within={within} version={version} onPick={show} />
    </div>
  );
}
