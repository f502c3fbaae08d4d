/** A character on the field, with their mana, declaration, timers, summons and gear. */
import type { ComponentChildren } from "preact";
import type { PlayerView, SparksFighterView, SparksFightView, ThingView } from "../../generated/types";
import { glowOf, me, openPick, playing, send, Target, thingsIn, view } from "../../table";
import { classes, Icon, type IconName, Symbols } from "../../ui";
import { awayCards, Face, Mana, States } from "../parts";

const INTENT_ICONS: Record<string, IconName> = {
  attack: "sword",
  play: "spark",
  move: "move",
  give: "arrow",
  pass: "pause",
};

function Creature({
  thing,
  fight,
  children,
}: {
  thing: ThingView;
  fight: SparksFightView;
  children?: ComponentChildren;
}) {
  const player = view.value.players[thing.controller];
  const { lit, aimable } = glowOf(thing.id);
  const held = player?.id === me.value?.id;
  const damage = thing.numbers?.Damage ?? 0;
  // A first tap on another of this seat's characters only picks up their cards.
  function holdFirst(event: Event) {
    if (!player?.mine || held || openPick()) return;
    event.stopPropagation();
    playing.value = player.id;
  }
  return (
    <span class="sparks-creature" onClickCapture={holdFirst}>
      <Target of={thing.id} drag={held}>
        <Face thing={thing} lit={lit && (aimable || held)} />
        <span class="sparks-name">
          <span class="serif">{thing.name}</span>
          {fight.ranged.includes(thing.id) && <small class="muted"> ranged</small>}
        </span>{" "}
        <span class="plate">
          {thing.power}/{thing.toughness}
          {damage > 0 && <span class="hurt"> −{damage}</span>}
        </span>
        <span class="sr-only"> {thing.badges?.join(", ")}</span>
      </Target>
      {children}
    </span>
  );
}

function Slips({ fighter }: { fighter: SparksFighterView }) {
  const awaited = view.value.waiting.includes(fighter.player) && Object.keys(view.value.prompts).length === 0;
  return (
    <>
      {fighter.plan.map(({ kind, text }) => (
        <span key={kind} class="sparks-slip">
          <Icon name={INTENT_ICONS[kind] ?? "spark"} /> <Symbols text={text} />
        </span>
      ))}
      {awaited && (
        <span class="sparks-slip open">
          <Icon name="clock" /> {fighter.choosing ? "Their turn…" : "Choosing…"}
        </span>
      )}
    </>
  );
}

/** What is attached to a creature, and whatever else of its character's lies in play. */
function Gear({ things }: { things: ThingView[] }) {
  return (
    <>
      {things.map((thing) => (
        <Target key={thing.id} of={thing.id} class={classes("chip gear", glowOf(thing.id).lit && "usable")}>
          <Icon name={thing.attached_to ? "link" : "cards"} /> {thing.name}
          {Object.entries(thing.counters ?? {}).map(([kind, count]) => ` · ${count} ${kind}`)}
          {thing.tapped && " · tapped"}
        </Target>
      ))}
    </>
  );
}

function attachedTo(...hosts: string[]): ThingView[] {
  return Object.values(view.value.things).filter(({ attached_to: host }) => host && hosts.includes(host));
}

export function Unit({ player, fight }: { player: PlayerView; fight: SparksFightView }) {
  const body = view.value.things[player.body];
  const fighter = fight.order.find((one) => one.player === player.id);
  if (!body || !fighter) return null;
  const others = thingsIn(player, "battlefield").filter((thing) => thing !== body && !thing.attached_to);
  const rares = awayCards(player).filter(({ badges }) => badges?.[0]?.includes("next scene"));
  return (
    <div class="sparks-retinue">
      <div class={classes("sparks-unit", me.value?.id === player.id && "held")}>
        <Creature thing={body} fight={fight} />
        <Mana pool={player.pool} />
        <Slips fighter={fighter} />
        <div class="sparks-states">
          <States thing={body} />
          <Gear things={[...attachedTo(body.id, player.id), ...others.filter(({ power }) => power == null)]} />
          {rares.length > 0 && (
            <span class="chip wide-only">
              <Icon name="clock" /> Rare card: back after next scene
            </span>
          )}
          {player.hidden && (
            <button
              type="button"
              class="chip secret"
              onClick={() => send({ type: "hide", target: player.id, hidden: false })}
            >
              <Icon name="eyeOff" /> Hidden · <u>Reveal</u>
              <span class="sr-only"> {player.name}</span>
            </button>
          )}
        </div>
      </div>
      <div class="sparks-summons">
        {others
          .filter(({ power }) => power != null)
          .map((summon) => (
            <Creature key={summon.id} thing={summon} fight={fight}>
              <span class="sparks-states">
                <States thing={summon} />
                <Gear things={attachedTo(summon.id)} />
              </span>
            </Creature>
          ))}
      </div>
    </div>
  );
}
