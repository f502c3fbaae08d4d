import { Button, Symbols } from "../ui";
import { Everything } from "./cards/Everything";
import { Hand } from "./cards/Hand";
import { Zones } from "./cards/Zones";
import { take } from "./draft/draft";
import { TableFrame } from "./frame/TableFrame";
import { me, offersFor } from "./store";

/** Every card and every offer, with nothing of any one game. It stands in when a game's own screen cannot be drawn. */
export function PlainTable() {
  const player = me.value;
  const buttons = offersFor("").filter((offer) => !offer.player || offer.player === player?.id);
  return (
    <TableFrame
      subtitle="Plain table"
      dock={
        player && (
          <>
            <Hand player={player} />
            <Zones player={player} />
          </>
        )
      }
    >
      <div class="row wrap">
        {buttons.map((offer, index) => (
          <Button key={index} kind={offer.why_not ? "quiet" : undefined} onClick={() => take(offer)}>
            <span>
              <Symbols text={offer.label} />
            </span>
          </Button>
        ))}
      </div>
      <Everything />
    </TableFrame>
  );
}
