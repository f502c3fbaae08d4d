/** What enemies have done to this seat's side since its last move. A phone has no log in sight, and bots are quick. */
import { signal } from "@preact/signals";
import type { Line, PlayerView, View } from "../../generated/types";
import { onUpdate, onWelcome } from "../connection";
import { changes } from "../outbox";
import { isGm, isLeftToMe, view } from "../store";
import { textOf } from "./LogLine";

export interface Harm {
  told: string;
  /** For a blow. */
  amount?: number;
}

/** Orders that are sent in the midst of an enemy's turn, or are no play at all. */
const NO_MOVE = ["answer", "put-lessons-away", "say", "speak", "wait"];
/** The log's words between whoever announces a spell or an ability, and its name. */
const ANNOUNCES = [" casts ", " uses "];

/** The log's words for harm that is no blow, in a line that begins with whom it befalls. */
const BEFALLS = /( loses \d+ life| is dismissed| is destroyed| dies| goes down)\.$/;

export const suffered = signal<Harm[]>([]);

/** A figure that a blow has felled is only in the view from before it. */
function figureOf(ref: string, before: View): { name?: string; player?: PlayerView } {
  const { objects, players } = view.value;
  const obj = before.objects[ref] ?? objects[ref];
  const player = players[obj?.controller ?? ref] ?? before.players[obj?.controller ?? ref];
  return { name: (obj ?? player)?.name, player };
}

/** With no GM, the whole party is a player's concern. */
export function isMyConcern(ref: string, before: View): boolean {
  const { player } = figureOf(ref, before);
  return player?.side === "party" && !isGm.value && (isLeftToMe(player) || view.value.story.solo !== null);
}

function harmIn(line: Line, before: View): Harm | [] {
  const { blow, spans } = line;
  const actor = figureOf(blow ? blow.source : (spans[0]?.ref ?? ""), before);
  const told = textOf([{ ...line, sums: [] }]);
  if (!blow && BEFALLS.test(told) && isMyConcern(spans[0]?.ref ?? "", before)) return { told: told.slice(0, -1) };
  if (actor.player?.side === "party") return [];
  if (blow && isMyConcern(blow.target, before)) {
    const victim = figureOf(blow.target, before);
    const isMe =
      victim.player && isLeftToMe(victim.player) && [victim.player.id, victim.player.body].includes(blow.target);
    return { told: `${actor.name ?? "Something"} hit ${isMe ? "you" : victim.name}`, amount: blow.amount };
  }
  const isAimed = ANNOUNCES.includes(spans[1]?.text ?? "") && spans.some(({ ref }) => isMyConcern(ref, before));
  return actor.player && isAimed ? { told: told.slice(0, -1) } : [];
}

function added(all: Harm[], harm: Harm): Harm[] {
  const same = harm.amount !== undefined && all.find(({ told }) => told === harm.told);
  if (!same) return [...all, harm];
  return all.map((it) => (it === same ? { ...it, amount: (it.amount ?? 0) + (harm.amount ?? 0) } : it));
}

function forget(): void {
  if (suffered.peek().length) suffered.value = [];
}

onWelcome(forget);
onUpdate((before, { log = [], undone }) => {
  if (undone || before.story.title !== view.value.story.title) forget();
  const news = undone ? [] : log.flatMap(({ lines }) => lines.flatMap((line) => harmIn(line, before)));
  if (news.length) suffered.value = news.reduce(added, suffered.value);
});
changes.subscribe((sent) => {
  const latest = sent.at(-1)?.request;
  if (latest?.type === "order" && !NO_MOVE.includes(latest.command.type)) forget();
});
