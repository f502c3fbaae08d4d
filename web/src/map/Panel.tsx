/** The row under the map: whose move it is, and what can be done with the chosen tool, figure or feature. */
import {
  draft,
  isGm,
  isLeftToMe,
  me,
  nameOf,
  offersFor,
  openMenu,
  openPick,
  RuleLink,
  shortened,
  statesOf,
  take,
  view,
} from "../table";
import { Button, Icon, isPhone, MenuButton, Symbols } from "../ui";
import { chosen, inspected, putDown, takeUp, tool } from "./desk";
import { openStocking } from "./dungeon/opening";
import { Inspector } from "./Inspector";
import {
  attack,
  attackOf,
  attackOn,
  captionOf,
  closeIn,
  figureOf,
  isHeld,
  isPreparing,
  isReadyToAttack,
  mapView,
  mover,
  norView,
  play,
} from "./link";
import { Palette } from "./Palette";
import { SetOutPanel } from "./SetOut";
import { TOOLS } from "./tools";
import type { BoardView, FigureView } from "./types";

function ToolPanel({ board }: { board: BoardView }) {
  const name = tool.value;
  return (
    <section class="map-panel" aria-label={TOOLS[name].label}>
      <div class="map-panel-title">
        <b>{TOOLS[name].label}</b>
        <span class="muted">{TOOLS[name].hint}</span>
      </div>
      <Button onClick={() => takeUp("play")}>Done</Button>
      <Palette overPicture={board.picture !== null} />
    </section>
  );
}

/** Buttons for the doors beside a figure, so that nobody has to hit a thin line with a thumb. */
function DoorsBy({ board, figure, closedOnly }: { board: BoardView; figure: string; closedOnly?: boolean }) {
  const doors = board.features.filter(({ kind, open }) => kind === "door" && !(open && closedOnly));
  return (
    <>
      {doors.map(({ id, name, open }) => {
        const use = offersFor(id).find(({ command }) => command.type === "nor.use-door" && command.figure === figure);
        if (use?.kind === "locked-door") {
          return (
            <Button key={id} icon="lock" onClick={() => (inspected.value = id)}>
              {name} is locked
            </Button>
          );
        }
        return (
          use &&
          !use.why_not && (
            <Button key={id} icon="door" title={use.note} onClick={() => take(use)}>
              {open ? "Close" : "Open"} {name}
            </Button>
          )
        );
      })}
    </>
  );
}

function nextFor({ moves, left, speed, beside, why_not, id }: FigureView): string {
  const strikes = beside.length > 0 && attackOf(id);
  if (moves === "no") return strikes ? "Tap whom to attack" : (why_not?.text ?? "");
  return moves === "points" ? `${left} of SPD ${speed} left` : "Tap where to go";
}

function FigurePanel({ board, figure }: { board: BoardView; figure: FigureView }) {
  const { id, speed_sum } = figure;
  const offers = offersFor(id).filter((offer) => !offer.why_not);
  return (
    <section class="map-panel" aria-label={nameOf(id)}>
      <div class="map-panel-title">
        <b>{nameOf(id)}</b>
        <span class="muted" title={`SPD ${speed_sum}`}>
          {nextFor(figure)}
        </span>
      </div>
      {figure.hidden && (
        <Button icon="eye" onClick={() => play({ type: "nor.hide-figure", figure: id, hidden: false })}>
          Reveal it
        </Button>
      )}
      <DoorsBy board={board} figure={id} />
      {offers.map((offer) => (
        <Button
          key={offer.label}
          class="map-deed"
          title={offer.note}
          onClick={() => {
            putDown();
            take(offer);
          }}
        >
          <span>
            <Symbols text={offer.label} />
          </span>
        </Button>
      ))}
      <Button icon="more" label={`More for ${nameOf(id)}`} onClick={() => openMenu(id)} />
      <Button kind="quiet" icon="close" label="Put it down" onClick={putDown} />
    </section>
  );
}

/** The ways for a figure to get to an enemy that is out of its reach, or why there are none. */
function WalkUp({ walker, target }: { walker: FigureView; target: string }) {
  if (walker.moves === "no") return <span class="small muted">{walker.why_not?.text}</span>;
  const arrives = walker.moves === "freely" || walker.a_walk_away?.includes(target);
  const strikes = arrives && isReadyToAttack(walker.id);
  return (
    <>
      {strikes && (
        <Button kind="primary" icon="sword" onClick={() => closeIn(walker.id, target, true)}>
          Walk up and attack
        </Button>
      )}
      <Button kind={strikes ? undefined : "primary"} onClick={() => closeIn(walker.id, target)}>
        {arrives ? "Walk up" : "Walk closer"}
      </Button>
    </>
  );
}

