/** The buttons of a turn, and the next thing for this seat to do. */
import { useState } from "preact/hooks";
import type { Offer, PlayerView, SparksFightView } from "../../generated/types";
import {
  buttonsOf,
  isGm,
  isLeftToMe,
  me,
  nameOf,
  OfferButton,
  offersFor,
  playing,
  prompts,
  send,
  take,
  view,
} from "../../table";
import { Button, colorWords, Dialog, Form, isPhone, MenuButton, type MenuItem, openDialog, TextField } from "../../ui";
import { fighterOf, summonsOf } from "../game";
import { openPlayRealCard } from "../RealCards";
import { openEndScene } from "../scene/dialogs";

function MinorAction({ player, onClose }: { player: string; onClose: () => void }) {
  const [text, setText] = useState("");
  return (
    <Dialog title="Minor action" onClose={onClose}>
      <Form onSubmit={() => send({ type: "sparks.minor", player, text }, { onDone: onClose })}>
        <TextField
          label="What do you do?"
          value={text}
          onChange={setText}
          placeholder="shouts a warning"
          maxLength={200}
          required
          autofocus
        />
        <Button type="submit" kind="primary">
          Do it
        </Button>
      </Form>
    </Dialog>
  );
}

function itemOf(offer: Offer): MenuItem {
  const { command } = offer;
  const label = command.type === "sparks.give" ? `Give ${colorWords(command.kinds, "or")} mana` : offer.label;
  return { label, hint: offer.why_not?.text ?? offer.note, run: () => take(offer) };
}

/** A button or menu for choosing, by name, a card to discard. */
function DiscardMenu({ offers, children }: { offers: Offer[]; children: string }) {
  const [first, second] = offers;
  if (!first) return null;
  // A real card has no name here, and its cost is asked for next.
  if (!first.note && !second)
    return (
      <Button icon="raise" onClick={() => take(first)}>
        {children}
      </Button>
    );
  const items = offers.map((offer) => ({
    label: offer.note ? `Discard ${offer.note}` : "Discard a real card",
    hint: /\+\d+$/.exec(offer.label)?.[0],
    run: () => take(offer),
  }));
  return (
    <MenuButton icon="raise" items={items}>
      {children}
    </MenuButton>
  );
}

export function attackOffer(creature: string): Offer | undefined {
  return offersFor(creature).find(({ kind }) => kind === "attack");
}

function AttackButton({ player }: { player: PlayerView }) {
  // A summon that must attack bars every other action, so then the button is the summon's.
  const figures = [player.body, ...(player.zones.battlefield ?? [])];
  const attacker = figures.find((id) => attackOffer(id) && !attackOffer(id)?.why_not) ?? player.body;
  const attack = attackOffer(attacker);
  if (!attack || (attack.why_not && isPhone.value)) return null;
  const kind = attack.why_not ? "line" : fighterOf(player.id)?.declared ? undefined : "primary";
  return (
    <Button kind={kind} icon="sword" title={attack.why_not?.text} onClick={() => take(attack, { confirm: true })}>
      {attacker === player.body ? "Attack" : `Attack with ${nameOf(attacker)}`}
    </Button>
  );
}

/** A character's buttons for a turn. On a phone, Attack is under the thumb instead. */
export function Actions({ player }: { player: PlayerView }) {
  const more = ["give", "go-first", "take-back"].flatMap((kind) => buttonsOf(kind, player.id));
  const orders = summonsOf(player)
    .flatMap(({ id }) => attackOffer(id) ?? [])
    .filter((offer) => !offer.why_not);
  const minor = () => openDialog((close) => <MinorAction player={player.id} onClose={close} />);
  return (
    <div class="sparks-actions">
      {!isPhone.value && <AttackButton player={player} />}
      <OfferButton offer="move" player={player.id} icon="move" />
      <DiscardMenu offers={buttonsOf("rage", player.id)}>Rage</DiscardMenu>
      <DiscardMenu offers={buttonsOf("initiative", player.id)}>Initiative</DiscardMenu>
      <MenuButton
        icon="more"
        label="More actions"
        items={[
          ...orders.map((offer) => ({ ...itemOf(offer), run: () => take(offer, { confirm: true }) })),
          ...more.map(itemOf),
          { label: "Minor action…", run: minor },
          player.side === "enemy" && { label: "Cast another card…", run: () => openPlayRealCard(player.id) },
        ]}
      />
    </div>
  );
}

/** Shows how many have declared an action. The downed and the hidden are not counted, since nobody waits for them. */
function Progress({ fight }: { fight: SparksFightView }) {
  if (fight.phase !== "declare" || !fight.declares_first || isPhone.value) return null;
  const able = fight.order.filter(({ idle, player }) => !idle && !view.value.players[player]?.hidden);
  return (
    <span class="muted">
      {able.filter(({ declared }) => declared).length} of {able.length} have declared
    </span>
  );
}

/** Offers Pass until an action is declared, and not after, so that a stray tap cannot replace the declaration. */
function Standing({ player, fight }: { player: PlayerView; fight: SparksFightView }) {
  const { declared, idle, choosing } = fighterOf(player.id) ?? {};
  if (idle && !choosing) return <p class="small sparks-idle">{idle}</p>;
  const takesBack = declared && fight.phase === "declare";
  return (
    <>
      {isPhone.value && !takesBack && <AttackButton player={player} />}
      <OfferButton
        offer={takesBack ? "take-back" : "pass"}
        player={player.id}
        icon={takesBack ? "undo" : isPhone.value ? undefined : "pause"}
      />
    </>
  );
}

/** Whether somebody else plays this character. A GM's own characters are switched to automatically. */
function isAnothers(id: string): boolean {
  const player = view.value.players[id];
  return player !== undefined && id !== me.value?.id && !isLeftToMe(player);
}

export function NextStep({ fight }: { fight: SparksFightView }) {
  if (fight.phase === "over") {
    return isGm.value ? (
      <>
        <Button kind="primary" big onClick={openEndScene}>
          End the scene…
        </Button>
        <Button kind="quiet" onClick={() => send({ type: "sparks.end-fight" })}>
          Stay in this scene
        </Button>
      </>
    ) : null;
  }
  const [resolve] = buttonsOf("resolve-round");
  const absent = view.value.players[view.value.waiting.find(isAnothers) ?? ""];
  const defending = prompts.value.some(({ question }) => ["sparks.block", "sparks.evade"].includes(question.topic));
  return (
    <>
      <Progress fight={fight} />
      {resolve && (
        <Button kind={view.value.waiting.includes("") ? "primary" : "line"} big onClick={() => send(resolve.command)}>
          {resolve.label}
        </Button>
      )}
      {me.value && <Standing player={me.value} fight={fight} />}
      {isGm.value && defending && <Button onClick={() => send({ type: "sparks.let-through" })}>Let it through</Button>}
      {isGm.value && absent && !isPhone.value && (
        <Button kind="quiet" onClick={() => (playing.value = absent.id)}>
          Choose for {absent.name}
        </Button>
      )}
    </>
  );
}
