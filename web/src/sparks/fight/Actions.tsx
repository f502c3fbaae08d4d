/** The buttons of a turn, and the next thing for this seat to do. */
import { useState } from "preact/hooks";
import type { Offer, PlayerView, SparksFightView } from "../../generated/types";
import { isGm, me, offersFor, playing, prompts, send, take, view } from "../../table";
import { buttonsOf } from "../../table/offers";
import { Button, Dialog, Form, Icon, isPhone, MenuButton, type MenuItem, openDialog, TextField } from "../../ui";
import { colorWords } from "../../ui/words";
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

/** One of several cards to give up, by its name. */
function DiscardMenu({ offers, children }: { offers: Offer[]; children: string }) {
  if (offers.length === 0) return null;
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

export function attackOffer(player: PlayerView): Offer | undefined {
  return offersFor(player.body).find(({ kind }) => kind === "attack");
}

export function Actions({ player }: { player: PlayerView }) {
  const attack = attackOffer(player);
  const [move] = buttonsOf("move", player.id);
  const more = ["give", "go-first", "take-back"].flatMap((kind) => buttonsOf(kind, player.id));
  const minor = () => openDialog((close) => <MinorAction player={player.id} onClose={close} />);
  return (
    <div class="sparks-actions">
      {attack && (
        <Button
          kind={attack.why_not ? "line" : "primary"}
          icon="sword"
          title={attack.why_not?.text}
          onClick={() => take(attack)}
        >
          Attack
        </Button>
      )}
      {move && (
        <Button icon="move" title={move.why_not?.text} onClick={() => take(move)}>
          Move
        </Button>
      )}
      <DiscardMenu offers={buttonsOf("rage", player.id)}>Rage</DiscardMenu>
      <DiscardMenu offers={buttonsOf("initiative", player.id)}>Initiative</DiscardMenu>
      <MenuButton
        icon="more"
        label="More actions"
        items={[...more.map(itemOf), { label: "Minor action…", run: minor }]}
      />
    </div>
  );
}

export function resolveOffer(): Offer | undefined {
  return offersFor("").find(({ kind }) => kind === "resolve-round");
}

function Progress({ fight }: { fight: SparksFightView }) {
  if (fight.phase !== "declare" || !fight.declares_first || isPhone.value) return null;
  return (
    <span class="muted">
      {fight.order.filter(({ declared }) => declared).length} of {fight.order.length} have declared
    </span>
  );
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
  const [pass] = me.value ? buttonsOf("pass", me.value.id) : [];
  const resolve = resolveOffer();
  const absent = view.value.players[view.value.waiting.find((id) => id && id !== me.value?.id) ?? ""];
  const defending = prompts.value.some(({ question }) => ["sparks.block", "sparks.evade"].includes(question.topic));
  return (
    <>
      <Progress fight={fight} />
      {resolve && (
        <Button kind={view.value.waiting.includes("") ? "primary" : "line"} big onClick={() => send(resolve.command)}>
          {resolve.label}
        </Button>
      )}
      {pass && (
        <Button big={!resolve} onClick={() => take(pass)}>
          <Icon name="pause" /> {pass.label}
        </Button>
      )}
      {isGm.value && defending && <Button onClick={() => send({ type: "sparks.let-through" })}>Let it through</Button>}
      {isGm.value && absent && !isPhone.value && (
        <Button kind="quiet" onClick={() => (playing.value = absent.id)}>
          Choose for {absent.name}
        </Button>
      )}
    </>
  );
}
