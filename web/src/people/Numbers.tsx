/** A person's card or stat line, on their page in the journal. */
import { useState } from "preact/hooks";
import { pickCard } from "../cards";
import type { Card, Page } from "../generated/types";
import { isGm } from "../table";
import { StatLineProblem } from "../table/manual/StatLine";
import { Button, TextField, usePeek } from "../ui";

interface Props {
  page: Page;
  cards: Record<string, Card>;
}

function CardName({ card }: { card?: Card }) {
  return <b {...usePeek(card && { card })}>{card?.name ?? "a card"}</b>;
}

export function Numbers({ page, cards }: Props) {
  if (!(page.card || page.stats)) return null;
  return (
    <>
      <p class="small muted">Fights as {page.card ? <CardName card={cards[page.card]} /> : <b>{page.stats}</b>}</p>
      {!page.card && isGm.value && <StatLineProblem line={page.stats} />}
    </>
  );
}

export function NumbersField({ page, cards, change }: Props & { change: (fields: Partial<Page>) => void }) {
  // The page has its copy of a card only once it has been saved.
  const [picked, setPicked] = useState<Card>();
  function pick(card: Card) {
    setPicked(card);
    change({ card: card.key });
  }
  return page.card ? (
    <div class="row">
      <Numbers page={page} cards={picked ? { ...cards, [picked.key]: picked } : cards} />
      <Button kind="quiet" icon="trash" label="Remove the card" onClick={() => change({ card: "" })} />
    </div>
  ) : (
    <>
      <div class="people-idea">
        <TextField
          label="Fights as"
          placeholder="3/3 reach"
          maxLength={200}
          value={page.stats ?? ""}
          onChange={(stats) => change({ stats })}
        />
        <Button kind="line" icon="cards" onClick={() => pickCard("Fights as", pick, { within: "t:creature" })}>
          A card
        </Button>
      </div>
      <StatLineProblem line={page.stats} />
    </>
  );
}