function StrangerPanel({ figure: { id, foe, speed } }: { figure: FigureView }) {
  const obj = view.value.objects[id];
  const blow = attackOn(id);
  const own = mover.value ?? figureOf(me.value?.body ?? "");
  const far = foe && own && !own.beside.includes(id) && `Out of ${captionOf(own.id)}’s reach`;
  const facts = [`SPD ${speed}`, ...(obj?.keywords ?? []), ...(obj ? statesOf(obj) : []), far];
  return (
    <section class="map-panel" aria-label={nameOf(id)}>
      <div class="map-panel-title">
        <b>{nameOf(id)}</b>
        <span class="muted">{facts.filter((fact) => fact && fact !== obj?.name).join(" · ")}</span>
      </div>
      {blow && (
        <Button icon="sword" onClick={() => attack(blow, id)}>
          Attack
        </Button>
      )}
      {far && <WalkUp walker={own} target={id} />}
      <Button icon="cards" aria-label="Its card" onClick={() => openMenu(id)}>
        <span class={far ? "wide-only" : undefined}>Its card</span>
      </Button>
      <Button kind="quiet" icon="close" label="Close the details" onClick={putDown} />
    </section>
  );
}

function OrderPanel({ board }: { board: BoardView }) {
  const { speed = 0, movers = [] } = mapView.value ?? {};
  const isMe = (id: string) => {
    const player = view.value.players[id];
    return player ? isLeftToMe(player) : isGm.value;
  };
  const others = movers.filter(({ player }) => !isMe(player));
  const names = shortened([...(others.length < movers.length ? ["you"] : []), ...others.map(({ name }) => name)]);
  const hold = offersFor("").find(({ kind }) => kind === "hold-points");
  const moving = mover.value;
  const own = movers.filter(({ player }) => isMe(player)).flatMap(({ figures }) => figures);
  const pass = (figures: readonly string[]) => () => play({ type: "nor.pass-move", figures: [...figures] });
  const skips = isGm.value ? others.map(({ name, figures }) => ({ label: `Skip ${name}`, run: pass(figures) })) : [];
  return (
    <section class="map-panel" aria-label="Order of movement">
      <div class="map-panel-title" role="status">
        <span>
          <Icon name="move" /> <b>SPD {speed}</b> moves: <b>{new Intl.ListFormat("en").format(names)}</b>
        </span>
        {moving && own.length > 1 && <span class="muted">Gold cells: {nameOf(moving.id)}</span>}
        {!isPhone.value && <RuleLink rule="movement" />}
      </div>
      {moving && <DoorsBy board={board} figure={moving.id} closedOnly />}
      {moving && <Button onClick={pass([moving.id])}>Stay put</Button>}
      {own.length > 1 && <Button onClick={pass(own)}>All stay</Button>}
      {hold && <Button onClick={() => take(hold)}>{hold.label}</Button>}
      {skips.length > 1 && <MenuButton items={skips}>Skip…</MenuButton>}
      {skips.length === 1 && <Button onClick={skips[0]?.run}>{skips[0]?.label}</Button>}
    </section>
  );
}

function PreparingPanel({ board }: { board: BoardView }) {
  const inPlay = mapView.value?.maps.some(({ in_play }) => in_play);
  return (
    <section class="map-panel secret" aria-label="Map in preparation">
      <div class="map-panel-title">
        <span class="gm">
          <Icon name="eyeOff" /> Only you see this map, and the enemies you add to it
        </span>
      </div>
      {board.rooms.length > 0 && (
        <Button icon="spark" onClick={() => openStocking(board.id)}>
          Stock
        </Button>
      )}
      <Button onClick={() => play({ type: "nor.prepare-map" })}>
        {inPlay ? "Back to the map in play" : "Keep for later"}
      </Button>
      <Button kind="primary" onClick={() => play({ type: "nor.show-map", map: board.id })}>
        Show to players
      </Button>
    </section>
  );
}

function hintOn(board: BoardView): string {
  if (openPick()?.question.options.some(({ ref }) => figureOf(ref))) return "Tap a lit figure to choose it.";
  if (draft.value) return "";
  if (norView.value?.mode === "passive") {
    return figureOf(me.value?.body ?? "") ? "To walk, drag your figure, or tap it and then a place." : "";
  }
  if (board.figures.some(({ id }) => attackOn(id))) return "Tap a lit figure to attack it.";
  return board.figures.some(({ id, moves }) => moves === "points" && isHeld(id))
    ? "Tap a figure of yours to move it."
    : "";
}

function IdlePanel({ board }: { board: BoardView }) {
  const hint = hintOn(board);
  return (
    <div class="map-panel">
      <p class="map-panel-title small muted">
        {hint || (
          <>
            <span class="plate">4/4/21</span> power / toughness / Health
            <span>
              <Icon name="move" /> moves left
            </span>
          </>
        )}
      </p>
      <DoorsBy board={board} figure={me.value?.body ?? ""} closedOnly={norView.value?.mode === "active"} />
    </div>
  );
}

/** Shows the one panel that matters most now. A chosen tool's comes first. */
export function Panel({ board }: { board: BoardView }) {
  const feature = board.features.find(({ id }) => id === inspected.value);
  const stranger = figureOf(inspected.value);
  if (tool.value !== "play") return <ToolPanel board={board} />;
  const inHand = stranger ?? mover.value;
  if (inHand?.set_out) return <SetOutPanel figure={inHand} look={inHand.set_out} />;
  if (stranger) return <StrangerPanel figure={stranger} />;
  if (feature) return <Inspector feature={feature} />;
  if (chosen.value && mover.value) return <FigurePanel board={board} figure={mover.value} />;
  if (isPreparing.value) return <PreparingPanel board={board} />;
  return mapView.value?.movers.length ? <OrderPanel board={board} /> : <IdlePanel board={board} />;
}
