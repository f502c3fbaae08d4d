/** A new person in one step: a name and a trait are there already, and Enter puts them on stage. */
import { useEffect, useState } from "preact/hooks";
import { saveNew } from "../binder";
import type { Card } from "../generated/types";
import { PictureField } from "../pictures";
import { send } from "../table";
import {
  Button,
  CardFrame,
  call,
  Dialog,
  Form,
  openDialog,
  Problem,
  randomId,
  TextField,
  Toggle,
  useAction,
} from "../ui";

const isCreature = (card?: Card) => card?.faces[0]?.types?.includes("Creature") ?? false;

function MakeUp({ onClose }: { onClose: () => void }) {
  const [person, setPerson] = useState({ name: "", trait: "", wants: "", portrait: "" });
  const [page] = useState(randomId);
  const [card, setCard] = useState<Card>();
  const [fightsAsCard, setFightsAsCard] = useState(true);
  const change = (changes: Partial<typeof person>) => setPerson((was) => ({ ...was, ...changes }));
  const suggest = useAction(async (only?: "name" | "trait" | "wants") => {
    const idea = await call("suggest_person", {});
    // The first suggestion fills only what has not been typed meanwhile.
    if (only) change({ [only]: idea[only] });
    else
      setPerson((was) => ({
        ...was,
        name: was.name || idea.name,
        trait: was.trait || idea.trait,
        wants: was.wants || idea.wants,
      }));
  });
  const draw = useAction(async (creature: boolean) => setCard(await call("random_card", { creature })));
  useEffect(() => void suggest.run(), []);
  const name = person.name.trim();
  const keep = useAction(async (onStage: boolean) => {
    if (!name) throw new Error("Give them a name.");
    const { trait, wants, portrait } = person;
    const notes = [trait, wants && `> [!secret] Wants\n> ${wants}`, card && `> [!secret] Drawn\n> [[${card.name}]]`];
    const text = notes.filter(Boolean).join("\n\n");
    await saveNew(page, {
      type: "page",
      kind: "person",
      title: name,
      text,
      portrait,
      card: fightsAsCard && isCreature(card) ? card?.key : "",
    });
    onClose();
    if (onStage) await send({ type: "put-on-stage", person: { page, name, portrait } });
  });
  const field = (key: "name" | "trait" | "wants", label: string) => (
    <div class="people-idea">
      <TextField
        label={label}
        value={person[key]}
        maxLength={200}
        autofocus={key === "name"}
        onChange={(value) => change({ [key]: value })}
      />
      <Button
        kind="line"
        icon="die"
        data-repeats
        label={`Another ${key === "wants" ? "want" : key}`}
        onClick={() => suggest.run(key)}
      />
    </div>
  );
  return (
    <Dialog
      title="Make up a person"
      onClose={onClose}
      footer={
        <>
          <Button kind="line" onClick={() => keep.run(false)}>
            Keep for later
          </Button>
          <Button kind="primary" icon="eye" onClick={() => keep.run(true)}>
            Put on stage
          </Button>
        </>
      }
    >
      <Form onSubmit={() => keep.run(true)}>
        {field("name", "Name")}
        {field("trait", "Trait")}
        {field("wants", "Wants")}
        <button type="submit" hidden />
      </Form>
      <p class="small muted">Players see the name and portrait. The rest goes on your own page in the journal.</p>
      <PictureField portrait name={name} value={person.portrait} onChange={(portrait) => change({ portrait })} />
      <div class="row wrap">
        <Button kind="line" icon="cards" data-repeats onClick={() => draw.run(true)}>
          Draw a creature
        </Button>
        <Button kind="line" icon="shuffle" data-repeats onClick={() => draw.run(false)}>
          Draw any card
        </Button>
      </div>
      {card && (
        <div class="people-drawn" ref={(element) => element?.scrollIntoView({ block: "nearest" })}>
          <CardFrame card={card} full />
          {isCreature(card) ? (
            <Toggle label="They fight as this card" value={fightsAsCard} onChange={setFightsAsCard} />
          ) : (
            <p class="small muted">Is it their trade, their trouble or their secret? Only you see it.</p>
          )}
        </div>
      )}
      <Problem>{keep.error ?? draw.error ?? suggest.error}</Problem>
    </Dialog>
  );
}

export function openMakeUp(): void {
  openDialog((close) => <MakeUp onClose={close} />);
}
