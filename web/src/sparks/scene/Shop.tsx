/** Spending experience: pick what to change, then one of its legal replacements. */
import { useState } from "preact/hooks";
import type { AnyCommand, PlayerView, ShelfRequest, SparksListing, SparksSheetView } from "../../generated/types";
import { isGm, lookOf, nameOf, RuleLink, send, view } from "../../table";
import { Button, CardFrame, Dialog, openDialog, Problem } from "../../ui";
import { capitalized } from "../../ui/words";
import { Shelf } from "../builder/Shelf";
import { game } from "../game";

type Errand = Required<Pick<ShelfRequest, "purpose" | "subject">>;

interface Props {
  player: PlayerView;
  sheet: SparksSheetView;
}

function purchase({ purpose, subject }: Errand, { card: { key } }: SparksListing): AnyCommand {
  if (purpose === "replace") return { type: "sparks.replace", thing: subject, card: key };
  return { type: purpose === "buy" ? "sparks.buy-card" : "sparks.upgrade-bonus", player: subject, card: key };
}

function Ledger({ player, sheet }: Props) {
  if (sheet.ledger.length === 0)
    return <p class="muted">No experience yet. The GM gives it after encounters and plot points.</p>;
  return (
    <ol class="sparks-ledger" aria-label="Ledger">
      {sheet.ledger.map(({ text, xp, scene }, place) => (
        <li key={place}>
          <span class="muted">Scene {scene}</span>
          <span class="grow">{text}</span>
          {place === sheet.refundable && (
            <Button kind="quiet" icon="undo" onClick={() => send({ type: "sparks.refund", player: player.id })}>
              Refund
            </Button>
          )}
          <b>{xp > 0 ? `+${xp}` : `−${-xp}`} XP</b>
        </li>
      ))}
    </ol>
  );
}

function Choices({ player, sheet, onErrand }: Props & { onErrand: (errand: Errand) => void }) {
  const { hand = [], battlefield = [], graveyard = [], exile = [] } = player.zones;
  const owned = [...battlefield, ...hand, ...graveyard, ...exile].filter((id) => !view.value.things[id]?.token);
  const withCard = !player.paper && !["rage", "evasion"].includes(sheet.bonus);
  const upgrade = () => send({ type: "sparks.upgrade-bonus", player: player.id });
  const upgradeWithCard = () => onErrand({ purpose: "upgrade", subject: player.id });
  return (
    <>
      <div class="row wrap">
        <button type="button" class="choice" onClick={() => onErrand({ purpose: "buy", subject: player.id })}>
          <span>
            <b>One more card</b>2 XP, within the starting limits
          </span>
        </button>
        {sheet.upgrade_price !== null && (
          <button type="button" class="choice" onClick={withCard ? upgradeWithCard : upgrade}>
            <span>
              <b>Upgrade {capitalized(sheet.bonus)}</b>
              {sheet.upgrade_price} XP. {sheet.levels[sheet.level + 1]}
            </span>
          </button>
        )}
        {sheet.upgrade_price !== null && withCard && sheet.bonus === "wilder" && (
          <Button onClick={upgrade}>Upgrade, and keep this pet</Button>
        )}
      </div>
      <p>
        Or tap a card to replace it: like for like at 1 XP (2 for your character), or one step up at 3.{" "}
        <RuleLink rule="spending-experience" />
      </p>
      <div class="card-grid">
        {owned.map((id) => {
          const look = lookOf(id);
          return (
            look && (
              <div key={id} class="slot">
                <CardFrame {...look} showRarity onClick={() => onErrand({ purpose: "replace", subject: id })} />
                <span class="note">{id === player.body ? "Your character" : capitalized(sheet.slots[id] ?? "")}</span>
              </div>
            )
          );
        })}
      </div>
      <Ledger player={player} sheet={sheet} />
    </>
  );
}

function Shop({ id, onClose }: { id: string; onClose: () => void }) {
  const [errand, setErrand] = useState<Errand>();
  const [player, sheet] = [view.value.players[id], game.value.sheets[id]];
  if (!player || !sheet) return null;
  const back = () => setErrand(undefined);
  return (
    <Dialog title={`${player.name} has ${sheet.xp} XP`} wide class="sparks-dialog" onClose={onClose}>
      <Problem>
        {sheet.why_not_shop &&
          `${sheet.why_not_shop} ${isGm.value ? "You can override that." : "The GM can override that."}`}
      </Problem>
      {errand ? (
        <Shelf
          request={errand}
          title={
            errand.purpose === "replace"
              ? `Replace ${lookOf(errand.subject)?.card.name}`
              : `A new card for ${nameOf(id)}`
          }
          limits="legal, cheapest first"
          tools={
            <Button kind="quiet" icon="back" onClick={back}>
              Back
            </Button>
          }
          onPick={(listing) => send(purchase(errand, listing), { onDone: back })}
        />
      ) : (
        <Choices player={player} sheet={sheet} onErrand={setErrand} />
      )}
    </Dialog>
  );
}

export function openShop(player: string): void {
  openDialog((close) => <Shop id={player} onClose={close} />);
}
