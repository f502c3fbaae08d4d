/** Keeps a seat's half-done work across a reload, or a phone dropping the page to save memory. */
import { remembered } from "../ui";

const lastKey = remembered("sitting", "", "tab");
const resets: (() => void)[] = [];

/** A signal that this tab remembers until it sits in another seat. */
export function keptWhileSeated<Value>(name: string, fallback: Value) {
  const kept = remembered(`sitting.${name}`, fallback, "tab");
  resets.push(() => {
    kept.value = fallback;
  });
  return kept;
}

export function beginSitting(key: string): void {
  if (lastKey.value !== key) for (const reset of resets) reset();
  lastKey.value = key;
}
