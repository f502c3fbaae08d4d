/** The cards that the GM has given a character, and where each goes next game session. */
import type { NorLootView } from "../generated/types";
import { isGm, openAddCard, RuleLink, send, view } from "../table";
import { Button, CardStrip, confirmFirst, Dialog, openDialog, Segmented } from "../ui";
import { game } from "./game";

const PLACES = [
  ["stash", "Stash"],
  ["deck", "Deck"],
] as const;

function Piece({ loot: { id, card, in_deck, carried }, paper }: { loot: NorLootView; paper: boolean }) {
  const giveUp = () => void send({ type: "nor.give-up-loot", loot: id });
  return (
    <div class="nor-loot">
      <CardStrip card={card} note={carried ? "Carried, so it stays on the Token" : undefined} />
      {!paper && (
        <Segmented
          label={`Where ${card.name} goes`}
          value={in_deck ? "deck" : "stash"}
          onChange={(place) => send({ type: "nor.place-loot", loot: id, in_deck: place === "deck" })}
          choices={PLACES}
        />
      )}
      <Button
        kind="quiet"
        icon="trash"
        label={`Give up ${card.name}`}
        onClick={() =>
          confirmFirst(`Give up ${card.name}?`, "It is gone from the next game session.", "Give it up", giveUp)
        }
      />
    </div>
  );
}

function Loot({ player, onClose }: { player: string; onClose: () => void }) {
  const pieces = game.value.hands[player]?.loot ?? [];
  const { name = "", paper = false } = view.value.players[player] ?? {};
  return (
    <Dialog title={`${name}'s loot`} onClose={onClose}>
      <p class="muted">
        Cards that the GM gives are kept for good.{" "}
        {!paper && "A move between the stash and the deck takes effect with the next game session."}{" "}
        <RuleLink rule="loot" house />
      </p>
      {pieces.map((loot) => (
        <Piece key={loot.id} loot={loot} paper={paper} />
      ))}
      {pieces.length === 0 && <p>Nothing yet.</p>}
      {isGm.value && (
        <Button icon="plus" onClick={() => openAddCard(player)}>
          Give a card
        </Button>
      )}
    </Dialog>
  );
}

export function openLoot(player: string): void {
  openDialog((close) => <Loot player={player} onClose={close} />);
}
