import { documentKinds, homePanels, sidePanels, tableInserts, tools } from "../app/registry";
import { openReadyMade } from "../heroes/opening";
import { isGm, isSpectator, party, seats } from "../table";
import { onWelcome } from "../table/connection";
import { lazy, toastError } from "../ui";
import { HeroInvitation, openHeroes } from "./Heroes";
import { Lessons } from "./Lessons";
import { PlaySolo } from "./PlaySolo";
import { RehearsalNotice } from "./Rehearsal";
import { RunningOrder } from "./RunningOrder";
import { openSoloOptions } from "./SoloOptions";
import { StoryPanel } from "./StoryPanel";
import { moveBrowserDrafts } from "./scenes";
import { openCover, openPreparation, openScene } from "./screens";
import { story } from "./story";
import "./prep.css";

const Journey = lazy(() => import("../expedition/Journey").then((it) => it.Journey));
const GuidedRoute = lazy(() => import("../expedition/Roads").then((it) => it.GuidedRoute));
const Friends = lazy(() => import("./Friends").then((it) => it.Friends));
/** Whether anyone else has a seat or has had one, since their character may still be here. */
const hasCompany = () =>
  story.value.solo &&
  (seats.value.filter(({ role }) => role === "player").length > 1 ||
    party.value.some(({ seat, mine, bot }) => seat && mine === bot));

documentKinds.scene = { label: "Scene", icon: "book", open: openScene };
documentKinds.hero = { label: "Ready-made character", icon: "people", open: openReadyMade };
documentKinds.adventure = { label: "Adventure’s title and pitch", icon: "book", open: openCover };
onWelcome(() => isGm.value && moveBrowserDrafts().catch(toastError));

homePanels.push({ order: 0, column: "new games", Panel: PlaySolo });
tableInserts.push(
  { place: "over", Insert: RehearsalNotice },
  { place: "over", Insert: () => (hasCompany() ? <Friends /> : null) },
  { place: "over", Insert: HeroInvitation },
  { place: "over", Insert: StoryPanel },
  { place: "over", Insert: () => story.value.expedition && <Journey /> },
  { place: "over", Insert: () => story.value.route && <GuidedRoute /> },
  { place: "aside", Insert: Lessons },
);
sidePanels.push({ label: "Scenes", Panel: RunningOrder, when: () => isGm.value });
tools.unshift(
  { label: "Scenes and adventures", group: "prepare", icon: "book", open: openPreparation, when: () => isGm.value },
  {
    label: "Ready-made characters",
    group: "characters",
    icon: "people",
    open: openHeroes,
    when: () => isGm.value || (!isSpectator.value && story.value.heroes.length > 0),
  },
  {
    label: "Solo options",
    group: "settings",
    icon: "settings",
    open: openSoloOptions,
    when: () => Boolean(story.value.solo),
  },
);
