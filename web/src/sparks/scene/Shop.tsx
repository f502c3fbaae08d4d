/** Spending experience: pick what to change, then one of its legal replacements. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type {
  AnyCommand,
  PlayerView,
  ShelfRequest,
  SparksCardListing,
  SparksSheetView,
  SparksSpendOnPaper,
} from "../../generated/types";
import { isGm, lookOf, nameOf, RuleLink, send, view } from "../../table";
import { Button, CardFrame, capitalized, Dialog, openDialog, Problem, toast } from "../../ui";
import { Shelf } from "../builder/Shelf";
import { game } from "../game";
import { askForCreature } from "../RealCards";

type Errand = Required<Pick<ShelfRequest, "purpose" | "subject">>;

interface Props {
  player: PlayerView;
  sheet: SparksSheetView;
}

function purchase({ purpose, subject }: Errand, { card: { key } }: SparksCardListing): AnyCommand {
  if (purpose === "replace") return { type: "sparks.replace", obj: subject, card: key };
  return { type: purpose === "buy" ? "sparks.buy-card" : "sparks.upgrade-bonus", player: subject, card: key };
}

function titleOf({ purpose, subject }: Errand, { bonus }: SparksSheetView): string {
  if (purpose === "replace") return `Replace ${lookOf(subject)?.card.name}`;
  return `A new ${purpose === "upgrade" && bonus === "wilder" ? "pet" : "card"} for ${nameOf(subject)}`;
}

function Ledger({ player, sheet }: Props) {
  if (sheet.ledger.length === 0)
    return <p class="muted">No experience yet. It comes from encounters and plot points.</p>;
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

function Purchase({ title, onClick, children }: { title: string; onClick: () => void; children: ComponentChildren }) {
  return (
    <button type="button" class="choice" onClick={onClick}>
      <span>
        <b>{title}</b>
        {children}
      </span>
    </button>
  );
}

function Upgrade({ sheet, onClick }: { sheet: SparksSheetView; onClick: () => void }) {
  if (sheet.upgrade_price === null) return null;
  return (
    <Purchase title={`Upgrade ${capitalized(sheet.bonus)}`} onClick={onClick}>
      {sheet.upgrade_price} XP. {sheet.levels[sheet.level + 1]}
    </Purchase>
  );
}

const upgrade = ({ id }: PlayerView) => send({ type: "sparks.upgrade-bonus", player: id });

/** The shop for a paper character: Manatable deducts the XP, and the player swaps the real cards. */
function PaperChoices({ player, sheet }: Props) {
  const spend = (purchase: SparksSpendOnPaper["purchase"]) => () => {
    const command = { type: "sparks.spend-on-paper", player: player.id, purchase } as const;
    if (purchase.endsWith("card")) void send(command);
    else askForCreature(`${player.name}'s new card`, "Human Warrior 3/2 2R", (wanted) => ({ ...command, ...wanted }));
  };
  return (
    <>
      <div class="sparks-purchases">
        <Upgrade sheet={sheet} onClick={() => upgrade(player)} />
        <Purchase title="Swap a card" onClick={spend("swap card")}>
          1 XP. The same colours, no dearer and no rarer.
        </Purchase>
        <Purchase title="One more card" onClick={spend("extra card")}>
          2 XP, within the starting limits.
        </Purchase>
        <Purchase title="Step a card up" onClick={spend("improve card")}>
          3 XP. One step in rarity, colour or cost.
        </Purchase>
        <Purchase title="Swap your character" onClick={spend("swap character")}>
          2 XP. The same race, class and colours.
        </Purchase>
        <Purchase title="Step your character up" onClick={spend("improve character")}>
          3 XP. The same race, and one step.
        </Purchase>
      </div>
      <p class="muted">
        The table takes the XP. Change the real cards yourself. <RuleLink rule="spending-experience" />
      </p>
    </>
  );
}

function Choices({ player, sheet, onErrand }: Props & { onErrand: (errand: Errand) => void }) {
  const { hand = [], battlefield = [], graveyard = [], exile = [] } = player.zones;
  const owned = [...battlefield, ...hand, ...graveyard, ...exile].filter((id) => !view.value.objects[id]?.token);
  const withCard = !["rage", "evasion"].includes(sheet.bonus);
  const errand = (purpose: Errand["purpose"]) => () => onErrand({ purpose, subject: player.id });
  return (
    <>
      <div class="sparks-purchases">
        <Purchase title="One more card" onClick={errand("buy")}>
          2 XP, within the starting limits.
        </Purchase>
        <Upgrade sheet={sheet} onClick={withCard ? errand("upgrade") : () => upgrade(player)} />
        {sheet.upgrade_price !== null && sheet.bonus === "wilder" && (
          <Button onClick={() => upgrade(player)}>Upgrade, and keep this pet</Button>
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
    </>
  );
}

function Shop({ id, onClose }: { id: string; onClose: () => void }) {
  const [errand, setErrand] = useState<Errand>();
  const [player, sheet] = [view.value.players[id], game.value.sheets[id]];
  if (!player || !sheet) return null;
  const wayRound = view.value.story.solo ? "" : ` ${isGm.value ? "You" : "The GM"} can override that.`;
  const back = () => setErrand(undefined);
  function bought({ card, price }: SparksCardListing) {
    back();
    toast(`${card.name} is yours, for ${price} XP.`);
  }
  return (
    <Dialog
      title={`${player.name} has ${sheet.xp} XP`}
      wide={!player.paper}
      class={player.paper ? undefined : "sparks-dialog"}
      onClose={onClose}
    >
      <Problem>{sheet.why_not_shop && sheet.why_not_shop + wayRound}</Problem>
      {errand ? (
        <Shelf
          request={errand}
          title={titleOf(errand, sheet)}
          limits="legal, cheapest first"
          tools={
            <Button kind="quiet" icon="back" onClick={back}>
              Back
            </Button>
          }
          onPick={(listing) => send(purchase(errand, listing), { onDone: () => bought(listing) })}
        />
      ) : (
        <>
          {player.paper ? (
            <PaperChoices player={player} sheet={sheet} />
          ) : (
            <Choices player={player} sheet={sheet} onErrand={setErrand} />
          )}
          <Ledger player={player} sheet={sheet} />
        </>
      )}
    </Dialog>
  );
}

export function openShop(player: string): void {
  openDialog((close) => <Shop id={player} onClose={close} />);
}
