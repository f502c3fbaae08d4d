/** The left column: each character's life, AP, scores and gear, and what the GM has in play besides figures. */

import type { GameObjectView, PlayerView } from "../generated/types";
import { looksOf } from "../heroes/portraits";
import { attack, attackOf } from "../map/link";
import { Portrait } from "../pictures";
import {
  glowOf,
  isGm,
  isLeftToMe,
  lookOf,
  me,
  myPlayers,
  nameOf,
  objectsIn,
  onceStruck,
  openPick,
  playing,
  statesOf,
  Target,
  view,
} from "../table";
import { Button, CardArt, capitalized, classes, counted, Icon, isPhone, MenuButton, Pips } from "../ui";
import { characterMenu } from "./characterMenu";
import { game, gmPlaysDeck, type Hero, heroes, inFight, landsOf, STATS } from "./game";
import { openNewCharacter } from "./NewCharacter";

function statusOf({ player, sheet }: Hero): string {
  const readied = game.value.readied.find(({ attacker }) => view.value.objects[attacker]?.controller === player.id);
  if (sheet.condition !== "standing") return capitalized(sheet.condition);
  if (readied) return `Will attack ${nameOf(readied.target) || "an object"}`;
  if (sheet.passed) return sheet.passed === "charge" ? "Charging" : "Scrying";
  if (game.value.done[player.id]) return "Done";
  if (sheet.leak) return `Drops ${sheet.leak} life a turn`;
  if (inFight.value && view.value.waiting.includes(player.id))
    return player.id === me.value?.id || isLeftToMe(player) ? "Your move" : "Thinking…";
  return player.paper ? "Real cards" : `Level ${sheet.level}`;
}

function Scores({ sheet }: Pick<Hero, "sheet">) {
  return (
    <dl class="nor-scores">
      {STATS.map(({ stat }) => (
        <div key={stat}>
          <dt>{stat}</dt>
          <dd>{sheet.scores[stat] ?? 0}</dd>
        </div>
      ))}
    </dl>
  );
}

function GearRow({ obj, note }: { obj: GameObjectView; note: string }) {
  const { lit, aimable, picked } = glowOf(obj.id);
  const look = lookOf(obj.id);
  // An Aspect can always be dropped and Equipment moved, so those offers alone do not light the card.
  const ready = lit && (aimable || (obj.zone === "battlefield" && !obj.attached_to));
  return (
    <Target of={obj.id} class={classes("nor-gear", ready && "ready", picked && "picked")}>
      {look && <CardArt card={look.card} face={look.face} />}
      <span class="clip">{obj.name}</span>
      <span class="muted clip end">{note}</span>
    </Target>
  );
}

/** Permanents that neither stand on the map nor lie among the lands. */
function gearOf(player: PlayerView): GameObjectView[] {
  const isGear = ({ id, types = [] }: GameObjectView) => !(id in game.value.figures) && !types.includes("Land");
  return objectsIn(player, "battlefield").filter(isGear);
}

function noteOn(obj: GameObjectView): string {
  const isEquipment = lookOf(obj.id)?.card.faces[obj.face ?? 0]?.subtypes?.includes("Equipment");
  return statesOf(obj).join(", ") || (isEquipment ? "Not equipped" : "In play");
}

function Gear({ player, aspect }: { player: PlayerView; aspect?: GameObjectView }) {
  const face = aspect && lookOf(aspect.id)?.card.faces[aspect.face ?? 0];
  return (
    <div class="nor-gear-list">
      {aspect && <GearRow obj={aspect} note={`Aspect ${face?.power}/${face?.toughness}`} />}
      {gearOf(player).map((obj) => (
        <GearRow key={obj.id} obj={obj} note={noteOn(obj)} />
      ))}
    </div>
  );
}

const shownLife = ({ id, life }: PlayerView) => onceStruck(life, ({ players }) => players[id]?.life);

function Life({ player, most }: { player: PlayerView; most?: number }) {
  const soulIsOffered = openPick()?.question.options.some(({ ref, why_not }) => ref === player.id && !why_not);
  return (
    <Target of={player.id} class={classes("nor-life", soulIsOffered && "lit")}>
      <span class="sr-only">{player.name}'s life: </span>
      <b>{shownLife(player)}</b> <span class="small muted">{most ? `of ${most} HP` : "life"}</span>
    </Target>
  );
}

