/** Where the one open sheet goes: beside its subject, in the side column while targets are lit, or wide for cards. */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button, isPhone, Symbols } from "../../ui";
import { keepBeside } from "../../ui/place";
import { elementOf } from "../cards/touch";
import { myPrompts } from "../store";
import { asking, bringForward } from "./asking";
import { ChooserSheet, DraftSheet } from "./DraftSheet";
import { choosingFor, draft, frontPrompt } from "./draft";
import { laysOutCards } from "./PickSheet";
import { QuestionSheet } from "./QuestionSheet";
import "./sheets.css";

const CLOSE_PX = 240;

interface Showing {
  id: string;
  sheet: ComponentChildren;
  place: "docked" | "beside" | "wide";
  beside?: string;
  /** It follows from something this person just did, so it may take the keyboard. */
  invited: boolean;
}

function showing(): Showing | undefined {
  const [current, asked, subject] = [draft.value, asking.value, choosingFor.value];
  if (asked) {
    const aiming = asked.question.kind === "pick" && asked.question.options.some(({ ref }) => ref);
    const place = laysOutCards(asked.question) ? "wide" : aiming || !current?.subject ? "docked" : "beside";
    return {
      id: asked.id,
      sheet: <QuestionSheet asking={asked} />,
      place,
      beside: current?.subject,
      invited: !asked.prompt || asked.prompt === frontPrompt.value,
    };
  }
  if (current?.preview || current?.refusal) {
    const beside = current.target ?? current.subject;
    const id = `${current.id}:${current.refusal ? "refused" : "ready"}`;
    return { id, sheet: <DraftSheet draft={current} />, place: beside ? "beside" : "docked", beside, invited: true };
  }
  return subject
    ? { id: subject, sheet: <ChooserSheet subject={subject} />, place: "beside", beside: subject, invited: true }
    : undefined;
}

export function focusSheet(): void {
  const sheet = document.querySelector<HTMLElement>(".decision .sheet");
  const first = [".options button", "input:not([type=search])", ".btn.primary:enabled"]
    .map((selector) => sheet?.querySelector<HTMLElement>(selector))
    .find(Boolean);
  // On a phone, focusing a field would raise the keyboard over the table.
  (isPhone.value ? sheet : (first ?? sheet))?.focus({ preventScroll: true });
}

let returnTo: HTMLElement | undefined;

/** Keeps the keyboard's place when a sheet goes: back on what opened it, or else on the next thing that can be done. */
function restoreFocus(): void {
  if (document.activeElement !== document.body || draft.value) return;
  const next = returnTo?.isConnected
    ? returnTo
    : (document.querySelector<HTMLElement>(".hand .lit") ?? document.querySelector("main"));
  next?.focus({ preventScroll: true });
  returnTo = undefined;
}

/** The area that a sheet must not cover: the target's, and its attacker's too if that stands close. */
function areaOf(ref: string): DOMRect | undefined {
  const [one, other] = [ref, draft.value?.subject ?? ""].map((id) => elementOf(id)?.getBoundingClientRect());
  if (!one || !other || Math.hypot(one.x - other.x, one.y - other.y) > CLOSE_PX) return one;
  const [left, top] = [Math.min(one.left, other.left), Math.min(one.top, other.top)];
  return new DOMRect(left, top, Math.max(one.right, other.right) - left, Math.max(one.bottom, other.bottom) - top);
}

function Placed({ sheet, place, beside, invited }: Showing) {
  const element = useRef<HTMLDivElement>(null);
  const floating = place === "beside" && !isPhone.value;

  useLayoutEffect(() => {
    const holder = element.current;
    if (!holder || !floating) return;
    return keepBeside(holder, () => (beside && areaOf(beside)) || new DOMRect(innerWidth - 8, innerHeight / 3), 22);
  }, [floating, beside]);

  useLayoutEffect(() => {
    const focused = document.activeElement;
    if (invited && focused instanceof HTMLElement && focused !== document.body) returnTo = focused;
    // A prompt that arrives unasked takes no key press that was meant for something else.
    if (invited) focusSheet();
    else if (focused === document.body)
      element.current?.querySelector<HTMLElement>(".sheet")?.focus({ preventScroll: true });
    return () => void setTimeout(restoreFocus, 60);
  }, [invited]);

  return (
    <div ref={element} class={`decision ${isPhone.value ? "docked" : place}`}>
      {sheet}
    </div>
  );
}

export function Decision() {
  const shown = showing();
  const folded = myPrompts.value[0];
  return (
    <>
      <span class="sr-only" role="status">
        {asking.value?.prompt && `Your decision: ${asking.value.question.title}`}
      </span>
      {shown && <Placed key={shown.id} {...shown} />}
      {!shown && folded && (
        <Button kind="primary" big icon="clock" class="folded-prompt" onClick={() => bringForward(folded.id)}>
          <span class="clip">
            Answer: <Symbols text={folded.question.title} />
          </span>
        </Button>
      )}
    </>
  );
}
