import { useLayoutEffect, useRef } from "preact/hooks";
import { CardFrame } from "./Card";
import { OpenDialogs } from "./Dialog";
import { Icon } from "./Icon";
import { peeked } from "./peek";
import { keepBeside } from "./place";
import { toasts } from "./toast";

/** Showing a popover afresh puts it over any dialog opened since. */
function raise(popover: HTMLElement): void {
  popover.togglePopover(false);
  popover.showPopover();
}

function Peek() {
  const element = useRef<HTMLDivElement>(null);
  const current = peeked.value;
  useLayoutEffect(() => {
    if (!element.current || !current) return;
    raise(element.current);
    return keepBeside(element.current, () => current.beside.getBoundingClientRect());
  }, [current]);
  if (!current) return null;
  return (
    <div ref={element} class="peek" popover="manual" aria-hidden="true">
      <CardFrame {...current.look} full showRarity />
    </div>
  );
}

function Toasts() {
  const element = useRef<HTMLDivElement>(null);
  const shown = toasts.value;
  useLayoutEffect(() => {
    if (element.current) raise(element.current);
  }, [shown]);
  return (
    <div ref={element} class="toasts" popover="manual" role="status">
      {shown.map(({ text, kind }) => (
        <p key={text} class={`toast ${kind}`}>
          <Icon name={kind === "error" ? "warning" : "check"} />
          {text}
        </p>
      ))}
    </div>
  );
}

/** Everything that floats over a page. Drawn once, by the app. */
export function Overlays() {
  return (
    <>
      <OpenDialogs />
      <Peek />
      <Toasts />
    </>
  );
}
