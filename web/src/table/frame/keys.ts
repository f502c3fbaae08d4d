/** The keys that every game has. */
import { openEverything } from "../cards/Everything";
import { redo } from "../connection";
import { focusSheet } from "../draft/Decision";
import { cancelDraft } from "../draft/draft";
import { undoOrAsk } from "../log/SetAside";
import { openDice } from "../manual/Dice";
import { openTableVerbs } from "../manual/TableVerbs";
import { openRules } from "../rules/Rules";
import { toggleWait } from "./Bar";
import { openShortcuts, runShortcut, shortcuts } from "./shortcuts";

function focusFirst(...selectors: string[]): () => void {
  return () =>
    selectors
      .map((selector) => document.querySelector<HTMLElement>(selector))
      .find(Boolean)
      ?.focus();
}

shortcuts.unshift(
  { key: "h", does: "Go to your hand", run: focusFirst(".hand .lit", ".hand button", ".dock button") },
  { key: "t", does: "Go to the centre of the table", run: focusFirst("main [data-ref]", "main") },
  { key: "s", does: "Go to the open sheet", run: focusSheet },
  { key: "g", does: "Go to the next step's button", run: focusFirst(".dock-primary .primary", ".dock-primary button") },
  { key: "c", does: "Chat", run: focusFirst(".chat-box input") },
  { key: "w", does: "Wait, I respond; or carry on", run: toggleWait },
  { key: "u", does: "Undo", run: undoOrAsk },
  { key: "U", does: "Redo", run: redo },
  { key: "b", does: "Do something by hand", run: () => openTableVerbs() },
  { key: "e", does: "All cards on the table", run: openEverything },
  { key: "r", does: "Roll dice", run: openDice },
  { key: "/", does: "Search the rules", run: () => openRules() },
  { key: "?", does: "This list", run: openShortcuts },
);

export function onTableKey(event: KeyboardEvent): void {
  if (event.key === "Escape" && !document.querySelector("dialog[open]")) cancelDraft();
  else runShortcut(event);
}
