import { take } from "../table";
import { Button, type ButtonProps, classes, Icon, type IconName } from "../ui";
import { buttonsOf } from "./game";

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

/** A larger one, with the offer's note or its reason under the label. */
export function OfferChoice({ offer: kind, player, icon }: { offer: string; player: string; icon: IconName }) {
  const [offer] = buttonsOf(kind, player);
  if (!offer) return null;
  return (
    <button type="button" class={classes("choice", offer.why_not && "nor-barred")} onClick={() => take(offer)}>
      <Icon name={offer.why_not ? "lock" : icon} />
      <span>
        <b>{offer.label}</b>
        <span class="small muted">{offer.why_not ? "Not this turn" : offer.note}</span>
      </span>
    </button>
  );
}
