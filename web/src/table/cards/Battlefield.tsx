import type { PlayerView, ThingView } from "../../generated/types";
import { isPhone, manaSymbol, Pip } from "../../ui";
import { thingsIn } from "../store";
import { Thing } from "./Thing";

function isPlainLand({ types = [] }: ThingView): boolean {
  return types.includes("Land") && !types.includes("Creature");
}

/** A player's lands, as tiles. */
export function Lands({ player }: { player: PlayerView }) {
  const lands = thingsIn(player, "battlefield").filter(isPlainLand);
  return (
    <div class="things lands">
      {lands.map((thing) => (
        <Thing key={thing.id} thing={thing} shape="land" />
      ))}
    </div>
  );
}

/** What a player has in play, other than their body and lands. `only` narrows it, and `strips` suits a column. */
export function Permanents({
  player,
  only,
  strips,
}: {
  player: PlayerView;
  only?: (thing: ThingView) => boolean;
  strips?: boolean;
}) {
  const things = thingsIn(player, "battlefield").filter(
    (thing) => thing.id !== player.body && !isPlainLand(thing) && (only?.(thing) ?? true),
  );
  const asStrips = strips || isPhone.value;
  return (
    <div class={asStrips ? "things strips" : "things"}>
      {things.map((thing) => (
        <Thing key={thing.id} thing={thing} shape={asStrips ? "strip" : "card"} />
      ))}
    </div>
  );
}

export function ManaPool({ player }: { player: PlayerView }) {
  return (
    <span class="pips pool-pips">
      {player.pool.map((kinds, index) => (
        <Pip key={index} symbol={manaSymbol(kinds)} />
      ))}
    </span>
  );
}
