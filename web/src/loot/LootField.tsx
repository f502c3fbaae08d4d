/** The editor of one lot of loot, for the GM's gift and for a scene's outcome. */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { pickCard, useStatuses } from "../cards";
import type { Card, Item, Loot } from "../generated/types";
import { view } from "../table";
import { Button, CardStrip, Segmented, Select, Stepper, Toggle, toast, useLatest } from "../ui";
import { openDraw } from "./DrawCards";
import "./loot.css";

const MOST = 60;
const TO = [
  ["party", "The party shares it"],
  ["each", "Each gets their own"],
] as const;

interface Props {
  value: Loot;
  /** The cards that `value` names, by key. */
  cards: Record<string, Card>;
  /** `added` holds the cards that `cards` may lack. */
  onChange: (loot: Loot, added: Card[]) => void;
  /** The characters concerned, if they are known, so that a draw can suit them. */
  players?: string[];
  /** Drawn under the choice of who gets it. */
  children?: ComponentChildren;
}

function ItemRow({ item, onChange }: { item: Item; onChange: (item?: Item) => void }) {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (!item.name) field.current?.focus();
  }, []);
  return (
    <li class="loot-item-row">
      <input
        class="input"
        aria-label="Item"
        placeholder="A brass key, crowns…"
        maxLength={200}
        value={item.name}
        ref={field}
        onInput={({ currentTarget }) => onChange({ ...item, name: currentTarget.value })}
      />
      <Stepper
        label="How many"
        value={item.count ?? 1}
        min={1}
        max={1_000_000}
        onChange={(count) => onChange({ ...item, count })}
      />
      <input
        class="input"
        aria-label="About the item"
        placeholder="A note, if wanted"
        maxLength={1000}
        value={item.text ?? ""}
        onInput={({ currentTarget }) => onChange({ ...item, text: currentTarget.value })}
      />
      <Button kind="quiet" icon="close" label={`Remove ${item.name || "this item"}`} onClick={() => onChange()} />
    </li>
  );
}

export function LootField({ value, cards, onChange, players = [], children }: Props) {
  const { cards: keys = [], items = [], pick = 0, to = "party", at_once = false } = value;
  const statusOf = useStatuses(keys.flatMap((key) => cards[key] ?? []));
  const size = keys.length + items.length;
  const change = (part: Partial<Loot>, added: Card[] = []) => onChange({ ...value, ...part }, added);
  const add = useLatest((added: Card[]) => {
    if (keys.length + added.length > MOST) toast(`One lot holds at most ${MOST} cards.`, "error");
    else change({ cards: [...keys, ...added.map(({ key }) => key)] }, added);
  });
  const picks = Array.from(
    { length: Math.min(size - 1, MOST) },
    (_, at) => [`${at + 1}`, `A pick of ${at + 1}`] as const,
  );
  return (
    <div class="col loot-field">
      {size > 0 && (
        <ul class="loot-list">
          {keys.map((key, at) => {
            const card = cards[key];
            return (
              <li key={`${key} ${at}`} class="row">
                {card ? (
                  <CardStrip card={card} status={statusOf(card)} typed />
                ) : (
                  <span class="grow muted">A card that the library lacks</span>
                )}
                <Button
                  kind="quiet"
                  icon="close"
                  label={`Remove ${card?.name ?? "this card"}`}
                  onClick={() => change({ cards: keys.toSpliced(at, 1) })}
                />
              </li>
            );
          })}
          {items.map((item, at) => (
            <ItemRow
              key={at}
              item={item}
              onChange={(next) => change({ items: next ? items.with(at, next) : items.toSpliced(at, 1) })}
            />
          ))}
        </ul>
      )}
      <div class="row wrap">
        <Button icon="search" onClick={() => pickCard("A card to give", (card) => add([card]))}>
          A card
        </Button>
        <Button icon="shuffle" onClick={() => openDraw({ players: to === "each" ? players : [], onDrawn: add })}>
          At random
        </Button>
        <Button icon="plus" disabled={items.length >= MOST} onClick={() => change({ items: [...items, { name: "" }] })}>
          An item
        </Button>
      </div>
      <Segmented label="Who gets it" value={to} onChange={(to) => change({ to })} choices={TO} />
      {children}
      {size > 1 && (
        <Select
          label="How much of it"
          value={`${pick < size ? pick : 0}`}
          onChange={(chosen) => change({ pick: Number(chosen) })}
          choices={[["0", "All of it"], ...picks]}
        />
      )}
      {keys.length > 0 && (
        <Toggle
          label={
            view.value.campaign.game === "nor" ? "Gear goes onto the Token at once" : "Cards become extra cards at once"
          }
          hint="Otherwise they go to the stash."
          value={at_once}
          onChange={(at_once) => change({ at_once })}
        />
      )}
    </div>
  );
}
