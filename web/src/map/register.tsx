import { tools } from "../app/registry";
import { isGm, shortcuts } from "../table";
import { openNewObject } from "./Inspector";
import { focusMap, mapSurface } from "./keyboard";
import { mapView } from "./link";
import { openMaps } from "./MapsDialog";

const forTheGm = () => isGm.value && mapView.value !== undefined;

shortcuts.push({ key: "f", does: "Go to the figures on the map", run: focusMap, when: () => Boolean(mapSurface()) });

tools.push(
  { label: "Maps", icon: "map", open: openMaps, when: forTheGm },
  { label: "Add an object", icon: "door", open: openNewObject, when: forTheGm },
);
