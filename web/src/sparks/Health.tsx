/** A side's shared Health. It is a target when a spell can hit it; otherwise a tap changes it by hand. */
import {
  CounterVerbs,
  glowOf,
  isSpectator,
  LifeVerbs,
  NumberVerbs,
  onceStruck,
  optionFor,
  players,
  tap,
} from "../table";
import { capitalized, classes, Dialog, openDialog } from "../ui";
import { game, type Side } from "./game";

const MOST_NOTCHES = 30;

/** The visible players who share a side's Health. Targeting any of them targets the pool. */
function sharers(side: Side) {
  return players.value.filter((player) => player.side === side && !player.hidden);
}

function HealthByHand({ side, onClose }: { side: Side; onClose: () => void }) {
  const [first] = sharers(side);
  if (!first) return null;
  return (
    <Dialog title={`${capitalized(side)} Health: ${first.life}`} class="verbs-dialog" onClose={onClose}>
      <LifeVerbs target={first.id} />
      <div>
        <CounterVerbs target={first.id} counters={first.counters} />
        <NumberVerbs target={first.id} numbers={first.numbers} />
      </div>
    </Dialog>
  );
}

export function Pool({ side }: { side: Side }) {
  const pool = game.value.health[side];
  if (!pool) return null;
  const now = onceStruck(pool.now, ({ game }) => (game.game === "sparks" ? game.health[side]?.now : undefined));
  const notches = Math.min(MOST_NOTCHES, Math.max(now, pool.start));
  const filled = Math.ceil((now / Math.max(1, now, pool.start)) * notches);
  const ids = sharers(side).map(({ id }) => id);

  function onClick() {
    if (optionFor(side)) tap(side);
    else if (ids.length > 0 && !isSpectator.value) openDialog((close) => <HealthByHand side={side} onClose={close} />);
  }

  return (
    <button
      type="button"
      class={classes("sparks-pool", side, glowOf(side).lit && "aimable")}
      data-ref={side}
      data-life-of={ids.join(" ")}
      onClick={onClick}
    >
      <b>{now}</b>{" "}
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
