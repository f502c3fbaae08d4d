/** The first release kept one deck in the browser. It goes to the shelf if this is the host's, else to the seat. */
import { leftInBrowser, moveToBinder } from "../binder";
import type { Deck, DeckProblem, KeptDeck } from "../generated/types";
import { campaign, isSpectator } from "../table/store";
import { call, hostKey, seatKey, toast } from "../ui";
import { BOARDS, bodyOf, isEmpty, linesOf } from "./draft";

type OldProblem = Omit<DeckProblem, "readings" | "doubt">;
type OldDeck = Omit<Deck, "problems"> & { problems: OldProblem[] };

const left = () => leftInBrowser<{ deck?: OldDeck }>("deck")?.deck;

function unsettled(problem: OldProblem, doubt = ""): DeckProblem {
  return { ...problem, doubt, readings: [{ name: problem.name, count: problem.count, set_code: "", number: "" }] };
}

async function read(key: string): Promise<KeptDeck | undefined> {
  const old = left();
  if (!old) return undefined;
  const problems = old.problems.map((it) => unsettled(it, it.reason.startsWith("No card is named") ? "" : it.reason));
  const deck = { ...old, problems };
  if (isEmpty(deck)) return undefined;
  // The host accepts no card text from a browser, so a card that it lacks is kept as a line with the card's name.
  const opened = await call("open_deck", { lines: linesOf(deck) }, { key });
  const cards = BOARDS.flatMap((board) => old[board].map(({ card }) => card));
  const lacking = opened.problems.map((it) => {
    const name = cards.find((card) => card.key === it.name)?.name ?? it.name;
    return unsettled({ ...it, name, text: `${it.count} ${name}` });
  });
  return bodyOf({ ...opened, name: old.name, problems: [...problems, ...lacking] });
}

/** Moves the deck that the first release left in this browser into a binder. On any failure it stays for next time. */
export async function moveLeftDeck(seated: boolean): Promise<void> {
  if (!left()) return;
  const isHost = Boolean(hostKey.value) && (await call("whoami", {}, { key: hostKey.value })).status === "host";
  if (!isHost && !(seated && campaign.value.game === "nor" && !isSpectator.value)) return;
  const [home, key] = isHost ? (["shelf", hostKey.value] as const) : (["campaign", seatKey.value] as const);
  const forget = () => localStorage.removeItem("manatable.deck");
  if (await moveToBinder({ name: "deck", home, key, read: () => read(key), forget })) {
    toast(`The deck that this browser kept is ${isHost ? "on the shelf" : "among your decks"}`);
  }
}
