/** What stands on the ground and can be pointed at: figures, doors, objects and the sections of wall that matter now. */

import { useComputed } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { looksOf } from "../heroes/portraits";
import { Portrait } from "../pictures";
import { draft, glowOf, lookOf, me, offersFor, openMenu, statesOf, touchable, view } from "../table";
import { classes, Icon, reducedMotion, usePeek } from "../ui";
import { inspected } from "./desk";
import { justDropped } from "./dragging";
import { apart, endsOf, middle, type Point } from "./geometry";
import {
  attackOf,
  attackOn,
  board,
  captionOf,
  colorsOf,
  isMine,
  mover,
  norView,
  shownHealth,
  tapFeature,
  tapFigure,
} from "./link";
import { activated, placed } from "./placing";
import { SetOutPiece } from "./SetOut";
import type { FeatureView, FigureView } from "./types";

function useSlide(figure: FigureView) {
  const element = useRef<HTMLButtonElement>(null);
  const before = useRef(figure.at);
  useLayoutEffect(() => {
    const [across, down] = [before.current[0] - figure.at[0], before.current[1] - figure.at[1]];
    before.current = figure.at;
    if (!(across || down) || reducedMotion.peek() || justDropped.has(figure.id)) return;
    const from = `translate(calc(${across} * var(--unit)), calc(${down} * var(--unit)))`;
    element.current?.animate({ transform: [from, "none"] }, { duration: 260, easing: "ease-out" });
  }, [figure.at[0], figure.at[1]]);
  return element;
}

function FigurePiece({ figure, crowded }: { figure: FigureView; crowded: boolean }) {
  const { id, foe, left, up } = figure;
  const element = useSlide(figure);
  const moving = useComputed(() => mover.value?.id === id).value;
  const inReach = useComputed(() => norView.value?.mode === "active" && !draft.value && Boolean(attackOn(id))).value;
  const peek = usePeek(lookOf(id), () => openMenu(id));
  const obj = view.value.objects[id];
  const vitals = norView.value?.figures[id];
  if (!obj || !vitals) return null;
  const glow = glowOf(id);
  const canStrike = glow.lit && figure.beside.length > 0 && attackOf(id) !== undefined;
  const lit = glow.aimable ? glow.lit : moving || glow.picked || (isMine(id) && up) || canStrike;
  const { most, unconscious: down } = vitals;
  const health = shownHealth(id, vitals.health);
  const fights = obj.power != null;
  const spoken = [
    obj.name,
    foe ? "enemy" : "ally",
    fights && `${obj.power}/${obj.toughness}`,
    `${fights ? "Health" : "loyalty"} ${health}`,
    left !== null && `${left} movement left`,
    up && "moves now",
    inReach && "in reach",
    figure.hidden && "hidden from the players",
    glow.aimable && (glow.lit ? "can be picked" : glow.whyNot),
    ...statesOf(obj),
  ];
  return (
    <button
      ref={element}
      type="button"
      class={classes(
        "map-figure",
        foe && "foe",
        crowded && "crowded",
        moving && "moving",
        (glow.aimable ? glow.lit : inReach) && "aimable",
        glow.picked && "picked",
      )}
      style={placed(figure.at)}
      aria-pressed={moving || glow.picked}
      {...peek}
      {...touchable(id)}
      onClick={activated(() => tapFigure(figure))}
    >
      <span class="sr-only">{[...new Set(spoken)].filter(Boolean).join(", ")}</span>
      <Portrait
        {...looksOf(id)}
        name={captionOf(id)}
        colors={colorsOf(id)}
        foe={foe}
        hidden={figure.hidden}
        down={down}
        lit={lit}
      />
      {left !== null && !down && (
        <span class={classes("map-points", (up || moving) && isMine(id) && "now")} aria-hidden="true">
          <Icon name={obj.tapped ? "tap" : "move"} />
          {obj.tapped ? "" : Math.floor(left * 10) / 10}
        </span>
      )}
      {figure.hidden && (
        <span class="map-secret">
          <Icon name="eyeOff" />
        </span>
      )}
      <span class="map-tags" aria-hidden="true">
        <span class="plate">
          {fights && <span class="map-body">{`${obj.power}/${obj.toughness}/`}</span>}
          <span class={classes(health < most && "hurt")}>{health}</span>
        </span>
        <span class="map-name">{obj.badges?.includes("Dead") ? "Dead" : down ? "Out cold" : captionOf(id)}</span>
      </span>
    </button>
  );
}

