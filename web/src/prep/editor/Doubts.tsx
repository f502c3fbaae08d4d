/** Conditions that cannot work as they were meant to. The host finds them, in every scene as it was last saved. */
import { useDocuments } from "../../binder";
import type { Doubt } from "../../generated/types";
import { call, Icon, toast } from "../../ui";
import { useLoaded } from "../../ui/api";

/** The id of the list of marks that a condition's field suggests. */
export const MARKS = "prep-marks";

export function useDoubts() {
  const revisions = useDocuments("scene").documents?.map(({ head }) => `${head.id} ${head.revision}`);
  return useLoaded((signal) => call("scene_doubts", {}, { signal }), revisions?.join()).data;
}

/** Shows a toast for a scene's first doubt, for a scene that was saved before the editor could show its doubts. */
export async function mentionDoubts(scene: string): Promise<void> {
  const found = await call("scene_doubts", {}).catch(() => undefined);
  const first = found?.doubts[scene]?.[0];
  if (first) toast(`The scene is saved, but look at this. ${first.text}`, "error");
}

export function Doubts({ doubts = [] }: { doubts?: Doubt[] }) {
  return (
    <>
      {doubts.map(({ part, text }) => (
        <span key={part + text} class="prep-doubt small" role="status">
          <Icon name="warning" /> {text}
        </span>
      ))}
    </>
  );
}

export function KnownMarks({ marks = [] }: { marks?: string[] }) {
  return (
    <datalist id={MARKS}>
      {[...marks, ...marks.map((mark) => `not ${mark}`)].map((mark) => (
        <option key={mark} value={mark} />
      ))}
    </datalist>
  );
}
