/** Text that a closed page had typed and the host refuses. No editor shows it, so this is the one way to it. */
import { Button, confirmFirst, copyText, Dialog, openDialog, Problem } from "../ui";
import { outline } from "./lines";
import { Outline } from "./Outline";
import { dropLeftover, type Leftover } from "./saving";

const shown = new Set<string>();

function Refused({ leftover, onClose }: { leftover: Leftover; onClose: () => void }) {
  const lines = outline(leftover.body, {});
  const copy = () => copyText(lines.map(({ label, text }) => `${label}: ${text}`).join("\n"));
  const drop = () =>
    confirmFirst("Throw this text away?", "This browser has the only copy.", "Throw it away", () => {
      dropLeftover(leftover);
      onClose();
    });
  return (
    <Dialog
      title="This was not saved"
      onClose={onClose}
      footer={
        <>
          <Button kind="line" icon="trash" onClick={drop}>
            Throw it away
          </Button>
          <Button kind="primary" icon="copy" onClick={copy}>
            Copy the text
          </Button>
        </>
      }
    >
      <Problem>{leftover.problem}</Problem>
      <p class="muted">This browser keeps what you typed, and tries again at each visit until you throw it away.</p>
      <Outline lines={lines} none="It is empty." />
    </Dialog>
  );
}

/** Shows each once, however often the page reconnects. */
export function showLeftovers(leftovers: Leftover[]): void {
  for (const leftover of leftovers.filter(({ item }) => !shown.has(item))) {
    shown.add(leftover.item);
    openDialog((close) => <Refused leftover={leftover} onClose={close} />);
  }
}
