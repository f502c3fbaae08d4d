/** Returns the body that wears this card, as a NoR Player Token wears an Aspect. A tap on the card means that body. */
import type { GameObjectView, Offer } from "../../generated/types";
import { offersFor, view } from "../store";

export function wearerOf(ref: string): GameObjectView | undefined {
  const { objects, players } = view.value;
  const worn = objects[ref];
  const body = worn?.zone === "aside" && !worn.token ? objects[players[worn.controller]?.body ?? ""] : undefined;
  return body?.card === worn?.card ? body : undefined;
}

/** An object's own offers, after those of its wearer. */
export function playsOf(ref: string): Offer[] {
  const wearer = wearerOf(ref);
  return wearer ? [...offersFor(wearer.id), ...offersFor(ref)] : offersFor(ref);
}
