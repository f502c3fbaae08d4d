/** What has been read aloud in the present scene, and the ways on from it. */
import { useEffect, useRef, useState } from "preact/hooks";
import { navigate } from "../app/route";
import type { Narration, Offer } from "../generated/types";
import { asking, isGm, isSpectator, lastPlay, myPrompts, send } from "../table";
import { changes } from "../table/outbox";
import { Button, classes, Dialog, Icon, isPhone, openDialog } from "../ui";
import { Onward } from "./Onward";
import { Prose, SceneArt } from "./parts";
import { openRunningOrder } from "./RunningOrder";
import { openSoloOptions } from "./SoloOptions";
import { presentRoute, story } from "./story";
import { Vote } from "./Vote";

/** A fight's start waits for its tuning. After this long, its button says so. */
const SLOW_MS = 700;
/** The ballot has the votes, and NoR has its next turn beside the character's cards. */
const SHOWN_ELSEWHERE = ["choose-way", "call-vote", "nor.done"];

/** A check that is named after the way that led to it would only say the same again. */
function saysSomething({ heading, text, tone }: Narration, place: number, told: Narration[]): boolean {
  return Boolean(text || tone) || !told[place - 1]?.heading?.startsWith(`${heading} (`);
}

function Telling({ told }: { told: Narration[] }) {
  return (
    <>
      {told.filter(saysSomething).map(({ heading, text, tone }, index) => (
        <div key={index} class={classes("prep-told", tone)}>
          {heading && (
            <b>
              {tone && <Icon name={tone === "success" || tone === "won" ? "check" : "close"} />} {heading}
              {tone && `: ${tone}`}
            </b>
          )}
          <Prose text={text} />
        </div>
      ))}
    </>
  );
}

function openWholeScene(): void {
  openDialog((close) => (
    <Dialog title={story.value.title} class="prep-whole" onClose={close}>
      <SceneArt {...story.value.place} />
      <Telling told={story.value.told} />
    </Dialog>
  ));
}

function Way({ offer, lit }: { offer: Offer; lit: boolean }) {
  const [slow, setSlow] = useState(false);
  async function go() {
    const timer = setTimeout(() => setSlow(story.value.part?.kind === "fight"), SLOW_MS);
    await send(offer.command);
    clearTimeout(timer);
    setSlow(false);
  }
  const note = slow ? "The enemy is sizing you up…" : offer.note;
  return (
    <Button kind={lit ? "primary" : "line"} class="prep-way" onClick={go}>
      <span>
        {offer.label}
        {note && <small>{note}</small>}
      </span>
    </Button>
  );
}

function Ways() {
  const { offers, part, solo, gm, expedition } = story.value;
  // Players vote at a route's forks on its map, and an expedition has a last page of its own.
  const vote = !gm && Object.keys(presentRoute.value?.ways ?? {}).length ? null : story.value.vote;
  const ended = solo?.ended && !expedition?.end;
  const deciding = Boolean(solo) && myPrompts.value.length > 0;
  // Do not point out a decision during a fight while its sheet is open: the hint would change too often.
  const pointsOut = deciding && !(part?.begun && asking.value);
  const hint = pointsOut ? `First, a decision: ${myPrompts.value[0]?.question.title}` : solo?.hint;
  const others = offers.filter(({ kind, command }) => kind !== "way out" && !SHOWN_ELSEWHERE.includes(command.type));
  const shown = deciding ? [] : others;
  if (!(hint || shown.length || vote || gm?.led || ended)) return null;
  return (
    <div class="prep-ways">
      {hint && (
        <p class="prep-hint" role="status">
          <Icon name="pointer" /> {hint}
        </p>
      )}
      {shown.map((offer) => (
        <Way key={offer.label + offer.player} offer={offer} lit={offer.kind === "story"} />
      ))}
      {vote && !deciding && <Vote vote={vote} />}
      {gm?.led && <Onward gm={gm} lit />}
      {ended && (
        <>
          <b class="serif prep-end">The end</b>
          <Button kind="primary" icon="home" onClick={() => navigate("")}>
            Back to the first page
          </Button>
        </>
      )}
    </div>
  );
}

/**
 * Whether the story panel is open, and its setter. It opens for each new passage. It folds when a solo player begins a
 * part, when anyone else makes their first move in a fight, or for a spectator once the fight has gone on.
 */
function useUnfolded(): [boolean, (open: boolean) => void] {
  const { title, told, part, solo } = story.value;
  const fighting = part?.kind === "fight" && part.begun;
  const goneOn = isSpectator.value && fighting && !lastPlay()?.lines.some(({ kind }) => kind === "story");
  const busy = Boolean(solo ? part?.begun : goneOn);
  const moment = `${title}/${told.length}/${busy}`;
  const [chosen, setChosen] = useState<{ moment: string; open: boolean }>();
  const state = useRef({ moment, fighting });
  state.current = { moment, fighting };
  useEffect(
    () =>
      changes.subscribe(({ length }) => {
        const { moment: now, fighting: folds } = state.current;
        if (length && folds) setChosen((was) => (was?.moment === now ? was : { moment: now, open: false }));
      }),
    [],
  );
  return [chosen?.moment === moment ? chosen.open : !busy, (open) => setChosen({ moment, open })];
}

export function StoryPanel() {
  const { title, told, fresh, part, solo, offers } = story.value;
  const [open, setOpen] = useUnfolded();
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    // With no GM, the notices over the story are how a friend joins in or is stood in for, so they stay in sight.
    const top = solo ? panel.current?.parentElement : panel.current;
    if (isPhone.value && (solo || (open && !part?.begun))) top?.scrollIntoView({ block: "start" });
  }, [title, told.length, part?.begun, offers.find(({ kind }) => kind === "story")?.label]);
  if (!title) return null;
  return (
    <section ref={panel} class={classes("prep-story", !open && "folded", part?.begun && "busy")} aria-label="The story">
      {open && <SceneArt {...story.value.place} />}
      <div class="prep-page">
        <header class="row">
          <h2 class="clip">{title}</h2>
          {solo && !story.value.expedition && <span class="label">Scene {solo.scene}</span>}
          {part?.terms && <span class="chip clip wide-only">{part.terms}</span>}
          <span class="grow" />
          {isGm.value && <Button kind="quiet" icon="play" label="Run the scene" onClick={openRunningOrder} />}
          {solo && <Button kind="quiet" icon="settings" label="Solo options" onClick={openSoloOptions} />}
          <Button kind="quiet" icon="book" class="prep-so-far" label="The scene so far" onClick={openWholeScene} />
          <Button
            kind="quiet"
            icon={open ? "chevronUp" : "chevronDown"}
            label={open ? "Fold the story away" : "Show the story"}
            onClick={() => setOpen(!open)}
          />
        </header>
        {open && (
          <div key={`${title}/${fresh}`} class="prep-telling" tabIndex={0}>
            <Telling told={told.slice(fresh < told.length ? fresh : -1)} />
            {isPhone.value && part?.kind === "fight" && part.terms && <p class="small muted">{part.terms}</p>}
          </div>
        )}
      </div>
      <Ways />
    </section>
  );
}
