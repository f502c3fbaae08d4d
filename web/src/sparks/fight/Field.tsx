/** The fight: both pools, the terrain, and everyone in their groups. */
import type { SparksFightView, SparksGroupView } from "../../generated/types";
import { isGm, RuleLink, send, view } from "../../table";
import { Button, classes, Icon, Pips } from "../../ui";
import { capitalized, colorWords } from "../../ui/words";
import type { Side } from "../game";
import { Pool } from "../parts";
import { Arrows } from "./Arrows";
import { Unit } from "./Unit";

function membersOf(group: SparksGroupView, side?: Side) {
  return group.members.flatMap((id) => view.value.players[id] ?? []).filter((player) => !side || player.side === side);
}

function Group({ group, fight }: { group: SparksGroupView; fight: SparksFightView }) {
  const title = [group.melee ? "Melee" : "Ranged", group.name].filter(Boolean).join(" · ");
  return (
    <section class={classes("sparks-group", group.melee && "melee")} aria-label={title}>
      <span class="label">{title}</span>
      {(["party", "enemy"] as const).map((side) => (
        <div key={side} class={classes("sparks-rank", side)}>
          {membersOf(group, side).map((player) => (
            <Unit key={player.id} player={player} fight={fight} />
          ))}
        </div>
      ))}
    </section>
  );
}

function columnOf(group: SparksGroupView): Side | "melee" {
  return group.melee ? "melee" : membersOf(group, "party").length > 0 ? "party" : "enemy";
}

function Terrain({ colors }: { colors: string }) {
  return (
    <div class="sparks-terrain">
      <Pips cost={colors || "C"} />
      <span>
        <b>{colors ? `${capitalized(colorWords(colors))} terrain` : "Plain terrain"}</b>
        <small class="muted">+1 {colorWords(colors, "or")} mana each turn</small>
      </span>
    </div>
  );
}

function Verdict({ fight }: { fight: SparksFightView }) {
  if (fight.phase === "over") {
    const words = { party: "The enemy is beaten.", enemy: "The party is incapacitated." };
    return (
      <p class="sparks-verdict" role="status">
        <b class="serif">{fight.winner ? words[fight.winner] : "Both sides have fallen."}</b>
        <RuleLink rule="health" />
      </p>
    );
  }
  if (!fight.stalled || !isGm.value) return null;
  return (
    <p class="sparks-verdict" role="status">
      <Icon name="warning" /> Everyone on the {fight.stalled} side is down. Only Health ends a fight, unless you do.
      <Button onClick={() => send({ type: "sparks.end-fight" })}>End the fight</Button>
    </p>
  );
}

export function Field({ fight }: { fight: SparksFightView }) {
  const heads = fight.order.length;
  return (
    <div class={classes("sparks-field", `on-${fight.terrain[0] ?? "C"}`, heads > 5 && "crowded")}>
      <div class="sparks-pools">
        <Pool side="party" />
        <Terrain colors={fight.terrain} />
        <Pool side="enemy" />
      </div>
      <Verdict fight={fight} />
      <div class="sparks-ground">
        {(["party", "melee", "enemy"] as const).map((column) => {
          const groups = fight.groups.filter((group) => columnOf(group) === column);
          const size = groups.reduce((sum, { members }) => sum + members.length, 0);
          return (
            <div key={column} class={classes("sparks-column", column)} style={{ "--heads": size }}>
              {groups.map((group) => (
                <Group key={group.members[0]} group={group} fight={fight} />
              ))}
            </div>
          );
        })}
        <Arrows fight={fight} />
      </div>
    </div>
  );
}
