/** The seats that this browser holds keys to. The address names a slot here, so that a shared screen shows no key. */
import { randomId, remembered } from "../ui";
import { navigate } from "./route";

export interface HeldSeat {
  key: string;
  campaign?: string;
  title?: string;
  name?: string;
}

export const heldSeats = remembered<Record<string, HeldSeat>>("seats", {});

function slotOf(key: string): string | undefined {
  return Object.entries(heldSeats.value).find(([, held]) => held.key === key)?.[0];
}

export function rememberSeat(seat: HeldSeat): string {
  const slot = slotOf(seat.key) ?? randomId().slice(0, 6);
  heldSeats.value = { ...heldSeats.value, [slot]: { ...heldSeats.value[slot], ...seat } };
  return slot;
}

export function forgetSeat(key: string): void {
  heldSeats.value = Object.fromEntries(Object.entries(heldSeats.value).filter(([, held]) => held.key !== key));
}

/** Goes to the table that `key` opens. */
export function sitDown(key: string, replace = false): void {
  navigate(`table/${rememberSeat({ key })}`, replace);
}
