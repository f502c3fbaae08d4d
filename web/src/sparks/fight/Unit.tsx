/** A character on the field, with their mana, declaration, timers, summons and gear. */
import type { ComponentChildren } from "preact";
import type { GameObjectView, PlayerView, SparksFighterView, SparksFightView } from "../../generated/types";
import { shortName, unnumbered } from "../../map/shortName";
import { glowOf, me, nameOf, objectsIn, onceStruck, send, Target, view } from "../../table";
import { classes, Icon, type IconName, isPhone, Symbols } from "../../ui";
import { fighterOf, isThrong, summonsOf } from "../game";
import { awayCards, Face, FirstTap, Mana, States } from "../parts";

const INTENT_ICONS: Record<string, IconName> = {
  attack: "sword",
  play: "spark",
  move: "move",
  give: "arrow",
  pass: "pause",
};

interface CreatureProps {
  obj: GameObjectView;
  fight: SparksFightView;
  /** Its first line: a character's mana. */
  lead?: ComponentChildren;
  children: ComponentChildren;
}

function Creature({ obj, fight, lead, children }: CreatureProps) {
  const { lit, aimable } = glowOf(obj.id);
  const held = obj.controller === me.value?.id;
  const isHero = Boolean(lead) && view.value.players[obj.controller]?.side === "party";
  const short = shortName(obj.name, isHero);
  const caption = !isThrong(fight) ? obj.name : isPhone.value ? unnumbered(short) : short;
  const damage = onceStruck(obj.numbers?.Damage ?? 0, ({ objects }) => objects[obj.id]?.numbers?.Damage ?? 0);
  const traits = [...(fight.ranged.includes(obj.id) ? ["ranged"] : []), ...(obj.keywords ?? [])].join(", ");
  const notes = [!lead && `with ${nameOf(obj.controller)}`, traits].filter(Boolean).join(" · ");
  return (
    <div class={classes("sparks-creature", lead ? held && "held" : "summon")}>
      <FirstTap obj={obj}>
        <Target of={obj.id} drag={held}>
          <Face obj={obj} lit={lit && (aimable || held)} />
          <span class="sparks-name serif on-glass">
            {caption === obj.name ? (
              caption
            ) : (
              <>
                <span aria-hidden="true">{caption}</span>
                <span class="sr-only">{obj.name}</span>
              </>
            )}
          </span>{" "}
          <span class="plate">
            {obj.power}/{obj.toughness}
            {damage > 0 && <span class="hurt"> −{damage}</span>}
          </span>
          <span class="sr-only"> {[traits, ...(obj.badges ?? [])].filter(Boolean).join(", ")}</span>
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
        <span key={kind} class="sparks-slip" title={text}>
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
function Gear({ objects }: { objects: GameObjectView[] }) {
  return (
    <>
      {objects.map((obj) => (
        <Target key={obj.id} of={obj.id} class={classes("chip", glowOf(obj.id).lit && "usable")}>
          <Icon name={obj.attached_to ? "link" : "cards"} /> {obj.name}
          {Object.entries(obj.counters ?? {}).map(([kind, count]) => ` · ${count} ${kind}`)}
          {obj.tapped && " · tapped"}
        </Target>
      ))}
    </>
  );
}

function attachedTo(...hosts: string[]): GameObjectView[] {
  return Object.values(view.value.objects).filter(({ attached_to: host }) => host && hosts.includes(host));
}

export function Unit({ player, fight }: { player: PlayerView; fight: SparksFightView }) {
  const [body, fighter] = [view.value.objects[player.body], fighterOf(player.id)];
  if (!body || !fighter) return null;
  const loose = objectsIn(player, "battlefield").filter((obj) => obj.power == null && !obj.attached_to);
  const rareIsAway = awayCards(player).some(({ badges }) => badges?.[0]?.includes("next scene"));
  return (
    <div class="sparks-unit">
      <Creature obj={body} fight={fight} lead={<Mana pool={player.pool} />}>
        {fight.phase !== "over" && <Slips fighter={fighter} />}
        <States obj={body} />
        <Gear objects={[...attachedTo(body.id, player.id), ...loose]} />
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
          <Creature key={summon.id} obj={summon} fight={fight}>
            <States obj={summon} />
            <Gear objects={attachedTo(summon.id)} />
          </Creature>
        ))}
      </div>
    </div>
  );
}
