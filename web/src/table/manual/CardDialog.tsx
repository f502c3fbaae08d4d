/** A card, enlarged, with everything that can be done to it. */
import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { AnyCommand, GameObjectView } from "../../generated/types";
import { Button, CardBack, CardFrame, Dialog, Form, Icon, isPhone, openDialog, Symbols, TextField } from "../../ui";
import { Marks } from "../cards/GameObject";
import { playsOf, wearerOf } from "../cards/worn";
import { ZONE_NAMES } from "../cards/Zones";
import { send, take } from "../draft/draft";
import { isBody, isGm, isSpectator, lookOf, nameOf, players, view } from "../store";
import { DESTINATIONS } from "./destinations";
import { CounterVerbs, LifeVerbs, ModifierVerbs, NumberVerbs } from "./numbers";
import { Explanation, RuledSteps, RulingVerbs, UnreadTriggers } from "./Ruling";
import { CardFlowVerbs, openTableVerbs } from "./TableVerbs";
import { More, Verb, VerbMenu, Verbs } from "./Verbs";
import "./manual.css";

/** A game's own rows in a card's menu, built from `<Verbs>` and `<Verb>`. */
export const cardVerbs: ComponentType<{ obj: GameObjectView }>[] = [];

type Choice = [string, AnyCommand];

function isMine(obj: GameObjectView): boolean {
  return view.value.players[obj.controller]?.mine ?? false;
}

function Offers({ obj }: { obj: GameObjectView }) {
  const offers = playsOf(obj.id);
  if (offers.length === 0) return null;
  return (
    <Verbs label="Play">
      {offers.map((offer, index) => (
        <Button
          key={index}
          kind={offer.why_not ? "line" : "primary"}
          icon={offer.why_not ? "lock" : undefined}
          title={offer.why_not?.text}
          onClick={() => take(offer)}
        >
          <span>
            <Symbols text={offer.label} />
          </span>
        </Button>
      ))}
    </Verbs>
  );
}

function MoveVerbs({ obj }: { obj: GameObjectView }) {
  const objects = [obj.id];
  const toLibrary = (label: string, index: number | null): Choice => [
    label,
    { type: "move", objects, zone: "library", index },
  ];
  const giveTo = players.value
    .filter(({ id }) => id !== obj.controller)
    .map(
      ({ id, name }): Choice => [
        `To ${name}'s battlefield`,
        { type: "move", objects, zone: "battlefield", controller: id },
      ],
    );
  const entering: Choice[] = [
    ["To the battlefield, tapped", { type: "move", objects, zone: "battlefield", tapped: true }],
    ["To the battlefield, face down", { type: "move", objects, zone: "battlefield", face_down: true }],
  ];
  return (
    <Verbs label="Move to">
      {DESTINATIONS.filter(([zone]) => zone !== obj.zone && zone !== "library").map(([zone, label]) => (
        <Verb key={zone} does={{ type: "move", objects, zone }}>
          {label}
        </Verb>
      ))}
      <VerbMenu
        choices={[
          toLibrary("Top", 0),
          toLibrary("Second from the top", 1),
          toLibrary("Third from the top", 2),
          toLibrary("Bottom", null),
        ]}
      >
        Library
      </VerbMenu>
      <VerbMenu
        choices={[
          ...(obj.zone === "battlefield" ? [] : entering),
          ["To exile, face down", { type: "move", objects, zone: "exile", face_down: true }],
          ...giveTo,
          ...(isMine(obj) ? [["Out of the game", { type: "remove-cards", objects }] as Choice] : []),
        ]}
      >
        Elsewhere
      </VerbMenu>
    </Verbs>
  );
}

function HiddenCardVerbs({ obj }: { obj: GameObjectView }) {
  const objects = [obj.id];
  const others = players.value.filter(({ id }) => id !== obj.controller);
  return (
    <Verbs label="In hand">
      <Verb does={{ type: "discard", objects }} icon="trash">
        Discard
      </Verb>
      <Verb does={{ type: "reveal", objects }} icon="eye">
        Reveal
      </Verb>
      <VerbMenu choices={others.map(({ id, name }) => [name, { type: "reveal", objects, to: [id] }])}>Show to</VerbMenu>
    </Verbs>
  );
}

