import { homePanels, sidePanels, tableInserts, tools } from "../app/registry";
import { isGm, isSpectator } from "../table";
import { openPreparation } from "./editor/Preparation";
import { HeroInvitation, openHeroes } from "./Heroes";
import { Lessons } from "./Lessons";
import { PlaySolo } from "./PlaySolo";
import { RehearsalNotice } from "./Rehearsal";
import { RunningOrder } from "./RunningOrder";
import { openSoloOptions } from "./SoloOptions";
import { StoryPanel } from "./StoryPanel";
import { story } from "./story";
import "./prep.css";

homePanels.push({ order: -10, column: "main", Panel: PlaySolo });
tableInserts.push(
  { place: "over", Insert: RehearsalNotice },
  { place: "over", Insert: HeroInvitation },
  { place: "over", Insert: StoryPanel },
  { place: "aside", Insert: Lessons },
);
sidePanels.push({ label: "Scenes", Panel: RunningOrder, when: () => isGm.value });
tools.push(
  { label: "Scenes and adventures", icon: "book", open: openPreparation, when: () => isGm.value },
  {
    label: "Ready-made characters",
    icon: "people",
    open: openHeroes,
    when: () => !isSpectator.value && story.value.heroes.length > 0,
  },
  { label: "Solo options", icon: "settings", open: openSoloOptions, when: () => Boolean(story.value.solo) },
);
