/** Cards that a game's rules make blank or nearly so, said before anyone picks one. */
import type { Caution } from "../generated/types";
import { campaign } from "../table/store";
import { type Card, Icon, seatKey, useCall } from "../ui";

/** Each card's cautions: in `game`, or else in this table's. Away from a table there are none. */
export function useCautions(cards: Card[], game = seatKey.value && campaign.value.game) {
  const keys = cards.map(({ key }) => key).sort();
  const found = useCall("card_cautions", game && keys.length ? { game, keys } : undefined).data;
  return ({ key }: Card): Caution[] => found?.[key] ?? [];
}

export function Cautions({ cautions }: { cautions: Caution[] }) {
  return cautions.map(({ label, detail }) => (
    <p key={detail} class="card-caution small">
      <b>
        <Icon name="warning" /> {label}.
      </b>{" "}
      {detail}
    </p>
  ));
}
