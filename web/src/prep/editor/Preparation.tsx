/** The list of prepared scenes, and whole adventures in and out. */
import type { GmStory } from "../../generated/types";
import { campaign, send } from "../../table";
import {
  Button,
  call,
  closeDialogs,
  counted,
  Dialog,
  download,
  EmptyState,
  FileButton,
  MoreButton,
  openDialog,
  Problem,
  useAction,
  useCall,
} from "../../ui";
import { openHeroes } from "../Heroes";
import { SceneArt } from "../parts";
import { rehearse } from "../Rehearsal";
import { printScenes } from "../SceneSheet";
import { story } from "../story";
import { hasDraft, openSceneEditor } from "./SceneEditor";

function SceneRow({ id, place, gm }: { id: string; place: number; gm: GmStory }) {
  const { order, scenes, maps } = gm.prepared;
  const scene = scenes[id];
  if (!scene) return null;
  const facts = [
    gm.scene === id ? "Being played" : gm.played.includes(id) && "Played",
    counted(scene.parts?.length ?? 0, "part"),
    maps[scene.map ?? ""],
    hasDraft(id) && "Unsaved changes",
  ];
  const move = (to: number) => () => send({ type: "move-scene", id, to });
  return (
    <li class="listed prep-scene">
      <SceneArt {...scene} />
      <span class="grow">
        <b class="serif">
          {place + 1}. {scene.title}
        </b>
        <small>{facts.filter(Boolean).join(" · ")}</small>
      </span>
      <Button kind="quiet" icon="pencil" label={`Edit ${scene.title}`} onClick={() => openSceneEditor(id)} />
      <MoreButton
        about={scene.title}
        items={[
          place > 0 && { label: "Move up", icon: "chevronUp", run: move(place - 1) },
          place < order.length - 1 && { label: "Move down", icon: "chevronDown", run: move(place + 1) },
          { label: "Make a copy", icon: "copy", run: () => send({ type: "save-scene", scene }) },
          { label: "Print", icon: "print", run: () => printScenes([scene], gm.prepared) },
          { label: "Delete", icon: "trash", run: () => send({ type: "delete-scene", id }) },
        ]}
      />
      <Button
        kind="line"
        icon="play"
        aria-label={`Start ${scene.title}`}
        onClick={() => send({ type: "start-scene", id }, { onDone: closeDialogs })}
      >
        Start
      </Button>
    </li>
  );
}

function Preparation({ gm, onClose }: { gm: GmStory; onClose: () => void }) {
  const action = useAction((work: () => Promise<unknown>) => work());
  const ours = useCall("starter_adventures", {}).data?.find(({ game }) => game === campaign.value.game);
  const { order, scenes, adventure } = gm.prepared;
  return (
    <Dialog
      title="Scenes and adventures"
      wide
      onClose={onClose}
      footer={
        <div class="row wrap grow">
          <FileButton
            kind="line"
            disabled={action.busy}
            onFile={(upload) => action.run(() => call("import_adventure", {}, { upload }))}
          >
            Import
          </FileButton>
          <Button
            kind="line"
            icon="download"
            disabled={order.length === 0}
            onClick={() => action.run(() => download("export_adventure", {}))}
          >
            Export
          </Button>
          <Button
            kind="line"
            icon="print"
            disabled={order.length === 0}
            onClick={() =>
              printScenes(
                order.flatMap((id) => scenes[id] ?? []),
                gm.prepared,
              )
            }
          >
            Print all
          </Button>
          {!campaign.value.rehearsal && (
            <Button kind="line" icon="copy" title="Play in a throw-away copy" onClick={() => action.run(rehearse)}>
              Rehearse
            </Button>
          )}
          <Button kind="primary" icon="plus" class="end" onClick={() => openSceneEditor("")}>
            {hasDraft("") ? "Finish the new scene" : "New scene"}
          </Button>
        </div>
      }
    >
      <Problem>{action.error}</Problem>
      {order.length === 0 && (
        <EmptyState title="No scenes yet">
          <p>
            A scene holds your notes, text to read aloud, checks, a map and enemies. Players see none of it until you
            start it.
          </p>
        </EmptyState>
      )}
      <ol class="col">
        {order.map((id, place) => (
          <SceneRow key={id} id={id} place={place} gm={gm} />
        ))}
      </ol>
      <div class="row wrap">
        {ours && !(order.length > 0 && adventure === ours.title) && (
          <Button
            kind={order.length ? "quiet" : "line"}
            icon="book"
            disabled={action.busy}
            onClick={() => action.run(() => call("load_starter_adventure", {}))}
          >
            Load “{ours.title}”
          </Button>
        )}
        {story.value.heroes.length > 0 && (
          <Button kind="quiet" icon="people" onClick={openHeroes}>
            Ready-made characters
          </Button>
        )}
      </div>
    </Dialog>
  );
}

export function openPreparation(): void {
  openDialog((close) => story.value.gm && <Preparation gm={story.value.gm} onClose={close} />);
}
