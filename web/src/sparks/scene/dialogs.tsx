/** What the GM does between and around fights: call a check, give experience, set and end the scene. */
import { useState } from "preact/hooks";
import type { SparksAward, SparksCallCheck } from "../../generated/types";
import { loneCharacter, party, RuleLink, send, WhoOfParty } from "../../table";
import { Button, Counted, Dialog, Form, openDialog, Segmented, TextField, Toggle } from "../../ui";
import { game } from "../game";

interface Props {
  onClose: () => void;
}

type Occasion = NonNullable<SparksAward["occasion"]>;

const DIFFICULTIES = [
  ["average", "Average 1"],
  ["hard", "Hard 2"],
  ["extreme", "Extreme 3"],
] as const;
const OCCASIONS = [
  ["minor", "Minor plot point"],
  ["major", "Major plot point"],
  ["standard", "Encounter"],
  ["hard", "Hard encounter"],
] as const;

function CallCheck({ player, onClose }: Props & { player?: string }) {
  const [players, setPlayers] = useState(player ? [player] : loneCharacter());
  const [title, setTitle] = useState("");
  const [difficulty, setDifficulty] = useState<SparksCallCheck["difficulty"]>("hard");
  const submit = () =>
    send(
      { type: "sparks.call-check", players, title: title.trim() || "The task at hand", difficulty },
      { onDone: onClose },
    );
  return (
    <Dialog title="Call a check" onClose={onClose}>
      <Form onSubmit={submit}>
        <TextField
          label="The task"
          value={title}
          onChange={setTitle}
          placeholder="Force the prison gate"
          maxLength={200}
          autofocus
        />
        <Segmented label="Difficulty" value={difficulty} onChange={setDifficulty} choices={DIFFICULTIES} />
        <WhoOfParty value={players} onChange={setPlayers} />
        <p class="small muted">
          One on-colour common passes any check whose motivation matches, and it is back when the scene ends. Keep the
          checks and the fight in one scene if they are to cost anything. <RuleLink rule="paying-for-a-check" />
        </p>
        <Button type="submit" kind="primary" big disabled={players.length === 0}>
          {players.length > 0 ? "Call it" : "Choose who makes it"}
        </Button>
      </Form>
    </Dialog>
  );
}

function Award({ onClose }: Props) {
  const [occasion, setOccasion] = useState<Occasion>("minor");
  const [typed, setTyped] = useState<number>();
  const [players, setPlayers] = useState(party.value.map(({ id }) => id));
  const xp = typed ?? game.value.gm?.awards[occasion] ?? 1;
  function choose(next: Occasion) {
    setOccasion(next);
    setTyped(undefined);
  }
  return (
    <Dialog title="Give experience" onClose={onClose}>
      <Form onSubmit={() => send({ type: "sparks.award", occasion, xp, players }, { onDone: onClose })}>
        <Segmented label="Occasion" value={occasion} onChange={choose} choices={OCCASIONS} />
        <Counted label="XP each" value={xp} onChange={setTyped} min={-99} max={999} />
        <WhoOfParty value={players} onChange={setPlayers} />
        <Button type="submit" kind="primary" big disabled={players.length === 0}>
          Give it
        </Button>
      </Form>
    </Dialog>
  );
}

function EndScene({ onClose }: Props) {
  const [xp, setXp] = useState(game.value.gm?.earned ?? 0);
  const [newDay, setNewDay] = useState(false);
  const [title, setTitle] = useState("");
  return (
    <Dialog title={`End scene ${game.value.scene.number}`} onClose={onClose}>
      <Form onSubmit={() => send({ type: "sparks.end-scene", xp, new_day: newDay, title }, { onDone: onClose })}>
        <p class="muted">
          Everyone stands up, and cards come back, except Rares discarded in this scene.{" "}
          <RuleLink rule="scenes-and-discards" />
        </p>
        <Counted label="XP each" value={xp} onChange={setXp} min={0} max={999} />
        <Toggle label="A new day begins" hint="Party Health goes back to 20." value={newDay} onChange={setNewDay} />
        <TextField
          label="The next scene"
          value={title}
          onChange={setTitle}
          placeholder="Its title, if you like"
          maxLength={200}
        />
        <Button type="submit" kind="primary" big>
          End the scene
        </Button>
      </Form>
    </Dialog>
  );
}

function SetScene({ onClose }: Props) {
  const { scene } = game.value;
  const [title, setTitle] = useState(scene.title);
  const [noMana, setNoMana] = useState(scene.no_mana);
  const [mostX, setMostX] = useState(scene.most_x);
  const changed = <Value,>(value: Value, old: Value) => (value === old ? null : value);
  const changes = {
    title: changed(title, scene.title),
    no_mana: changed(noMana, scene.no_mana),
    most_x: changed(mostX, scene.most_x),
  };
  return (
    <Dialog title="This scene" onClose={onClose}>
      <Form onSubmit={() => send({ type: "sparks.set-scene", ...changes }, { onDone: onClose })}>
        <TextField label="Title" value={title} onChange={setTitle} maxLength={200} autofocus />
        <Toggle label="No mana here" hint="Nothing can be cast outside a fight." value={noMana} onChange={setNoMana} />
        <Counted
          label="The most that X can be"
          hint="outside a fight"
          value={mostX}
          onChange={setMostX}
          min={0}
          max={99}
        />
        <Button type="submit" kind="primary" big>
          Save
        </Button>
      </Form>
    </Dialog>
  );
}

export const openCallCheck = () => openDialog((close) => <CallCheck onClose={close} />);
export const openCallCheckFor = (player: string) =>
  openDialog((close) => <CallCheck player={player} onClose={close} />);
export const openAward = () => openDialog((close) => <Award onClose={close} />);
export const openEndScene = () => openDialog((close) => <EndScene onClose={close} />);
export const openSetScene = () => openDialog((close) => <SetScene onClose={close} />);
