/** The GM's ready-made characters: making one of a character or a shelved hero, and changing how it is offered. */
import { useState } from "preact/hooks";
import { type BodyOf, SaveNotices, SaveStatus, setTrashed, useEditing } from "../binder";
import { PictureField } from "../pictures";
import { party, view } from "../table";
import { Button, call, Dialog, Problem, Select, TextField, toast, useAction } from "../ui";
import { useShelvedHeroes } from "./Shelved";

const PITCH = { label: "Pitch", hint: "A line or two, for players who are choosing.", rows: 3, maxLength: 1000 };

export function MakeReadyMade({ player, onClose }: { player?: string; onClose: () => void }) {
  const shelf = useShelvedHeroes(view.value.campaign.game);
  const sources = [
    ...party.value.map(({ id, name }) => ({ id, name, where: "in the party", from: { player: id } })),
    ...(shelf.heroes ?? []).map(({ id, name }) => ({ id, name, where: "on the shelf", from: { shelved: id } })),
  ];
  const [chosen, setChosen] = useState(player);
  const [name, setName] = useState("");
  const [pitch, setPitch] = useState("");
  const source = sources.find(({ id }) => id === chosen) ?? sources[0];
  const make = useAction(async () => {
    if (!source) return;
    const made = await call("make_ready_made", { ...source.from, name: name.trim() || source.name, pitch });
    toast(`${made.name} is on offer`);
    onClose();
  });
  return (
    <Dialog
      title="A new ready-made character"
      onClose={onClose}
      footer={
        <Button kind="primary" disabled={!source} onClick={() => make.run()}>
          Put it on offer
        </Button>
      }
    >
      <p class="muted">
        It is a copy, with the same cards, stash and portrait. Players can take it, and it goes into the adventure's
        file.
      </p>
      {source ? (
        <>
          <Select
            label="A copy of"
            value={source.id}
            onChange={setChosen}
            choices={sources.map((it) => [it.id, `${it.name}, ${it.where}`])}
          />
          <TextField label="Name" placeholder={source.name} maxLength={60} value={name} onChange={setName} />
          <TextField {...PITCH} value={pitch} onChange={setPitch} />
        </>
      ) : (
        shelf.heroes && <p>First make a character at this table, or put one on the shelf.</p>
      )}
      <Problem>{make.error ?? shelf.error}</Problem>
    </Dialog>
  );
}

const BLANK: BodyOf<"hero"> = { type: "hero", hero: { type: "nor.hero", name: "" } };

export function EditReadyMade({ id, onClose }: { id: string; onClose: () => void }) {
  const editing = useEditing(id, BLANK, { finishes: true });
  const hero = editing.loaded ? editing.body.hero : undefined;
  const change = (part: { name?: string; pitch?: string; portrait?: string }) =>
    editing.change((body) => ({ ...body, hero: { ...body.hero, ...part } }));
  return (
    <Dialog
      title="Ready-made character"
      onClose={onClose}
      footer={
        hero && (
          <>
            <SaveStatus editing={editing} />
            <Button kind="quiet" icon="trash" onClick={() => setTrashed({ id, title: hero.name }, true).then(onClose)}>
              Put away
            </Button>
          </>
        )
      }
    >
      <SaveNotices editing={editing} />
      {hero && (
        <>
          <PictureField portrait name={hero.name} value={hero.portrait} onChange={(portrait) => change({ portrait })} />
          <TextField label="Name" maxLength={60} value={hero.name} onChange={(name) => change({ name })} />
          <TextField {...PITCH} value={hero.pitch ?? ""} onChange={(pitch) => change({ pitch })} />
          <p class="small muted">To change its cards, take it, change the character, and make a new one of that.</p>
        </>
      )}
    </Dialog>
  );
}
