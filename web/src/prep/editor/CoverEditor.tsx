/** The editor for an adventure's title and pitch, which go into its exported file. */
import { SaveNotices, SaveStatus, Unread, useEditing } from "../../binder";
import { campaign } from "../../table";
import { Counted, Dialog, openDialog, TextField } from "../../ui";

const TITLE = "Title and pitch";

function CoverEditor({ onClose }: { onClose: () => void }) {
  const editing = useEditing<"adventure">(
    "adventure",
    { type: "adventure", title: campaign.value.name },
    { finishes: true },
  );
  const { body } = editing;
  const change = (fields: Partial<typeof body>) => editing.change((latest) => ({ ...latest, ...fields }));
  if (!editing.loaded) return <Unread editing={editing} title={TITLE} onClose={onClose} />;
  return (
    <Dialog title={TITLE} onClose={onClose} footer={<SaveStatus editing={editing} />}>
      <SaveNotices editing={editing} />
      <TextField label="Title" maxLength={200} value={body.title} onChange={(title) => change({ title })} />
      <TextField
        label="Pitch"
        hint="A few lines for whoever opens the exported adventure."
        rows={4}
        maxLength={10000}
        value={body.pitch ?? ""}
        onChange={(pitch) => change({ pitch })}
      />
      <Counted
        label="Heroes in solo play"
        min={1}
        max={16}
        value={body.solo_party ?? 1}
        onChange={(solo_party) => change({ solo_party })}
      />
    </Dialog>
  );
}

export function openCover(): void {
  openDialog((close) => <CoverEditor onClose={close} />);
}
