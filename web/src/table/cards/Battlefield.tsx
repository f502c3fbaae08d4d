import type { GameObjectView, PlayerView } from "../../generated/types";
import { isPhone, manaSymbol, Pip } from "../../ui";
import { objectsIn } from "../store";
import { GameObject } from "./GameObject";

function isPlainLand({ types = [] }: GameObjectView): boolean {
  return types.includes("Land") && !types.includes("Creature");
}

/** A player's lands, as tiles. */
export function Lands({ player }: { player: PlayerView }) {
  const lands = objectsIn(player, "battlefield").filter(isPlainLand);
  return (
    <div class="objects lands">
      {lands.map((obj) => (
        <GameObject key={obj.id} obj={obj} shape="land" />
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
  only?: (obj: GameObjectView) => boolean;
  strips?: boolean;
}) {
  const objects = objectsIn(player, "battlefield").filter(
    (obj) => obj.id !== player.body && !isPlainLand(obj) && (only?.(obj) ?? true),
  );
  const asStrips = strips || isPhone.value;
  return (
    <div class={asStrips ? "objects strips" : "objects"}>
      {objects.map((obj) => (
        <GameObject key={obj.id} obj={obj} shape={asStrips ? "strip" : "card"} />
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
