/** SPARKS's part of the view. */
import { computed } from "@preact/signals";
import type { GameObjectView, PlayerView, SparksFightView, SparksView } from "../generated/types";
import { objectsIn, view } from "../table";
import { isPhone } from "../ui";

export type Side = PlayerView["side"];

export const SIDES: Side[] = ["party", "enemy"];

export const game = computed(() => view.value.game as SparksView);

export function isSparks(): boolean {
  return view.value.campaign.game === "sparks";
}

export function fighterOf(player: string) {
  return game.value.fight?.order.find((fighter) => fighter.player === player);
}

export function summonsOf(player: PlayerView): GameObjectView[] {
  return objectsIn(player, "battlefield").filter(({ id, power }) => id !== player.body && power != null);
}

export function locale() {
  const { scene, fight } = game.value;
  return { title: scene.title || `Scene ${scene.number}`, colors: fight?.terrain };
}

/** An enemy goes by its figure's name, which follows its card. */
export function fighterName(id: string): string {
  const player = view.value.players[id];
  return (player?.side === "enemy" && view.value.objects[player.body]?.name) || (player?.name ?? "");
}

const MOST_AT_EASE = 10;
const MOST_A_SIDE_ON_A_PHONE = 4;

/** Whether so many fight that they go by short names, and the initiative by faces alone. */
export function isThrong({ order }: SparksFightView): boolean {
  const onSide = (side: Side) => order.filter(({ player }) => view.value.players[player]?.side === side).length;
  return order.length > MOST_AT_EASE || (isPhone.value && SIDES.some((it) => onSide(it) > MOST_A_SIDE_ON_A_PHONE));
}
