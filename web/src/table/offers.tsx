/** The offers that are buttons, not taps on a card. */
import type { Offer } from "../generated/types";
import { Button, type ButtonProps } from "../ui";
import { take } from "./draft/draft";
import { offersFor } from "./store";

/** The offers of one kind that are buttons for a player or, with no player, for the GM. */
export function buttonsOf(kind: string, player = ""): Offer[] {
  return offersFor("").filter((offer) => offer.kind === kind && (offer.player ?? "") === player);
}

interface Props extends ButtonProps {
  offer: string;
  player?: string;
}

/** The button for a kind of offer, if it is on offer. One that is not allowed says why when pressed. */
export function OfferButton({ offer: kind, player, children, ...button }: Props) {
  const [offer] = buttonsOf(kind, player);
  if (!offer) return null;
  return (
    <Button
      {...button}
      kind={offer.why_not ? "line" : button.kind}
      title={offer.why_not?.text}
      onClick={() => take(offer)}
    >
      {children ?? offer.label}
    </Button>
  );
}
