/** The bottom row: mana, hand and zones, and the button for the next step. */
import type { PlayerView } from "../generated/types";
import { captionOf } from "../map/link";
import {
  buttonsOf,
  Hand,
  isLeftToMe,
  Lands,
  ManaPool,
  OfferButton,
  party,
  playing,
  send,
  Thing,
  take,
  thingsIn,
  view,
  ZonePile,
  Zones,
} from "../table";
import { Button, classes, Icon, type IconName, isPhone, MenuButton, manaSymbol, Pip } from "../ui";
import { openImprovise, openPlayPaper, PlayedBefore } from "./ByHand";
import { openHabits } from "./characterMenu";
import { game, gmPlaysDeck, type Hero, heroes, heroOf, inFight, landsOf } from "./game";
import { openGmDeck } from "./Opposition";
import { openPaperSheet } from "./PaperSheet";
import { Seat } from "./Party";
import { layoutAsked } from "./Piles";

const MOST_BURN_CELLS = 12;
/** A phone shows the track only this near the level, since it pushes the hand down. */
const NEAR_BURN = 2;

function BurnTrack({ sheet }: Pick<Hero, "sheet">) {
  const safe = Math.min(sheet.level, MOST_BURN_CELLS);
  const unseen = sheet.level - safe;
  return (
    <div class={classes("nor-burn", sheet.spent < sheet.level - NEAR_BURN && "far-off")}>
      <p class="row between small muted">
        <span>
          Spent {sheet.spent} of {sheet.level} safe
        </span>
        <span>then burn</span>
      </p>
      <div class="cells" aria-hidden="true">
        {Array.from({ length: safe }, (_, index) => (
          <i key={index} class={classes(unseen + index < sheet.spent && "on")} />
        ))}
        {sheet.burns.map((burn, index) => (
          <i key={burn} class={classes("hot", sheet.level + index < sheet.spent && "on")}>
            {burn}
          </i>
        ))}
      </div>
    </div>
  );
}

function ActionPoints({ player, sheet }: Hero) {
  const uses = buttonsOf("ap", player.id).map((offer) => ({
    label: offer.label,
    hint: offer.note,
    run: () => take(offer),
  }));
  return (
    <MenuButton
      icon="spark"
      items={[...uses, "-", { label: "Rerolls: when to ask", icon: "die", run: () => openHabits(player.id) }]}
    >
      AP {sheet.ap} of {sheet.act}
    </MenuButton>
  );
}

function PaperButtons(hero: Hero) {
  const player = hero.player.id;
  const spend = (amount: number) => ({
    label: `${amount} mana`,
    run: () => send({ type: "nor.spend-mana", player, amount }),
  });
  return (
    <div class="row wrap nor-paper-buttons">
      <Button big icon="cards" onClick={() => openPlayPaper(player)}>
        Play a card
      </Button>
      <Button big icon="bolt" onClick={() => openImprovise(player)}>
        Cast by hand
      </Button>
      <MenuButton big items={[1, 2, 3, 4, 5, 6].map(spend)}>
        Spend mana
      </MenuButton>
      <Button big icon="pencil" onClick={() => openPaperSheet(hero)}>
        Edit scores
      </Button>
      <PlayedBefore player={player} />
    </div>
  );
}

function ManaBox({ player }: { player: PlayerView }) {
  const hero = heroOf(player);
  const lands = landsOf(player);
  const tapped = lands.filter((land) => land.tapped).length;
  return (
    <div class={classes("nor-mana", lands.length > 4 && "many")}>
      {!player.paper && (
        <>
          <p class="row between nor-lands-label">
            <span class="label">Your lands</span>
            <span class="small muted">{lands.length ? `${tapped} of ${lands.length} tapped` : "None yet"}</span>
          </p>
          <Lands player={player} />
        </>
      )}
      <div class="row between nor-purse">
        {!player.paper && (
          <b class="nor-ready">
            {game.value.hands[player.id]?.mana} <span class="wide-only">mana</span> ready
          </b>
        )}
        <ManaPool player={player} />
        {hero && <ActionPoints {...hero} />}
      </div>
      {hero && <BurnTrack sheet={hero.sheet} />}
    </div>
  );
}

export function PassiveMana({ player, sheet }: Hero) {
  const lands = landsOf(player).filter((land) => !land.tapped).length;
  const parts = [sheet.charge > 0 && `${sheet.charge} charged`, lands > 0 && `${lands} more from lands`];
  return (
    <div class="nor-passive-mana">
      <div>
        <h2>{player.pool.length} passive mana</h2>
        <p class="small muted">{parts.filter(Boolean).join(", ") || "Any of your colours"}</p>
      </div>
      <span class={classes("nor-orbs", player.pool.length > 5 && "many")}>
        {player.pool.slice(0, 12).map((kinds, index) => (
          <Pip key={index} symbol={manaSymbol(kinds)} />
        ))}
      </span>
    </div>
  );
}

