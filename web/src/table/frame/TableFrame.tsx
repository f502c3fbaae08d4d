import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { tableInserts } from "../../app/registry";
import { type Locale, shownLocale } from "../../places/standing";
import { Button, classes, isPhone, lazyDecoration } from "../../ui";
import { onUpdate } from "../connection";
import { Decision } from "../draft/Decision";
import { LatestRoll } from "../log/LatestRoll";
import { Announcer } from "../log/Log";
import { Ticker } from "../log/Ticker";
import { Knocks } from "../people/Knocks";
import { isSpectator, mayAdmit, onTv, seeingId, view } from "../store";
import { Bar, type BarSlots, RespondButton } from "./Bar";
import { keepInSight } from "./keepInSight";
import { Notices } from "./Notices";
import { openLog, SidePanels } from "./SidePanels";
import { Stack } from "./Stack";
import { openShortcuts } from "./shortcuts";
import { currentTurn } from "./turn";
import "./frame.css";

const Backdrop = lazyDecoration(() => import("../../places/Backdrop").then((it) => it.Backdrop));

interface Slots extends BarSlots {
  /** The left column: the party. On a phone it follows the dock. */
  left?: ComponentChildren;
  /** The right column, over the log. On a phone it comes last. */
  aside?: ComponentChildren;
  /** The bottom row: hand, mana, zones. On a phone it follows the centre. */
  dock?: ComponentChildren;
  /** The next thing to do, such as "End my turn": at the dock's right end, and under the thumb on a phone. */
  primary?: ComponentChildren;
  /** For a screen that needs the width: the log folds to one line, and its column shows only for a decision. */
  wide?: boolean;
  /** With it, the centre has the place's backdrop behind it. */
  locale?: Locale;
  /** In a fight, what is announced as a turn begins: "The enemy’s turn". */
  whose?: string;
  class?: string;
  /** The centre. It is a flex column that takes the remaining space, and scrolls. */
  children: ComponentChildren;
}

function Inserts({ place }: { place: "over" | "aside" }) {
  const inserts = tableInserts.filter((insert) => insert.place === place);
  return (
    <div class={`table-inserts ${place}`}>
      {inserts.map(({ Insert }, index) => (
        <Insert key={index} />
      ))}
    </div>
  );
}

/** The first stops of the Tab key, seen only while they have the focus. */
function SkipLinks() {
  return (
    <nav class="skip-links" aria-label="Shortcuts">
      <Button kind="primary" onClick={() => document.querySelector("main")?.focus()}>
        Skip to the table
      </Button>
      <Button onClick={openShortcuts}>Keyboard shortcuts</Button>
    </nav>
  );
}

function DesktopBody({ left, aside, dock, primary, wide, locale, children }: Slots) {
  return (
    <>
      {left && (
        <aside class="table-left" aria-label="Party">
          {left}
        </aside>
      )}
      <main class="table-centre" tabIndex={-1}>
        {locale && <Backdrop locale={locale} />}
        <Inserts place="over" />
        <div class="table-floats">
          <Stack />
          <LatestRoll />
        </div>
        <div class="table-scroll">{children}</div>
        {wide && <Ticker onOpen={openLog} />}
      </main>
      {(dock || primary) && (
        <section class="dock" aria-label="Your cards">
          {dock}
          {primary && <div class="dock-primary">{primary}</div>}
        </section>
      )}
      <aside class="table-aside" aria-label="Decisions and log">
        <Decision />
        <Inserts place="aside" />
        {aside && <div class="table-aside-slot">{aside}</div>}
        {!wide && <SidePanels />}
      </aside>
    </>
  );
}

function PhoneBody({ left, aside, dock, primary, wide, step, locale, children }: Slots) {
  const { stack, paused_by: pausedBy } = view.value;
  useEffect(() => onUpdate(keepInSight), []);
  // Outside a fight's steps there is seldom anything to respond to, and the screen needs the room.
  const mayRespond = !isSpectator.value && !wide && (Boolean(step) || stack.length + pausedBy.length > 0);
  return (
    <>
      <main class="table-scroll" tabIndex={-1}>
        <Inserts place="over" />
        <Inserts place="aside" />
        <div class="table-centre">
          {locale && <Backdrop locale={locale} />}
          {children}
        </div>
        {dock && (
          <section class="dock" aria-label="Your cards">
            {dock}
          </section>
        )}
        {left && (
          <section class="table-left" aria-label="Party">
            {left}
          </section>
        )}
        {aside && <div class="table-aside-slot">{aside}</div>}
      </main>
      <footer class="table-thumb">
        <LatestRoll />
        <Stack />
        <Decision />
        <Ticker onOpen={openLog} />
        <div class="thumb-buttons">
          {mayRespond && <RespondButton />}
          {primary}
        </div>
      </footer>
    </>
  );
}

/** The table around a game's screen: the bar, the stack, the open decision, the log and chat. */
export function TableFrame(slots: Slots) {
  // Another screen starts at its top, not where the last one was scrolled to.
  useLayoutEffect(
    () => document.querySelector(".table-scroll")?.scrollTo(0, 0),
    [slots.subtitle, slots.class, slots.wide],
  );
  const { locale, turn = "", whose = "" } = slots;
  useLayoutEffect(() => {
    currentTurn.value = { turn, whose };
    if (locale) shownLocale.value = locale;
  }, [turn, whose, locale?.title, locale?.colors]);
  return (
    <div
      class={classes(
        "table",
        locale && "scenic",
        whose && "fighting",
        slots.wide && "wide",
        onTv.value && "tv",
        slots.class,
      )}
    >
      {!isPhone.value && <SkipLinks />}
      <Bar {...slots} />
      <Notices />
      {isPhone.value ? <PhoneBody {...slots} /> : <DesktopBody {...slots} />}
      {mayAdmit.value && <Knocks floating />}
      <Announcer key={seeingId.value} />
    </div>
  );
}
