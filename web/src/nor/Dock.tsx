/** The bottom row: mana, hand and zones, and the button for the next step. */
import type { PlayerView } from "../generated/types";
import { Hand, Lands, ManaPool, send, take, thingsIn, view, ZonePile, Zones } from "../table";
import { Button, classes, isPhone, MenuButton, Pip } from "../ui";
import { openImprovise, openPlayPaper } from "./ByHand";
import { openHabits } from "./characterMenu";
import { openGmDeck } from "./GmTools";
import { buttonsOf, game, type Hero, heroOf, inFight } from "./game";
import { OfferButton, OfferChoice } from "./OfferButton";
import { openPaperSheet } from "./PaperSheet";
import { Seat } from "./Party";
import { layoutAsked } from "./Piles";

const MOST_BURN_CELLS = 12;

function BurnTrack({ sheet }: Pick<Hero, "sheet">) {
  const safe = Math.min(sheet.level, MOST_BURN_CELLS);
  const unseen = sheet.level - safe;
  return (
    <div class={classes("nor-burn", sheet.spent === 0 && "unused")}>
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
    </div>
  );
}

function landsOf(player: PlayerView) {
  return thingsIn(player, "battlefield").filter(({ types }) => types?.includes("Land"));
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
      <div class="row between">
        {!player.paper && <b class="nor-ready">{game.value.hands[player.id]?.mana} mana ready</b>}
        <ManaPool player={player} />
        {hero && <ActionPoints {...hero} />}
      </div>
      {hero && <BurnTrack sheet={hero.sheet} />}
    </div>
  );
}

function PassiveMana({ player, sheet }: Hero) {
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
          <Pip key={index} symbol={kinds.length > 2 ? "Any" : [...kinds].join("/")} />
        ))}
      </span>
    </div>
  );
}

function PassiveDock(hero: Hero) {
  const { player } = hero;
  return (
    <>
      {isPhone.value && <Seat hero={hero} />}
      <Lands player={player} />
      <PassiveMana {...hero} />
      <div class="row nor-passes">
        <OfferChoice offer="charge" player={player.id} icon="raise" />
        <OfferChoice offer="scry" player={player.id} icon="eye" />
      </div>
      <ActionPoints {...hero} />
      {player.paper ? <PaperButtons {...hero} /> : <Zones player={player} />}
    </>
  );
}

function RosterDock({ player }: { player: PlayerView }) {
  const empty = <p class="muted">Spells that you give to enemies appear here. Tap an enemy to attack with it.</p>;
  return (
    <>
      <Hand player={player} empty={empty} />
      <ZonePile player={player} zone="graveyard" />
    </>
  );
}

export function Dock({ player }: { player: PlayerView }) {
  const hero = heroOf(player);
  if (hero && !inFight.value) return <PassiveDock {...hero} />;
  if (!hero && view.value.campaign.options.opposition === "roster") return <RosterDock player={player} />;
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
      {(!player.paper || Boolean(player.counts.hand)) && <Hand player={player} empty={noDeck || undefined} />}
      {!player.paper && <Zones player={player} />}
    </>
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
  if (!inFight.value) return isOpposition ? <OfferButton offer="next-turn" kind="primary" big icon="play" /> : null;
  if (isOpposition && game.value.side === "party")
    return <OfferButton offer="next-phase" kind="line" big icon="play" />;
  return (
    <>
      <OfferButton offer="done" player={player.id} kind="primary" big icon="check" />
      <OfferButton offer="end-turn" player={player.id} kind="line" />
      <OfferButton offer="not-done" player={player.id} kind="line" big icon="undo" />
    </>
  );
}
