import { computed } from "@preact/signals";
import { Fragment } from "preact";
import type { PlayerView } from "../../generated/types";
import { classes, Icon } from "../../ui";
import { isGm, isLeftToMe, myPlayers, mySeatId, view } from "../store";

const NAMED_AT_MOST = 3;

/** The names, or the first and "5 others". */
export function shortened(names: string[]): string[] {
  return names.length > NAMED_AT_MOST ? [...names.slice(0, 1), `${names.length - 1} others`] : names;
}

/** "you", with the characters meant where this seat plays several. */
function you(mine: (PlayerView | undefined)[]): string {
  const characters = mine.flatMap((player) => (player?.side === "party" ? player.name : []));
  const several = isGm.value || myPlayers.value.length > 1;
  return several && characters.length > 0 ? `you (${shortened(characters).join(", ")})` : "you";
}

function nameOfAwaited(player: PlayerView | undefined): string {
  if (player && (player.side === "party" || view.value.seats[player.seat]?.role === "player")) return player.name;
  return player?.bot ? "the enemies" : view.value.story.solo ? "the table" : "the GM";
}

/** Whom the table waits for, this seat first. */
export const awaited = computed((): { me: boolean; names: string[] } => {
  const { waiting, players, seats, paused_by: pausedBy } = view.value;
  if (pausedBy.length > 0) {
    const me = pausedBy.includes(mySeatId.value);
    const others = pausedBy.filter((id) => id !== mySeatId.value).map((id) => seats[id]?.name ?? "");
    return { me, names: shortened(me ? ["you", ...others] : others) };
  }
  const all = waiting.map((id) => players[id]);
  const mine = all.filter((player) => (player ? isLeftToMe(player) && !player.bot : isGm.value));
  const others = all.filter((player) => !mine.includes(player)).map(nameOfAwaited);
  const me = mine.length > 0;
  return { me, names: shortened([...new Set(me ? [you(mine), ...others] : others)]) };
});

export function Waiting() {
  const { me, names } = awaited.value;
  const paused = view.value.paused_by.length > 0;
  return (
    <p class={classes("waiting", me && "for-me")} role="status">
      {names.length > 0 && <Icon name={paused ? "pause" : "clock"} />}
      {names.length > 0 && (
        <span class="clip">
          Waiting for{" "}
          {names.map((name, index) => (
            <Fragment key={name}>
              {index > 0 && (index === names.length - 1 ? " and " : ", ")}
              <b>{name}</b>
            </Fragment>
          ))}
          {paused && " to respond"}
        </span>
      )}
    </p>
  );
}
