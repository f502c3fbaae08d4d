import { useComputed } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { isGm, me, onGesture, onTv, view } from "../table";
import { currentTurn } from "../table/frame/turn";
import { Button, classes, isPhone } from "../ui";
import { Camera } from "./camera";
import { chosen, cursor, focusMap, pointer, takeUp, tool } from "./desk";
import { startDrag } from "./dragging";
import { Ground, Reach } from "./Ground";
import { boxAround, cellsBetween, centreOf, type Point, reachOf } from "./geometry";
import { listen } from "./gestures";
import { describe, KEYS_HELP, onMapKey } from "./keyboard";
import { board, figureOf, isPreparing, mover, norView } from "./link";
import { Marks } from "./Marks";
import { Panel } from "./Panel";
import { Features, Figures } from "./Pieces";
import { PinChoices, Pins } from "./Pins";
import { RoomNote, RoomNumbers } from "./Rooms";
import { marks, takeGesture } from "./relay";
import { Toolbar } from "./Toolbar";
import { aimed, TOOLS, tapWith } from "./tools";
import type { BoardView } from "./types";

/** A map opens no smaller than this, so that a figure can be read and a finger can hit a cell. */
const OPENING_UNIT = { desktop: 48, phone: 56 };
/** The map shrinks no further than this to have a whole fight in view. */
const SMALLEST_FIGHT_UNIT = 30;
/** On a phone, the units kept in view on each side of one's own figure: enough for its neighbours, and a step more. */
const AROUND_ONESELF = 2.5;
/** The view's middle is rounded to this, so that a pan seldom changes which doors and objects have buttons. */
const COARSE_UNITS = 6;
/** Half of a touch target. */
const FINGERTIP_PX = 22;

/** The corners of the part worth showing: for a player, what has been revealed. */
function boundsOf(shown: BoardView): [Point, Point] {
  const whole: [Point, Point] = [
    [0, 0],
    [shown.grid.width, shown.grid.height],
  ];
  if (!shown.fog || isGm.value) return whole;
  const seen = [...cellsBetween(shown, ...whole)].filter(([column, row]) => shown.fog?.[row]?.[column] === "1");
  return seen.length ? boxAround(seen.map((cell) => centreOf(shown, cell))) : whole;
}

/** Sets the opening view: the whole map if it fits, and otherwise the part around this seat's figure. */
function showNearby(shown: BoardView, camera: Camera): void {
  // A map in preparation opens whole, since nobody on it is more important than the rest.
  const figures = isPreparing.value ? [] : shown.figures;
  const focus = (figureOf(me.value?.body ?? "") ?? figures.find(({ foe }) => !foe) ?? figures[0])?.at;
  camera.fit(...boundsOf(shown), focus ? OPENING_UNIT[isPhone.value ? "phone" : "desktop"] : 0, focus);
}

/** Says how many enemies are beyond the window's edge, where they would go unnoticed, above all on a phone. */
function OutOfView({ shown, camera }: { shown: BoardView; camera: Camera }) {
  const foes = shown.figures.filter(
    ({ id, foe, hidden }) => foe && !hidden && !norView.value?.figures[id]?.unconscious,
  );
  const missed = foes.filter(({ at }) => !camera.shows(at)).length;
  if (missed === 0 || tool.value !== "play") return null;
  const showAll = () => camera.fit(...boxAround(shown.figures.map(({ at }) => at)));
  return (
    <Button icon="eye" class="map-missed" onClick={showAll}>
      {missed} {missed === 1 ? "enemy" : "enemies"} <span class="sr-only">out of view: show all</span>
    </Button>
  );
}

function World({ shown, camera }: { shown: BoardView; camera: Camera }) {
  const world = useRef<HTMLDivElement>(null);
  const frame = camera.drawn.value;
  const moving = tool.value === "play" ? mover.value : undefined;
  const [width, height] = camera.size.value;
  const coarsely = (pixels: number) => Math.round(pixels / frame.unit / COARSE_UNITS) * COARSE_UNITS;
  const around: Point = [coarsely(width / 2 - frame.x), coarsely(height / 2 - frame.y)];
  const features = useMemo(() => <Features around={around} />, around);
  const figures = useMemo(() => <Figures />, []);
  useLayoutEffect(() => camera.attach(world.current, frame), [frame]);
  return (
    <div
      ref={world}
      class={classes("map-world", frame.unit < 60 && "snug", frame.unit < 40 && "far", frame.unit < 24 && "distant")}
      style={{ "--unit": `${frame.unit}px`, "--across": shown.grid.width, "--down": shown.grid.height }}
    >
      {isGm.value && shown.floor && <span class="map-extent" />}
      <Ground
        board={shown}
        frame={frame}
        size={camera.size.value}
        fog={!isGm.value ? "hides" : isPreparing.value ? "faint" : "tints"}
      />
      <Reach board={shown} unit={frame.unit} places={moving ? reachOf(shown, moving).map(({ at }) => at) : []} />
      <span class="map-sheet" />
      <Pins board={shown} />
      {features}
      <RoomNumbers rooms={shown.rooms} />
      {figures}
      <Marks board={shown} />
    </div>
  );
}

