import { listDocuments, openHistory, setTrashed, textOf, titleOf, useDocuments } from "../../binder";
import { send } from "../../table";
import { Button, capitalized, Dialog, MoreButton, openDialog } from "../../ui";
import { openEditor } from "./Editor";

function Encounters({ onClose }: { onClose: () => void }) {
  const { documents = [] } = useDocuments("sparks.encounter");
  return (
    <Dialog title="Encounters" onClose={onClose}>
      <ul class="col">
        {documents.map((document) => {
          const { head, body, draft } = document;
          const { id } = head;
          const { encounter } = textOf(document);
          const name = titleOf(head);
          const heads = encounter.enemies.reduce((sum, { count = 1 }) => sum + count, 0);
          return (
            <li key={id} class="row">
              <span class="grow">
                <b>{name}</b>
                <br />
                <span class="small muted">
                  {capitalized(encounter.challenge ?? "standard")} · {heads} {heads === 1 ? "enemy" : "enemies"}
                  {draft && " · Draft"}
                </span>
              </span>
              <MoreButton
                about={name}
                items={[
                  { label: "History", icon: "clock", run: () => openHistory(head) },
                  { label: "Delete", icon: "trash", run: () => setTrashed(head, true) },
                ]}
              />
              <Button icon="pencil" label={`Edit ${name}`} onClick={() => openEditor(id)} />
              <Button
                kind="primary"
                icon="sword"
                label={`Start ${name}`}
                disabled={!body}
                onClick={() =>
                  body && send({ type: "sparks.start-fight", encounter: body.encounter }, { onDone: onClose })
                }
              >
                Start
              </Button>
            </li>
          );
        })}
      </ul>
      <Button icon="plus" onClick={() => openEditor()}>
        A new encounter
      </Button>
    </Dialog>
  );
}

/** The saved encounters or, while there are none, a new one. */
export async function openEncounters(): Promise<void> {
  if ((await listDocuments("sparks.encounter"))?.length === 0) openEditor();
  else openDialog((close) => <Encounters onClose={close} />);
}
