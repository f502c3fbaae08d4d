import { campaign, view } from "../table/store";
import { type Automation, type Card, seatKey, useCall } from "../ui";

/** Auto, Assisted or By hand for each card: in `game`, or else in this table's. Away from a table there is no answer. */
export function useStatuses(cards: Card[], game = seatKey.value && campaign.value.game) {
  const keys = cards.map(({ key }) => key).sort();
  const found = useCall("card_statuses", game && keys.length ? { game, keys } : undefined).data;
  // The GM may have switched a card to By hand.
  const ruled = seatKey.value ? view.value.cards : undefined;
  return ({ key }: Card): Automation | undefined => ruled?.[key]?.support.status ?? found?.[key];
}
