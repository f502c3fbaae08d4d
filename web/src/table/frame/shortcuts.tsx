import { Fragment } from "preact";
import { Dialog, openDialog, remembered, Toggle } from "../../ui";

export interface Shortcut {
  /** As `KeyboardEvent.key` gives it. */
  key: string;
  does: string;
  run: () => void;
  /** For a key that belongs to one game or one screen. */
  when?: () => boolean;
}

/** Single keys that work anywhere at the table. Games add their own. */
export const shortcuts: Shortcut[] = [];

/** Speech input types letters without meaning to, so single keys can be turned off. */
const enabled = remembered("shortcuts", true);

const ALWAYS = [
  ["Tab", "Go to the next card, figure or button"],
  ["Enter", "Play, aim or confirm"],
  ["Arrows", "Go to the neighbouring card or figure"],
  ["M", "Open the menu of the card in focus"],
  ["Esc", "Cancel"],
];

function applying(): Shortcut[] {
  return shortcuts.filter(({ when }) => when?.() ?? true);
}

export function runShortcut(event: KeyboardEvent): void {
  const typing = event.target instanceof Element && event.target.closest("input, textarea, select, dialog, [popover]");
  if (
    !enabled.value ||
    typing ||
    event.defaultPrevented ||
    event.repeat ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey
  )
    return;
  const shortcut = applying().findLast(({ key }) => key === event.key);
  if (!shortcut) return;
  event.preventDefault();
  shortcut.run();
}

export function openShortcuts(): void {
  const rows = [
    ...ALWAYS,
    ...applying().map(({ key, does }) => [/[A-Z]/.test(key) ? `Shift ${key}` : key.toUpperCase(), does]),
  ];
  openDialog((close) => (
    <Dialog title="Keyboard" onClose={close}>
      <dl class="shortcuts">
        {rows.map(([key, does]) => (
          <Fragment key={key}>
            <dt>
              <kbd>{key}</kbd>
            </dt>
            <dd>{does}</dd>
          </Fragment>
        ))}
      </dl>
      <Toggle
        label="Single-key shortcuts"
        value={enabled.value}
        onChange={(value) => {
          enabled.value = value;
        }}
      />
    </Dialog>
  ));
}
