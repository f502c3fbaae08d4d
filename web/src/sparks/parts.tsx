/** Small drawings that the scene and the fight share. */
import type { PlayerView, ThingView } from "../generated/types";
import { glowOf, isSpectator, openTableVerbs, optionFor, players, tap, thingsIn, view } from "../table";
import { classes, Figure, Icon, Pip, Symbols } from "../ui";
import { capitalized, manaSymbol } from "../ui/words";
import { game, type Side } from "./game";

const MOST_PIPS = 7;
const MOST_NOTCHES = 30;

/** The token of a character's body or of a summon. */
export function Face({ thing, size, lit }: { thing: ThingView | undefined; size?: number; lit?: boolean }) {
  if (!thing) return null;
  return (
    <Figure
      name={thing.name}
      colors={thing.colors}
      foe={view.value.players[thing.controller]?.side === "enemy"}
      hidden={thing.hidden}
      down={game.value.fight?.downed.includes(thing.id)}
      size={size}
      lit={lit}
    />
  );
}

export function bodyOf(player: string): ThingView | undefined {
  return view.value.things[view.value.players[player]?.body ?? ""];
}

/** A pool of mana: pip by pip while it is small, then counted. */
export function Mana({ pool }: { pool: string[] }) {
  const sorted = pool.toSorted();
  if (pool.length === 0) return <span class="small muted">No mana</span>;
  return (
    <span class="pips sparks-mana">
      {pool.length <= MOST_PIPS
        ? sorted.map((kinds, index) => <Pip key={index} symbol={manaSymbol(kinds)} />)
        : [...new Set(sorted)].map((kinds) => (
            <b key={kinds}>
              {pool.filter((other) => other === kinds).length} <Pip symbol={manaSymbol(kinds)} />
            </b>
          ))}
    </span>
  );
}

/** Timers, counters and modifiers, in words. */
export function States({ thing }: { thing: ThingView }) {
  const counters = Object.entries(thing.counters ?? {}).map(([kind, count]) => `${count} × ${kind}`);
  const leader = game.value.fight?.order.some(({ player, leader }) => leader && player === thing.owner);
  const modifiers = (thing.modifiers ?? []).map(({ text }) =>
    leader && text.endsWith("for good") ? `Leader: ${text.replace(" for good", "")}` : text,
  );
  return (
    <>
      {(thing.badges ?? []).map((badge) => (
        <span key={badge} class={classes("chip", /^(Down|Tapped|Surprised)/.test(badge) && "warn")}>
          <Icon name={badge.startsWith("Rage") ? "raise" : "clock"} /> <Symbols text={badge} />
        </span>
      ))}
      {[...counters, ...modifiers].map((text, index) => (
        <span key={index} class="chip">
          <Symbols text={text} />
        </span>
      ))}
    </>
  );
}

/** A side's shared Health. It is a target when a spell can hit it; otherwise a tap opens the manual verbs. */
export function Pool({ side }: { side: Side }) {
  const pool = game.value.health[side];
  if (!pool) return null;
  const notches = Math.min(MOST_NOTCHES, Math.max(pool.now, pool.start));
  const filled = Math.ceil((pool.now / Math.max(1, pool.now, pool.start)) * notches);
  const first = players.value.find((player) => player.side === side);
  function onClick() {
    if (optionFor(side)) tap(side);
    else if (first && !isSpectator.value) openTableVerbs(first.id);
  }
  return (
    <button
      type="button"
      class={classes("sparks-pool", side, glowOf(side).lit && "aimable")}
      data-ref={side}
      onClick={onClick}
    >
      <b>{pool.now}</b>{" "}
      <span class="grow">
        <strong>{capitalized(side)} Health</strong>
        <span class="muted wide-only"> · started at {pool.start}</span>
        {pool.poison > 0 && <span class="muted"> · {pool.poison} poison</span>}
        <span class="sparks-notches">
          {Array.from({ length: notches }, (_, index) => (
            <i key={index} class={classes(index < filled && "on")} />
          ))}
        </span>
      </span>
    </button>
  );
}

export function awayCards(player: PlayerView): ThingView[] {
  return [...thingsIn(player, "graveyard"), ...thingsIn(player, "exile")];
}