function Spoken({ shown }: { shown: BoardView }) {
  const ping = useComputed(() => Object.values(marks.value).find(({ kind, seat }) => kind === "ping" && seat)).value;
  const at = ping?.points[0] ?? cursor.value;
  return (
    <span class="sr-only" role="status">
      {ping && `${view.value.seats[ping.seat]?.name} pings: `}
      {at && describe(shown, at)}
    </span>
  );
}

/** The help for the map's keys. It covers part of the map, so it goes once the keys are in use. */
function KeysHelp() {
  return cursor.value ? null : <p class="map-keys">{KEYS_HELP}</p>;
}

function useCamera(shown: BoardView) {
  const surface = useRef<HTMLDivElement>(null);
  const camera = useMemo(() => new Camera(), []);
  camera.extent = [shown.grid.width, shown.grid.height];
  const ownPlace = figureOf(me.value?.body ?? "")?.at;

  useLayoutEffect(() => {
    const element = surface.current;
    if (!element) return;
    const measure = () => camera.resize(element.clientWidth, element.clientHeight);
    const sizes = new ResizeObserver(measure);
    sizes.observe(element);
    measure();
    const stopListening = listen(element, camera, {
      drag: (from, press) => startDrag(from, press, camera),
      tap(at, event) {
        cursor.value = undefined;
        const fingertip = event.pointerType === "touch" ? FINGERTIP_PX / camera.unit : 0;
        // A room's number keeps its size on the screen, so far out it covers more than its own cell.
        const number = (event.target as Element).closest<HTMLElement>(".map-room");
        if (number && ["play", "number"].includes(tool.value) && !chosen.value) return number.click();
        if (board.value) tapWith(TOOLS[tool.value], board.value, at, { finely: event.altKey, fingertip });
      },
      hover(at, event) {
        const used = TOOLS[tool.value];
        if (used.shape && board.value) pointer.value = at && aimed(used, board.value, at, event.altKey);
      },
    });
    const stopHearing = onGesture((gesture) => {
      takeGesture(gesture);
      if (gesture.kind === "ping" && gesture.points[0] && !camera.isHeld) camera.bringIn(gesture.points[0]);
    });
    return () => {
      sizes.disconnect();
      stopListening();
      stopHearing();
      cursor.value = undefined;
      takeUp("play");
    };
  }, []);

  useLayoutEffect(() => showNearby(shown, camera), [shown.grid.width, shown.grid.height]);

  useEffect(() => {
    if (ownPlace && !camera.isHeld) camera.bringIn(ownPlace, isPhone.value ? AROUND_ONESELF : 1);
  }, [String(ownPlace)]);

  // Nobody is at a TV to pan it, so it keeps every figure in the picture.
  const places = shown.figures.map(({ at }) => at);
  useEffect(() => {
    if (onTv.value && places.some((at) => !camera.shows(at, 1))) camera.fit(...boxAround(places, 2));
  }, [String(places)]);

  // With no GM, nobody says where the enemies are, so each turn of a fight begins with them in view.
  const { turn, whose } = currentTurn.value;
  useEffect(() => {
    if (!whose || !ownPlace || !view.value.story.solo || camera.isHeld) return;
    const isSmall = camera.unit < OPENING_UNIT.desktop;
    if (isSmall || places.some((at) => !camera.shows(at, 0.5)))
      camera.fit(...boxAround(places, 1), SMALLEST_FIGHT_UNIT, ownPlace);
  }, [turn, whose]);

  return { surface, camera };
}

/** Returns the keyboard's focus to the map after a panel button is pressed, since such a button often vanishes. */
function keepFocus({ detail, target }: MouseEvent): void {
  if (detail === 0 && (target as Element).closest(".map-panel .btn")) focusMap();
}

export function Board({ shown }: { shown: BoardView }) {
  const { surface, camera } = useCamera(shown);
  const fit = () => camera.fit(...boundsOf(shown));
  return (
    <section class="map" aria-label="Map" onClickCapture={keepFocus}>
      <Toolbar camera={camera} fit={fit} zoomBack={() => showNearby(shown, camera)} />
      <div
        ref={surface}
        class="map-surface"
        data-tool={tool.value}
        role="application"
        aria-label="Map surface"
        aria-description={KEYS_HELP}
        tabIndex={0}
        onKeyDown={(event) => onMapKey(event, shown, camera, fit)}
        onFocusIn={({ target }) => {
          const piece = target as HTMLElement;
          const unit = camera.drawn.value.unit;
          if (!piece.matches("[data-ref]:focus-visible")) return;
          camera.bringIn([piece.offsetLeft / unit, piece.offsetTop / unit]);
        }}
      >
        <World shown={shown} camera={camera} />
        <KeysHelp />
      </div>
      <OutOfView shown={shown} camera={camera} />
      <Panel board={shown} />
      <RoomNote board={shown} camera={camera} />
      <PinChoices map={shown.id} />
      <Spoken shown={shown} />
    </section>
  );
}
