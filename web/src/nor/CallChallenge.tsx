import { useState } from "preact/hooks";
import { begin, loneCharacter, send, WhoOfParty } from "../table";
import { Button, Counted, closeDialogs, Dialog, Form, openDialog, Segmented, TextField, Toggle } from "../ui";
import { heroes, STATS, type Stat } from "./game";

const DIFFICULTIES = [
  [10, "Easy 10"],
  [15, "Hard 15"],
  [20, "Heroic 20"],
] as const;

function ChallengeForm() {
  const [about, setAbout] = useState("");
  const [stat, setStat] = useState<Stat>("BOD");
  const [against, setAgainst] = useState<number>(15);
  const [modifier, setModifier] = useState(2);
  const [opposed, setOpposed] = useState(false);
  const [players, setPlayers] = useState(loneCharacter);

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
      <WhoOfParty value={players} onChange={setPlayers} />
      <Segmented
        label="Stat"
        value={stat}
        onChange={setStat}
        choices={STATS.map(({ stat }) => [stat, stat] as const)}
      />
      <p class="small muted">
        {STATS.find((each) => each.stat === stat)?.use}:{" "}
        {heroes.value.map(({ player, sheet }) => `${player.name} +${sheet.scores[stat] ?? 0}`).join(", ") ||
          "nobody is here yet"}
      </p>
      <Toggle label="Oppose it with a roll of my own" value={opposed} onChange={setOpposed} />
      {opposed ? (
        <Counted label="My modifier" value={modifier} min={-99} max={99} onChange={setModifier} />
      ) : (
        <div class="form-row nor-against">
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

export function openChallenge(): void {
  openDialog((close) => (
    <Dialog title="A Challenge" onClose={close}>
      <ChallengeForm />
    </Dialog>
  ));
}
