/** A character on the field, with their mana, declaration, timers, summons and gear. */
import type { ComponentChildren } from "preact";
import type { PlayerView, SparksFighterView, SparksFightView, ThingView } from "../../generated/types";
import { glowOf, me, nameOf, send, Target, thingsIn, view } from "../../table";
import { classes, Icon, type IconName, Symbols } from "../../ui";
import { fighterOf, summonsOf } from "../game";
import { awayCards, Face, FirstTap, Mana, States } from "../parts";

const INTENT_ICONS: Record<string, IconName> = {
  attack: "sword",
  play: "spark",
  move: "move",
  give: "arrow",
  pass: "pause",
};

interface CreatureProps {
  thing: ThingView;
  fight: SparksFightView;
  /** Its first line: a character's mana. */
  lead?: ComponentChildren;
  children: ComponentChildren;
}

function Creature({ thing, fight, lead, children }: CreatureProps) {
  const { lit, aimable } = glowOf(thing.id);
  const held = thing.controller === me.value?.id;
  const damage = thing.numbers?.Damage ?? 0;
  const traits = [...(fight.ranged.includes(thing.id) ? ["ranged"] : []), ...(thing.keywords ?? [])].join(", ");
  const notes = [!lead && `with ${nameOf(thing.controller)}`, traits].filter(Boolean).join(" · ");
  return (
    <div class={classes("sparks-creature", lead ? held && "held" : "summon")}>
      <FirstTap thing={thing}>
        <Target of={thing.id} drag={held}>
          <Face thing={thing} lit={lit && (aimable || held)} />
          <span class="sparks-name serif">{thing.name}</span>{" "}
          <span class="plate">
            {thing.power}/{thing.toughness}
            {damage > 0 && <span class="hurt"> −{damage}</span>}
          </span>
          <span class="sr-only"> {[traits, ...(thing.badges ?? [])].filter(Boolean).join(", ")}</span>
        </Target>
      </FirstTap>
      <div class="sparks-details">
        {lead}
        {notes && <small class="muted">{notes}</small>}
        {children}
      </div>
    </div>
  );
}

function Slips({ fighter }: { fighter: SparksFighterView }) {
  const awaited = view.value.waiting.includes(fighter.player) && Object.keys(view.value.prompts).length === 0;
  if (fighter.plan.length === 0 && !awaited) return null;
  return (
    <div class="sparks-slips">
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
    </div>
  );
}

/** What is attached to a creature, and whatever else of its character's lies in play. */
function Gear({ things }: { things: ThingView[] }) {
  return (
    <>
      {things.map((thing) => (
        <Target key={thing.id} of={thing.id} class={classes("chip", glowOf(thing.id).lit && "usable")}>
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
  const [body, fighter] = [view.value.things[player.body], fighterOf(player.id)];
  if (!body || !fighter) return null;
  const loose = thingsIn(player, "battlefield").filter((thing) => thing.power == null && !thing.attached_to);
  const rareIsAway = awayCards(player).some(({ badges }) => badges?.[0]?.includes("next scene"));
  return (
    <div class="sparks-unit">
      <Creature thing={body} fight={fight} lead={<Mana pool={player.pool} />}>
        {fight.phase !== "over" && <Slips fighter={fighter} />}
        <States thing={body} />
        <Gear things={[...attachedTo(body.id, player.id), ...loose]} />
        {rareIsAway && (
          <span class="chip wide-only">
            <Icon name="clock" /> Rare back after next scene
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
      </Creature>
      <div class="sparks-summons">
        {summonsOf(player).map((summon) => (
          <Creature key={summon.id} thing={summon} fight={fight}>
            <States thing={summon} />
            <Gear things={attachedTo(summon.id)} />
          </Creature>
        ))}
      </div>
    </div>
  );
}
