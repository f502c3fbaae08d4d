import { signal } from "@preact/signals";

function read(): string[] {
  return location.hash.replace(/^#/, "").split("/").filter(Boolean);
}

/** The parts of the address after `#/`. */
export const route = signal(read());

addEventListener("hashchange", () => {
  route.value = read();
});

/** Goes to a page, such as "cards". `replace` keeps the present address out of the history. */
export function navigate(path: string, replace = false): void {
  history[replace ? "replaceState" : "pushState"](null, "", `#/${path}`);
  route.value = read();
}
