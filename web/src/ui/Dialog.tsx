import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button";
import { catchBack } from "./back";
import { classes } from "./classes";
import { toasts } from "./toast";

interface Props {
  title: string;
  onClose: () => void;
  wide?: boolean;
  /** Buttons that stay in view under the scrolling body. */
  footer?: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}

const shown: (HTMLDialogElement | null)[] = [];

/** As Escape does. False if no dialog is open. */
export function closeTopDialog(): boolean {
  const top = shown.at(-1);
  top?.dispatchEvent(new Event("cancel"));
  return Boolean(top);
}

/** A modal window, open for as long as it is drawn. On a phone it rises from the bottom. */
export function Dialog({ title, onClose, wide, footer, class: name, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    const opener = document.activeElement;
    dialog?.showModal();
    shown.push(dialog);
    catchBack();
    return () => {
      shown.splice(shown.indexOf(dialog), 1);
      dialog?.close();
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);
  return (
    <dialog
      ref={element}
      class={classes("dialog", wide && "wide", name)}
      aria-label={title}
      onCancel={(event) => {
        // A dismissed file chooser sends the same event, from its input.
        if (event.target !== element.current) return;
        event.preventDefault();
        onClose();
      }}
      onPointerDown={(event) => event.target === element.current && onClose()}
    >
      <header>
        <h2 class="grow">{title}</h2>
        <Button kind="quiet" icon="close" label="Close" onClick={onClose} />
      </header>
      <div class="dialog-body" tabIndex={0}>
        {children}
      </div>
      {/* Behind a modal dialog, a toast is seen but not spoken. */}
      <span class="sr-only" role="status">
        {toasts.value.at(-1)?.text}
      </span>
      {footer && <footer>{footer}</footer>}
    </dialog>
  );
}

type Draw = (close: () => void) => ComponentChildren;

const opened = signal<{ id: number; draw: Draw }[]>([]);
let nextId = 0;

/** Opens a dialog from anywhere: `openDialog((close) => <Dialog title="…" onClose={close}>…</Dialog>)`. */
export function openDialog(draw: Draw): void {
  opened.value = [...opened.value, { id: nextId++, draw }];
}

export function closeDialogs(): void {
  opened.value = [];
}

function Opened({ id, draw }: { id: number; draw: Draw }) {
  return (
    <>
      {draw(() => {
        opened.value = opened.value.filter((dialog) => dialog.id !== id);
      })}
    </>
  );
}

export function OpenDialogs() {
  return (
    <>
      {opened.value.map((dialog) => (
        <Opened key={dialog.id} {...dialog} />
      ))}
    </>
  );
}

/** Asks before something that Undo cannot take back. */
export function confirmFirst(title: string, consequence: string, verb: string, action: () => void): void {
  openDialog((close) => (
    <Dialog
      title={title}
      onClose={close}
      footer={
        <>
          <Button kind="line" onClick={close}>
            Cancel
          </Button>
          <Button
            kind="danger"
            onClick={() => {
              close();
              action();
            }}
          >
            {verb}
          </Button>
        </>
      }
    >
      <p>{consequence}</p>
    </Dialog>
  ));
}