function Pass({ kind, player, icon }: { kind: string; player: string; icon: IconName }) {
  const [offer] = buttonsOf(kind, player);
  if (!offer) return null;
  return (
    <button type="button" class={classes("choice nor-pass", offer.why_not && "barred")} onClick={() => take(offer)}>
      <Icon name={offer.why_not ? "lock" : icon} />
      <span>
        <b>{offer.label}</b>
        <span class="small muted">{offer.why_not ? "Not this turn" : offer.note}</span>
      </span>
    </button>
  );
}

function Passes({ player }: { player: PlayerView }) {
  return (
    <>
      <Pass kind="charge" player={player.id} icon="raise" />
      <Pass kind="scry" player={player.id} icon="eye" />
    </>
  );
}

/** On a phone the mana is over the piles, and the two passes are under the thumb. */
function PassiveDock(hero: Hero) {
  const { player } = hero;
  return (
    <>
      {isPhone.value && <Seat hero={hero} />}
      <Lands player={player} />
      {(!isPhone.value || player.paper) && <PassiveMana {...hero} />}
      {!isPhone.value && <Passes player={player} />}
      <ActionPoints {...hero} />
      {player.paper ? <PaperButtons {...hero} /> : <Zones player={player} />}
    </>
  );
}

/** The spells are strips, since the GM needs the room for the map. */
function RosterDock({ player }: { player: PlayerView }) {
  const spells = thingsIn(player, "hand");
  return (
    <>
      <section class="nor-spells" aria-label="The enemies' spells" data-zone="hand">
        {spells.map((spell) => (
          <Thing key={spell.id} thing={spell} shape="strip" note={spell.badges?.join(", ") || undefined} />
        ))}
        {spells.length === 0 && <p class="muted">Tap an enemy to act with it. Spells that you give it appear here.</p>}
      </section>
      <ZonePile player={player} zone="graveyard" />
    </>
  );
}

export function Dock({ player }: { player: PlayerView }) {
  const hero = heroOf(player);
  if (hero && !inFight.value) return <PassiveDock {...hero} />;
  if (!hero && !gmPlaysDeck.value) return <RosterDock player={player} />;
  const noDeck = !hero && !game.value.hands[player.id]?.deck && (
    <Button kind="primary" icon="cards" onClick={openGmDeck}>
      Choose the GM's deck
    </Button>
  );
  return (
    <>
      {hero && isPhone.value && <Seat hero={hero} />}
      <ManaBox player={player} />
      {hero && player.paper && <PaperButtons {...hero} />}
      {(!player.paper || Boolean(player.counts.hand)) && <Hand player={player} empty={noDeck || (inFight.value ? undefined : "You draw seven when a fight starts.")} />}
      {!player.paper && <Zones player={player} />}
    </>
  );
}

/** For a GM who plays characters on this screen. */
function EndAllTurns() {
  const ends = party.value.filter((player) => isLeftToMe(player) && game.value.done[player.id] !== "turn");
  async function endThem() {
    for (const { id } of ends) await send({ type: "nor.done", player: id, until: "turn" });
  }
  return ends.length && game.value.turn ? <Button onClick={endThem}>End the party's turn</Button> : null;
}

/** On a screen that plays several characters: once this one is done, the next that the table waits for. */
function NextInHand({ held }: { held: PlayerView }) {
  const { waiting } = view.value;
  const next = party.value.find((player) => isLeftToMe(player) && !player.bot && waiting.includes(player.id));
  if (!next || waiting.includes(held.id) || !game.value.done[held.id]) return null;
  const takeUp = () => {
    playing.value = next.id;
  };
  return (
    <Button kind="primary" big icon="people" onClick={takeUp}>
      Next: {captionOf(next.body)}
    </Button>
  );
}

export function NextStep({ player }: { player: PlayerView }) {
  const layout = layoutAsked(player.id);
  const isOpposition = player.id === game.value.opposition;
  if (layout) {
    return (
      <Button kind="primary" big icon="check" onClick={() => layout.answer(layout.partial)}>
        Keep this layout
      </Button>
    );
  }
  if (!inFight.value) {
    const kind = heroes.value.length ? "primary" : "line";
    return isOpposition ? <OfferButton offer="next-turn" kind={kind} big icon="play" /> : <Passes player={player} />;
  }
  if (isOpposition && game.value.side === "party") {
    return (
      <>
        <OfferButton
          offer="next-phase"
          kind={heroes.value.every(({ player }) => game.value.done[player.id]) ? "primary" : "line"}
          big
          icon="play"
        />
        <EndAllTurns />
      </>
    );
  }
  return (
    <>
      <NextInHand held={player} />
      <OfferButton offer="done" player={player.id} kind="primary" big icon="check" />
      <OfferButton offer="end-turn" player={player.id} kind="line" />
      <OfferButton offer="not-done" player={player.id} kind="line" icon="undo" />
    </>
  );
}
