/** Everyone in their groups: the party's at range, then the melees, then the enemy's. */
import type { PlayerView, SparksFightView, SparksGroupView } from "../../generated/types";
import { view } from "../../table";
import { classes, isPhone, mediaSignal } from "../../ui";
import { isThrong, SIDES, type Side, summonsOf } from "../game";
import { Arrows } from "./Arrows";
import { Unit } from "./Unit";
import { useSqueeze } from "./useSqueeze";

/** Up to this many creatures are drawn as portraits. More, and any on a small screen, are drawn as rows. */
const MOST_PORTRAITS = 5;
/** How many characters stand one above another before a second file begins. */
const DEPTH = { portraits: 2, rows: 5, tiles: 3 };
/** Ever tighter rows, for when the usual look is too tall. `terse` ones are drawn as a throng's. */
const SQUEEZED = [
  { depth: 5, terse: false },
  { depth: 4, terse: false },
  { depth: 3, terse: false },
  { depth: 3, terse: true },
  { depth: 2.5, terse: true },
];
/** More files than this, on both sides together, leave no room for names. */
const MOST_FILES = 5;

const isShort = mediaSignal("(max-height: 799px)");

function membersOf(group: SparksGroupView, side: Side): PlayerView[] {
  return group.members.flatMap((id) => view.value.players[id] ?? []).filter((player) => player.side === side);
}

function columnOf(group: SparksGroupView): Side | "melee" {
  return group.melee ? "melee" : membersOf(group, "party").length > 0 ? "party" : "enemy";
}

/** How many files a group stands in. Drawn as rows, a summon takes half a character's room; as portraits, none. */
function filesFor(members: PlayerView[], depth: number): number {
  const room = members.length + (depth > DEPTH.portraits ? members.flatMap(summonsOf).length / 2 : 0);
  return Math.min(members.length, Math.ceil(room / depth));
}

function Group({ group, fight, depth }: { group: SparksGroupView; fight: SparksFightView; depth: number }) {
  const title = [group.melee ? "Melee" : "Ranged", group.name].filter(Boolean).join(" · ");
  return (
    <section class={classes("sparks-group", group.melee && "melee")} aria-label={title}>
      <span class="label">
        <span class="on-glass">{title}</span>
      </span>
      {SIDES.map((side) => {
        const members = membersOf(group, side);
        return (
          <div key={side} class={classes("sparks-rank", side)} style={{ "--files": filesFor(members, depth) }}>
            {members.map((player) => (
              <Unit key={player.id} player={player} fight={fight} />
            ))}
          </div>
        );
      })}
    </section>
  );
}

export function Ground({ fight }: { fight: SparksFightView }) {
  const everyone = fight.order.flatMap(({ player }) => view.value.players[player] ?? []);
  const heads = SIDES.map(
    (side) => everyone.filter((it) => it.side === side).flatMap((it) => [it, ...summonsOf(it)]).length,
  );
  const count = heads.reduce((sum, n) => sum + n);
  const throng = isThrong(fight);
  const ways = isPhone.value ? [] : SQUEEZED.filter(({ depth }) => count / depth <= MOST_FILES);
  const { element, steps } = useSqueeze(count, ways.length);
  const squeezed = ways[steps - 1];
  const roomyLook = squeezed || isPhone.value || isShort.value || count > MOST_PORTRAITS ? "rows" : "portraits";
  const look = throng && isPhone.value ? "tiles" : roomyLook;
  return (
    <div
      ref={element}
      class={classes(
        "sparks-ground",
        look,
        (throng || squeezed?.terse) && "throng",
        !squeezed && Math.max(...heads) < (isShort.value ? 4 : 5) && "roomy",
      )}
    >
      {(["party", "melee", "enemy"] as const).map((column) => {
        const groups = fight.groups.filter((group) => columnOf(group) === column);
        const depth = (squeezed?.depth ?? DEPTH[look]) / groups.length;
        const widths = groups.map((group) =>
          SIDES.reduce((sum, side) => sum + filesFor(membersOf(group, side), depth), 0),
        );
        return (
          <div key={column} class={classes("sparks-column", column)} style={{ "--files": Math.max(0, ...widths) }}>
            {groups.map((group) => (
              <Group key={group.members[0]} group={group} fight={fight} depth={depth} />
            ))}
          </div>
        );
      })}
      <Arrows fight={fight} />
    </div>
  );
}
