/** What a player has to spend: lands, Passive mana and AP, and how near Mana Burn is. */
import type { PlayerView } from "../generated/types";
import { buttonsOf, Lands, ManaPool, take } from "../table";
import { classes, MenuButton, manaSymbol, Pip } from "../ui";
import { openHabits } from "./characterMenu";
import { game, type Hero, heroOf, landsOf } from "./game";

const MOST_BURN_CELLS = 12;
/** A phone shows the Mana Burn track only within this much mana of burning, since it pushes the hand down. */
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

export function ActionPoints({ player, sheet }: Hero) {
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

export function ManaBox({ player }: { player: PlayerView }) {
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
