import { useEffect, useRef, useState } from "preact/hooks";
import { MapView } from "../map/MapView";
import { Scenery } from "../places/opening";
import { placeAt } from "../places/standing";
import { asking, isGm, isSpectator, me, playing, RuleLink, TableFrame, view } from "../table";
import { classes, isPhone, Segmented } from "../ui";
import { Dock } from "./Dock";
import { GmTools } from "./GmTools";
import { game, type Hero, heroOf, inFight } from "./game";
import { PassiveMana } from "./Mana";
import { NewCharacter } from "./NewCharacter";
import { NextStep } from "./NextStep";
import { PaperNotice } from "./PaperNotice";
import { Party } from "./Party";
import { layoutAsked, Piles } from "./Piles";
import { Roster } from "./Roster";

const PHASES = { draw: "Draw", main1: "Main 1", combat: "Combat", main2: "Main 2", end: "End" };
const TABS = [
  ["piles", "My piles"],
  ["map", "Map"],
] as const;

function PassiveCentre({ hero }: { hero: Hero }) {
  const [tab, setTab] = useState<"piles" | "map">("piles");
  const mapId = game.value.map.board?.id;
  const hasMap = Boolean(mapId);
  const lastMap = useRef(mapId);
  const arranging = Boolean(layoutAsked(hero.player.id));
  const topic = asking.value?.question.topic ?? "";
  const aiming = topic.startsWith("target") || topic === "nor.attack";
  useEffect(() => {
    if (aiming || arranging) setTab(aiming ? "map" : "piles");
  }, [aiming, arranging]);
  useEffect(() => {
    if (mapId !== lastMap.current && !arranging) setTab(mapId ? "map" : "piles");
    lastMap.current = mapId;
  }, [mapId]);
  const { part } = view.value.story;
  const tasked = part?.kind === "task" && part.begun;
  useEffect(() => {
    if (tasked && !arranging) setTab("map");
  }, [tasked, arranging]);
  return (
    <>
      {arranging && (
        <p class="nor-hint">
          <b>Lay out your stats.</b> Tap a card to move it to another pile. Once you keep the layout, it stays.{" "}
          <RuleLink rule="stat-piles" />
        </p>
      )}
      {!arranging && (
        <div class="row between nor-over">
          {hasMap && <Segmented label="Show" value={tab} onChange={setTab} choices={TABS} />}
          {isPhone.value && <PassiveMana {...hero} />}
        </div>
      )}
      {(!hasMap || tab === "map") && (
        <MapView>
          <Roster brief />
        </MapView>
      )}
      {(!hasMap || tab === "piles") && <Piles hero={hero} />}
    </>
  );
}

function barOf(hero: Hero | undefined) {
  const { side, turn, phase } = game.value;
  const subtitle = [inFight.value ? "Active" : "Passive", hero && `Level ${hero.sheet.level}`]
    .filter(Boolean)
    .join(" · ");
  if (!inFight.value) return { subtitle, turn: `Turn ${turn}` };
  if (turn === 0) return { subtitle, turn: "Opening hands" };
  const whose = side === "party" ? "Party" : view.value.story.solo ? "Enemy" : "GM";
  return {
    subtitle,
    turn: `${whose} turn ${turn}`,
    steps: Object.values(PHASES),
    step: PHASES[phase],
    whose: side === "party" ? "The party’s turn" : "The enemy’s turn",
  };
}

/** Switches a GM who also plays characters to the enemies for their turn, and back to the same character after. */
function useHandsInTurn(): void {
  const putDown = useRef("");
  const { side } = game.value;
  useEffect(() => {
    if (!isGm.value) return;
    if (side === "gm") [putDown.current, playing.value] = [playing.value, ""];
    else if (putDown.current) [putDown.current, playing.value] = ["", putDown.current];
  }, [side]);
}

export function NorScreen() {
  useHandsInTurn();
  const player = me.value;
  const hero = heroOf(player);
  if (!player && !isSpectator.value) {
    return (
      <TableFrame key="welcome" wide subtitle="Your deck is your character" class="nor">
        <h2 class="nor-welcome">Who are you playing, {view.value.seat.name}?</h2>
        <NewCharacter />
      </TableFrame>
    );
  }
  const locale = { title: view.value.campaign.name };
  // The piles cover the backdrop, so the party's column has a window on it.
  const showsPiles = hero && !hero.player.paper && !inFight.value;
  const hasNextStep = player && (inFight.value || !hero || isPhone.value || layoutAsked(player.id));
  return (
    <TableFrame
      key={game.value.mode}
      {...barOf(hero)}
      locale={locale}
      class={classes("nor", inFight.value ? "nor-active" : "nor-passive", player?.paper && "nor-no-hand")}
      left={
        <>
          <Party />
          {showsPiles && !isPhone.value && (
            <Scenery {...placeAt(view.value.story.place, locale)} size={[520, 520]} class="place-window" />
          )}
        </>
      }
      dock={player && <Dock player={player} />}
      primary={hasNextStep && <NextStep player={player} />}
    >
      {isGm.value && <GmTools />}
      {hero?.player.paper && <PaperNotice hero={hero} />}
      {showsPiles ? (
        <PassiveCentre hero={hero} />
      ) : (
        <MapView>
          <Roster />
        </MapView>
      )}
    </TableFrame>
  );
}
