/** Ready-made characters. */
import { useState } from "preact/hooks";
import { titleOf, useDocuments } from "../binder";
import { HeroChoices } from "../heroes/HeroChoices";
import { openBringHero, openNewReadyMade, openReadyMade } from "../heroes/opening";
import { isGm, isSpectator, myPlayers, PlayedBy, send } from "../table";
import { Button, Dialog, EmptyState, openDialog } from "../ui";
import { story } from "./story";

function Heroes({ onClose }: { onClose: () => void }) {
  const [seat, setSeat] = useState("");
  const { heroes } = story.value;
  const written = useDocuments("hero").documents;
  return (
    <Dialog title="Ready-made characters" wide onClose={onClose}>
      <PlayedBy value={seat} onChange={setSeat} />
      <HeroChoices
        heroes={heroes}
        onPick={({ id }) => send({ type: "take-hero", hero: id, seat }, { onDone: isGm.value ? undefined : onClose })}
      />
      {heroes.length === 0 && <EmptyState title={isGm.value && !written?.length ? "None yet" : "All are taken"} />}
      {isGm.value && (
        <div class="row wrap">
          <Button icon="plus" onClick={() => openNewReadyMade()}>
            Make one
          </Button>
          {written?.map(({ head }) => (
            <Button key={head.id} kind="quiet" icon="pencil" onClick={() => openReadyMade(head.id)}>
              Edit {titleOf(head)}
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
  if (isSpectator.value || myPlayers.value.length > 0 || isGm.value) return null;
  const offered = story.value.heroes.length > 0;
  return (
    <div class="prep-invitation row wrap">
      <span class="grow">
        {offered ? "This adventure comes with characters who are ready to play." : "Played before?"}
      </span>
      <Button kind="line" icon="door" onClick={openBringHero}>
        Bring a hero
      </Button>
      {offered && (
        <Button kind={story.value.solo ? "line" : "primary"} icon="people" onClick={openHeroes}>
          Take a ready-made character
        </Button>
      )}
    </div>
  );
}
