/** What a player must do with their real cards, kept in front of them, since a phone shows one line of the log. */
import type { Line } from "../generated/types";
import { log } from "../table";
import { Button, remembered } from "../ui";
import { type Hero, inFight } from "./game";
import { openPaperSheet } from "./PaperSheet";

/** By character, the last log entry whose reminder was dismissed. */
const dismissed = remembered<Record<string, string>>("nor-paper-done", {});

export function PaperNotice({ hero }: { hero: Hero }) {
  const player = hero.player.id;
  const isTheirs = ({ kind, rule, spans }: Line) =>
    kind === "reminder" && rule === "paper-mode" && spans[0]?.ref === player;
  const entry = log.value.findLast(({ undone, lines }) => !undone && lines.some(isTheirs));
  if (!entry || dismissed.value[player] === entry.id) return null;
  const text = entry.lines.filter(isTheirs).map(({ spans }) => spans.map(({ text }) => text).join(""));
  const dismiss = () => {
    dismissed.value = { ...dismissed.value, [player]: entry.id };
  };
  return (
    <div class="nor-hint nor-notice" role="status">
      <p>{text.join(" ")}</p>
      {!inFight.value && (
        <Button icon="pencil" onClick={() => openPaperSheet(hero)}>
          Enter my scores
        </Button>
      )}
      <Button kind="primary" icon="check" onClick={dismiss}>
        I've done that
      </Button>
    </div>
  );
}
