import type { ComponentChildren } from "preact";
import type { ThingView } from "../../generated/types";
import { CardBack, CardFrame, CardStrip, classes, Icon, LandTile, LIT, usePeek } from "../../ui";
import { isBody, lookOf, nameOf, view } from "../store";
import { glowOf, openMenu, touchable } from "./touch";

/** A thing's state, in words. */
export function statesOf(thing: ThingView): string[] {
  const card = lookOf(thing.id)?.card;
  const renamed = card && !isBody(thing) && !card.faces.some(({ name }) => name === thing.name);
  const states = [
    renamed && thing.name,
    thing.tapped && "Tapped",
    thing.sick && "Just arrived",
    thing.face_down && "Face down",
    thing.revealed && "Revealed",
    thing.token && "Token",
    thing.attached_to && `On ${nameOf(thing.attached_to)}`,
    view.value.cards[thing.card]?.ruling && "Has a ruling",
    ...Object.entries(thing.counters ?? {}).map(([kind, count]) => `${count} × ${kind}`),
    ...(thing.badges ?? []),
    ...(thing.modifiers ?? []).map(({ text }) => text),
  ];
  return [...new Set(states.filter((state) => typeof state === "string").filter(Boolean))];
}

/** `statesOf`, as chips. */
export function Marks({ thing }: { thing: ThingView }) {
  return (
    <>
      {thing.hidden && (
        <span class="chip secret">
          <Icon name="eyeOff" /> Hidden
        </span>
      )}
      {statesOf(thing).map((state) => (
        <span key={state} class="chip">
          <span class="clip">{state}</span>
        </span>
      ))}
    </>
  );
}

interface ThingProps {
  thing: ThingView;
  shape?: "card" | "small" | "strip" | "land";
  /** On a strip, replaces the line under the name. */
  note?: ComponentChildren;
}

/** A card on the table, alive: it lights up, plays, aims, drags, enlarges and has its menu. */
export function Thing({ thing, shape = "card", note }: ThingProps) {
  const look = lookOf(thing.id);
  const { lit, picked, aimable, whyNot } = glowOf(thing.id);
  const handlers = touchable(thing.id, { drag: view.value.players[thing.controller]?.mine });
  if (!look) {
    return (
      <CardBack
        {...handlers}
        class={classes(shape !== "card" && "small", lit && "lit", picked && "picked", thing.tapped && "tapped")}
      />
    );
  }
  const props = {
    ...look,
    ...handlers,
    lit,
    picked,
    dimmed: Boolean(whyNot) && thing.zone === "hand",
    ...(whyNot && { "aria-description": whyNot }),
    onMenu: () => openMenu(thing.id),
  };
  // Mana pays itself, so a land that could merely be tapped does not call for attention.
  if (shape === "land") return <LandTile {...props} lit={lit && aimable} tapped={thing.tapped} />;
  if (shape === "strip") {
    const states = [thing.hidden && "Hidden", ...statesOf(thing)].filter(Boolean).join(", ");
    return <CardStrip {...props} note={note ?? (states || undefined)} />;
  }
  return (
    <CardFrame
      {...props}
      size={shape === "small" ? "small" : undefined}
      class={classes(thing.tapped && "tapped")}
      marks={<Marks thing={thing} />}
    />
  );
}

interface TargetProps {
  /** A thing's id or a player's. */
  of: string;
  class?: string;
  label?: string;
  drag?: boolean;
  children: ComponentChildren;
}

/** Makes any drawing, such as a `<Figure>` with its name, behave as a `<Thing>` does. Pass `glowOf(id).lit` to the figure. */
export function Target({ of: ref, class: name, label, drag, children }: TargetProps) {
  const { lit, picked } = glowOf(ref);
  const look = lookOf(view.value.players[ref]?.body || ref);
  return (
    <button
      type="button"
      class={classes("target", name)}
      aria-label={label}
      aria-pressed={picked}
      aria-description={lit ? LIT : undefined}
      {...usePeek(look, () => openMenu(ref))}
      {...touchable(ref, { drag })}
    >
      {children}
    </button>
  );
}
