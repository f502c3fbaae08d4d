/** The map's part of the view, and the moves that can be made from it. */
import { computed } from "@preact/signals";
import type { AnyCommand, Offer } from "../generated/types";
import { cancelDraft, draft, glowOf, isGm, me, offersFor, openPick, send, take, tap, view } from "../table";
import { chosen, inspected, putDown, tool } from "./desk";
import type { Point } from "./geometry";
import type { FeatureView, FigureView } from "./types";

export const norView = computed(() => (view.value.game.game === "nor" ? view.value.game : undefined));
export const mapView = computed(() => norView.value?.map);
export const board = computed(() => mapView.value?.board ?? undefined);

/** The GM is working on a map that is not in play. */
export const isPreparing = computed(
  () => mapView.value?.maps.some(({ id, in_play }) => id === board.value?.id && !in_play) ?? false,
);

export const figureOf = (id: string) => board.value?.figures.find((figure) => figure.id === id);

export function featureOf(id: string): FeatureView | undefined {
  return [...(board.value?.features ?? []), ...(mapView.value?.objects ?? [])].find((feature) => feature.id === id);
}

export function isMine(id: string): boolean {
  const { things, players } = view.value;
  return players[things[id]?.controller ?? ""]?.mine ?? false;
}

/** The figure whose gold cells show: the one that was tapped or else, unasked, this seat's own whose move it is. */
export const mover = computed((): FigureView | undefined => {
  if (chosen.value) return figureOf(chosen.value);
  if (tool.value !== "play" || draft.value || openPick()) return undefined;
  const own = (figure: FigureView) =>
    (isGm.value && figure.foe) || view.value.things[figure.id]?.controller === me.value?.id;
  const up = board.value?.figures.filter((figure) => figure.up && figure.moves === "points" && own(figure)) ?? [];
  return up.find(({ id }) => id === me.value?.body) ?? up[0];
});

export function play(command: AnyCommand): void {
  void send(command);
}

export function attackOf(id: string): Offer | undefined {
  return offersFor(id).find((offer) => offer.kind === "attack" && !offer.why_not);
}

export function attack(offer: Offer, target: string): void {
  putDown();
  take(offer, { aim: target, confirm: true });
}

export function moveFigure(figure: FigureView, to: Point): Promise<boolean> {
  const map = board.value?.id ?? "";
  const outsideTheRules = isGm.value && (tool.value === "arrange" || isPreparing.value || figure.left === null);
  putDown();
  if (outsideTheRules) return send({ type: "nor.place-figure", map, figure: figure.id, at: to });
  return send({ type: "nor.move", figure: figure.id, to }, { title: "Move", subject: figure.id });
}

/** One that can move or attack is picked up, so that no sheet covers its cells or its foes. Otherwise it is played like any card. */
export function tapFigure(figure: FigureView): void {
  const attacker = mover.value;
  const offer =
    attacker && attacker.foe !== figure.foe && (chosen.value || !isMine(figure.id)) && attackOf(attacker.id);
  if (openPick() && (glowOf(figure.id).aimable || draft.value)) {
    tap(figure.id);
  } else if (offer) {
    attack(offer, figure.id);
  } else if (figure.moves !== "no" || attackOf(figure.id) || isPreparing.value) {
    const again = chosen.value === figure.id;
    cancelDraft();
    putDown();
    chosen.value = again ? "" : figure.id;
  } else {
    putDown();
    tap(figure.id);
  }
}

export function tapFeature({ id }: FeatureView): void {
  if (glowOf(id).aimable) tap(id);
  else inspected.value = inspected.value === id ? "" : id;
}
