/** Short animations of what an update moved or hit. They work on any element with `data-ref`, whoever drew it. */
import type { GameObjectView, PlayerView, View } from "../../generated/types";
import { reducedMotion } from "../../ui";
import { centreOf } from "../../ui/place";
import { elementOf } from "../cards/touch";
import { view } from "../store";

/** An update that moves more cards than this, such as a new deal or a rewind, is not animated card by card. */
const MOST_MOVES = 12;

function pileOf(player: string, zone: string): Element | null {
  return document.querySelector(`[data-pile-of="${CSS.escape(player)}"][data-zone="${zone}"]`);
}

/** Reads where an object is now, and returns the animation to play once it has been drawn in its new place. */
function flight(obj: GameObjectView, was: GameObjectView | undefined): () => void {
  const from = centreOf((was && elementOf(obj.id)) || pileOf(obj.owner, was?.zone ?? "library"));
  return () => {
    const element = elementOf(obj.id);
    const to = centreOf(element);
    const start = from && to ? { translate: `${from.x - to.x}px ${from.y - to.y}px`, opacity: 0.4 } : { opacity: 0 };
    if (element) element.animate([{ ...start, offset: 0 }], { duration: 280, easing: "ease-out" });
    else pileOf(obj.owner, obj.zone)?.animate([{ scale: 1.15, offset: 0.4 }], 300);
  };
}

/** How much life or Health an update gave or took. Damage that wears off does not count as healing. */
function healthChange(was: GameObjectView | PlayerView | undefined, now: GameObjectView | PlayerView): number {
  if (!was) return 0;
  if ("life" in now && "life" in was) return now.life - was.life;
  const [before, after] = [was.numbers ?? {}, now.numbers ?? {}];
  if (before.Health !== undefined && after.Health !== undefined) return after.Health - before.Health;
  return after.Damage ? (before.Damage ?? 0) - after.Damage : 0;
}

/** The element on which to show a change of life: a shared pool's if there is one, or else the figure's. */
function holderOf(id: string): HTMLElement | undefined {
  return document.querySelector<HTMLElement>(`main [data-life-of~="${CSS.escape(id)}"]`) ?? elementOf(id);
}

function showChange(element: HTMLElement, change: number): void {
  const centre = centreOf(element);
  if (!centre) return;
  const number = document.body.appendChild(document.createElement("span"));
  number.className = change > 0 ? "float-number gain" : "float-number";
  number.ariaHidden = "true";
  number.textContent = change > 0 ? `+${change}` : `−${-change}`;
  Object.assign(number.style, { left: `${centre.x}px`, top: `${centre.y}px` });
  number.animate(
    [
      { opacity: 1, offset: 0.6 },
      { transform: "translateY(-46px)", opacity: 0 },
    ],
    1100,
  ).onfinish = () => number.remove();
  if (change < 0) element.animate({ translate: ["0", "-5px", "5px", "-3px", "0"] }, 260);
}

export function animateUpdate(before: View): void {
  if (reducedMotion.value || document.hidden) return;
  const after = view.value;
  const moved = Object.values(after.objects).filter(({ id, zone }) => before.objects[id]?.zone !== zone);
  const flights = moved.length > MOST_MOVES ? [] : moved.map((obj) => flight(obj, before.objects[obj.id]));

  const changes = new Map<HTMLElement, number>();
  for (const now of [...Object.values(after.players), ...Object.values(after.objects)]) {
    const change = healthChange(before.players[now.id] ?? before.objects[now.id], now);
    const element = change ? holderOf(now.id) : undefined;
    if (element) changes.set(element, change);
  }
  for (const [element, change] of changes) showChange(element, change);
  requestAnimationFrame(() => {
    for (const play of flights) play();
  });
}
