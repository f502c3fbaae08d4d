/** An expedition at the table: how far it has come, and whichever of a pick, a fork or its end is due. */
import { useEffect, useRef, useState } from "preact/hooks";
import type { ExpeditionView } from "../generated/types";
import { Haul } from "../loot/Hauls";
import { story } from "../prep/story";
import { isSparks, game as sparks } from "../sparks/game";
import { openShop } from "../sparks/scene/Shop";
import { isOwner, me, myPrompts, openPeople, party, send, view } from "../table";
import { Button, classes, GameIcon, Icon, isPhone } from "../ui";
import { Ending } from "./Ending";
import { Fork, Trail } from "./Roads";

/** What is left of the party's life, since the road is chosen by it. */
function Wounds() {
  const shared = isSparks();
  const shown = shared || isPhone.value ? [me.value ?? party.value[0]] : party.value;
  return (
    <>
      {shown.map(
        (it) =>
          it && (
            <span key={it.id} class="chip expedition-life">
              <Icon name="heart" /> {it.life}
              <span class={isPhone.value ? "sr-only" : "clip"}>{shared ? "Health" : it.name}</span>
            </span>
          ),
      )}
    </>
  );
}

/** In SPARKS. The character's own button is out of sight under a long stop. */
function Training() {
  const hero = me.value;
  const sheet = hero && isSparks() ? sparks.value.sheets[hero.id] : undefined;
  return hero && sheet && sheet.xp > 0 && !sheet.why_not_shop ? (
    <Button kind="line" onClick={() => openShop(hero.id)}>
      {isPhone.value ? "" : "Spend "}
      {sheet.xp} XP
    </Button>
  ) : null;
}

function Purse() {
  const belongings = Object.values(view.value.loot.stashes[me.value?.id ?? ""]?.belongings ?? {});
  const coins = belongings.find(({ prize }) => !prize.card && prize.name === "Coins")?.prize.count;
  return coins ? (
    <span class="chip expedition-purse">
      <GameIcon name="two-coins" /> {coins} <span class={isPhone.value ? "sr-only" : ""}>coins</span>
    </span>
  ) : null;
}

function Stage({ expedition: { route, end } }: { expedition: ExpeditionView }) {
  const { part, title, offers } = story.value;
  const hauls = Object.entries(view.value.loot.hauls).filter(([, { takers }]) => takers.length > 0);
  const [id, haul] = hauls[0] ?? [];
  const atAFork = Object.keys(route.ways).length > 0;
  const [lingersAt, setLingersAt] = useState("");
  const forks = atAFork && lingersAt !== title;
  const [putOff, setPutOff] = useState("");
  const picking = Boolean(haul) && (Boolean(end) || putOff !== `${id} ${title}`) && !part?.begun;
  const decides = myPrompts.value.length > 0;
  const stage = useRef<HTMLDivElement>(null);
  const wasPicking = useRef(false);
  // On a phone, the next thing to do would be out of sight above where the pick was.
  useEffect(() => {
    const next = picking || forks ? stage.current : document.querySelector(".prep-story");
    if (wasPicking.current && isPhone.value) next?.scrollIntoView({ block: "start" });
    wasPicking.current = picking;
  }, [picking, id]);
  return (
    <div ref={stage} class={classes("expedition-stage", (picking || forks || end) && !decides && "due")}>
      <div class="row expedition-bar">
        <Trail route={route} />
        <Wounds />
        <Purse />
        <span class="grow" />
        {!picking && !forks && <Training />}
        {haul && !picking && !part?.begun && (
          <Button kind="primary" icon="crown" onClick={() => setPutOff("")}>
            Reward
          </Button>
        )}
        {atAFork && !picking && me.value && (
          <Button
            kind={forks ? "quiet" : "primary"}
            icon={forks ? "cards" : "map"}
            label={forks ? "My cards" : "Choose the road"}
            onClick={() => setLingersAt(forks ? title : "")}
          >
            {forks ? (isPhone.value ? undefined : "My cards") : "Road"}
          </Button>
        )}
        {isOwner.value && !end && !(isPhone.value && (atAFork || haul)) && (
          <Button kind="quiet" icon="people" label="Invite friends" onClick={openPeople}>
            {isPhone.value ? undefined : "Invite friends"}
          </Button>
        )}
      </div>
      {!decides && id && haul && picking && (
        <div class="expedition-pick">
          <Haul key={id} id={id} haul={haul}>
            {!end && (
              <Button kind="quiet" onClick={() => setPutOff(`${id} ${title}`)}>
                Later
              </Button>
            )}
          </Haul>
        </div>
      )}
      {!decides && !picking && forks && <Fork route={route} />}
      {!title &&
        offers.map(({ label, command }) => (
          <Button key={label} kind="primary" big icon="map" onClick={() => send(command)}>
            {label}
          </Button>
        ))}
      {!picking && end && <Ending end={end} />}
    </div>
  );
}

export function Journey() {
  const { expedition } = story.value;
  return expedition && <Stage expedition={expedition} />;
}
