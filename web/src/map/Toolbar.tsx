/** The tools that lie over the top of the map. */
import { useEffect, useState } from "preact/hooks";
import { isGm, isSpectator } from "../table";
import { Button, classes, Icon, isPhone, MenuButton } from "../ui";
import type { Camera } from "./camera";
import { type ToolName, takeUp, tool } from "./desk";
import { focusMap } from "./keyboard";
import { board, isPreparing } from "./link";
import { openMaps } from "./MapsDialog";
import { TOOLS } from "./tools";
import { DrawingUndo } from "./undoing";

const FOR_ALL: ToolName[] = ["play", "ping", "measure"];
const FOR_THE_GM = (Object.keys(TOOLS) as ToolName[]).filter((name) => !FOR_ALL.includes(name));

const DRAWING: ToolName[] = ["wall", "door", "object", "erase", "start"];

function ToolButton({ name }: { name: ToolName }) {
  const { label, icon } = TOOLS[name];
  function choose() {
    takeUp(name);
    focusMap();
  }
  return (
    <button
      type="button"
      class={classes(tool.value === name && "on")}
      aria-label={label}
      title={label}
      aria-pressed={tool.value === name}
      onClick={choose}
    >
      {typeof icon === "string" ? (
        <Icon name={icon} />
      ) : (
        <svg class="ic" viewBox="0 0 24 24" aria-hidden="true">
          <path d={icon.path} />
        </svg>
      )}
    </button>
  );
}

interface Props {
  camera: Camera;
  fit: () => void;
  zoomBack: () => void;
}

export function Toolbar({ camera, fit, zoomBack }: Props) {
  const [wholeUnit, setWholeUnit] = useState(0);
  function showWhole() {
    fit();
    setWholeUnit(camera.unit);
  }
  // If the view showed the whole map, fit it again when lifting fog reveals more.
  useEffect(() => {
    if (camera.unit === wholeUnit && !camera.isHeld) showWhole();
  }, [String(board.value?.fog)]);
  const buttons = (names: ToolName[]) => names.map((name) => <ToolButton key={name} name={name} />);
  const menu = FOR_THE_GM.map((name) => ({ label: TOOLS[name].label, run: () => takeUp(name) }));
  return (
    <div class="map-top">
      {!isSpectator.value && (
        <fieldset class="map-tools" aria-label="Map tools">
          {buttons(FOR_ALL.filter((name) => name !== "play" || !isPhone.value))}
        </fieldset>
      )}
      {isGm.value && (
        <fieldset class="map-tools" aria-label="The GM's map tools">
          {isPhone.value ? <MenuButton icon="pencil" label="Build and reveal" items={menu} /> : buttons(FOR_THE_GM)}
          <Button icon="map" label="Maps" onClick={openMaps} />
        </fieldset>
      )}
      {isGm.value && board.value && (isPreparing.value || DRAWING.includes(tool.value)) && (
        <DrawingUndo map={board.value.id} />
      )}
      <fieldset class="map-tools end" aria-label="Zoom">
        {!isPhone.value && <Button data-repeats icon="minus" label="Zoom out" onClick={() => camera.zoomBy(0.8)} />}
        {!isPhone.value && <Button data-repeats icon="plus" label="Zoom in" onClick={() => camera.zoomBy(1.25)} />}
        {isPhone.value && camera.drawn.value.unit === wholeUnit ? (
          <Button icon="search" label="Zoom back in" onClick={zoomBack} />
        ) : (
          <Button icon="screen" label="Show the whole map" onClick={showWhole} />
        )}
      </fieldset>
    </div>
  );
}
