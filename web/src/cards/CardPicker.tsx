import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Card } from "../generated/types";
import { Button, CardFrame, CardStrip, classes, counted, Dialog, isPhone, openDialog, Problem } from "../ui";
import { Cautions, useCautions } from "./cautions";
import { cardMeant } from "./meant";
import { SearchBox } from "./SearchBox";
import { useStatuses } from "./statuses";
import { useCardSearch } from "./useCardSearch";
import "./cards.css";

interface CardPickerProps {
  onPick: (card: Card) => void;
  /** A fixed query that every result matches too, such as "t:creature" or "is:token". */
  within?: string;
  /** The game whose Auto, Assisted and By hand badges the cards show, when not at a table. */
  game?: string;
  /** Names the search box. */
  label?: string;
  /** One line a card, for a narrow place. Phones always have it. */
  compact?: boolean;
  autofocus?: boolean;
  isPicked?: (card: Card) => boolean;
  /** A few words under a card. */
  note?: (card: Card) => ComponentChildren;
  /** Changing it searches again. */
  version?: unknown;
}

/** Searches the whole library. A click picks a card, and so does Enter when it is clear which is meant. */
export function CardPicker(props: CardPickerProps) {
  const { onPick, within = "", isPicked, note, label, autofocus } = props;
  const [query, setQuery] = useState("");
  const search = useCardSearch(query, within, props.version);
  const statusOf = useStatuses(search.cards, props.game);
  const cautionsOf = useCautions(search.cards, props.game);
  const asLines = props.compact || isPhone.value;

  const pickByEnter = async () => {
    const card = cardMeant(query, await search.now());
    if (card) onPick(card);
  };

  return (
    <div class="cards-picker">
      <SearchBox
        value={query}
        onChange={setQuery}
        onEnter={pickByEnter}
        mistake={search.mistake}
        {...{ within, label, autofocus }}
      />
      <Problem>{search.error}</Problem>
      <p class="small muted" role="status">
        {search.query === undefined && "Looking…"}
        {search.query !== undefined &&
          !search.mistake &&
          !search.error &&
          (search.total ? counted(search.total, "card") : "No card matches.")}
      </p>
      <ul
        class={classes("cards-results", asLines ? "col" : "card-grid", (search.mistake || search.error) && "stale")}
        aria-label="Cards found"
        aria-busy={search.query !== query}
      >
        {search.cards.map((card) => {
          const remark = note?.(card) ?? (card.origin === "custom" ? "Custom card" : undefined);
          const shared = { card, status: statusOf(card), picked: isPicked?.(card), onClick: () => onPick(card) };
          return (
            <li key={card.key}>
              {asLines ? (
                <CardStrip {...shared} note={remark} typed />
              ) : (
                <>
                  <CardFrame {...shared} showRarity />
                  <span class="small muted">{remark}</span>
                </>
              )}
              <Cautions cautions={cautionsOf(card)} />
            </li>
          );
        })}
      </ul>
      {search.current && search.cards.length < search.total && (
        <Button kind="line" onClick={search.more}>
          Show more
        </Button>
      )}
    </div>
  );
}

/** Opens a picker in a dialog, which closes on a pick. */
export function pickCard(
  title: string,
  onPick: (card: Card) => void,
  options: Omit<CardPickerProps, "onPick"> = {},
): void {
  openDialog((close) => (
    <Dialog title={title} wide onClose={close}>
      <CardPicker
        autofocus
        {...options}
        onPick={(card) => {
          close();
          onPick(card);
        }}
      />
    </Dialog>
  ));
}
