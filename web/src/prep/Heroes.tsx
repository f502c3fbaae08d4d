/** Ready-made characters. */
import { useState } from "preact/hooks";
import { setTrashed } from "../binder";
import type { HeroView } from "../generated/types";
import { isGm, isSpectator, myPlayers, PlayedBy, send } from "../table";
import { Art, Button, Dialog, EmptyState, openDialog, Pips } from "../ui";
import { story } from "./story";

export function HeroChoices(props: { heroes: HeroView[]; disabled?: boolean; onPick: (hero: HeroView) => void }) {
  return (
    <div class="prep-heroes">
      {props.heroes.map((hero) => (
        <button
          key={hero.id}
          type="button"
          class="prep-hero"
          disabled={props.disabled}
          onClick={() => props.onPick(hero)}
        >
          <Art name={hero.name} colors={hero.colors} typeLine="Human" />
          <span class="col">
            <b class="serif">
              {hero.name} <Pips cost={hero.colors} />
            </b>
            <small>{hero.summary}</small>
            <span>{hero.pitch}</span>
          </span>
        </button>
      ))}
    </div>
  );
}

function Heroes({ onClose }: { onClose: () => void }) {
  const [seat, setSeat] = useState("");
  const { heroes } = story.value;
  return (
    <Dialog title="Ready-made characters" wide onClose={onClose}>
      <PlayedBy value={seat} onChange={setSeat} />
      <HeroChoices
        heroes={heroes}
        onPick={({ id }) => send({ type: "take-hero", hero: id, seat }, { onDone: isGm.value ? undefined : onClose })}
      />
      {heroes.length === 0 && <EmptyState title="All are taken" />}
      {isGm.value && (
        <div class="row wrap">
          {heroes.map(({ id, name }) => (
            <Button key={id} kind="quiet" icon="trash" onClick={() => setTrashed({ id, title: name }, true)}>
              Put {name} away
            </Button>
          ))}
        </div>
      )}
    </Dialog>
  );
}

export function openHeroes(): void {
  openDialog((close) => <Heroes onClose={close} />);
}

export function HeroInvitation() {
  if (isSpectator.value || myPlayers.value.length > 0 || isGm.value || story.value.heroes.length === 0) return null;
  return (
    <div class="prep-invitation row wrap">
      <span class="grow">This adventure comes with characters who are ready to play.</span>
      <Button kind="primary" icon="people" onClick={openHeroes}>
        Take a ready-made character
      </Button>
    </div>
  );
}
