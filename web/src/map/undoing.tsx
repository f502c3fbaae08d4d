/** Undo within the map tools. It steps through the map's revisions, and leaves play alone. */
import { useEffect } from "preact/hooks";
import { Button, call, messageOf, toast } from "../ui";

/** The revisions that Undo and Redo move along, the place among them, and the last revision that was accounted for. */
interface Trail {
  revisions: number[];
  at: number;
  latest: number;
}

const trails = new Map<string, Trail>();
let stepping = Promise.resolve();

/** Returns a map's undo trail, with the revisions drawn since the last step. Those made by Undo itself are left out. */
async function trailOf(id: string): Promise<Trail> {
  const known = trails.get(id) ?? { revisions: [], at: -1, latest: 0 };
  const history = await call("document_history", { id });
  const drawn = history.filter(({ number, draft, refused }) => number > known.latest && !draft && !refused);
  if (drawn.length === 0) return known;
  const revisions = [...known.revisions.slice(0, known.at + 1), ...drawn.map(({ number }) => number).reverse()];
  return { revisions, at: revisions.length - 1, latest: known.latest };
}

async function stepNow(id: string, by: -1 | 1): Promise<void> {
  const { revisions, at } = await trailOf(id);
  const number = revisions[at + by];
  if (number === undefined) return toast(`There is no change to this map to ${by < 0 ? "undo" : "redo"}.`);
  const { document } = await call("restore_revision", { id, number });
  trails.set(id, { revisions, at: at + by, latest: document.head.revision });
}

function step(id: string, by: -1 | 1): void {
  stepping = stepping.then(() => stepNow(id, by)).catch((error) => toast(messageOf(error)));
}

export function DrawingUndo({ map }: { map: string }) {
  useEffect(() => {
    // While the GM draws, the table's own keys for Undo would take back somebody's move instead.
    function onKey(event: KeyboardEvent) {
      const key = event.key.toLowerCase();
      const typing = (event.target as Element).closest("input, textarea, select, dialog");
      if (typing || key !== (event.ctrlKey || event.metaKey ? "z" : "u")) return;
      event.preventDefault();
      event.stopPropagation();
      step(map, event.shiftKey ? 1 : -1);
    }
    addEventListener("keydown", onKey, true);
    return () => removeEventListener("keydown", onKey, true);
  }, [map]);
  return (
    <fieldset class="map-tools" aria-label="Changes to the map" data-repeats>
      <Button icon="undo" label="Undo drawing" onClick={() => step(map, -1)} />
      <Button icon="redo" label="Redo drawing" onClick={() => step(map, 1)} />
    </fieldset>
  );
}
