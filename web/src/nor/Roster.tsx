/** Who is in the scene, when there is no map to stand them on. */
import type { ThingView } from "../generated/types";
import { attack, attackOn, captionOf, colorsOf } from "../map/link";
import {
  draft,
  glowOf,
  isGm,
  lookOf,
  nameOf,
  offersFor,
  openMenu,
  openPick,
  statesOf,
  tap,
  touchable,
  view,
} from "../table";
import { classes, Figure, Icon, isPhone, usePeek } from "../ui";
import { game, gmPlaysDeck, inFight, isFoe } from "./game";

function Standing({ thing }: { thing: ThingView }) {
  const vitals = game.value.figures[thing.id];
  const peek = usePeek(lookOf(thing.id), () => openMenu(thing.id));
  if (!vitals) return null;
  const blow = inFight.value && !draft.value && !openPick() ? attackOn(thing.id) : undefined;
  const { lit, aimable, picked, whyNot } = glowOf(thing.id);
  const shown = isPhone.value ? captionOf(thing.id) : thing.name;
  const numbers = thing.power == null ? "" : `${thing.power}/${thing.toughness}/`;
  const readied = game.value.readied.find(({ attacker }) => attacker === thing.id);
  const states = [
    ...statesOf(thing).filter((state) => state !== thing.name && !(vitals.unconscious && state === "Tapped")),
    ...(readied ? [`Will attack ${nameOf(readied.target)}`] : []),
  ];
  const spoken = [
    isFoe(thing.id) ? "enemy" : "ally",
    thing.hidden && "hidden from the players",
    aimable && (lit ? "can be picked" : whyNot),
  ];
  return (
    <button
      type="button"
      class={classes("target nor-figure", thing.tapped && "tapped", picked && "picked")}
      aria-pressed={picked}
      {...peek}
      {...touchable(thing.id, { drag: !openPick() && offersFor(thing.id).length > 0 })}
      onClick={() => (blow ? attack(blow, thing.id) : tap(thing.id))}
    >
      <Figure
        name={shown}
        colors={colorsOf(thing.id)}
        foe={isFoe(thing.id)}
        hidden={thing.hidden}
        down={vitals.unconscious}
        lit={(lit && (aimable || inFight.value)) || picked || Boolean(blow)}
      />
      <b class="clip">
        {thing.hidden && <Icon name="eyeOff" />} <span aria-hidden="true">{shown}</span>
        <span class="sr-only">{[thing.name, ...spoken].filter(Boolean).join(", ")}</span>
      </b>
      <span class="plate">
        {numbers}
        <span class={classes(vitals.health < vitals.most && "hurt")}>{vitals.health}</span>
      </span>
      <span class="small muted nor-states">{[...(thing.keywords ?? []), ...states].join(" · ")}</span>
    </button>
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

function noFoes(): string {
  if (isGm.value) return "Nobody yet. Use “Add enemies” for monsters and townsfolk alike.";
  return gmPlaysDeck.value && inFight.value ? "No creatures, so the GM's life is open to attack." : "Nobody in sight.";
}

/** `brief` makes it one row over the piles, which is left out when only the party's Tokens would be in it. */
export function Roster({ brief }: { brief?: boolean }) {
  const things = Object.keys(game.value.figures).flatMap((id) => view.value.things[id] ?? []);
  const [foes, friends] = [things.filter(({ id }) => isFoe(id)), things.filter((thing) => !isFoe(thing.id))];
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
      <Rank label="Opposition" things={foes} empty={noFoes()} />
      <Rank
        label="The party"
        things={friends}
        empty={
          isGm.value
            ? "Invite your players, or use “Add a character” to play them on this screen."
            : "Nobody has made a character yet."
        }
      />
    </div>
  );
}
