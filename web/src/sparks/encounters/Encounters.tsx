import { send } from "../../table";
import { Button, capitalized, Dialog, openDialog } from "../../ui";
import { game } from "../game";
import { openEditor } from "./Editor";

function Encounters({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Encounters" onClose={onClose}>
      <ul class="col">
        {Object.entries(game.value.gm?.encounters ?? {}).map(([id, encounter]) => {
          const heads = encounter.enemies.reduce((sum, { count = 1 }) => sum + count, 0);
          return (
            <li key={id} class="row">
              <span class="grow">
                <b>{encounter.name}</b>
                <br />
                <span class="small muted">
                  {capitalized(encounter.challenge ?? "standard")} · {heads} {heads === 1 ? "enemy" : "enemies"}
                </span>
              </span>
              <Button
                kind="quiet"
                icon="trash"
                label={`Delete ${encounter.name}`}
                onClick={() => send({ type: "sparks.delete-encounter", id })}
              />
              <Button icon="pencil" label={`Edit ${encounter.name}`} onClick={() => openEditor(id)} />
              <Button
                kind="primary"
                icon="sword"
                label={`Start ${encounter.name}`}
                onClick={() => send({ type: "sparks.start-fight", encounter }, { onDone: onClose })}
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
export function openEncounters(): void {
  if (Object.keys(game.value.gm?.encounters ?? {}).length === 0) openEditor();
  else openDialog((close) => <Encounters onClose={close} />);
}
