import type { AnyPart, Scene } from "../../generated/types";
import { campaign, send } from "../../table";
import {
  Button,
  call,
  confirmFirst,
  Dialog,
  FileButton,
  openDialog,
  Problem,
  remembered,
  Select,
  TextField,
  Toggle,
  useAction,
} from "../../ui";
import { SceneArt } from "../parts";
import { story } from "../story";
import { ColorsField, moved, withItem } from "./fields";
import { newParts, PartEditor } from "./PartEditor";
import "./editor.css";

/** What is typed outlives a closed dialog or a reload, until it is saved or discarded. */
const drafts = remembered<Record<string, Scene>>("scene-drafts", {});

const draftKey = (id: string) => `${campaign.value.id}/${id}`;

export function hasDraft(id: string): boolean {
  return draftKey(id) in drafts.value;
}

function dropDraft(id: string): void {
  drafts.value = Object.fromEntries(Object.entries(drafts.value).filter(([key]) => key !== draftKey(id)));
}

function freeTitle(wanted: string, parts: AnyPart[]): string {
  let title = wanted;
  for (let count = 2; parts.some((part) => part.title === title); count++) title = `${wanted} ${count}`;
  return title;
}

function whyNotSave({ title, parts = [] }: Scene): string {
  if (!title.trim()) return "Give the scene a title.";
  if (parts.some((part) => !part.title.trim())) return "Give every part a title.";
  const blankWay = parts.some((part) => part.type === "choice" && part.ways.some(({ label }) => !label.trim()));
  if (blankWay) return "Name every way of each choice.";
  return parts.some((part) => part.type === "nor.task" && !part.feature) ? "Choose each task's door or object." : "";
}

function SceneEditor({ id, onClose }: { id: string; onClose: () => void }) {
  const prepared = story.value.gm?.prepared;
  const current = () => drafts.value[draftKey(id)] ?? prepared?.scenes[id] ?? { title: "" };
  const scene = current();
  const parts = scene.parts ?? [];
  const change = (fields: Partial<Scene>) => {
    drafts.value = { ...drafts.value, [draftKey(id)]: { ...current(), ...fields } };
  };
  const finish = () => {
    dropDraft(id);
    onClose();
  };
  const discard = () =>
    hasDraft(id) ? confirmFirst("Discard your changes?", "They have not been saved.", "Discard", finish) : onClose();
  const addPicture = useAction(async (upload: File) => change(await call("upload_scene_picture", {}, { upload })));
  const maps = Object.entries(prepared?.maps ?? {});
  const map = prepared?.maps[scene.map ?? ""] ? (scene.map ?? "") : "";
  const whyNot = whyNotSave(scene);
  return (
    <Dialog
      title={id ? "Edit the scene" : "New scene"}
      wide
      class="prep-editor"
      onClose={onClose}
      footer={
        <>
          <span class="grow small muted">{whyNot}</span>
          <Button kind="line" onClick={discard}>
            Discard changes
          </Button>
          <Button
            kind="primary"
            disabled={Boolean(whyNot)}
            onClick={() => send({ type: "save-scene", id, scene: { ...scene, map } }, { onDone: finish })}
          >
            Save the scene
          </Button>
        </>
      }
    >
      <div class="prep-columns">
        <div class="col">
          <TextField
            label="Title"
            autofocus
            maxLength={200}
            value={scene.title}
            onChange={(title) => change({ title })}
          />
          <TextField
            label="Read aloud"
            hint="Appears on every screen when you start the scene."
            rows={5}
            maxLength={10000}
            value={scene.text ?? ""}
            onChange={(text) => change({ text })}
          />
          <TextField
            label="GM notes"
            hint="Never sent to a player."
            rows={4}
            maxLength={10000}
            value={scene.notes ?? ""}
            onChange={(notes) => change({ notes })}
          />
        </div>
        <div class="col">
          <SceneArt {...scene} />
          <div class="row wrap">
            <FileButton kind="line" accept="image/*" disabled={addPicture.busy} onFile={addPicture.run}>
              Picture
            </FileButton>
            {scene.picture && (
              <Button kind="quiet" icon="trash" label="Remove the picture" onClick={() => change({ picture: "" })} />
            )}
          </div>
          <Problem>{addPicture.error}</Problem>
          {!scene.picture && (
            <ColorsField label="Colours of the art" value={scene.colors} onChange={(colors) => change({ colors })} />
          )}
          {campaign.value.game === "nor" && (
            <Select
              label="Map"
              hint={maps.length ? undefined : "Draw or upload one under Maps first."}
              value={map}
              onChange={(map) => change({ map })}
              choices={[["", "None"], ...maps]}
            />
          )}
          <Toggle
            label="The party has rested"
            hint={campaign.value.game === "nor" ? "Full life and AP" : "A new day"}
            value={scene.rest ?? false}
            onChange={(rest) => change({ rest })}
          />
        </div>
      </div>
      {parts.map((part, index) => (
        <PartEditor
          key={index}
          part={part}
          map={map}
          onChange={(changed) => change({ parts: withItem(parts, index, changed) })}
          onMove={index > 0 ? () => change({ parts: moved(parts, index) }) : undefined}
          onRemove={() => change({ parts: parts.toSpliced(index, 1) })}
        />
      ))}
      <div class="row wrap">
        {newParts(campaign.value.game).map((part) => (
          <Button
            key={part.type}
            kind="line"
            icon="plus"
            aria-label={`Add a ${part.title.toLowerCase()}`}
            onClick={() => change({ parts: [...parts, { ...part, title: freeTitle(part.title, parts) }] })}
          >
            {part.title}
          </Button>
        ))}
      </div>
    </Dialog>
  );
}

/** With no id, a new scene. */
export function openSceneEditor(id: string): void {
  openDialog((close) => <SceneEditor id={id} onClose={close} />);
}
