/** The ways into the journal. Its screens are fetched when one is first used. */
import type { PageEntry } from "../generated/types";
import { whenLoaded } from "../ui";
import type { Place } from "./place";

const open = (place?: Place) => whenLoaded(import("./JournalWindow"), (it) => it.openWindow(place));

export const openJournal = () => open();
export const openPage = (id: string) => open({ id });

export function pinLine(entry: string, line: number): void {
  whenLoaded(import("./Choosing"), (it) => it.choosePageForLine(entry, line));
}

/** Asks for one of the pages that `fit`, or for the title of a new one of `kind`. */
export function choosePage(
  title: string,
  options: { kind?: PageEntry["kind"]; fit?: (page: PageEntry) => boolean },
  chosen: (id: string) => void,
): void {
  whenLoaded(import("./Choosing"), (it) => it.openChooser(title, options, chosen));
}
