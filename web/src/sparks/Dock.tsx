/** The bottom row: the character whose cards this seat holds, their hand and their discard. */
import type { PlayerView } from "../generated/types";
import { glowOf, Hand, isGm, lookOf, Target } from "../table";
import { Button, capitalized, classes, Icon, Pips } from "../ui";
import { Actions } from "./fight/Actions";
import { game } from "./game";
import { awayCards, bodyOf, Face, Mana } from "./parts";
import { openNamePet, openPlayRealCard } from "./RealCards";

function Who({ player }: { player: PlayerView }) {
  const face = lookOf(player.body)?.card.faces[0];
  const sheet = game.value.sheets[player.id];
  const fighting = game.value.fight && game.value.fight.phase !== "over";
  return (
    <div class={classes("sparks-who", !fighting && !isGm.value && "wide-only")}>
      <div class="row sparks-holder">
        <Face obj={bodyOf(player.id)} size={42} />
        <div class="grow">
          <h2 class="clip">{player.name}</h2>
          <span class="row muted small">
            {fighting ? <Mana pool={player.pool} /> : <Pips cost={face?.cost ?? ""} />}
            {sheet && <span class="clip wide-only">{capitalized(sheet.bonus)}</span>}
          </span>
        </div>
      </div>
      {fighting ? <Actions player={player} /> : <p class="small muted wide-only">{hint()}</p>}
    </div>
  );
}

function hint(): string {
  if (game.value.scene.no_mana) return "There is no mana here, so nothing can be cast.";
  return isGm.value ? "Tap a character to hold their cards." : "Tap a card to cast it. Mana is not counted here.";
}

function RealHand({ player }: { player: PlayerView }) {
  const sheet = game.value.sheets[player.id];
  return (
    <div class="sparks-real">
      <Button big icon="cards" onClick={() => openPlayRealCard(player.id)}>
        Play a real card…
      </Button>
      {sheet?.bonus === "wilder" && !Object.values(sheet.slots).includes("pet") && (
        <Button big kind="line" icon="plus" onClick={() => openNamePet(player)}>
          Name the pet…
        </Button>
      )}
    </div>
  );
}

function Discard({ player }: { player: PlayerView }) {
  const away = awayCards(player);
  if (away.length === 0) return null;
  return (
    <section class="sparks-discard" aria-label={`${player.name}'s discard`} data-zone="graveyard">
      <span class="label">Discard</span>
      {away.map((obj) => (
        <Target key={obj.id} of={obj.id} class={classes(glowOf(obj.id).lit && "go")}>
          <b class="clip">
            {obj.name}
            {obj.zone === "exile" && " (exiled)"}
          </b>
          {obj.badges?.[0] && (
            <small class="muted">
              <Icon name="clock" /> {obj.badges[0]}
            </small>
          )}
        </Target>
      ))}
    </section>
  );
}

export function Dock({ player }: { player: PlayerView }) {
  return (
    <>
      <Who player={player} />
      <div class="sparks-cards">
        {player.paper && <RealHand player={player} />}
        {(!player.paper || Boolean(player.counts.hand)) && <Hand player={player} />}
        <Discard player={player} />
      </div>
    </>
  );
}
