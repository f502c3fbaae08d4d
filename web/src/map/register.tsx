import { tools } from "../app/registry";
import { isGm } from "../table";
import { openNewObject } from "./Inspector";
import { mapView } from "./link";
import { openMaps } from "./MapsDialog";

const forTheGm = () => isGm.value && mapView.value !== undefined;

tools.push(
  { label: "Maps", icon: "map", open: openMaps, when: forTheGm },
  { label: "Add an object", icon: "door", open: openNewObject, when: forTheGm },
);
