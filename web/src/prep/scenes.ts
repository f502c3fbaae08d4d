/** The GM's scenes, which are documents in the binder. */
import { type DocumentOf, saveNew, useDocuments } from "../binder";
import type { Scene } from "../generated/types";
import { campaign } from "../table";
import { remembered } from "../ui";

export type SceneDocument = DocumentOf<"scene">;

/** Those that can be started, in order, as they were last finished. */
export function useFinishedScenes() {
  const { documents } = useDocuments("scene");
  return documents?.flatMap(({ head, body, cards }) => (body ? [{ id: head.id, scene: body.scene, cards }] : []));
}

/** By "campaign/scene": what a page of save format 1 kept in the browser, and never sent to the host. */
const browserDrafts = remembered<Record<string, Scene>>("scene-drafts", {});

/** Saves the scene drafts left in this browser as drafts in the binder, under ids that two tabs would agree on. */
export async function moveBrowserDrafts(): Promise<void> {
  for (const [place, scene] of Object.entries(browserDrafts.value)) {
    if (!place.startsWith(`${campaign.value.id}/`)) continue;
    await saveNew(`draft-${place}`, { type: "scene", scene }, { draft: true });
    browserDrafts.value = Object.fromEntries(Object.entries(browserDrafts.value).filter(([it]) => it !== place));
  }
}
