/** The table between fights: the party, and the GM's ways on. */
import { openPlace } from "../../places/opening";
import { isGm, isSpectator, myPlayers, openPeople, party, seats } from "../../table";
import { Button, classes, EmptyState, Icon, useCall } from "../../ui";
import { startBuilding } from "../builder/build";
import { openPaperCharacter } from "../builder/PaperCharacter";
import { openEncounters } from "../encounters/Encounters";
import { game } from "../game";
import { Pool } from "../Health";
import { openAward, openCallCheck, openEndScene, openSetScene } from "./dialogs";
import { Member } from "./Member";
import { openWorld } from "./World";
import { worldName } from "./worldName";

/** A larger party is shown as faces. */
const MOST_CARDS = 4;

function GmWays() {
  const none = party.value.length === 0;
  return (
    <nav class="row wrap gm-ways on-backdrop" aria-label="For the GM">
      <Button kind={none ? undefined : "primary"} icon="help" disabled={none} onClick={openCallCheck}>
        Call a check
      </Button>
      <Button kind={none ? undefined : "primary"} icon="sword" onClick={openEncounters}>
        Encounters
      </Button>
      <Button icon="raise" disabled={none} onClick={openAward}>
        Give XP
      </Button>
      <Button icon="clock" onClick={openEndScene}>
        End scene or day
      </Button>
      <Button icon="picture" onClick={openPlace}>
        Backdrop
      </Button>
      <Button icon="book" onClick={openWorld}>
        World
      </Button>
      <Button icon="plus" onClick={() => startBuilding()}>
        Add a character
      </Button>
      {party.value.some(({ paper }) => paper) && (
        <Button icon="cards" onClick={openPaperCharacter}>
          Add one with real cards
        </Button>
      )}
    </nav>
  );
}

function NoParty() {
  if (!isGm.value) return <EmptyState title="Nobody has a character yet" />;
  return (
    <EmptyState title="Gather a party">
      <p>Choose the world's sets, then invite your players. Each makes a character in a minute or two.</p>
      <div class="row wrap sparks-first-steps">
        <Button onClick={openWorld}>Choose the sets</Button>
        <Button kind="primary" icon="link" onClick={openPeople}>
          Invite the party
        </Button>
        <Button icon="cards" onClick={openPaperCharacter}>
          We play with real cards
        </Button>
      </div>
    </EmptyState>
  );
}

function StillBuilding() {
  const without = seats.value.filter(
    ({ id, role }) => role === "player" && !party.value.some(({ seat }) => seat === id),
  );
  if (!isGm.value || without.length === 0) return null;
  return (
    <p class="muted" role="status">
      <Icon name="pencil" /> Still without a character: {without.map(({ name }) => name).join(", ")}.
    </p>
  );
}

export function Scene() {
  const { scene, sets } = game.value;
  const known = useCall("card_sets", sets.length ? {} : undefined).data;
  const world = sets.length ? known && worldName(sets, known) : "Starter set";
  const crowded = party.value.length > MOST_CARDS;
  const title = scene.title || `Scene ${scene.number}`;
  return (
    <>
      <header class="sparks-banner on-backdrop">
        <div>
          <span class="label">
            {[`Day ${scene.day}`, scene.title && `Scene ${scene.number}`, world].filter(Boolean).join(" · ")}
          </span>
          <h2>
            {title}{" "}
            {isGm.value && <Button kind="quiet" icon="pencil" label="Change this scene" onClick={openSetScene} />}
          </h2>
          {scene.no_mana && <span class="chip warn">No mana here</span>}
        </div>
        <Pool side="party" />
      </header>
      {isGm.value && <GmWays />}
      {!isSpectator.value && !isGm.value && myPlayers.value.length === 0 && (
        <Button kind="primary" big onClick={() => startBuilding()}>
          Make your character
        </Button>
      )}
      <StillBuilding />
      {party.value.length === 0 && <NoParty />}
      <div class={classes("sparks-party on-backdrop", crowded && "crowded")}>
        {party.value.map((player) => (
          <Member key={player.id} player={player} crowded={crowded} />
        ))}
      </div>
    </>
  );
}