/** A button to hold this character's cards, on a screen that plays several. The GM lets go with the same button. */
function TakeUp({ player }: { player: PlayerView }) {
  const held = player.id === me.value?.id;
  const hold = () => {
    playing.value = held ? "" : player.id;
  };
  return (
    <Button kind="line" class="nor-take-up" aria-label={`Play ${player.name}`} aria-pressed={held} onClick={hold}>
      Play
    </Button>
  );
}

export function Seat({ hero }: { hero: Hero }) {
  const { player, sheet } = hero;
  const mine = player.id === me.value?.id;
  const numbers = lookOf(player.body)?.stats;
  const menu = characterMenu(hero);
  const more = menu.length > 0 && (
    <MenuButton kind="quiet" icon="more" label={`More for ${player.name}`} items={menu} />
  );
  const counters = Object.entries(player.counters).map(([kind, count]) => `${count} ${kind}`);
  return (
    <section class={classes("nor-seat", mine && "mine")} aria-label={player.name}>
      <div class="row">
        <Target of={player.body} class="nor-token" label={`${player.name}'s Token, ${numbers}`}>
          <Portrait
            {...looksOf(player.body)}
            name={player.name}
            colors={sheet.colors}
            down={sheet.condition !== "standing"}
            lit={glowOf(player.body).lit && glowOf(player.body).aimable}
          />
          <span class="plate">{numbers}</span>
        </Target>
        <div class="grow">
          <div class="row nor-name">
            <h2 class="clip">{player.name}</h2>
            <Pips cost={sheet.colors} />
          </div>
          <p class="small muted clip">{[statusOf(hero), ...counters].join(" · ")}</p>
        </div>
        <Life player={player} most={sheet.hp} />
        {isPhone.value && more}
      </div>
      <div class="row nor-meters">
        {(mine || isLeftToMe(player)) && myPlayers.value.length > 1 && <TakeUp player={player} />}
        <span class="meter grow">
          <i style={{ width: `${Math.min(100, (100 * shownLife(player)) / Math.max(1, sheet.hp))}%` }} />
        </span>
        <span class="small">
          AP <b>{sheet.ap}</b>
        </span>
        <span class="nor-ap" aria-hidden="true">
          {Array.from({ length: Math.min(sheet.act, 7) }, (_, index) => (
            <i key={index} class={classes(index < sheet.ap && "on")} />
          ))}
        </span>
        {!isPhone.value && more}
      </div>
      <Scores sheet={sheet} />
      <Gear player={player} aspect={view.value.objects[sheet.aspect]} />
    </section>
  );
}

function Opposition() {
  const gm = view.value.players[game.value.opposition];
  const playsDeck = gmPlaysDeck.value;
  if (!gm || !(playsDeck || gearOf(gm).length)) return null;
  const blow = playsDeck && inFight.value && attackOf(me.value?.body ?? "");
  return (
    <section class="nor-seat" aria-label={gm.name}>
      <div class="row">
        <Icon name="crown" />
        <div class="grow">
          <h2>{gm.name}</h2>
          {playsDeck && (
            <p class="small muted">
              {counted(gm.counts.hand ?? 0, "card")} in hand · {counted(landsOf(gm).length, "land")}
            </p>
          )}
        </div>
        {playsDeck && <Life player={gm} />}
      </div>
      {blow && (
        <Button kind="line" icon="sword" onClick={() => attack(blow, gm.id)}>
          Attack the GM's life
        </Button>
      )}
      <Gear player={gm} />
    </section>
  );
}

/** The party's column. On a phone it leaves out one's own character, which is in the dock. */
export function Party() {
  const shown = heroes.value.filter(({ player }) => !isPhone.value || player.id !== me.value?.id);
  return (
    <>
      {shown.map((hero) => (
        <Seat key={hero.player.id} hero={hero} />
      ))}
      <Opposition />
      {isGm.value && (
        <Button kind={heroes.value.length ? "quiet" : "line"} icon="plus" onClick={openNewCharacter}>
          Add a character
        </Button>
      )}
    </>
  );
}
