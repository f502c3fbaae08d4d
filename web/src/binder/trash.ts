/** Into the trash, and back. */
import type { Head } from "../generated/types";
import { call, toast, toastError } from "../ui";
import { type Home, hear, keyFor, titleOf } from "./documents";
import { flush } from "./saving";

export async function putInTrash(id: string, trashed: boolean, home: Home): Promise<void> {
  const key = keyFor(home);
  // A save that arrived afterwards would bring the document back.
  await flush(id, home);
  const head = await call("trash_document", { home, id, trashed }, { key });
  hear({ home, changed: [head], gone: [] });
}

export async function setTrashed(
  { id, title }: Pick<Head, "id" | "title">,
  trashed: boolean,
  home: Home = "campaign",
): Promise<void> {
  try {
    await putInTrash(id, trashed, home);
    toast(`“${titleOf({ title })}” is ${trashed ? "in the trash" : "back"}`);
  } catch (error) {
    toastError(error);
  }
}