export function Plate({ feature }: { feature: FeatureView }) {
  if (!feature.hp) return <span class="plate">Broken</span>;
  return (
    <span class="plate">
      [<span class={classes(feature.damaged && "hurt")}>{feature.hp}</span>|{feature.toughness}]
    </span>
  );
}

export function stateOf({ kind, hp, open, locked, hidden }: FeatureView): string[] {
  const door = kind === "door" && hp > 0 && (open ? "Open" : "Closed");
  return [door, locked && "Locked", hidden && "Hidden"].filter((state) => typeof state === "string");
}

const isUsable = (door: string) => offersFor(door).some(({ why_not, player }) => !why_not && player === me.value?.id);

function FeaturePiece({ feature }: { feature: FeatureView }) {
  const { id, kind, name, hp, toughness, damaged } = feature;
  const glow = glowOf(id);
  const open = inspected.value === id;
  const [from, to] = endsOf(feature);
  const upright = Math.abs(from[1] - to[1]) > Math.abs(from[0] - to[0]);
  return (
    <button
      type="button"
      class={classes(
        "map-feature",
        kind === "object" ? "whole" : kind,
        kind !== "object" && upright && "upright",
        (glow.aimable ? glow.lit : !feature.open && isUsable(id)) && "aimable",
        (open || glow.picked) && "picked",
      )}
      style={placed(middle(from, to))}
      data-ref={id}
      aria-pressed={open || glow.picked}
      onClick={activated(() => tapFeature(feature))}
    >
      <span class="sr-only">{[name, `${hp} HP, toughness ${toughness}`, ...stateOf(feature)].join(", ")}</span>
      {damaged && hp > 0 && (
        <span class="map-label" aria-hidden="true">
          <span class="map-name">{name}</span> <Plate feature={feature} />
        </span>
      )}
    </button>
  );
}

export function Figures() {
  const figures = board.value?.figures ?? [];
  // A name is left off where it would cover the figure below.
  const isCrowded = ({ at: [x, y] }: FigureView) =>
    figures.some(({ at }) => Math.abs(at[0] - x) < 0.7 && at[1] > y + 0.3 && at[1] < y + 1.1);
  return (
    <>
      {figures.map((figure) =>
        figure.set_out ? (
          <SetOutPiece key={figure.id} figure={figure} look={figure.set_out} crowded={isCrowded(figure)} />
        ) : (
          <FigurePiece key={figure.id} figure={figure} crowded={isCrowded(figure)} />
        ),
      )}
    </>
  );
}

/** Each button costs time in every frame, and a tap finds a door or object by its place, with or without one. */
const MOST_IDLE_BUTTONS = 50;

/** `around` is near the middle of the window. */
export function Features({ around }: { around: Point }) {
  const features = board.value?.features ?? [];
  const idle = useMemo(() => {
    const far = (feature: FeatureView) => apart(endsOf(feature)[0], around);
    const all = features.filter(({ kind, hp }) => kind !== "wall" && hp > 0);
    return new Set(all.sort((a, b) => far(a) - far(b)).slice(0, MOST_IDLE_BUTTONS));
  }, [features, String(around)]);
  const matters = useComputed(() => {
    const isActive = ({ id, hp, damaged }: FeatureView) =>
      inspected.value === id || (hp > 0 && (damaged || glowOf(id).aimable || glowOf(id).picked));
    return new Set(board.value?.features.filter(isActive));
  }).value;
  return (
    <>
      {features
        .filter((feature) => idle.has(feature) || matters.has(feature))
        .map((feature) => (
          <FeaturePiece key={feature.id} feature={feature} />
        ))}
    </>
  );
}
