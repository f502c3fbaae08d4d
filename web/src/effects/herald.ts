/** Announces a new turn across the table, and chimes when the table comes to wait for this seat. */
import { useEffect, useRef } from "preact/hooks";
import { cue } from "../sound/cues";
import { awaited } from "../table/frame/Waiting";
import { view } from "../table/store";
import { reducedMotion } from "../ui";
import { show, spotOf, sprite } from "./layer";

/** A turn that is over sooner than this, as a bot's may be, is not announced. */
const SETTLES_MS = 350;
/** Within one turn, a seat is called again only after it has been left alone for this long. */
const LOOKED_AWAY_MS = 5000;

function announce(words: string, under: string, mine: boolean): void {
  const spot = spotOf(document.querySelector(".table-scroll"));
  const { part, offers } = view.value.story;
  const isDecided = part?.begun && offers.some(({ kind }) => kind === "story");
  if (!spot || document.hidden || isDecided) return;
  document.querySelector(".effect-herald")?.remove();
  const banner = sprite(mine ? "effect-herald mine" : "effect-herald", words);
  banner.dataset.under = under === words ? "" : under;
  banner.style.width = `${spot.width}px`;
  const frames = [
    { opacity: 0, transform: "scaleY(0.3)" },
    { opacity: 1, transform: "none", offset: 0.1 },
    { opacity: 1, offset: 0.8 },
    { opacity: 0 },
  ];
  const high = { ...spot, y: spot.y - spot.height / 2 + 46 };
  show(banner, high, reducedMotion.value ? [] : frames, { duration: 1600 });
}

/** `whose` is "" outside a fight. Nothing is announced for the turn at which the page opens. */
export function useHerald(turn: string, whose: string): void {
  const { me } = awaited.value;
  const moment = whose && `${turn} ${whose}`;
  const last = useRef<{ moment: string; me: boolean; freeSince: number }>(undefined);
  useEffect(() => {
    const timer = setTimeout(() => {
      const [was, now] = [last.current ?? { moment, me, freeSince: -LOOKED_AWAY_MS }, performance.now()];
      last.current = { moment, me, freeSince: was.me && !me ? now : was.freeSince };
      const isNew = moment !== "" && moment !== was.moment;
      const called = me && (isNew || (!was.me && now - was.freeSince > LOOKED_AWAY_MS));
      if (called) cue("turn");
      if (isNew || (called && whose)) announce(called ? (isNew ? "Your turn" : "Your move") : whose, turn, called);
    }, SETTLES_MS);
    return () => clearTimeout(timer);
  }, [moment, me]);
}
