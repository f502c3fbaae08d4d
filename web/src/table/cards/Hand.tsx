import type { ComponentChildren } from "preact";
import type { PlayerView, ThingView } from "../../generated/types";
import { Button, classes, isPhone, Symbols } from "../../ui";
import { openAddCard } from "../manual/AddCard";
import { offersFor, thingsIn } from "../store";
import { Thing } from "./Thing";
import { glowOf } from "./touch";

/** From here cards may overlap, so their costs move to the edge that shows. */
const CROWDED_FROM = 7;

/** What its offer says of it, such as how it could yet be paid for, or else why it cannot be played. */
function noteOn(thing: ThingView): string {
  const { whyNot, aimable } = glowOf(thing.id);
  const offers = offersFor(thing.id);
  const note = (offers.find((offer) => !offer.why_not) ?? offers[0])?.note;
  return (aimable ? whyNot || note : note || whyNot) ?? "";
}

/** A player's hand: whole cards on a desktop, strips on a phone. `empty` replaces the words for an empty one. */
export function Hand({ player, empty }: { player: PlayerView; empty?: ComponentChildren }) {
  const things = thingsIn(player, "hand");
  return (
    <section
      class={classes("hand", things.length === 0 && "bare", things.length >= CROWDED_FROM && "crowded")}
      aria-label={`${player.name}'s hand`}
      data-zone="hand"
      style={{ "--cards": things.length }}
    >
      {things.map((thing) => {
        const note = noteOn(thing);
        return isPhone.value ? (
          <Thing
            key={thing.id}
            thing={thing}
            shape="strip"
            note={glowOf(thing.id).whyNot ? <Symbols text={note} /> : undefined}
          />
        ) : (
          <div key={thing.id} class="slot">
            <Thing thing={thing} />
            <span class="note" title={note}>
              <Symbols text={note} />
            </span>
          </div>
        );
      })}
      {things.length === 0 &&
        (empty ?? (
          <>
            <p class="muted">{player.paper ? "Playing with paper cards." : "No cards in hand."}</p>
            {player.paper && (
              <Button icon="plus" onClick={() => openAddCard(player.id)}>
                Add a card
              </Button>
            )}
          </>
        ))}
    </section>
  );
}
