/** The details of a door, wall or object: what can be done to it and, for the GM, what it is made of. */
import { useState } from "preact/hooks";
import { begin, glowOf, isGm, me, myPrompts, nameOf, offersFor, RuleLink, take } from "../table";
import { Button, classes, Dialog, Form, openDialog, Select, Stepper, TextField, Toggle } from "../ui";
import { brushes, inspected, putDown, type Substance } from "./desk";
import { attack, attackOf, featureOf, figureOf, mapView, mover, play, tapFeature } from "./link";
import { Measure, Rename } from "./MapsDialog";
import { Plate, stateOf } from "./Pieces";
import type { EditFeature, FeatureView } from "./types";

const MATERIALS: [Substance["material"], string][] = [
  ["wood", "Wood"],
  ["plastic", "Plastic"],
  ["stone", "Stone"],
  ["steel", "Steel"],
  ["adamant", "Adamant"],
];

export function SubstanceFields({ value, onChange }: { value: Substance; onChange: (value: Substance) => void }) {
  const { material, inches } = value;
  return (
    <div class="map-fields">
      <Select
        label="Material"
        value={material}
        choices={MATERIALS}
        onChange={(next) => onChange({ material: next, inches })}
      />
      <Measure
        label="Inches"
        value={inches}
        min={0.1}
        max={100000}
        onChange={(next) => onChange({ material, inches: next })}
      />
    </div>
  );
}

function Editor({ id, onClose }: { id: string; onClose: () => void }) {
  const feature = featureOf(id);
  if (!feature) return null;
  const edit = (changes: Partial<EditFeature>) => play({ ...changes, type: "nor.edit-feature", feature: id });
  function erase() {
    play({ type: "nor.erase", features: [id] });
    onClose();
  }
  return (
    <Dialog title={feature.name} onClose={onClose} class="map-dialog">
      <Rename value={feature.name} onChange={(name) => edit({ name })} />
      <SubstanceFields value={feature} onChange={edit} />
      {feature.kind === "door" && (
        <Toggle label="Locked" value={Boolean(feature.locked)} onChange={(locked) => edit({ locked })} />
      )}
      {feature.kind !== "wall" && (
        <Toggle
          label="Hidden from the players"
          value={Boolean(feature.hidden)}
          onChange={(hidden) => edit({ hidden })}
        />
      )}
      <div class="row">
        <Plate feature={feature} />
        <Button class="end" disabled={!feature.damaged} onClick={() => edit({ mend: true })}>
          Mend
        </Button>
        <Button kind="danger" icon="trash" onClick={erase}>
          Erase
        </Button>
      </div>
    </Dialog>
  );
}

function DamageByHand({ feature, onClose }: { feature: FeatureView; onClose: () => void }) {
  const [amount, setAmount] = useState(1);
  const hit = () =>
    begin(
      { type: "nor.hit-object", object: feature.id, amount },
      { title: `Hit ${feature.name}`, subject: feature.id },
    );
  return (
    <Dialog title={`Hit ${feature.name}`} onClose={onClose}>
      <Form onSubmit={hit}>
        <p>
          Give the power or damage of one hit, and the table does the rest. <RuleLink rule="materials" />
        </p>
        <div class="row between">
          <Stepper label="Power" value={amount} min={0} onChange={setAmount} />
          <Button kind="primary" type="submit">
            Hit it
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

export function Inspector({ feature }: { feature: FeatureView }) {
  const { id, name, kind, material, inches, hp, open } = feature;
  const attacker = mover.value?.id ?? me.value?.body ?? "";
  const blow = hp > 0 && attackOf(attacker);
  const offers = offersFor(id);
  const figure = figureOf(attacker);
  const far = hp > 0 && !isGm.value && figure && feature.points.length > 0 && !figure.touches?.includes(id);
  // Only the GM can overrule an offer that is barred, so a player gets the reason in place of its button.
  const usable = offers.filter(({ why_not }) => isGm.value || !why_not);
  const hindrance = usable.length === 0 && offers[0]?.why_not?.text;
  const locked = offers.some((offer) => offer.kind === "locked-door");
  const byHand = isGm.value || myPrompts.value.some(({ question }) => question.topic === "by-hand");
  return (
    <section class="map-panel" aria-label={name}>
      <div class="map-panel-title">
        <b>{name}</b> <Plate feature={feature} />
        <span class="muted">
          {[`${inches}" of ${material}`, inches > 24 && "Solid", ...stateOf(feature)].filter(Boolean).join(" · ")}
        </span>
      </div>
      {hindrance && <span class="small">{hindrance}</span>}
      {usable.map((offer) => (
        <Button
          key={offer.label}
          kind={offer.why_not ? "line" : "primary"}
          title={offer.why_not?.text ?? offer.note}
          onClick={() => take(offer, { onDone: putDown })}
        >
          {offer.label}
        </Button>
      ))}
      {kind === "door" && hp > 0 && isGm.value && (
        <Button icon="door" onClick={() => play({ type: "nor.edit-feature", feature: id, open: !open })}>
          {open ? "Close" : "Open"}
        </Button>
      )}
      {far && (
        <Button kind="primary" onClick={() => play({ type: "nor.walk-up", figure: attacker, feature: id })}>
          Walk up to it
        </Button>
      )}
      {blow && !far && (
        <Button kind={locked && !isGm.value ? "primary" : undefined} icon="sword" onClick={() => attack(blow, id)}>
          <span>
            Attack<span class="wide-only"> with {nameOf(attacker)}</span>
          </span>
        </Button>
      )}
      {hp > 0 && byHand && (
        <Button icon="hand" onClick={() => openDialog((close) => <DamageByHand feature={feature} onClose={close} />)}>
          Hit by hand
        </Button>
      )}
      {isGm.value && (
        <Button
          icon="pencil"
          label={`Edit ${name}`}
          onClick={() => openDialog((close) => <Editor id={id} onClose={close} />)}
        />
      )}
      <Button kind="quiet" icon="close" label="Close the details" onClick={putDown} />
    </section>
  );
}

function NewObject({ onClose }: { onClose: () => void }) {
  const [name, setName] = useState("");
  const [made, setMade] = useState(brushes.value.object);
  function add() {
    play({ type: "nor.build", map: "", pieces: [{ kind: "object", name: name.trim(), ...made }] });
    onClose();
  }
  return (
    <Dialog title="Add an object" onClose={onClose} class="map-dialog">
      <Form onSubmit={add}>
        <TextField label="Name" placeholder="Cellar door" maxLength={80} autofocus value={name} onChange={setName} />
        <SubstanceFields value={made} onChange={setMade} />
        <Button kind="primary" type="submit">
          Add it to the scene
        </Button>
      </Form>
    </Dialog>
  );
}

export function openNewObject(): void {
  openDialog((close) => <NewObject onClose={close} />);
}

/** The objects that are in the scene and on no map. */
export function SceneObjects() {
  const objects = mapView.value?.objects ?? [];
  const open = objects.find(({ id }) => id === inspected.value);
  if (objects.length === 0) return null;
  return (
    <section class="map-objects" aria-label="Objects">
      {objects.map((object) => (
        <button
          key={object.id}
          type="button"
          class={classes("btn", glowOf(object.id).lit && "lit", object.hidden && "chip secret")}
          data-ref={object.id}
          aria-pressed={object === open}
          onClick={() => tapFeature(object)}
        >
          {object.name} <Plate feature={object} />
        </button>
      ))}
      {open && <Inspector feature={open} />}
    </section>
  );
}
