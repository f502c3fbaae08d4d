/** Prepared scenes on paper, for behind the GM's screen. */
import type { AnyPart, Card, Scene } from "../generated/types";
import { CardFrame, capitalized, colorWords, printOut } from "../ui";
import { Prose } from "./parts";
import { effectsOf, type Foe, foeName, outcomesOf } from "./story";
import "./print.css";

type Fact = string | false | undefined;

const joined = (facts: Fact[]) => facts.filter(Boolean).join(" · ");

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

function Enemy({ foe, cards }: { foe: Foe; cards: Record<string, Card> }) {
  const { count = 1, party = 1 } = foe;
  const facts = [
    foe.name && foe.line,
    foe.leader && "leader",
    foe.group,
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

function Part({ part, cards }: { part: AnyPart; cards: Record<string, Card> }) {
  return (
    <section>
      <h2>
        {part.title} <small>{joined([...factsOf(part), part.when && `if ${part.when}`])}</small>
      </h2>
      <ReadAloud text={part.text} />
      {"enemies" in part && (
        <div class="prep-print-row">
          {part.enemies?.map((foe, index) => (
            <Enemy key={index} foe={foe} cards={cards} />
          ))}
        </div>
      )}
      {outcomesOf(part)
        .filter(([, , outcome]) => part.type === "choice" || outcome.text || effectsOf(outcome))
        .map(([result, label, outcome]) => (
          <div key={result} class="prep-print-outcome">
            <p>
              <b>{label}</b> <small>{effectsOf(outcome)}</small>
            </p>
            <ReadAloud text={outcome.text} />
          </div>
        ))}
    </section>
  );
}

export function printScenes(
  scenes: Scene[],
  { cards, maps }: { cards: Record<string, Card>; maps: Record<string, string> },
): void {
  printOut(
    scenes.map(({ title, text, notes, map = "", rest, parts = [] }, index) => (
      <article key={index} class="prep-print">
        <h1>
          {title} <small>{joined([maps[map] && `Map: ${maps[map]}`, rest && "The party has rested"])}</small>
        </h1>
        <ReadAloud text={text} />
        <Prose text={notes} />
        {parts.map((part) => (
          <Part key={part.title} part={part} cards={cards} />
        ))}
      </article>
    )),
  );
}
