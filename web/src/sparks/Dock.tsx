/** The bottom row: the character whose cards this seat holds, their hand and their discard. */
import type { PlayerView } from "../generated/types";
import { glowOf, Hand, isGm, lookOf, Target } from "../table";
import { Button, classes, Icon, Pips } from "../ui";
import { capitalized } from "../ui/words";
import { Actions } from "./fight/Actions";
import { game } from "./game";
import { openNameCard } from "./NameCard";
import { awayCards, bodyOf, Face, Mana } from "./parts";

function Who({ player }: { player: PlayerView }) {
  const face = lookOf(player.body)?.card.faces[0];
  const sheet = game.value.sheets[player.id];
  const fighting = game.value.fight && game.value.fight.phase !== "over";
  return (
    <div class="sparks-who">
      <div class={classes("row sparks-holder", !fighting && !isGm.value && "wide-only")}>
        <Face thing={bodyOf(player.id)} size={42} />
        <div class="grow">
          <h2 class="clip">{player.name}</h2>
          <span class="row muted small">
            {fighting ? <Mana pool={player.pool} /> : <Pips cost={face?.cost ?? ""} />}
            {sheet && <span class="clip">{capitalized(sheet.bonus)}</span>}
          </span>
        </div>
      </div>
      {fighting ? <Actions player={player} /> : <p class="small muted wide-only">{hint()}</p>}
      {player.paper && (
        <Button icon="plus" onClick={() => openNameCard(player.id)}>
          Play a real card…
        </Button>
      )}
    </div>
  );
}

function hint(): string {
  if (game.value.scene.no_mana) return "There is no mana here, so nothing can be cast.";
  return isGm.value ? "Tap a character to hold their cards." : "Tap a card to cast it. Mana is not counted here.";
}

function Discard({ player }: { player: PlayerView }) {
  const away = awayCards(player);
  if (away.length === 0) return null;
  return (
    <section class="sparks-discard" aria-label={`${player.name}'s discard`} data-zone="graveyard">
      <span class="label">Discard</span>
      {away.map((thing) => (
        <Target key={thing.id} of={thing.id} class={classes(glowOf(thing.id).lit && "go")}>
          <b class="clip">
            {thing.name}
            {thing.zone === "exile" && " (exiled)"}
          </b>
          {thing.badges?.[0] && (
            <small class="muted">
              <Icon name="clock" /> {thing.badges[0]}
            </small>
          )}
        </Target>
      ))}
    </section>
  );
}

export function Dock({ player }: { player: PlayerView }) {
  const empty = player.paper ? "Your cards are in your real hand." : "No cards in hand.";
  return (
    <>
      <Who player={player} />
      <div class="sparks-cards">
        <Hand player={player} empty={<p class="muted">{empty}</p>} />
        <Discard player={player} />
      </div>
    </>
  );
}
