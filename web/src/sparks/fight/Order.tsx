import type { SparksFighterView, SparksFightView } from "../../generated/types";
import { view } from "../../table";
import { classes, isPhone } from "../../ui";
import { fighterName, isThrong } from "../game";
import { bodyOf, Face } from "../parts";

/** With more fighters than this, the row has room for their faces alone. */
const MOST_NAMED = 7;

function standing({ initiative, player }: SparksFighterView, fight: SparksFightView): string {
  const { hidden, body = "" } = view.value.players[player] ?? {};
  const score = initiative.terms.join(" ") || (initiative.strikes_first ? "" : "0");
  const words = [initiative.strikes_first && "First strike", score, fight.downed.includes(body) && "down"];
  return [...words, hidden && "hidden"].filter(Boolean).join(", ");
}

export function Order({ fight }: { fight: SparksFightView }) {
  return (
    <section
      class={classes(
        "sparks-order",
        (isPhone.value || fight.order.length > MOST_NAMED) && "faces",
        isThrong(fight) && "throng",
      )}
      aria-label="Initiative"
      tabIndex={0}
    >
      <span class="label">{isPhone.value ? "Order" : "Initiative"}</span>
      <ol>
        {fight.order.map((fighter) => {
          const player = view.value.players[fighter.player];
          const now = fight.turn === fighter.player;
          return (
            <li
              key={fighter.player}
              class={classes(player?.hidden && "secret", now && "now", fighter.done && "done")}
              title={`${fighterName(fighter.player)}: ${standing(fighter, fight)}`}
              aria-current={now ? "step" : undefined}
            >
              <Face obj={bodyOf(fighter.player)} />
              <span class="grow">
                <b class="clip">{fighterName(fighter.player)}</b>
                <small class="clip">{standing(fighter, fight)}</small>
              </span>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
