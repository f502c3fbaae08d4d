/** The decks that someone keeps, those shown to them and, for the host at a table, those on the shelf. */
import type { ComponentChildren } from "preact";
import {
  type DocumentOf,
  type Home,
  keyFor,
  openBinder,
  openHistory,
  readAgain,
  saveCopy,
  setTrashed,
  textOf,
  titleOf,
  useDocuments,
} from "../binder";
import type { Card } from "../generated/types";
import { isGm, view } from "../table/store";
import {
  Art,
  Button,
  CardArt,
  call,
  counted,
  faceOf,
  hostKey,
  type MenuEntry,
  MoreButton,
  Problem,
  seatKey,
  toast,
  toastError,
} from "../ui";
import { BLANK, sizeOf } from "./draft";

type Kept = DocumentOf<"deck">;

const AUDIENCES = [
  { audience: [], label: "Keep it to myself", fact: "" },
  { audience: ["gm"], label: "Show it to the GM", fact: "shown to the GM" },
  { audience: ["everyone"], label: "Show it to everyone", fact: "shown to everyone" },
];

/** The art of a deck's mightiest creature. */
export function Cover({ cards }: { cards: Card[] }) {
  const power = (face: { power?: string | null }) => Number(face.power) || 0;
  const [card] = cards.toSorted((one, other) => power(faceOf(other)) - power(faceOf(one)));
  return card ? <CardArt card={card} /> : <Art name="" />;
}

function copyAcross({ head }: Kept, to: Home): Promise<string> {
  return call("copy_deck", { id: head.id, to, seat_key: seatKey.value }).finally(() => readAgain(to));
}

/** What the owner can do with a whole deck. */
export function deckMenu(kept: Kept, home: Home, onOpen: (id: string) => void): MenuEntry[] {
  const { head } = kept;
  const copy = () => saveCopy(head.id, textOf(kept), { home }).then(onOpen, toastError);
  const shelve = () => copyAcross(kept, "shelf").then(() => toast("A copy is on the shelf"), toastError);
  const atTable = home === "campaign";
  const isOffered = (to?: string) => atTable && to !== head.audience[0] && !(to === "gm" && isGm.value);
  const others = AUDIENCES.filter(({ audience }) => isOffered(audience[0]));
  return [
    { label: "Make a copy", icon: "copy", run: copy },
    atTable && Boolean(hostKey.value) && { label: "Copy to the shelf", icon: "book", run: shelve },
    ...others.map(({ audience, label }): MenuEntry => {
      const run = () =>
        call("share_document", { home, id: head.id, audience }, { key: keyFor(home) }).catch(toastError);
      return { label, icon: audience.length ? "eye" : "eyeOff", run };
    }),
    { label: "History", icon: "clock", run: () => openHistory(head, home) },
    { label: "Delete", icon: "trash", danger: true, run: () => setTrashed(head, true, home) },
  ];
}

export function shownTo({ head }: Kept): string {
  return AUDIENCES.find(({ audience }) => audience[0] === head.audience[0])?.fact ?? "";
}

export function ownerOf({ head }: Kept): string {
  return view.value.seats[head.owner]?.name ?? "someone who has left";
}

function Row({ kept, verb, onOpen, menu }: { kept: Kept; verb: string; onOpen: () => unknown; menu?: MenuEntry[] }) {
  const { lines, unsettled, typed } = { ...BLANK, ...textOf(kept) };
  const title = titleOf(kept.head);
  const facts = [
    typed && !lines.length
      ? "A list that is not read yet"
      : counted(sizeOf(lines.filter(({ board }) => board !== "sideboard")), "card"),
    unsettled.length > 0 && `${counted(unsettled.length, "line")} to settle`,
    kept.head.writable ? shownTo(kept) : `from ${ownerOf(kept)}`,
    kept.head.rival > 0 && "two versions",
  ];
  return (
    <li class="deck-kept">
      <button type="button" onClick={onOpen}>
        <Cover cards={Object.values(kept.cards)} />
        <span class="grow">
          <span class="sr-only">{verb} </span>
          <b class="serif">{title}</b>
          <small>{facts.filter(Boolean).join(" · ")}</small>
        </span>
      </button>
      {menu && <MoreButton about={title} items={menu} />}
    </li>
  );
}

function Group({
  title,
  action,
  children,
}: {
  title: string;
  action?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <section class="col" aria-label={title}>
      <header class="row between">
        <h3>{title}</h3>
        {action}
      </header>
      <ul class="deck-list">{children}</ul>
    </section>
  );
}

const latestFirst = (decks: Kept[] = []) => decks.toSorted((one, other) => other.head.at - one.head.at);

function OnTheShelf({ onOpen }: { onOpen: (id: string) => void }) {
  const decks = latestFirst(useDocuments("deck", "shelf").documents);
  if (!decks.length) return null;
  return (
    <Group title="Copy one from the shelf">
      {decks.map((kept) => (
        <Row
          key={kept.head.id}
          kept={kept}
          verb="Take a copy of"
          onOpen={() => copyAcross(kept, "campaign").then(onOpen, toastError)}
        />
      ))}
    </Group>
  );
}

/** Lists the saved decks, leaving out `except`: the new one whose list is being typed below. */
export function DeckList({ home, except, onOpen }: { home: Home; except: string; onOpen: (id: string) => void }) {
  const { documents, problem } = useDocuments("deck", home);
  const decks = latestFirst(documents).filter(({ head }) => head.id !== except);
  const rows = (own: boolean) =>
    decks
      .filter(({ head }) => head.writable === own)
      .map((kept) => (
        <Row
          key={kept.head.id}
          kept={kept}
          verb="Open"
          onOpen={() => onOpen(kept.head.id)}
          menu={own ? deckMenu(kept, home, onOpen) : undefined}
        />
      ));
  const [own, shown] = [rows(true), rows(false)];
  const trash = (
    <Button kind="quiet" icon="trash" onClick={() => openBinder(home, "trash")}>
      Trash
    </Button>
  );
  return (
    <>
      <Problem>{problem}</Problem>
      {own.length > 0 && (
        <Group title="Your decks" action={trash}>
          {own}
        </Group>
      )}
      {shown.length > 0 && <Group title="Shown to you">{shown}</Group>}
      {home === "campaign" && hostKey.value && <OnTheShelf onOpen={onOpen} />}
    </>
  );
}
