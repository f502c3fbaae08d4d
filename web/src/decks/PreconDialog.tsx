import { useState } from "preact/hooks";
import type { Deck, OfferedPrecon } from "../generated/types";
import { Button, call, Dialog, messageOf, Problem, Select, TextField, useCall } from "../ui";

const SHOWN = 60;

function describe(precon: OfferedPrecon): string {
  return [precon.kind, precon.set_code, precon.released.slice(0, 4)].filter(Boolean).join(" · ");
}

/** MTGJSON's list of preconstructed decks. Opening it is the click that allows the download. */
export function PreconDialog({ onDeck, onClose }: { onDeck: (deck: Deck) => void; onClose: () => void }) {
  const list = useCall("list_precons", {});
  const [query, setQuery] = useState("");
  const [kind, setKind] = useState("");
  const [fetching, setFetching] = useState<OfferedPrecon>();
  const [error, setError] = useState<string>();
  const precons = list.data ?? [];
  const kinds = [...new Set(precons.map((precon) => precon.kind))].filter(Boolean).sort();
  const words = query.toLowerCase().split(/\s+/);
  const found = precons.filter((precon) => {
    const text = `${precon.name} ${describe(precon)}`.toLowerCase();
    return (!kind || precon.kind === kind) && words.every((word) => text.includes(word));
  });

  function take(precon: OfferedPrecon) {
    setFetching(precon);
    call("open_precon", { file_name: precon.file_name })
      .then(onDeck, (refusal) => setError(messageOf(refusal)))
      .finally(() => setFetching(undefined));
  }
  return (
    <Dialog title="Preconstructed decks" onClose={onClose}>
      <div class="deck-precon-filter">
        <TextField label="Name, set or year" value={query} onChange={setQuery} autofocus />
        <Select
          label="Kind"
          value={kind}
          onChange={setKind}
          choices={[["", "Any"], ...kinds.map((name) => [name, name] as const)]}
        />
      </div>
      <Problem>{list.error ?? error}</Problem>
      {list.error && <Button onClick={list.reload}>Try again</Button>}
      <p class="muted" role="status">
        {list.loading && "Fetching the list from MTGJSON…"}
        {list.data && `${found.length} of ${precons.length} decks from MTGJSON.`}
        {found.length > SHOWN && ` The newest ${SHOWN} are shown: type to narrow them.`}
      </p>
      <div class="col">
        {found.slice(0, SHOWN).map((precon) => (
          <button
            key={precon.file_name}
            type="button"
            class="choice"
            disabled={fetching !== undefined}
            onClick={() => take(precon)}
          >
            <span>
              <b>{precon.name}</b>
              <span class="muted">{precon === fetching ? "Fetching…" : describe(precon)}</span>
            </span>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
