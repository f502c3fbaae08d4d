/** Who is in the scene, when there is no map to stand them on. */
import type { ThingView } from "../generated/types";
import { glowOf, isGm, nameOf, offersFor, openPick, statesOf, Target, view } from "../table";
import { classes, Figure, Icon } from "../ui";
import { game } from "./game";

function isFoe(thing: ThingView): boolean {
  return view.value.players[thing.controller]?.side === "enemy";
}

function Standing({ thing }: { thing: ThingView }) {
  const vitals = game.value.figures[thing.id];
  if (!vitals) return null;
  const { lit, aimable, picked, whyNot } = glowOf(thing.id);
  const numbers = thing.power == null ? "" : `${thing.power}/${thing.toughness}/`;
  const readied = game.value.readied.find(({ attacker }) => attacker === thing.id);
  const states = [
    ...statesOf(thing).filter((state) => state !== thing.name),
    ...(readied ? [`Will attack ${nameOf(readied.target)}`] : []),
  ];
  const spoken = [
    isFoe(thing) ? "enemy" : "ally",
    thing.hidden && "hidden from the players",
    aimable && (lit ? "can be picked" : whyNot),
  ];
  return (
    <Target
      of={thing.id}
      class={classes("nor-figure", thing.tapped && "tapped", picked && "picked")}
      drag={!openPick() && offersFor(thing.id).length > 0}
    >
      <Figure
        name={thing.name}
        colors={thing.colors || game.value.characters[thing.owner]?.colors}
        foe={isFoe(thing)}
        hidden={thing.hidden}
        down={vitals.unconscious}
        lit={lit || picked}
      />
      <b class="clip">
        {thing.hidden && <Icon name="eyeOff" />} {thing.name}
        <span class="sr-only">, {spoken.filter(Boolean).join(", ")}</span>
      </b>
      <span class="plate">
        {numbers}
        <span class={classes(vitals.health < vitals.most && "hurt")}>{vitals.health}</span>
      </span>
      <span class="small muted nor-states">{[...(thing.keywords ?? []), ...states].join(" · ")}</span>
    </Target>
  );
}

function Rank({ label, things, empty }: { label: string; things: ThingView[]; empty: string }) {
  return (
    <section class="nor-rank" aria-label={label}>
      <h2 class="label">{label}</h2>
      <div class="things">
        {things.map((thing) => (
          <Standing key={thing.id} thing={thing} />
        ))}
      </div>
      {things.length === 0 && <p class="muted">{empty}</p>}
    </section>
  );
}

/** `brief` makes it one row over the piles, which is left out when only the party's Tokens would be in it. */
export function Roster({ brief }: { brief?: boolean }) {
  const things = Object.keys(game.value.figures).flatMap((id) => view.value.things[id] ?? []);
  const [foes, friends] = [things.filter(isFoe), things.filter((thing) => !isFoe(thing))];
  if (brief) {
    const company = things.length > Object.keys(game.value.characters).length;
    return company ? (
      <div class="nor-roster brief">
        <Rank label="In the scene" things={[...friends, ...foes]} empty="" />
      </div>
    ) : null;
  }
  return (
    <div class="nor-roster">
      <Rank
        label="Opposition"
        things={foes}
        empty={isGm.value ? "Nobody yet. Use “Add enemies” for monsters and townsfolk alike." : "Nobody in sight."}
      />
      <Rank label="The party" things={friends} empty="Nobody has made a character yet." />
    </div>
  );
}
