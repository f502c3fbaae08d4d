import { useState } from "preact/hooks";
import { Button, Dialog, Form, Problem, TextField, useAction } from "../ui";

interface Props {
  title: string;
  label: string;
  name: string;
  save: (name: string) => Promise<unknown>;
  onClose: () => void;
}

export function RenameDialog({ title, label, name: present, save, onClose }: Props) {
  const [name, setName] = useState(present);
  const rename = useAction(() => save(name).then(onClose));
  return (
    <Dialog title={title} onClose={onClose}>
      <Form class="form" onSubmit={rename.run}>
        <TextField label={label} value={name} onChange={setName} maxLength={60} required autofocus />
        <Problem>{rename.error}</Problem>
        <Button kind="primary" type="submit">
          Rename
        </Button>
      </Form>
    </Dialog>
  );
}
