/** The map's part of the view, and the moves that can be made from it. */
import { computed } from "@preact/signals";
import type { AnyCommand, Offer } from "../generated/types";
import {
  cancelDraft,
  draft,
  glowOf,
  isGm,
  me,
  nameOf,
  offersFor,
  onceStruck,
  openPick,
  send,
  take,
  tap,
  view,
} from "../table";
import { chosen, inspected, putDown, tool } from "./desk";
import type { Point } from "./geometry";
import { shortName } from "./shortName";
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

/** A figure's colours. A Player Token keeps its character's whatever Aspect it wears, so that it is easy to spot. */
export function colorsOf(id: string): string | undefined {
  const obj = view.value.objects[id];
  const player = view.value.players[obj?.owner ?? ""];
  return player?.body === id ? norView.value?.characters[player.id]?.colors : obj?.colors;
}

/** A name short enough to go under a figure, which also gives its letter. A character goes by its first name. */
export function captionOf(id: string): string {
  const isCharacter = view.value.players[view.value.objects[id]?.owner ?? ""]?.body === id;
  return shortName(nameOf(id), isCharacter);
}

export function isMine(id: string): boolean {
  const { objects, players } = view.value;
  return players[objects[id]?.controller ?? ""]?.mine ?? false;
}

/** Whether an object is controlled by the player whose cards this seat is holding. */
export const isHeld = (id: string) => view.value.objects[id]?.controller === me.value?.id;

/** The figure whose reachable cells are shown in gold: the one tapped, or else this seat's own whose move it is. */
export const mover = computed((): FigureView | undefined => {
  if (draft.value || openPick()?.question.options.some(({ ref }) => figureOf(ref))) return undefined;
  if (chosen.value) return figureOf(chosen.value);
  if (tool.value !== "play" || openPick()) return undefined;
  const own = (figure: FigureView) => (isGm.value && figure.foe) || isHeld(figure.id);
  const up = board.value?.figures.filter((figure) => figure.up && figure.moves === "points" && own(figure)) ?? [];
  return up.find(({ id }) => id === me.value?.body) ?? up[0];
});

export function play(command: AnyCommand): void {
  void send(command);
}

export function attackOf(id: string): Offer | undefined {
  return offersFor(id).find((offer) => offer.kind === "attack" && !offer.why_not);
}

/** An attack that one of this seat's figures can make on `target` without moving. The Player Token's comes first. */
export function attackOn(target: string): Offer | undefined {
  const player = me.value;
  if (!player || view.value.players[view.value.objects[target]?.controller ?? ""]?.side === player.side) return;
  const reaches = (id: string) => !board.value || figureOf(id)?.beside.includes(target);
  const striker = [player.body, ...(player.zones.battlefield ?? [])].find((id) => attackOf(id) && reaches(id));
  return striker ? attackOf(striker) : undefined;
}

export function attack(offer: Offer, target: string): void {
  putDown();
  take(offer, { title: `Attack with ${nameOf(offer.subject ?? "")}`, aim: target, confirm: true });
}

/** Whether a figure could attack now if something were within its reach. */
export function isReadyToAttack(id: string): boolean {
  return offersFor(id).some(({ kind, why_not }) => kind === "attack" && (!why_not || why_not.rule === "movement"));
}

/** Walks a figure towards an enemy. With `strike`, the attack's sheet follows if the walk reached. */
export async function closeIn(figure: string, target: string, strike = false): Promise<void> {
  putDown();
  await send({ type: "nor.close-in", figure, target }, { title: "Move", subject: figure });
  const blow = strike && figureOf(figure)?.beside.includes(target) && attackOf(figure);
  if (blow) attack(blow, target);
}

export function moveFigure(figure: FigureView, to: Point): Promise<boolean> {
  const map = board.value?.id ?? "";
  const outsideTheRules = isGm.value && (tool.value === "arrange" || isPreparing.value || figure.left === null);
  putDown();
  if (outsideTheRules) return send({ type: "nor.place-figure", map, figure: figure.id, at: to });
  return send({ type: "nor.move", figure: figure.id, to }, { title: "Move", subject: figure.id });
}

/** The attack that a tap on `target` means: the chosen figure's or, with none chosen, `attackOn` during a fight. */
function attackMeant(target: FigureView): Offer | undefined {
  const inHand = figureOf(chosen.value);
  if (inHand) return inHand.foe === target.foe ? undefined : attackOf(inHand.id);
  return norView.value?.mode === "active" && !(target.up && isMine(target.id)) ? attackOn(target.id) : undefined;
}

/** Handles a tap on a figure. One's own is chosen, with no sheet to cover the map; another is attacked or inspected. */
export function tapFigure(figure: FigureView): void {
  const { id } = figure;
  const inHand = figureOf(chosen.value);
  const offer = figure.set_out ? undefined : attackMeant(figure);
  if (openPick() && (glowOf(id).aimable || draft.value)) {
    tap(id);
  } else if (inHand && figure.foe && !isMine(id) && !inHand.beside.includes(id)) {
    // The chosen figure stays in hand, to be the one that walks up.
    inspected.value = inspected.value === id ? "" : id;
  } else if (offer) {
    attack(offer, id);
  } else {
    const held = isMine(id) ? chosen : inspected;
    const again = held.value === id;
    cancelDraft();
    putDown();
    held.value = again ? "" : id;
  }
}

export function tapFeature({ id }: FeatureView): void {
  if (glowOf(id).aimable) tap(id);
  else inspected.value = inspected.value === id ? "" : id;
}

/** A figure's Health as it is to be drawn. */
export const shownHealth = (id: string, now: number) =>
  onceStruck(now, ({ game }) => (game.game === "nor" ? game.figures[id]?.health : undefined));
