import { useState } from "preact/hooks";
import { Button, Dialog, download, openDialog, Problem, Toggle, useAction } from "../../ui";
import { isGm } from "../store";

function RecapDialog({ onClose }: { onClose: () => void }) {
  const [secrets, setSecrets] = useState(false);
  const [everything, setEverything] = useState(false);
  const save = useAction(() => download("recap", { secrets, everything }).then(onClose));
  return (
    <Dialog
      title="Save a recap"
      onClose={onClose}
      footer={
        <Button kind="primary" icon="download" onClick={() => save.run()}>
          Save as Markdown
        </Button>
      }
    >
      <Toggle
        label={isGm.value ? "With the GM's secrets" : "With what only I saw"}
        hint="Without, it holds what a spectator saw."
        value={secrets}
        onChange={setSecrets}
      />
      <Toggle
        label="The whole campaign"
        hint="Without, it covers the latest evening."
        value={everything}
        onChange={setEverything}
      />
      <Problem>{save.error}</Problem>
    </Dialog>
  );
}

export function openRecap(): void {
  openDialog((close) => <RecapDialog onClose={close} />);
}
