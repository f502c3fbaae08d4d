/** Playing what the table does not hold: a real card, a typed creature, or a verb and an amount. */
import { useState } from "preact/hooks";
import { CardPicker } from "../cards";
import type { AnyCommand, GameObjectView } from "../generated/types";
import { begin, More, Verb, Verbs, view } from "../table";
import { Button, Counted, capitalized, Dialog, Form, openDialog, remembered, Select, TextField, Toggle } from "../ui";
import { game, isNor } from "./game";

type Deed = Extract<AnyCommand, { type: "nor.improvise" }>["verb"];

const DEEDS: readonly (readonly [Deed, string])[] = [
  ["damage", "Deal damage"],
  ["life", "Gain life"],
  ["drain", "Lose life"],
  ["grow", "Get +N/+N"],
  ["shrink", "Get −N/−N"],
  ["destroy", "Destroy"],
  ["draw", "Draw cards"],
  ["discard", "Discard cards"],
  ["hand", "Discard the whole hand"],
  ["mill", "Mill cards"],
  ["search", "Search cards out, to the graveyard"],
  ["exile", "Search cards out, to exile"],
];

type Played = Extract<AnyCommand, { type: "nor.improvise" | "nor.play-paper" }>;

const MOST_REMEMBERED = 6;
/** The cards that each character has played from a real deck, so that a second copy needs no search. */
const playedBefore = remembered<Record<string, { label: string; command: Played }[]>>("nor-played", {});

function play(label: string, command: Played): void {
  function onDone() {
    const others = playedBefore.value[command.player]?.filter((played) => played.label !== label) ?? [];
    const latest = [{ label, command }, ...others].slice(0, MOST_REMEMBERED);
    playedBefore.value = { ...playedBefore.value, [command.player]: latest };
  }
  begin(command, { title: label, confirm: command.type === "nor.improvise", onDone });
}

export function PlayedBefore({ player }: { player: string }) {
  const played = playedBefore.value[player]?.toSorted((a, b) => a.label.localeCompare(b.label));
  if (!played) return null;
  return (
    <fieldset class="row wrap nor-again" aria-label="Play again">
      <span class="label" aria-hidden="true">
        Again
      </span>
      {played.map(({ label, command }) => (
        <Button key={label} kind="line" onClick={() => play(label, command)}>
          <span class="clip">{label}</span>
        </Button>
      ))}
    </fieldset>
  );
}

function Improvise({ player }: { player: string }) {
  const [verb, setVerb] = useState<Deed>("damage");
  const [amount, setAmount] = useState(3);
  const [mana, setMana] = useState(0);
  const [sorcery, setSorcery] = useState(false);
  const counts = verb !== "destroy" && verb !== "hand";
  const label = `${DEEDS.find(([deed]) => deed === verb)?.[1]}${counts ? `: ${amount}` : ""}`;
  return (
    <Form class="form" onSubmit={() => play(label, { type: "nor.improvise", player, verb, amount, mana, sorcery })}>
      <Select label="What it does" value={verb} onChange={setVerb} choices={DEEDS} />
      <div class="form-row">
        {counts && <Counted label="Amount" value={amount} min={1} max={1000} onChange={setAmount} />}
        <Counted label="Mana" value={mana} min={0} max={99} onChange={setMana} />
        <Toggle label="A sorcery" value={sorcery} onChange={setSorcery} />
      </div>
      <Button kind="primary" big type="submit">
        Choose a target
      </Button>
    </Form>
  );
}

export function openImprovise(player: string): void {
  openDialog((close) => (
    <Dialog title="Cast by hand" onClose={close}>
      <Improvise player={player} />
    </Dialog>
  ));
}

function PlayPaper({ player }: { player: string }) {
  const [line, setLine] = useState("");
  const [mana, setMana] = useState(0);
  return (
    <>
      <Form class="form-row" onSubmit={() => play(line, { type: "nor.play-paper", player, line, mana })}>
        <TextField
          label="A creature's numbers"
          placeholder="3/3 flying"
          value={line}
          onChange={setLine}
          maxLength={200}
          required
        />
        <Counted label="Mana" value={mana} min={0} max={99} onChange={setMana} />
        <Button type="submit">Cast it</Button>
      </Form>
      <h3 class="label">Or any card, by a few letters of its name</h3>
      <CardPicker
        compact
        autofocus
        onPick={(card) => play(card.name, { type: "nor.play-paper", player, card: card.key })}
      />
    </>
  );
}

export function openPlayPaper(player: string): void {
  openDialog((close) => (
    <Dialog title="Play a card" onClose={close}>
      <PlayPaper player={player} />
    </Dialog>
  ));
}

function SearchVerbs({ target }: { target: string }) {
  const [count, setCount] = useState(1);
  return (
    <More label="Search it, as if it had a library">
      <div class="form-row">
        <Counted label="Cards" value={count} min={1} max={1000} onChange={setCount} />
        <Verb does={{ type: "nor.search-creature", target, count, place: "graveyard" }}>To the graveyard</Verb>
        <Verb does={{ type: "nor.search-creature", target, count, place: "exile" }}>To exile</Verb>
      </div>
    </More>
  );
}

/** For a commander that its player left somewhere, and for a paper player's, which the table does not know. */
export function CommanderVerbs({ obj }: { obj: GameObjectView }) {
  const { campaign, cards, players } = view.value;
  const legendary = cards[obj.card]?.card.faces[0]?.supertypes?.includes("Legendary");
  const movable = players[obj.controller]?.mine && !obj.token && obj.zone !== "command";
  if (campaign.options.commander !== "command zone" || !movable || !legendary) return null;
  return (
    <Verbs label="As a commander">
      <Verb does={{ type: "move", objects: [obj.id], zone: "command" }}>To the command zone</Verb>
    </Verbs>
  );
}

/** NoR's rows in a figure's menu. */
export function FigureVerbs({ obj }: { obj: GameObjectView }) {
  if (!isNor() || !(obj.id in game.value.figures)) return null;
  return (
    <>
      {view.value.players[obj.controller]?.mine && (
        <Verbs label="No ToHit roll for">
          {(["nobody", "allies", "anyone"] as const).map((whom) => (
            <Verb key={whom} does={{ type: "nor.accept", obj: obj.id, whom }}>
              {capitalized(whom)}
            </Verb>
          ))}
        </Verbs>
      )}
      {obj.power != null && <SearchVerbs target={obj.id} />}
    </>
  );
}
