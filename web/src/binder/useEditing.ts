import { useEffect, useState } from "preact/hooks";
import type { Card } from "../generated/types";
import { toast } from "../ui";
import { type BodyOf, type DocumentOf, type Home, heldDocument, type Kind, keyFor, useDocument } from "./documents";
import { flush, saveNow, saveSoon, typedIn } from "./saving";
import { putInTrash, setTrashed } from "./trash";

export interface Editing<K extends Kind = Kind> {
  id: string;
  home: Home;
  /** False until the host has said what the document holds. Show no field before then. */
  loaded: boolean;
  /** Null until something has been saved. */
  document: DocumentOf<K> | null;
  body: BodyOf<K>;
  cards: Record<string, Card>;
  /** The text differs from the last finished one. */
  unfinished: boolean;
  /** The host does not have all that was typed. */
  unsent: boolean;
  /** Why it could not be read, sent or finished. */
  problem?: string;
  /** Sets the text. `next` is given the latest, which by the end of an upload or a dialog may be newer than `body`. */
  change: (next: (body: BodyOf<K>) => BodyOf<K>) => void;
  /** Saves the text as ready for use. False if it stays a draft, because of `problem` or a rival text. */
  finish: (body?: BodyOf<K>) => Promise<boolean>;
  /** Go back to what was last finished, or with nothing finished put it in the trash. The draft stays in the history. */
  discard: (options?: { quietly: boolean }) => Promise<void>;
}

interface Options {
  home?: Home;
  /** For an editor with no Save button: each change is ready for use at once. */
  finishes?: boolean;
}

/** The text, status and actions of a document's editor. A new `randomId()` creates a document at the first change. */
export function useEditing<K extends Kind>(
  id: string,
  blank: BodyOf<K> & { type: K },
  { home = "campaign", finishes = false }: Options = {},
): Editing<K> {
  const { document, problem: unread } = useDocument<K>(id, home);
  const [refusal, setRefusal] = useState<string>();
  const [typed, key] = [typedIn(id, home), keyFor(home)];
  useEffect(() => () => void flush(id, home), [id, home]);

  function present(): BodyOf<K> {
    const known = heldDocument<K>(id, home);
    return (typedIn(id, home)?.save.body as BodyOf<K> | undefined) ?? known?.draft ?? known?.body ?? blank;
  }
  return {
    id,
    home,
    loaded: document !== undefined,
    document: document ?? null,
    body: present(),
    cards: document?.cards ?? {},
    unfinished: typed ? Boolean(typed.save.draft) : Boolean(document?.draft),
    unsent: Boolean(typed && !typed.stale),
    problem: typed?.problem ?? refusal ?? (document === undefined ? unread : undefined),
    change(next) {
      // An upload may end after this tab has gone to another table, where the document does not belong.
      if (keyFor(home) !== key) return;
      setRefusal(undefined);
      saveSoon(id, next(present()), { home, draft: !finishes });
    },
    async finish(body = present()) {
      // Sent again, a refused text would only be refused again.
      const refused = typedIn(id, home)?.stale && body === present();
      const saved = refused ? undefined : await saveNow(id, body, { home });
      if (refused || saved?.stale)
        toast("Choose between the two versions first. They are at the top of the editor.", "error");
      setRefusal(saved?.problem || undefined);
      return Boolean(saved && !saved.stale && !saved.problem);
    },
    async discard(options) {
      await flush(id, home);
      const known = heldDocument<K>(id, home);
      if (known?.body) await saveNow(id, known.body, { home, settle: true });
      else if (known) await (options?.quietly ? putInTrash(id, true, home) : setTrashed(known.head, true, home));
    },
  };
}
