/** Shows what an update moved or hit. It works on any element with `data-ref`, whoever drew it. */
import type { GameObjectView, PlayerView, ShownBlow, Update, View } from "../generated/types";
import { cue } from "../sound/cues";
import { elementOf } from "../table/cards/touch";
import { beforeTheBlows, view } from "../table/store";
import { reducedMotion } from "../ui";
import { faceIn, impact, keelOver, showChange, TRAVEL_MS, travel } from "./blows";
import { flight } from "./flights";
import { type Spot, spotOf } from "./layer";

/** An update that moves more cards than this, such as a new deal, is not shown card by card. */
const MOST_MOVES = 12;
/** However many blows an update holds, the last sets off within this time. */
const VOLLEY_MS = 450;
const BETWEEN_BLOWS_MS = 200;
const DIE_LANDS_MS = 350;

/** How much life or Health an update gave or took. Damage that wears off does not count as healing. */
function healthChange(was: GameObjectView | PlayerView | undefined, now: GameObjectView | PlayerView): number {
  if (!was) return 0;
  if ("life" in now && "life" in was) return now.life - was.life;
  const [before, after] = [was.numbers ?? {}, now.numbers ?? {}];
  if (before.Health !== undefined && after.Health !== undefined) return after.Health - before.Health;
  return after.Damage ? (before.Damage ?? 0) - after.Damage : 0;
}

const poolOf = (id: string) => document.querySelector(`main [data-life-of~="${CSS.escape(id)}"] b`) ?? undefined;

/** Returns where an element is once the page has been redrawn or, if it has gone by then, where it was. */
function follow(element: Element | undefined): () => Spot | undefined {
  const last = spotOf(element);
  return () => (element?.isConnected ? spotOf(element) : last);
}

/** Finds the two ends of a blow. The returned function shows it, and gives what it hit. */
function aim({ source, target, amount, combat }: ShownBlow, lands: number): () => Element | undefined {
  // An attack is aimed at a figure, even where a shared pool pays for it.
  const victim = (combat ? undefined : poolOf(target)) ?? faceIn(elementOf(target));
  const dealer = source ? faceIn(elementOf(source)) : undefined;
  const ends = [follow(dealer), follow(victim)];
  return () => {
    const [from, to] = ends.map((end) => end());
    if (!victim || !to) return undefined;
    if (!reducedMotion.value) {
      if (from) travel(dealer, from, to, combat, lands - TRAVEL_MS);
      if (amount) impact(victim, to, combat, lands);
    }
    showChange(victim, to, -amount, lands);
    return victim;
  };
}

function showOtherChanges(before: View, after: View, struck: Set<Element | undefined>, delay: number): void {
  const { players, objects } = after;
  for (const now of [...Object.values(players), ...Object.values(objects)]) {
    const change = healthChange(before.players[now.id] ?? before.objects[now.id], now);
    const holder = change ? (poolOf(now.id) ?? faceIn(elementOf(now.id))) : undefined;
    const spot = spotOf(holder);
    if (!holder || !spot || struck.has(holder)) continue;
    struck.add(holder);
    showChange(holder, spot, change, delay);
  }
}

const fallen = () => [...document.querySelectorAll<HTMLElement>("main [data-ref]:has(.face.down)")];

/** Keeps the Health of `before` on the page until its blows land. An animation times it, to keep step with theirs. */
function holdHealth(before: View, landed: number): void {
  beforeTheBlows.value = before;
  requestAnimationFrame(() => {
    const flight = new Animation(new KeyframeEffect(null, null, landed));
    flight.onfinish = () => {
      if (beforeTheBlows.value === before) beforeTheBlows.value = undefined;
    };
    flight.play();
  });
}

/** Call it before the page is redrawn. Play that is taken back or put back shows nothing, since nothing is dealt. */
export function showUpdate(before: View, { log = [], undone = {} }: Update): void {
  if (Object.keys(undone).length > 0) {
    beforeTheBlows.value = undefined;
    return;
  }
  const lines = log.flatMap((entry) => entry.lines);
  const blows = lines.flatMap(({ blow }) => blow ?? []);
  const start = lines.some(({ die }) => die !== null) ? DIE_LANDS_MS : 0;
  if (blows.length > 0) cue("hit", start + TRAVEL_MS);
  if (document.hidden) return;
  const after = view.value;
  const step = Math.min(BETWEEN_BLOWS_MS, VOLLEY_MS / blows.length);
  const landing = (index: number) => (reducedMotion.value || index < 0 ? 0 : start + index * step + TRAVEL_MS);
  const [volley, landed] = [blows.map((blow, index) => aim(blow, landing(index))), landing(blows.length - 1)];
  requestAnimationFrame(() => showOtherChanges(before, after, new Set(volley.map((play) => play())), landed));
  if (reducedMotion.value) return;
  if (landed > 0) holdHealth(before, landed);

  const { objects } = after;
  const moved = Object.keys({ ...before.objects, ...objects }).filter(
    (id) => before.objects[id]?.zone !== objects[id]?.zone,
  );
  // A figure that is out of sight may only have walked into the fog.
  const isFelled = (id: string) => objects[id]?.zone === "graveyard" || blows.some(({ target }) => target === id);
  const flights =
    moved.length > MOST_MOVES
      ? []
      : moved.map((id) => flight(before.objects[id], objects[id], isFelled(id) ? landed : undefined));
  const downBefore = new Set(fallen().map(({ dataset }) => dataset.ref));
  requestAnimationFrame(() => {
    for (const play of flights) play();
    for (const figure of fallen()) if (!downBefore.has(figure.dataset.ref)) keelOver(faceIn(figure) ?? figure, landed);
  });
}
