/** Who is in the scene, when there is no map to stand them on. */

import type { GameObjectView } from "../generated/types";
import { looksOf } from "../heroes/portraits";
import { attack, attackOn, captionOf, colorsOf, shownHealth } from "../map/link";
import { unnumbered } from "../map/shortName";
import { Portrait } from "../pictures";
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
import { classes, Icon, isPhone, usePeek } from "../ui";
import { game, gmPlaysDeck, inFight, isFoe } from "./game";

/** A rank of more figures than this is drawn smaller, under short names. */
const MOST_AT_EASE = 4;
const MOST_IN_BRIEF = 6;

function Standing({ obj, crowded, terse }: { obj: GameObjectView; crowded: boolean; terse: boolean }) {
  const vitals = game.value.figures[obj.id];
  const peek = usePeek(lookOf(obj.id), () => openMenu(obj.id));
  if (!vitals) return null;
  const health = shownHealth(obj.id, vitals.health);
  const blow = inFight.value && !draft.value && !openPick() ? attackOn(obj.id) : undefined;
  const { lit, aimable, picked, whyNot } = glowOf(obj.id);
  const shown = isPhone.value || crowded ? captionOf(obj.id) : obj.name;
  const numbers = obj.power == null ? "" : `${obj.power}/${obj.toughness}/`;
  const readied = game.value.readied.find(({ attacker }) => attacker === obj.id);
  const states = [
    ...statesOf(obj).filter((state) => state !== obj.name && !(vitals.unconscious && state === "Tapped")),
    ...(readied ? [`Will attack ${nameOf(readied.target)}`] : []),
  ];
  const keywords = obj.keywords ?? [];
  // Where room is short, the plate and the keywords already show a fight's twists, and the plate who is out cold.
  const goesWithoutSaying = (state: string) =>
    ((isPhone.value || crowded) && state.endsWith(" for this fight")) || (crowded && state === "Unconscious");
  const notes = [...(terse ? [] : keywords), ...states.filter((it) => !goesWithoutSaying(it))].join(" · ");
  const spoken = [
    isFoe(obj.id) ? "enemy" : "ally",
    ...(terse ? keywords : []),
    ...states.filter(goesWithoutSaying),
    obj.hidden && "hidden from the players",
    aimable && (lit ? "can be picked" : whyNot),
  ];
  return (
    <button
      type="button"
      class={classes("target nor-figure", obj.tapped && "tapped", picked && "picked")}
      aria-pressed={picked}
      {...peek}
      {...touchable(obj.id, { drag: !openPick() && offersFor(obj.id).length > 0 })}
      onClick={() => (blow ? attack(blow, obj.id) : tap(obj.id))}
    >
      <Portrait
        {...looksOf(obj.id)}
        name={shown}
        colors={colorsOf(obj.id)}
        foe={isFoe(obj.id)}
        hidden={obj.hidden}
        down={vitals.unconscious}
        lit={(lit && (aimable || inFight.value)) || picked || Boolean(blow)}
      />
      <b class="clip on-glass">
        {obj.hidden && <Icon name="eyeOff" />} <span aria-hidden="true">{terse ? unnumbered(shown) : shown}</span>
        <span class="sr-only">{[obj.name, ...spoken].filter(Boolean).join(", ")}</span>
      </b>
      <span class="plate">
        {numbers}
        <span class={classes(health < vitals.most && "hurt")}>{health}</span>
      </span>
      {notes && <span class="small muted nor-states on-glass">{notes}</span>}
    </button>
  );
}

interface RankProps {
  label: string;
  objects: GameObjectView[];
  empty?: string;
  brief?: boolean;
}

function Rank({ label, objects, empty, brief }: RankProps) {
  const crowded = objects.length > MOST_AT_EASE;
  return (
    <section class={classes("nor-rank", crowded && "crowded")} aria-label={label}>
      <h2 class="label on-glass">{label}</h2>
      <div class="objects">
        {objects.map((obj) => (
          <Standing key={obj.id} obj={obj} crowded={crowded} terse={crowded && (brief || isPhone.value)} />
        ))}
      </div>
      {objects.length === 0 && <p class="muted on-glass">{empty}</p>}
    </section>
  );
}

function noFoes(): string {
  if (isGm.value) return "Nobody yet. Use “Add enemies” for monsters and townsfolk alike.";
  return gmPlaysDeck.value && inFight.value ? "No creatures, so the GM's life is open to attack." : "Nobody in sight.";
}

/** The figures in the scene. `brief` draws one rank, without the party's Tokens if they are alone or would crowd it. */
export function Roster({ brief }: { brief?: boolean }) {
  const objects = Object.keys(game.value.figures).flatMap((id) => view.value.objects[id] ?? []);
  const [foes, friends] = [objects.filter(({ id }) => isFoe(id)), objects.filter((obj) => !isFoe(obj.id))];
  if (brief) {
    const company = [...friends, ...foes].filter(({ id, owner }) => view.value.players[owner]?.body !== id);
    const shown = objects.length > MOST_IN_BRIEF ? company : [...friends, ...foes];
    return company.length > 0 ? (
      <div class="nor-roster brief on-backdrop">
        <Rank label="In the scene" objects={shown} brief />
      </div>
    ) : null;
  }
  return (
    <div class="nor-roster on-backdrop">
      <Rank label="Opposition" objects={foes} empty={noFoes()} />
      <Rank
        label="The party"
        objects={friends}
        empty={
          isGm.value
            ? "Invite your players, or use “Add a character” to play them on this screen."
            : "Nobody has made a character yet."
        }
      />
    </div>
  );
}
