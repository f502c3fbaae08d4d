/**
 * Swallows accidental repeats of a press, called echoes: a double click, a held Enter, or a second tap while the table
 * has not answered. An echo never reaches the page, wherever it lands by then. A control that is meant to be pressed
 * many times over has the attribute `data-repeats`, on itself or on something around it.
 */

/** The default double-click time on desktops. */
const DOUBLE_MS = 500;
/** The same for keys. It is shorter, because a practised player goes through sheets quickly with Enter. */
const DOUBLE_KEY_MS = 300;
/** A press this soon after the table's answer was begun before it, and so is still an echo. */
const REACTION_MS = 250;
const NEAR_PX = { mouse: 10, finger: 24 };

const CONTROLS = `button, a[href], summary, [role=button], [role=option], [role=radio], [role=tab],
  [type=checkbox], [type=radio], label:has([type=checkbox], [type=radio])`;
const TEXT = "textarea, select, [contenteditable], input:not([type=checkbox], [type=radio])";

interface Press {
  event: PointerEvent | KeyboardEvent;
  control: Element | null;
  repeats: boolean;
  /** Until this time, the same press again is an echo. */
  until: number;
  sent: boolean;
  unanswered: number;
}

/** The latest press that was no echo. */
let last: Press | undefined;
/** The press whose handlers are running, or have just been given their answer. */
let acting: Press | undefined;
/** The echo that is under way, whose release is still to come. */
let echo: Press["event"] | undefined;
let newest: { what: string; answer: Promise<unknown> } | undefined;

function actFor(press: Press | undefined): void {
  acting = press;
  setTimeout(() => {
    if (acting === press) acting = undefined;
  });
}

/** Whether a person's press is behind the code that is running, and not a timer or an update from the table. */
export function isPressed(): boolean {
  return acting !== undefined;
}

/**
 * Sends a request to the table, unless it repeats one that is unanswered: the same `what` then shares that answer. The
 * control that was pressed ignores echoes until then. A request that no press caused is always sent.
 */
export function once<Answer>(what: string, send: () => Promise<Answer>): Promise<Answer> {
  const press = acting;
  if (!press) return send();
  if (press.repeats || newest?.what !== what) newest = { what, answer: send() };
  const { answer } = newest;
  const resting = !press.repeats && press.control?.matches("button") ? press.control : undefined;
  press.sent = true;
  press.unanswered++;
  resting?.setAttribute("aria-disabled", "true");
  return (answer as Promise<Answer>).finally(() => {
    if (newest?.answer === answer) newest = undefined;
    if (--press.unanswered === 0) resting?.removeAttribute("aria-disabled");
    press.until = Math.max(press.until, performance.now() + REACTION_MS);
    actFor(press);
  });
}

/** Forgets a request that will never be answered, so that the same press is sent afresh. */
export function abandonRequest(): void {
  newest = undefined;
}

function isAlike(one: Press["event"], other: Press["event"]): boolean {
  if ("key" in one || "key" in other) return "key" in one && "key" in other && one.key === other.key;
  const near = other.pointerType === "mouse" ? NEAR_PX.mouse : NEAR_PX.finger;
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) <= near;
}

function echoes(before: Press, { event, control }: Press): boolean {
  const sameControl = control !== null && control === before.control;
  if (sameControl && before.repeats) return false;
  if (sameControl && before.unanswered > 0) return true;
  // Text is selected by a double click, and a map is drawn on by quick taps.
  if (!control && !before.control && !before.sent) return false;
  const soon = event.timeStamp < before.until || ("key" in event && (event.repeat || before.unanswered > 0));
  return soon && isAlike(before.event, event);
}

/** Records a press and returns true, or returns false if it is an echo. */
function admit(event: Press["event"], control: Element | null, doubleMs: number): boolean {
  const repeats = Boolean((event.target as Element).closest("[data-repeats]"));
  const press = { event, control, repeats, until: event.timeStamp + doubleMs, sent: false, unanswered: 0 };
  if (last && echoes(last, press)) return false;
  last = press;
  actFor(press);
  return true;
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function onPointerDown(event: PointerEvent): void {
  echo = undefined;
  if (event.button !== 0 || !event.isPrimary || !(event.target instanceof Element)) return;
  const backdrop = event.target.matches("dialog") ? event.target : null;
  if (admit(event, backdrop ?? event.target.closest(CONTROLS), DOUBLE_MS)) return;
  echo = event;
  // Swallow the press only on a backdrop. Elsewhere it may become a deliberate drag.
  if (backdrop) swallow(event);
}

function onPointerUp(event: PointerEvent): void {
  if (echo && !isAlike(echo, event)) echo = last = undefined;
  if (echo) {
    swallow(event);
    dispatchEvent(new PointerEvent("pointercancel", { pointerId: event.pointerId }));
  } else {
    actFor(last);
  }
}

function onClick(event: MouseEvent): void {
  // A click made by a key or a script has a `detail` of 0, and is let through.
  if (echo && event.detail > 0) swallow(event);
  else actFor(last);
  echo = undefined;
}

function onKeyDown(event: KeyboardEvent): void {
  const { key, target } = event;
  if (!(target instanceof Element)) return;
  const typing = target.closest(TEXT);
  const submits = key === "Enter" && typing?.matches("input");
  if (!submits && (typing || !/^(Enter|.)$/.test(key))) {
    // A held Enter must not run on into the box of text that it opened.
    if (event.repeat && key === "Enter" && last && isAlike(last.event, event)) swallow(event);
    else last = undefined;
    return;
  }
  const control = submits ? typing : key === "Enter" || key === " " ? target.closest(CONTROLS) : null;
  if (!event.repeat) echo = undefined;
  if (admit(event, control, DOUBLE_KEY_MS)) return;
  swallow(event);
  if (!event.repeat) echo = event;
}

/** Swallows the release of an echoed key, since Space presses a button as it is released. */
function onKeyUp(event: KeyboardEvent): void {
  if (echo && isAlike(echo, event)) swallow(event);
  echo = undefined;
}

export function watchPresses(): void {
  addEventListener("pointerdown", onPointerDown, true);
  addEventListener("mousedown", (event) => echo && swallow(event), true);
  addEventListener("pointerup", onPointerUp, true);
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKeyDown, true);
  addEventListener("keyup", onKeyUp, true);
  // These can come well after their press, as when a file is chosen.
  for (const type of ["change", "submit"]) addEventListener(type, () => actFor(last), true);
}
