/** The table between fights: the party, and the GM's ways on. */
import type { PlayerView } from "../../generated/types";
import {
  glowOf,
  isGm,
  isSpectator,
  lookOf,
  me,
  myPlayers,
  openPeople,
  Permanents,
  party,
  seats,
  send,
  Target,
  view,
} from "../../table";
import {
  Art,
  Button,
  CardFrame,
  capitalized,
  classes,
  confirmFirst,
  counted,
  EmptyState,
  Icon,
  isPhone,
  MenuButton,
} from "../../ui";
import { startBuilding } from "../builder/build";
import { openPaperCharacter } from "../builder/PaperCharacter";
import { openEncounters } from "../encounters/Encounters";
import { game } from "../game";
import { Pool } from "../Health";
import { awayCards, Face, FirstTap, States } from "../parts";
import { printCharacters } from "../print";
import { openNamePet } from "../RealCards";
import { openAward, openCallCheck, openCallCheckFor, openEndScene, openSetScene } from "./dialogs";
import { openShop } from "./Shop";
import { openWorld } from "./World";

const UPGRADES = ["", ", upgraded", ", upgraded twice"];

function Member({ player }: { player: PlayerView }) {
  const [body, sheet, look] = [view.value.things[player.body], game.value.sheets[player.id], lookOf(player.body)];
  if (!body || !sheet || !look) return null;
  const { lit, aimable } = glowOf(body.id);
  const retire = () => send({ type: "sparks.remove-character", player: player.id });
  return (
    <section class={classes("sparks-member", me.value === player && "held")} aria-label={player.name}>
      <FirstTap thing={body}>
        <Target of={body.id}>
          <span class="sr-only">{player.name} </span>
          {isPhone.value ? (
            <Face thing={body} size={52} lit={lit && aimable} />
          ) : (
            <CardFrame {...look} lit={lit && aimable} />
          )}
        </Target>
      </FirstTap>
      <div class="col grow">
        <div>
          <h3>{player.name}</h3>
          <p class="small muted">
            {[
              isPhone.value && look.stats,
              `${capitalized(sheet.bonus)}${UPGRADES[sheet.level]}`,
              `${sheet.xp} XP`,
              player.paper ? "real cards" : `${counted(player.counts.hand ?? 0, "card")} in hand`,
            ]
              .filter(Boolean)
              .join(" · ")}
          </p>
        </div>
        <div class="sparks-states">
          <States thing={body} />
          {awayCards(player).map(({ id, name, badges = [] }) => (
            <span key={id} class="chip">
              <Icon name="clock" /> {name}: {badges[0]?.toLowerCase()}
            </span>
          ))}
        </div>
        <Permanents player={player} strips />
        {player.mine && (
          <div class="row wrap sparks-member-buttons">
            {isGm.value && (
              <Button kind="line" label={`Call a check for ${player.name}`} onClick={() => openCallCheckFor(player.id)}>
                Check
              </Button>
            )}
            <Button
              kind={sheet.xp > 0 && !sheet.why_not_shop && !isGm.value ? "primary" : "line"}
              onClick={() => openShop(player.id)}
            >
              Spend XP
            </Button>
            <MenuButton
              kind="quiet"
              icon="more"
              label={`More for ${player.name}`}
              items={[
                {
                  label: "Make a different character…",
                  icon: "pencil",
                  run: () => startBuilding({ replaces: player.id, name: player.name }),
                },
                player.paper &&
                  sheet.bonus === "wilder" && {
                    label: "Change the pet…",
                    icon: "cards",
                    run: () => openNamePet(player),
                  },
                { label: "Print the character sheet", icon: "print", run: () => printCharacters([player]) },
                isGm.value && {
                  label: "Retire from the party",
                  icon: "trash",
                  danger: true,
                  run: () =>
                    confirmFirst(
                      `Retire ${player.name}?`,
                      "Their cards and experience go with them.",
                      "Retire",
                      retire,
                    ),
                },
              ]}
            />
          </div>
        )}
      </div>
    </section>
  );
}

function GmWays() {
  const none = party.value.length === 0;
  return (
    <nav class="row wrap" aria-label="For the GM">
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
  const mineFirst = party.value.toSorted((a, b) => Number(b.mine) - Number(a.mine));
  const title = scene.title || `Scene ${scene.number}`;
  return (
    <>
      <header class="sparks-banner">
        <Art name={`${title} ${scene.day}`} colors={"GUWRB".charAt(scene.number % 5)} typeLine="Land" />
        <div class="grow">
          <span class="label">
            {[`Day ${scene.day}`, scene.title && `Scene ${scene.number}`, sets.join(", ") || "Starter set"]
              .filter(Boolean)
              .join(" · ")}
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
      <div class="sparks-party">
        {mineFirst.map((player) => (
          <Member key={player.id} player={player} />
        ))}
      </div>
    </>
  );
}
