/** A card, enlarged, with everything that can be done to it. */
import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { AnyCommand, ThingView } from "../../generated/types";
import { Button, CardBack, CardFrame, Dialog, Form, Icon, isPhone, openDialog, Symbols, TextField } from "../../ui";
import { Marks } from "../cards/Thing";
import { playsOf, wearerOf } from "../cards/worn";
import { ZONE_NAMES } from "../cards/Zones";
import { send, take } from "../draft/draft";
import { isBody, isGm, isSpectator, lookOf, nameOf, players, view } from "../store";
import { DESTINATIONS } from "./destinations";
import { CounterVerbs, LifeVerbs, ModifierVerbs, NumberVerbs } from "./numbers";
import { Explanation, RulingVerbs } from "./Ruling";
import { CardFlowVerbs, openTableVerbs } from "./TableVerbs";
import { More, Verb, VerbMenu, Verbs } from "./Verbs";
import "./manual.css";

/** A game's own rows in a card's menu, built from `<Verbs>` and `<Verb>`. */
export const cardVerbs: ComponentType<{ thing: ThingView }>[] = [];

type Choice = [string, AnyCommand];

function isMine(thing: ThingView): boolean {
  return view.value.players[thing.controller]?.mine ?? false;
}

function Offers({ thing }: { thing: ThingView }) {
  const offers = playsOf(thing.id);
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

function MoveVerbs({ thing }: { thing: ThingView }) {
  const things = [thing.id];
  const toLibrary = (label: string, index: number | null): Choice => [
    label,
    { type: "move", things, zone: "library", index },
  ];
  const giveTo = players.value
    .filter(({ id }) => id !== thing.controller)
    .map(
      ({ id, name }): Choice => [
        `To ${name}'s battlefield`,
        { type: "move", things, zone: "battlefield", controller: id },
      ],
    );
  const entering: Choice[] = [
    ["To the battlefield, tapped", { type: "move", things, zone: "battlefield", tapped: true }],
    ["To the battlefield, face down", { type: "move", things, zone: "battlefield", face_down: true }],
  ];
  return (
    <Verbs label="Move to">
      {DESTINATIONS.filter(([zone]) => zone !== thing.zone && zone !== "library").map(([zone, label]) => (
        <Verb key={zone} does={{ type: "move", things, zone }}>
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
          ...(thing.zone === "battlefield" ? [] : entering),
          ["To exile, face down", { type: "move", things, zone: "exile", face_down: true }],
          ...giveTo,
          ...(isMine(thing) ? [["Out of the game", { type: "remove-cards", things }] as Choice] : []),
        ]}
      >
        Elsewhere
      </VerbMenu>
    </Verbs>
  );
}

function HiddenCardVerbs({ thing }: { thing: ThingView }) {
  const things = [thing.id];
  const others = players.value.filter(({ id }) => id !== thing.controller);
  return (
    <Verbs label="In hand">
      <Verb does={{ type: "discard", things }} icon="trash">
        Discard
      </Verb>
      <Verb does={{ type: "reveal", things }} icon="eye">
        Reveal
      </Verb>
      <VerbMenu choices={others.map(({ id, name }) => [name, { type: "reveal", things, to: [id] }])}>Show to</VerbMenu>
    </Verbs>
  );
}

function PermanentVerbs({ thing }: { thing: ThingView }) {
  const { id, tapped, hidden } = thing;
  const things = [id];
  const hosts = [
    ...Object.values(view.value.things).filter((other) => other.zone === "battlefield" && other.id !== id),
    ...players.value.filter(({ body }) => !body),
  ];
  const movable = !isBody(thing);
  const canHide = isGm.value && view.value.players[thing.controller]?.side === "enemy";
  return (
    <Verbs label="On the battlefield">
      <Verb does={{ type: "tap", things, tapped: !tapped }} icon="tap">
        {tapped ? "Untap" : "Tap"}
      </Verb>
      <Verb does={{ type: "destroy", things }}>Destroy</Verb>
      {isMine(thing) && <Verb does={{ type: "sacrifice", things }}>Sacrifice</Verb>}
      <Verb does={{ type: "regenerate", thing: id }}>Regenerate</Verb>
      {(lookOf(id)?.card.faces.length ?? 0) > 1 && <Verb does={{ type: "transform", thing: id }}>Transform</Verb>}
      {movable && isMine(thing) && (
        <Verb does={{ type: "turn-over", thing: id }}>Turn face {thing.face_down ? "up" : "down"}</Verb>
      )}
      {movable && (
        <VerbMenu choices={hosts.map((host) => [host.name, { type: "attach", thing: id, host: host.id }])}>
          Attach to
        </VerbMenu>
      )}
      {thing.attached_to && <Verb does={{ type: "attach", thing: id, host: "" }}>Detach</Verb>}
      {movable && isMine(thing) && thing.card && (
        <Verb does={{ type: "add-card", player: thing.controller, card: thing.card, token: true }} icon="copy">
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

function Rename({ thing }: { thing: ThingView }) {
  const [label, setLabel] = useState(thing.name);
  return (
    <More label="Rename">
      <Form class="form-row" onSubmit={() => send({ type: "rename", thing: thing.id, label })}>
        <TextField label="Name at the table" value={label} onChange={setLabel} maxLength={60} />
        <Button type="submit">Save the name</Button>
      </Form>
    </More>
  );
}

/** What is done to a worn card is done to its wearer, except for moving it. */
function AllVerbs({ thing: card }: { thing: ThingView }) {
  const thing = wearerOf(card.id) ?? card;
  const inPlay = thing.zone === "battlefield";
  const target = thing.id;
  return (
    <>
      <Offers thing={card} />
      {inPlay && <LifeVerbs target={target} />}
      {inPlay && <PermanentVerbs thing={thing} />}
      {thing.zone === "hand" && isMine(thing) && <HiddenCardVerbs thing={thing} />}
      {thing.zone === "exile" && isMine(thing) && (
        <Verbs label="In exile">
          <Verb does={{ type: "turn-over", thing: target }}>Turn face {thing.face_down ? "up" : "down"}</Verb>
        </Verbs>
      )}
      {isBody(card) ? (
        <Button icon="hand" onClick={() => openTableVerbs(thing.owner)}>
          Cards, mana and tokens…
        </Button>
      ) : (
        <MoveVerbs thing={card} />
      )}
      {cardVerbs.map((Rows, index) => (
        <Rows key={index} thing={thing} />
      ))}
      <div>
        {inPlay && <CounterVerbs target={target} counters={thing.counters} />}
        {inPlay && <ModifierVerbs target={target} modifiers={thing.modifiers} />}
        <NumberVerbs target={target} numbers={thing.numbers} />
        {thing.power != null && !isBody(thing) && (
          <More label="Make it draw, mill or discard">
            <CardFlowVerbs target={target} />
          </More>
        )}
        {inPlay && isMine(thing) && <Rename thing={thing} />}
      </div>
    </>
  );
}

function CardDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const thing = view.value.things[id];
  useEffect(() => void (thing || onClose()), [thing]);
  if (!thing) return null;
  const look = lookOf(id);
  const kept = view.value.cards[thing.card];
  return (
    <Dialog title={thing.name} class="card-dialog" onClose={onClose}>
      <div class="card-dialog-columns">
        <div class="col">
          {look ? <CardFrame {...look} full showRarity size={isPhone.value ? undefined : "large"} /> : <CardBack />}
          <p class="muted">
            {nameOf(thing.controller)} · {ZONE_NAMES[thing.zone]}
          </p>
          <div class="row wrap">
            <Marks thing={thing} />
          </div>
          {Boolean(thing.keywords?.length) && <p>Has {thing.keywords?.join(", ")}.</p>}
          {kept?.ruling && (
            <p class="card-ruling">
              <b>
                <Icon name="crown" /> The GM's ruling:
              </b>{" "}
              {kept.ruling}
            </p>
          )}
        </div>
        <div class="form">
          {!isSpectator.value && <AllVerbs thing={thing} />}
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