function PermanentVerbs({ obj }: { obj: GameObjectView }) {
  const { id, tapped, hidden } = obj;
  const objects = [id];
  const hosts = [
    ...Object.values(view.value.objects).filter((other) => other.zone === "battlefield" && other.id !== id),
    ...players.value.filter(({ body }) => !body),
  ];
  const movable = !isBody(obj);
  const canHide = isGm.value && view.value.players[obj.controller]?.side === "enemy";
  return (
    <Verbs label="On the battlefield">
      <Verb does={{ type: "tap", objects, tapped: !tapped }} icon="tap">
        {tapped ? "Untap" : "Tap"}
      </Verb>
      <Verb does={{ type: "destroy", objects }}>Destroy</Verb>
      {isMine(obj) && <Verb does={{ type: "sacrifice", objects }}>Sacrifice</Verb>}
      <Verb does={{ type: "regenerate", obj: id }}>Regenerate</Verb>
      {(lookOf(id)?.card.faces.length ?? 0) > 1 && <Verb does={{ type: "transform", obj: id }}>Transform</Verb>}
      {movable && isMine(obj) && (
        <Verb does={{ type: "turn-over", obj: id }}>Turn face {obj.face_down ? "up" : "down"}</Verb>
      )}
      {movable && (
        <VerbMenu choices={hosts.map((host) => [host.name, { type: "attach", obj: id, host: host.id }])}>
          Attach to
        </VerbMenu>
      )}
      {obj.attached_to && <Verb does={{ type: "attach", obj: id, host: "" }}>Detach</Verb>}
      {movable && isMine(obj) && obj.card && (
        <Verb does={{ type: "add-card", player: obj.controller, card: obj.card, token: true }} icon="copy">
          Token copy
        </Verb>
      )}
      {canHide && (
        <Verb does={{ type: "hide", target: id, hidden: !hidden }} icon={hidden ? "eye" : "eyeOff"}>
          {hidden ? "Reveal to players" : "Hide from players"}
        </Verb>
      )}
    </Verbs>
  );
}

function Rename({ obj }: { obj: GameObjectView }) {
  const [label, setLabel] = useState(obj.name);
  return (
    <More label="Rename">
      <Form class="form-row" onSubmit={() => send({ type: "rename", obj: obj.id, label })}>
        <TextField label="Name at the table" value={label} onChange={setLabel} maxLength={60} />
        <Button type="submit">Save the name</Button>
      </Form>
    </More>
  );
}

/** The verbs for a card. Those for a worn card act on its wearer, except for moving it. */
function AllVerbs({ obj: card }: { obj: GameObjectView }) {
  const obj = wearerOf(card.id) ?? card;
  const inPlay = obj.zone === "battlefield";
  const target = obj.id;
  return (
    <>
      <Offers obj={card} />
      {inPlay && <LifeVerbs target={target} />}
      {inPlay && <PermanentVerbs obj={obj} />}
      {obj.zone === "hand" && isMine(obj) && <HiddenCardVerbs obj={obj} />}
      {obj.zone === "exile" && isMine(obj) && (
        <Verbs label="In exile">
          <Verb does={{ type: "turn-over", obj: target }}>Turn face {obj.face_down ? "up" : "down"}</Verb>
        </Verbs>
      )}
      {isBody(card) ? (
        <Button icon="hand" onClick={() => openTableVerbs(obj.owner)}>
          Cards, mana and tokens…
        </Button>
      ) : (
        <MoveVerbs obj={card} />
      )}
      {cardVerbs.map((Rows, index) => (
        <Rows key={index} obj={obj} />
      ))}
      <div>
        {inPlay && <CounterVerbs target={target} counters={obj.counters} />}
        {inPlay && <ModifierVerbs target={target} modifiers={obj.modifiers} />}
        <NumberVerbs target={target} numbers={obj.numbers} />
        {obj.power != null && !isBody(obj) && (
          <More label="Make it draw, mill or discard">
            <CardFlowVerbs target={target} />
          </More>
        )}
        {inPlay && isMine(obj) && <Rename obj={obj} />}
      </div>
    </>
  );
}

function CardDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const obj = view.value.objects[id];
  useEffect(() => void (obj || onClose()), [obj]);
  if (!obj) return null;
  const look = lookOf(id);
  const kept = view.value.cards[obj.card];
  return (
    <Dialog title={obj.name} class="card-dialog" onClose={onClose}>
      <div class="card-dialog-columns">
        <div class="col">
          {look ? <CardFrame {...look} full showRarity size={isPhone.value ? undefined : "large"} /> : <CardBack />}
          <p class="muted">
            {nameOf(obj.controller)} · {ZONE_NAMES[obj.zone]}
          </p>
          <div class="row wrap">
            <Marks obj={obj} />
          </div>
          {Boolean(obj.keywords?.length) && <p>Has {obj.keywords?.join(", ")}.</p>}
          {kept?.ruling && (
            <p class="card-ruling">
              <b>
                <Icon name="crown" /> The GM's ruling:
              </b>{" "}
              {kept.ruling}
            </p>
          )}
          {kept && <RuledSteps kept={kept} />}
        </div>
        <div class="form">
          {kept && isMine(obj) && ["battlefield", "graveyard", "exile"].includes(obj.zone) && (
            <UnreadTriggers obj={id} kept={kept} />
          )}
          {!isSpectator.value && <AllVerbs obj={obj} />}
          <div class="verbs-last">
            {kept && <Explanation kept={kept} />}
            {kept && isGm.value && <RulingVerbs kept={kept} />}
          </div>
        </div>
      </div>
    </Dialog>
  );
}

export function openCard(id: string): void {
  openDialog((close) => <CardDialog id={id} onClose={close} />);
}
