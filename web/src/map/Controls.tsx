/** What sits around the edges of the map: the tools, whose move it is, and what can be done with the figure in hand. */

import { isGm, isLeftToMe, isSpectator, nameOf, offersFor, openMenu, RuleLink, take, view } from "../table";
import { Button, classes, Icon, isPhone, MenuButton } from "../ui";
import type { Camera } from "./camera";
import { brushes, chosen, inspected, putDown, type ToolName, takeUp, tool } from "./desk";
import { Inspector, SubstanceFields } from "./Inspector";
import { isPreparing, mapView, mover, play } from "./link";
import { openMaps } from "./MapsDialog";
import { TOOLS } from "./tools";
import type { BoardView, FigureView } from "./types";

const FOR_ALL: ToolName[] = ["play", "ping", "measure"];
const FOR_THE_GM = (Object.keys(TOOLS) as ToolName[]).filter((name) => !FOR_ALL.includes(name));

function focusSurface(): void {
  document.querySelector<HTMLElement>(".map-surface")?.focus({ preventScroll: true });
}

function ToolButton({ name }: { name: ToolName }) {
  const { label, icon } = TOOLS[name];
  function choose() {
    takeUp(name);
    focusSurface();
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

export function Toolbar({ camera, fit }: { camera: Camera; fit: () => void }) {
  const buttons = (names: ToolName[]) => names.map((name) => <ToolButton key={name} name={name} />);
  const menu = FOR_THE_GM.map((name) => ({ label: TOOLS[name].label, run: () => takeUp(name) }));
  return (
    <div class="map-top">
      {!isSpectator.value && (
        <fieldset class="map-tools" aria-label="Map tools">
          {buttons(FOR_ALL)}
        </fieldset>
      )}
      {isGm.value && (
        <fieldset class="map-tools" aria-label="The GM's map tools">
          {isPhone.value ? <MenuButton icon="pencil" label="Build and reveal" items={menu} /> : buttons(FOR_THE_GM)}
          <Button icon="map" label="Maps" onClick={openMaps} />
        </fieldset>
      )}
      <fieldset class="map-tools end" aria-label="Zoom">
        {!isPhone.value && <Button icon="minus" label="Zoom out" onClick={() => camera.zoomBy(0.8)} />}
        {!isPhone.value && <Button icon="plus" label="Zoom in" onClick={() => camera.zoomBy(1.25)} />}
        <Button icon="screen" label="Show the whole map" onClick={fit} />
      </fieldset>
    </div>
  );
}

function ToolPanel() {
  const name = tool.value;
  const kind = name === "wall" || name === "door" || name === "object" ? name : undefined;
  return (
    <section class="map-panel" aria-label={TOOLS[name].label}>
      <div class="map-panel-title">
        <b>{TOOLS[name].label}</b>
        <span class="muted">{TOOLS[name].hint}</span>
      </div>
      {kind && (
        <SubstanceFields
          value={brushes.value[kind]}
          onChange={(made) => {
            brushes.value = { ...brushes.value, [kind]: made };
          }}
        />
      )}
      <Button onClick={() => takeUp("play")}>Done</Button>
    </section>
  );
}

function FigurePanel({ figure }: { figure: FigureView }) {
  const { id, speed, speed_sum, left, why_not } = figure;
  const offers = offersFor(id).filter((offer) => !offer.why_not);
  return (
    <section class="map-panel" aria-label={nameOf(id)}>
      <div class="map-panel-title">
        <b>{nameOf(id)}</b>
        <span class="muted" title={`SPD ${speed_sum}`}>
          {why_not?.text ?? (figure.moves === "points" ? `${left} of SPD ${speed} left` : "Tap where to go")}
        </span>
      </div>
      {offers.map((offer) => (
        <Button
          key={offer.label}
          title={offer.note}
          onClick={() => {
            putDown();
            take(offer);
          }}
        >
          {offer.label}
        </Button>
      ))}
      <Button icon="more" label={`More for ${nameOf(id)}`} onClick={() => openMenu(id)} />
      <Button kind="quiet" icon="close" label="Put it down" onClick={putDown} />
    </section>
  );
}

function OrderPanel() {
  const { speed = 0, movers = [] } = mapView.value ?? {};
  const isMe = (id: string) => {
    const player = view.value.players[id];
    return player ? isLeftToMe(player) : isGm.value;
  };
  const names = movers.map(({ player, name }) => (isMe(player) ? "you" : name));
  const hold = offersFor("").find(({ kind }) => kind === "hold-points");
  const moving = mover.value;
  return (
    <section class="map-panel" aria-label="Order of movement">
      <div class="map-panel-title" role="status">
        <span>
          <Icon name="move" /> <b>SPD {speed}</b> moves: <b>{new Intl.ListFormat("en").format(names)}</b>
        </span>
        {!isPhone.value && <RuleLink rule="movement" />}
      </div>
      {moving && (
        <Button title={nameOf(moving.id)} onClick={() => play({ type: "nor.pass-move", figures: [moving.id] })}>
          Stay put
        </Button>
      )}
      {hold && <Button onClick={() => take(hold)}>{hold.label}</Button>}
      {isGm.value &&
        movers
          .filter(({ player }) => !isMe(player))
          .map(({ player, name, figures }) => (
            <Button key={player} onClick={() => play({ type: "nor.pass-move", figures })}>
              Skip {name}
            </Button>
          ))}
    </section>
  );
}

function PreparingPanel({ board }: { board: BoardView }) {
  const inPlay = mapView.value?.maps.some(({ in_play }) => in_play);
  return (
    <section class="map-panel secret" aria-label="Map in preparation">
      <div class="map-panel-title">
        <span class="gm">
          <Icon name="eyeOff" /> Only you see this map
        </span>
      </div>
      <Button onClick={() => play({ type: "nor.prepare-map" })}>
        {inPlay ? "Back to the map in play" : "Keep for later"}
      </Button>
      <Button kind="primary" onClick={() => play({ type: "nor.show-map", map: board.id })}>
        Show to players
      </Button>
    </section>
  );
}

/** One panel at a time, for whatever is most in hand. */
export function Panel({ board }: { board: BoardView }) {
  const feature = board.features.find(({ id }) => id === inspected.value);
  if (tool.value !== "play") return <ToolPanel />;
  if (feature) return <Inspector feature={feature} />;
  if (chosen.value && mover.value) return <FigurePanel figure={mover.value} />;
  if (isPreparing.value) return <PreparingPanel board={board} />;
  if (mapView.value?.movers.length) return <OrderPanel />;
  return (
    <p class="map-legend muted">
      <span class="plate">4/4/21</span> power / toughness / Health
      <span>
        <Icon name="move" /> movement left
      </span>
    </p>
  );
}
