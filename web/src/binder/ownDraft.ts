/** A form of which a seat has one half-filled copy at a time, such as a new character. */
import { randomId, seatKey } from "../ui";
import { type BodyOf, heldDocument, heldDocuments, type Kind, readKind, textOf, useDocuments } from "./documents";
import { flush, saveNow, saveSoon, typedIn } from "./saving";
import { putInTrash } from "./trash";
import { type Editing, useEditing } from "./useEditing";

export function ownDraft<K extends Kind>(blank: BodyOf<K> & { type: K }) {
  const kind: K = blank.type;
  /** By seat. Ids are random, because a predictable one would let another seat ask whether the draft exists. */
  const unused = new Map<string, string>();
  const mine = () => heldDocuments(kind)?.filter(({ head }) => head.writable);

  function id(): string {
    let own = unused.get(seatKey.value);
    if (!own || heldDocument(own)?.head.trashed) {
      own = randomId();
      unused.set(seatKey.value, own);
    }
    const latest = mine()?.toSorted((one, other) => other.head.at - one.head.at)[0];
    return typedIn(own, "campaign") || heldDocument(own) ? own : (latest?.head.id ?? own);
  }

  function body(): BodyOf<K> {
    const held = heldDocument<K>(id());
    return (typedIn(id(), "campaign")?.save.body as BodyOf<K> | undefined) ?? (held ? textOf(held) : blank);
  }

  return {
    body,
    async change(changes: Partial<BodyOf<K>>): Promise<void> {
      if (!mine()) await readKind(kind, "campaign");
      const next = { ...body(), ...changes };
      if (JSON.stringify(next) !== JSON.stringify(body())) saveSoon(id(), next, { draft: true });
    },
    /** Call it once the form has been submitted. The draft is finished, which marks it as used, and put away. */
    async done(): Promise<void> {
      await flush(id(), "campaign");
      await Promise.all((mine() ?? []).map((it) => saveNow(it.head.id, textOf(it), { settle: true })));
      await Promise.allSettled((mine() ?? []).map(({ head }) => putInTrash(head.id, true, "campaign")));
    },
    /** For the screen that shows the form. */
    use(): Editing<K> {
      const { documents, problem } = useDocuments(kind);
      const editing = useEditing<K>(id(), blank);
      return { ...editing, loaded: Boolean(documents), problem: documents ? editing.problem : problem };
    },
  };
}
