/** The secrets that say who this browser is. Each arrives once, in a link. */
import { effect, signal } from "@preact/signals";

/** A signal that this browser remembers, or only this tab. Where storage is blocked or full, a reload forgets it. */
export function remembered<Value>(name: string, fallback: Value, by: "browser" | "tab" = "browser") {
  const storage = () => (by === "tab" ? sessionStorage : localStorage);
  const item = `manatable.${name}`;
  const read = (): Value => {
    try {
      return JSON.parse(storage().getItem(item) ?? "") ?? fallback;
    } catch {
      return fallback;
    }
  };
  const kept = signal(read());
  effect(() => {
    const text = JSON.stringify(kept.value);
    try {
      storage().setItem(item, text);
    } catch {
      // Storage is blocked or full. The signal keeps the value until a reload.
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
