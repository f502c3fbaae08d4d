/** The buttons that move the turn on. */
import type { PlayerView } from "../generated/types";
import { captionOf } from "../map/link";
import { buttonsOf, isLeftToMe, OfferButton, party, playing, send, take, view } from "../table";
import { Button, classes, Icon, type IconName } from "../ui";
import { game, heroes, inFight } from "./game";
import { layoutAsked } from "./Piles";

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

/** With no GM, a character who has acted cannot pass, and ends the turn instead. */
export function Passes({ player }: { player: PlayerView }) {
  const next = view.value.story.offers.find((it) => it.command.type === "nor.done" && it.player === player.id);
  if (next) {
    return (
      <button type="button" class="choice nor-pass" onClick={() => send(next.command)}>
        <Icon name="play" />
        <span>
          <b>{next.label}</b> <span class="small muted">{next.note}</span>
        </span>
      </button>
    );
  }
  return (
    <>
      <Pass kind="charge" player={player.id} icon="raise" />
      <Pass kind="scry" player={player.id} icon="eye" />
    </>
  );
}

/** A button that ends the turn of every character that the GM plays on this screen. */
function EndAllTurns() {
  const ends = party.value.filter((player) => isLeftToMe(player) && game.value.done[player.id] !== "turn");
  async function endThem() {
    for (const { id } of ends) await send({ type: "nor.done", player: id, until: "turn" });
  }
  return ends.length && game.value.turn ? <Button onClick={endThem}>End the party's turn</Button> : null;
}

/** A button that switches to the next of this seat's characters that the table waits for, once this one is done. */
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
      {game.value.phase !== "main2" && <OfferButton offer="end-turn" player={player.id} kind="line" />}
      <OfferButton offer="not-done" player={player.id} kind="line" icon="undo" />
    </>
  );
}
