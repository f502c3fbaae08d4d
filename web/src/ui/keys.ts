/** The secrets that say who this browser is. Each arrives once, in a link. */
import { effect, signal } from "@preact/signals";

/** A signal that this browser remembers. Where storage is blocked or full, it lasts until the page closes. */
export function remembered<Value>(name: string, fallback: Value) {
  const item = `manatable.${name}`;
  const read = (): Value => {
    try {
      return JSON.parse(localStorage.getItem(item) ?? "") ?? fallback;
    } catch {
      return fallback;
    }
  };
  const kept = signal(read());
  effect(() => {
    const text = JSON.stringify(kept.value);
    try {
      localStorage.setItem(item, text);
    } catch {
      // The signal still holds it.
    }
  });
  addEventListener("storage", (event) => {
    if (event.key === item) kept.value = read();
  });
  return kept;
}

/** Empty unless this browser has opened the host link. */
export const hostKey = remembered("host", "");

/** The key of the seat that this tab is sitting in, if it is at a table. */
export const seatKey = signal("");
