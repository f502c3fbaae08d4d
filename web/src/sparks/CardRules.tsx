/** SPARKS's rows in a card's menu: its changed card rules as verbs, and the GM's controls for a figure. */
import type { AnyCommand, GameObjectView, PlayerView } from "../generated/types";
import { isGm, lookOf, players, Verb, VerbMenu, Verbs, view } from "../table";
import { Button, COLOR_NAMES, capitalized } from "../ui";
import { fighterOf, game, isSparks } from "./game";
import { openJudgement } from "./scene/World";

type Choice = [string, AnyCommand];

const CASCADE_COSTS = [1, 2, 3, 4, 5, 6, 7, 8];

function eachColor(command: (mana: string) => AnyCommand): Choice[] {
  return Object.entries(COLOR_NAMES).map(([color, name]) => [capitalized(name), command(color)]);
}

function CharacterRules({ player }: { player: PlayerView }) {
  const { fight } = game.value;
  const downed = view.value.objects[player.body]?.badges?.some((badge) => badge.startsWith("Down")) ?? false;
  return (
    <>
      <VerbMenu
        choices={CASCADE_COSTS.map((below) => [
          `From a spell costing ${below}`,
          { type: "sparks.cascade", player: player.id, below },
        ])}
      >
        Cascade
      </VerbMenu>
      <VerbMenu choices={eachColor((mana) => ({ type: "sparks.land-search", player: player.id, mana }))}>
        Search for a land
      </VerbMenu>
      {fight && <Verb does={{ type: "sparks.extra-action", player: player.id }}>Extra action</Verb>}
      <Verb does={{ type: "sparks.set-downed", obj: player.body, downed: !downed }}>
        {downed ? "Stand up" : "Go down"}
      </Verb>
    </>
  );
}

function GmRules({ player }: { player: PlayerView }) {
  const fighter = fighterOf(player.id);
  if (!fighter) return null;
  const beside = players.value
    .filter(({ id }) => id !== player.id)
    .map(({ id, name }): Choice => [`Beside ${name}`, { type: "sparks.place", player: player.id, beside: id }]);
  return (
    <>
      <VerbMenu choices={[...beside, ["Apart", { type: "sparks.place", player: player.id }]]}>Place</VerbMenu>
      {game.value.fight?.round === 1 && (
        <Verb does={{ type: "sparks.surprise", player: player.id, surprised: !fighter.surprised }}>
          {fighter.surprised ? "On guard" : "Surprised"}
        </Verb>
      )}
      {player.side === "enemy" && (
        <Verb does={{ type: "sparks.remove-character", player: player.id }}>Flees the fight</Verb>
      )}
    </>
  );
}

export function CardRules({ obj }: { obj: GameObjectView }) {
  const player = view.value.players[obj.controller];
  const card = lookOf(obj.id)?.card;
  const inPlay = obj.zone === "battlefield";
  if (!isSparks() || !player?.mine || !card || !(inPlay || isGm.value)) return null;
  const isBody = player.body === obj.id;
  return (
    <Verbs label="Card rules">
      {isBody && <CharacterRules player={player} />}
      {inPlay && obj.power != null && <Verb does={{ type: "sparks.hexproof", obj: obj.id }}>Use hexproof</Verb>}
      {inPlay && (
        <VerbMenu choices={eachColor((mana) => ({ type: "sparks.accelerate", obj: obj.id, mana }))}>
          Accelerates mana
        </VerbMenu>
      )}
      {isGm.value && isBody && <GmRules player={player} />}
      {isGm.value && <Button onClick={() => openJudgement(card)}>Ranged, humanoid, portable…</Button>}
    </Verbs>
  );
}
