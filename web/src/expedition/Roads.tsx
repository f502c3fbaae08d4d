/** The route at the table, with a GM or without: how far the party has come, the whole map, and the vote at a fork. */
import type { Route } from "../generated/types";
import { presentRoute, story } from "../prep/story";
import { Vote, votersFor } from "../prep/Vote";
import { isGm, isSpectator, myPrompts, send } from "../table";
import { classes, Dialog, GameIcon, isPhone, openDialog } from "../ui";
import { RouteMap } from "./RouteMap";
import { ShowRoute } from "./ShowRoute";
import { kindOf } from "./words";
import "./journey.css";

/** What lets a route map be voted on, while the party is at a fork. */
function roads(route: Route, onVoted?: () => void) {
  const ways = Object.entries(route.ways);
  const open = Object.fromEntries(ways.map(([label, stop]) => [stop, votersFor(label, story.value.vote)]));
  function onPick(stop: number) {
    const [label] = ways.find(([, it]) => it === stop) ?? [];
    if (!label || isSpectator.value) return;
    void send({ type: "choose-way", label });
    onVoted?.();
  }
  return ways.length ? { open, onPick } : {};
}

function WholeRoute({ onClose }: { onClose: () => void }) {
  const route = presentRoute.value;
  const kinds = [...new Map(route?.stops.map((stop) => [stop.kind, kindOf(stop)])).values()].slice(1);
  return (
    <Dialog title="The route" wide onClose={onClose}>
      {route && <RouteMap route={route} {...(myPrompts.value.length ? {} : roads(route, onClose))} />}
      {isGm.value && <ShowRoute />}
      <ul class="expedition-legend">
        {kinds.map(({ label, icon, promise }) => (
          <li key={label}>
            <GameIcon name={icon} /> <b>{label}.</b> {promise}.
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

/** The way that the party took, and a mark for each stop that is left. */
export function Trail({ route: { stops, taken } }: { route: Route }) {
  const walked = taken.flatMap((place) => stops[place] ?? []);
  const last = stops.at(-1);
  const left = (last?.depth ?? 0) - (walked.at(-1)?.depth ?? -1);
  const steps = [...walked, ...Array.from({ length: left }, (_, step) => (step === left - 1 ? last : undefined))];
  return (
    <button
      type="button"
      class="expedition-trail"
      aria-label={`The route: stop ${walked.length} of ${steps.length}`}
      onClick={() => openDialog((close) => <WholeRoute onClose={close} />)}
    >
      {steps.map((stop, step) => (
        <span
          key={step}
          class={classes("expedition-step", stop?.kind ?? "unknown", step === walked.length - 1 && "here")}
        >
          {stop && <GameIcon name={kindOf(stop).icon} />}
        </span>
      ))}
      <span class={story.value.expedition ? "wide-only" : undefined}>The route</span>
    </button>
  );
}

export function Fork({ route }: { route: Route }) {
  const { vote } = story.value;
  if (!vote) return null;
  function about(label: string) {
    const stop = route.stops[route.ways[label] ?? -1];
    return stop && `${kindOf(stop).label}: ${kindOf(stop).promise.toLowerCase()}`;
  }
  return (
    <>
      <Vote vote={vote} about={about} />
      <RouteMap route={route} {...roads(route)} aheadOnly={isPhone.value} />
    </>
  );
}

/** In a GM's campaign, the loot and the story's buttons stay where they always are. */
export function GuidedRoute() {
  const { route } = story.value;
  if (!route) return null;
  const forks = !isGm.value && Object.keys(route.ways).length > 0;
  return (
    <div class={classes("expedition-stage guided", forks && !myPrompts.value.length && "due")}>
      <div class="row expedition-bar">
        <Trail route={route} />
      </div>
      {forks && <Fork route={route} />}
    </div>
  );
}
