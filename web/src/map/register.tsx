import { documentKinds, tools } from "../app/registry";
import { isGm, locators, shortcuts, view } from "../table";
import { closeDialogs } from "../ui";
import { focusMap, mapSurface } from "./desk";
import { openDungeon } from "./dungeon/opening";
import { endsOf, middle, offsetInWords } from "./geometry";
import { featureOf, figureOf, mapView, play } from "./link";
import { deleteMap, openMaps, openNewObject } from "./opening";
import { mapInWords } from "./outline";

const forTheGm = () => isGm.value && mapView.value !== undefined;

shortcuts.push({ key: "f", does: "Go to the figures on the map", run: focusMap, when: () => Boolean(mapSurface()) });

locators.push((ref, from) => {
  const feature = featureOf(ref);
  const at = feature?.points.length ? middle(...endsOf(feature)) : figureOf(ref)?.at;
  const origin = from.map((id) => figureOf(view.value.players[id]?.body ?? id)).find(Boolean);
  if (!feature && !at) return undefined;
  const place = at && (origin ? offsetInWords(origin.at, at) : `${offsetInWords([0, 0], at)} from the corner`);
  return { place: place ?? "", isScenery: Boolean(feature) };
});

documentKinds["nor.map"] = {
  label: "Map",
  icon: "map",
  worded: mapInWords,
  remove: deleteMap,
  open(map) {
    play({ type: "nor.prepare-map", map });
    closeDialogs();
  },
};

tools.push(
  { label: "Maps", group: "prepare", icon: "map", open: openMaps, when: forTheGm },
  { label: "Generate a dungeon", group: "prepare", icon: "die", open: openDungeon, when: forTheGm },
  { label: "Add an object", group: "prepare", icon: "door", open: openNewObject, when: forTheGm },
);
