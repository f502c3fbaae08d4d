/** Starting a scene, and what the GM should know before that. */
import { heldDocument, SaveNotices, setTrashed, textOf, titleOf, useDocument, useEditing } from "../binder";
import type { Scene } from "../generated/types";
import { send } from "../table";
import { Button, Dialog, Icon, openDialog, useAction } from "../ui";
import type { SceneDocument } from "./scenes";
import { story } from "./story";

export const lacksItsMap = ({ map }: Scene) => Boolean(map && !story.value.gm?.maps[map]);

function DeletedMap({ id }: { id: string }) {
  const head = useDocument(id).document?.head;
  return (
    <span class="prep-doubt small" role="status">
      <Icon name="warning" /> Its map{head && `, “${titleOf(head)}”,`} was deleted.{" "}
      {head && (
        <Button kind="line" onClick={() => setTrashed(head, false)}>
          Bring the map back
        </Button>
      )}
    </span>
  );
}

export function MissingMap({ scene }: { scene: Scene }) {
  return lacksItsMap(scene) ? <DeletedMap id={scene.map ?? ""} /> : null;
}

function WhichVersion({
  document,
  start,
  onClose,
}: {
  document: SceneDocument;
  start: () => void;
  onClose: () => void;
}) {
  const { head } = document;
  const editing = useEditing<"scene">(head.id, textOf(document));
  function go() {
    onClose();
    start();
  }
  const save = useAction(async () => (await editing.finish()) && go());
  return (
    <Dialog
      title={`Start “${titleOf(head)}”?`}
      onClose={onClose}
      footer={
        <>
          <Button kind="line" onClick={go}>
            Start as last saved
          </Button>
          <Button kind="primary" disabled={save.busy} onClick={() => save.run()}>
            Save and start
          </Button>
        </>
      }
    >
      <SaveNotices editing={editing} />
      <p>It has changes in a draft, which play does not use until they are saved.</p>
    </Dialog>
  );
}

/** It asks which version to play if the scene has a draft. Going `onward`, what came of an earlier visit stands. */
export function startScene(id: string, onDone?: () => void, onward = false): void {
  const start = () => void send({ type: "start-scene", id, onward }, { onDone });
  const document = heldDocument<"scene">(id);
  if (document?.draft) openDialog((close) => <WhichVersion document={document} start={start} onClose={close} />);
  else start();
}
