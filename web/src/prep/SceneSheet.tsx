/** Prepared scenes as sheets, to read through or to print for behind the GM's screen. */
import type { ComponentChild } from "preact";
import type { AnyPart, Card, NorPreparedFight, Outcome, Scene, SparksPreparedFight } from "../generated/types";
import { Boxes } from "../sparks/print";
import { CardFrame, call, capitalized, colorWords, counted, Dialog, openDialog, printOut } from "../ui";
import { effectsOf, type Titles } from "./effects";
import { asEncounter, tuningNote } from "./fights";
import { Prose } from "./parts";
import { foeName, outcomesOf, type PreparedEnemy } from "./story";
import "./print.css";

type Fact = string | false | undefined;

const joined = (facts: Fact[]) => facts.filter(Boolean).join(" · ");

interface Printed {
  id: string;
  scene: Scene;
  cards: Record<string, Card>;
}

/** What the rules make of a fight, which the host works out. */
interface FightNumbers {
  /** The Health that SPARKS's enemies share. */
  health?: number;
  facts: Fact[];
  foes: Fact[][];
}

async function numbersOf(fight: NorPreparedFight | SparksPreparedFight, scene: string): Promise<FightNumbers> {
  if (fight.type === "nor.fight") {
    const foes = await call("nor_prepared_foes", { scene, foes: fight.enemies ?? [] });
    return {
      facts: [],
      foes: foes.map(({ health }) => [health === null ? "Health as its toughness" : `Health ${health}`]),
    };
  }
  const foes = fight.enemies ?? [];
  const { health, xp, enemies } = await call("sparks_prepared_appraisal", {
    scene,
    encounter: asEncounter(fight, foes),
  });
  const lead = (extra: number) =>
    extra ? `leader, +${extra} toughness for a party of ${extra}` : "leader, +1 toughness for each character";
  return {
    health,
    facts: [!fight.success?.xp && `worth ${xp} XP`],
    foes: enemies.map(({ extra_toughness: extra, cost, slots }, place) => [
      foes[place]?.leader && lead(extra),
      `cost ${cost}`,
      slots > 0 && !fight.toll && `due ${counted(slots, "spell")}`,
    ]),
  };
}

function factsOf(part: AnyPart): Fact[] {
  switch (part.type) {
    case "nor.check":
      return [`${part.stat ?? "BOD"} against ${part.opposed ? "d20 + " : ""}${part.against ?? 10}`];
    case "nor.task":
      return [`${capitalized(part.goal ?? "reach")}: ${part.feature}`];
    case "sparks.check":
      return [`${capitalized(part.difficulty ?? "average")} check`, part.motivations?.join(", ")];
    case "sparks.fight":
      return [
        part.challenge === "hard" && "hard",
        part.terrain && `${colorWords(part.terrain)} terrain`,
        part.in_melee ? "starts in melee" : "starts at range",
        part.party_surprised && `the party is surprised if ${part.party_surprised}`,
      ];
    default:
      return [];
  }
}

function Enemy({ foe, cards, numbers = [] }: { foe: PreparedEnemy; cards: Record<string, Card>; numbers?: Fact[] }) {
  const { count = 1, party = 1 } = foe;
  const facts = [
    foe.name && foe.line,
    ...numbers,
    foe.group,
    foe.temperament ?? "",
    foe.hidden && "hidden",
    foe.when && `if ${foe.when}`,
    foe.surprised && `surprised if ${foe.surprised}`,
    party > 1 && `for a party of ${party} or more`,
  ];
  const own = [foe.card ?? "", ...(foe.cards ?? [])].flatMap((key) => cards[key] ?? []);
  return (
    <div class="prep-print-enemy" style={{ "--cards": Math.max(1, own.length) }}>
      <p>
        <b>
          {count} × {foeName(foe, cards)}
        </b>
        <small>{joined(facts)}</small>
      </p>
      <div class="prep-print-row">
        {own.map((card, index) => (
          <CardFrame key={index} card={card} full unpictured />
        ))}
      </div>
      <div class="prep-print-row">
        {Array.from({ length: count }, (_, index) => (
          <i key={index}>{index + 1}</i>
        ))}
      </div>
    </div>
  );
}

