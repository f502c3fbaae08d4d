/** What can be done to a character besides playing it. */
import { characterItems } from "../app/registry";
import { CharacterDeck } from "../decks/MyDecks";
import { isGm, isLeftToMe, openTableVerbs, send, view } from "../table";
import { closeDialogs, confirmFirst, Dialog, type MenuItem, openDialog, Toggle } from "../ui";
import { game, type Hero } from "./game";
import { openPaperSheet } from "./PaperSheet";
import { printCharacters } from "./Printouts";

function Habits({ player }: { player: string }) {
  const hand = game.value.hands[player];
  if (!hand) return null;
  const { every_roll, intercepts, gifts } = hand;
  const set = (habit: "every_roll" | "intercepts" | "gifts") => (on: boolean) =>
    send({ type: "nor.set-habits", player, every_roll, intercepts, gifts, [habit]: on });
  return (
    <>
      <Toggle
        label="I roll real dice"
        hint="The table asks what came up."
        value={view.value.players[player]?.types_rolls ?? false}
        onChange={(types_rolls) => send({ type: "set-player", player, types_rolls })}
      />
      <Toggle label="Ask whether to intercept" value={intercepts} onChange={set("intercepts")} />
      {player !== game.value.opposition && (
        <>
          <Toggle
            label="Ask before every roll applies"
            hint="Otherwise a reroll is offered only when a roll fails."
            value={every_roll}
            onChange={set("every_roll")}
          />
          <Toggle
            label="Ask who gets a triggered draw or life gain"
            hint="It can go to a creature in place of you."
            value={gifts}
            onChange={set("gifts")}
          />
        </>
      )}
    </>
  );
}

export function openHabits(player: string): void {
  openDialog((close) => (
    <Dialog title="What the table asks" onClose={close}>
      <Habits player={player} />
    </Dialog>
  ));
}

function openDeckChange({ player }: Hero): void {
  const hand = game.value.hands[player.id];
  const deck = hand?.next_deck ?? hand?.deck;
  const cards = (deck?.cards ?? []).map(({ card, count = 1 }) => ({ card, count }));
  openDialog((close) => (
    <Dialog title="Your deck for the next game session" wide onClose={close}>
      <CharacterDeck
        deck={{ name: deck?.name ?? "", cards, commanders: deck?.commanders }}
        own={isLeftToMe(player)}
        useLabel="Hand it in"
        onUse={(chosen) => send({ type: "nor.change-deck", player: player.id, deck: chosen }, { onDone: closeDialogs })}
      />
    </Dialog>
  ));
}

function gmItems({ player, sheet }: Hero): MenuItem[] {
  const dead = sheet.condition === "dead";
  const remove = () => void send({ type: "nor.remove-character", player: player.id });
  return [
    {
      label: dead ? "Bring back to life" : "Declare dead",
      icon: "heart",
      run: () => send({ type: "nor.decide-fate", player: player.id, dead: !dead }),
    },
    {
      label: "Remove from the party",
      icon: "trash",
      danger: true,
      run: () =>
        confirmFirst(`Remove ${player.name}?`, "Their deck and all they have in play go too.", "Remove", remove),
    },
  ];
}

export function characterMenu(hero: Hero): MenuItem[] {
  const { player } = hero;
  if (!player.mine) return [];
  return [
    player.paper
      ? { label: "Edit my numbers", icon: "pencil", run: () => openPaperSheet(hero) }
      : { label: "Change the deck", icon: "cards", run: () => openDeckChange(hero) },
    ...characterItems.flatMap((items) => items(player)),
    { label: "Life, level and other numbers", icon: "hand", run: () => openTableVerbs(player.id) },
    { label: "What the table asks", icon: "settings", run: () => openHabits(player.id) },
    { label: "Print the sheet and Token", icon: "print", run: () => printCharacters([hero]) },
    ...(isGm.value ? gmItems(hero) : []),
  ];
}
