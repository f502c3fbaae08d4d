/** The GM's row of buttons, the offer of a fight, and the dialogs behind them. */
import { useState } from "preact/hooks";
import { pickCard } from "../cards";
import { DeckEditor } from "../decks/DeckEditor";
import type { Card, ThingView } from "../generated/types";
import { begin, isGm, me, NameOrMakeUp, RuleLink, send, Verbs, view, type Wanted } from "../table";
import {
  Button,
  closeDialogs,
  confirmFirst,
  Dialog,
  Form,
  Icon,
  MenuButton,
  openDialog,
  Segmented,
  TextField,
  Toggle,
} from "../ui";
import { openImprovise } from "./ByHand";
import { openHabits } from "./characterMenu";
import { game, heroes, inFight, isNor, party, STATS, type Stat } from "./game";
import { OfferButton } from "./OfferButton";
import { Counted } from "./PaperSheet";
import { printCharacters } from "./Printouts";

const DIFFICULTIES = [
  [10, "Easy 10"],
  [15, "Hard 15"],
  [20, "Heroic 20"],
] as const;
const NOT_A_LAND = "-t:land";

function ChallengeForm() {
  const [about, setAbout] = useState("");
  const [stat, setStat] = useState<Stat>("BOD");
  const [against, setAgainst] = useState<number>(15);
  const [modifier, setModifier] = useState(2);
  const [opposed, setOpposed] = useState(false);
  const [players, setPlayers] = useState(party.value.length === 1 ? party.value.map(({ id }) => id) : []);

  function call() {
    const command = {
      type: "nor.challenge",
      players,
      stat,
      about,
      opposed,
      against: opposed ? modifier : against,
    } as const;
    if (opposed && players.length) begin(command, { title: "Roll to oppose" });
    else void send(command, { onDone: closeDialogs });
  }

  return (
    <Form class="form" onSubmit={call}>
      <TextField
        label="What is at stake"
        placeholder="Talk the ferryman round"
        value={about}
        onChange={setAbout}
        maxLength={200}
        autofocus
      />
      <fieldset class="row wrap" aria-label="Who faces it">
        {party.value.map(({ id, name }) => (
          <Toggle
            key={id}
            label={name}
            value={players.includes(id)}
            onChange={(on) => setPlayers(on ? [...players, id] : players.filter((other) => other !== id))}
          />
        ))}
      </fieldset>
      <Segmented
        label="Stat"
        value={stat}
        onChange={setStat}
        choices={STATS.map(({ stat }) => [stat, stat] as const)}
      />
      <Toggle label="Oppose it with a roll of my own" value={opposed} onChange={setOpposed} />
      {opposed ? (
        <Counted label="My modifier" value={modifier} min={-99} max={99} onChange={setModifier} />
      ) : (
        <div class="form-row">
          <Counted label="Against" value={against} min={1} max={99} onChange={setAgainst} />
          <Segmented label="Difficulty" value={against} onChange={setAgainst} choices={DIFFICULTIES} />
        </div>
      )}
      <Button kind="primary" big type="submit" icon="die">
        Call for the roll
      </Button>
    </Form>
  );
}

function openChallenge(): void {
  openDialog((close) => (
    <Dialog title="A Challenge" onClose={close}>
      <ChallengeForm />
    </Dialog>
  ));
}

function EnemyForm() {
  const [count, setCount] = useState(1);
  const [hidden, setHidden] = useState(false);
  const [spells, setSpells] = useState<Card[]>([]);
  const add = (what: Wanted) =>
    send(
      { type: "nor.add-enemy", count, hidden, spells: spells.map(({ key }) => key), ...what },
      { onDone: closeDialogs },
    );
  return (
    <>
      <div class="form-row">
        <Counted label="How many" value={count} min={1} max={100} onChange={setCount} />
        <Toggle label="Hidden" value={hidden} onChange={setHidden} />
        <Button
          icon="bolt"
          onClick={() => pickCard("A spell for each", (card) => setSpells([...spells, card]), { within: NOT_A_LAND })}
        >
          With a spell
        </Button>
        {spells.map(({ name }, index) => (
          <Button key={index} kind="line" icon="close" onClick={() => setSpells(spells.toSpliced(index, 1))}>
            {name}
          </Button>
        ))}
      </div>
      <NameOrMakeUp example="Ogre 4/4 trample" within="t:creature or t:planeswalker" onAdd={add} />
    </>
  );
}

function openEnemies(): void {
  openDialog((close) => (
    <Dialog title="Add enemies" onClose={close}>
      <EnemyForm />
    </Dialog>
  ));
}

export function openGmDeck(): void {
  openDialog((close) => (
    <Dialog title="The GM's deck" wide onClose={close}>
      <DeckEditor onUse={(deck) => send({ type: "nor.give-gm-deck", deck }, { onDone: closeDialogs })} />
    </Dialog>
  ));
}

function newSession(): void {
  const consequence = "Everyone's cards are shuffled and dealt afresh, AP refills, and changed decks take effect.";
  confirmFirst("Start a new game session?", consequence, "Start it", () => void send({ type: "nor.new-session" }));
}

/** In a roster creature's menu. */
export function EnemyVerbs({ thing }: { thing: ThingView }) {
  if (!isNor() || !isGm.value || thing.controller !== game.value.opposition || !(thing.id in game.value.figures))
    return null;
  const give = (card: Card) =>
    send({ type: "nor.give-spell", caster: thing.id, card: card.key }, { onDone: closeDialogs });
  return (
    <Verbs label="On the roster">
      <Button icon="bolt" onClick={() => pickCard(`A spell for ${thing.name}`, give, { within: NOT_A_LAND })}>
        Give it a spell
      </Button>
    </Verbs>
  );
}

function Triggers() {
  const { triggers } = game.value;
  if (triggers.length === 0) return null;
  return (
    <div class="nor-trigger" role="status">
      <Icon name="eyeOff" />
      <p class="grow">
        <b>This could start a fight.</b> {triggers.join(" ")} <RuleLink rule="triggers" />
      </p>
      <OfferButton offer="start-fight" kind="primary" icon="sword" />
      <OfferButton offer="stay-passive" kind="quiet" />
    </div>
  );
}

export function GmTools() {
  const { opposition, triggers, session } = game.value;
  const playsDeck = view.value.campaign.options.opposition === "deck";
  const holdsAnother = me.value?.id !== opposition;
  return (
    <>
      <div class="row wrap nor-gm-tools">
        <Button icon="plus" onClick={openEnemies}>
          Add enemies
        </Button>
        <Button icon="die" onClick={openChallenge}>
          Challenge
        </Button>
        {triggers.length === 0 && <OfferButton offer="start-fight" icon="sword" />}
        <OfferButton offer="end-fight" icon="shield" />
        {holdsAnother && <OfferButton offer={inFight.value ? "next-phase" : "next-turn"} icon="play" />}
        <MenuButton
          kind="quiet"
          icon="more"
          label="More for the GM"
          items={[
            { label: "Cast by hand: a trap or a hazard", icon: "bolt", run: () => openImprovise(opposition) },
            playsDeck && { label: "Choose the GM's deck", icon: "cards", run: openGmDeck },
            { label: "What the table asks", icon: "settings", run: () => openHabits(opposition) },
            { label: "Print the party's sheets and Tokens", icon: "print", run: () => printCharacters(heroes.value) },
            { label: "Start a new game session", icon: "clock", hint: `This is ${session}`, run: newSession },
          ]}
        />
      </div>
      <Triggers />
    </>
  );
}