function ReadAloud({ text }: { text?: string }) {
  return text ? (
    <blockquote>
      <Prose text={text} />
    </blockquote>
  ) : null;
}

interface PartProps {
  part: AnyPart;
  cards: Record<string, Card>;
  titles: Titles;
  numbers?: FightNumbers;
}

function Part({ part, cards, titles, numbers }: PartProps) {
  const effects = (outcome: Outcome & { when?: string }) =>
    joined([outcome.when && `if ${outcome.when}`, effectsOf(outcome, cards, titles)]);
  return (
    <section>
      <h2>
        {part.title}{" "}
        <small>{joined([...factsOf(part), ...(numbers?.facts ?? []), part.when && `if ${part.when}`])}</small>
      </h2>
      <ReadAloud text={part.text} />
      {"enemies" in part &&
        part.twists?.map(({ name, change, on = "enemies", when }) => (
          <p key={name}>
            <b>{name}</b> <small>{joined([`${change} for the ${on}`, when && `if ${when}`])}</small>
          </p>
        ))}
      {numbers?.health && <Boxes label="Enemy Health" count={numbers.health} />}
      {"enemies" in part && (
        <div class="prep-print-row">
          {part.enemies?.map(
            (foe, index) =>
              !foe.reserve && <Enemy key={index} foe={foe} cards={cards} numbers={numbers?.foes[index]} />,
          )}
        </div>
      )}
      {"enemies" in part && Boolean(part.toll) && (
        <p>
          <small>{tuningNote(part.enemies, cards)}</small>
        </p>
      )}
      {outcomesOf(part)
        .filter(([, , outcome]) => part.type === "choice" || outcome.text || effects(outcome))
        .map(([result, label, outcome]) => (
          <div key={result} class="prep-print-outcome">
            <p>
              <b>{label}</b> <small>{effects(outcome)}</small>
            </p>
            <ReadAloud text={outcome.text} />
          </div>
        ))}
    </section>
  );
}

async function sheetsOf(scenes: Printed[], maps: Record<string, string>, titles: Titles): Promise<ComponentChild> {
  const numbers = new Map<AnyPart, FightNumbers>();
  for (const { id, scene } of scenes) {
    for (const part of scene.parts ?? [])
      if (part.type === "nor.fight" || part.type === "sparks.fight") numbers.set(part, await numbersOf(part, id));
  }
  const { Text } = await import("../journal/Text");
  const notes = new Map<string, ComponentChild>();
  for (const { id, scene } of scenes)
    if (scene.notes) notes.set(id, <Text reading={await call("read_scene_notes", { id })} onOpen={() => {}} />);
  return scenes.map(({ id, cards, scene: { title, text, map = "", rest, parts = [], reveal, next, ends } }) => (
    <article key={id} class="prep-print">
      <h1>
        {title}{" "}
        <small>
          {joined([
            maps[map] && `Map: ${maps[map]}`,
            rest && "The party has rested",
            effectsOf({ reveal }, cards, titles),
          ])}
        </small>
      </h1>
      <ReadAloud text={text} />
      {notes.get(id)}
      {parts.map((part) => (
        <Part key={part.title} part={part} cards={cards} titles={titles} numbers={numbers.get(part)} />
      ))}
      {(next || ends) && <p>This scene {effectsOf({ next, ends }, cards, titles)}.</p>}
    </article>
  ));
}

export async function printScenes(...wanted: Parameters<typeof sheetsOf>): Promise<void> {
  printOut(await sheetsOf(...wanted));
}

export async function readScenes(title: string, ...wanted: Parameters<typeof sheetsOf>): Promise<void> {
  const sheets = await sheetsOf(...wanted);
  openDialog((close) => (
    <Dialog title={title} wide onClose={close}>
      <section class="prep-reading" aria-label="The scenes" tabIndex={0}>
        {sheets}
      </section>
    </Dialog>
  ));
}
