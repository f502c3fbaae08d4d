import { offersFor, send } from "../table";
import { Button } from "../ui";

/** For a card whose offer says that AP would pay for it. */
export function PayWithAp({ subject }: { subject: string }) {
  const player = offersFor(subject).find(({ note }) => note?.endsWith("AP would pay"))?.player;
  return player ? (
    <Button kind="primary" big icon="spark" onClick={() => send({ type: "nor.spend-ap", player, use: "mana" })}>
      Spend 1 AP for two mana
    </Button>
  ) : null;
}
