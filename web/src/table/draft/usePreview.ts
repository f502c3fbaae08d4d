import type { AnyCommand, Preview, Refusal } from "../../generated/types";
import { randomId } from "../../ui";
import { useLoaded } from "../../ui/api";
import { request } from "../outbox";
import { revision } from "../store";
import type { Answers } from "./draft";

/** What `command` would do now, kept fresh, for a screen that draws a decision in its own way and then calls `send`. */
export function usePreview(command: AnyCommand | undefined, answers: Answers = {}) {
  async function load(wanted: AnyCommand): Promise<{ preview?: Preview; refusal?: Refusal }> {
    const reply = await request({ type: "preview", id: randomId(), command: wanted, answers });
    return reply.type === "preview"
      ? { preview: reply.preview }
      : { refusal: reply.type === "refusal" ? reply : undefined };
  }
  const { data, loading } = useLoaded(
    command && (() => load(command)),
    JSON.stringify([command, answers, revision.value]),
  );
  return { ...data, loading };
}
