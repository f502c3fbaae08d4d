/** The subjects of generated pictures. Each is drawn around (0, 0), between the middle and the near ground. */
import type { ComponentChildren } from "preact";
import { type Chance, oneOf, type Palette } from "./scenery";

type Motif = (palette: Palette) => ComponentChildren;

const sun: Motif = ({ light }) => <circle r="15" fill={light} />;
const moon: Motif = ({ light }) => <path d="M4-17a17 17 0 1 0 12 25 14 14 0 0 1-12-25" fill={light} />;
const bolt: Motif = ({ light }) => <path d="M14-42-10-2H1l-13 38 30-46H6l18-32z" fill={light} />;

const star: Motif = ({ light }) => (
  <g fill={light}>
    <circle r="60" fill="none" stroke={light} stroke-width="110" stroke-dasharray="7.4 24" opacity=".2" />
    <path d="M0-21l5 16 16 5-16 5-5 16-5-16-16-5 16-5z" />
  </g>
);

const comets: Motif = ({ light }) => (
  <g fill={light}>
    <path d="M6-4l-90-26 87 42zM-26 9l-90-26 87 32zM30-13l-90-26 87 32z" opacity=".4" />
    <circle cx="6" cy="4" r="8" />
    <circle cx="-26" cy="12" r="3" />
    <circle cx="30" cy="-10" r="3" />
  </g>
);

const sigil: Motif = ({ light }) => (
  <g fill="none" stroke={light}>
    <circle r="8" fill={light} />
    <circle r="14" stroke-width="1.5" />
    <circle r="21" stroke-width="3" stroke-dasharray="2 5" />
    <circle r="27" stroke-width=".8" stroke-dasharray="30 8" />
  </g>
);

const wings: Motif = ({ light }) =>
  [1, -1].map((side) => (
    <g key={side} fill={light} transform={`scale(${side} 1)`}>
      <path d="M0 12q8-22 40-32q-14 16-40 32" />
      <path d="M0 12q12-17 36-21q-14 13-36 21" opacity=".8" />
      <path d="M0 12q16-12 32-10q-14 10-32 10" opacity=".6" />
      <path d="M0 12q20-7 28 1q-14 7-28-1" opacity=".4" />
    </g>
  ));

const blade: Motif = ({ light, near }) => (
  <g transform="rotate(-5)">
    <path d="M-4-7h8v44l-4 9-4-9z" fill={light} />
    <path d="M-13-11h26v4h-26zM-2-25h4v15h-4z" fill={near} />
    <circle cy="-26" r="3.5" fill={near} />
  </g>
);

/** A dark shape against the sun. */
function silhouette(outline: string, lights = ""): Motif {
  return ({ light, near }) => (
    <>
      <circle r="17" fill={light} />
      <path d={outline} fill={near} />
      <path d={lights} fill={light} />
    </>
  );
}

const wanderer = silhouette("M0-10q7 3 6 12 7 4 12 52h-38q6-48 14-52-1-9 6-12M17-18h1.6v72H17z");
const warrior = silhouette(
  "M0-13q6 2 5 12l9 4 3 51h-33l2-51 9-4q-1-10 5-12M18-24l2 4v30h4v2h-4v8h-3v-8h-4v-2h4v-30zM-24 8h15v12q-2 8-7 10-6-2-8-10z",
);
const tower = silhouette("M-20 54V-8l6-14 6 14v18h6V2l4-8 4 8v52z", "M-15.5-4h3v6h-3z");
const beast = silhouette("M-30 54q2-32 18-44l1-22 9 12h7l8-12 1 17 15 10-3 6-12 1q4 16 6 32z", "M5 5l6 2-5 2z");
const horror = silhouette(
  "M-28 54q0-36 16-44-12-8-9-26 4 13 14 16h14q10-3 14-16 3 18-9 26 16 8 16 44z",
  "M-8 7l6 3-5 2zM8 7l-6 3 5 2z",
);

const BY_WORD: [RegExp, readonly [Motif, ...Motif[]]][] = [
  [/\b(Angel|Bird|Dragon|Drake|Faerie|Griffin|Sphinx|Bat|Phoenix|Pegasus|Insect)\b/, [wings]],
  [/\b(Equipment)\b/, [blade]],
  [/\b(Wall)\b/, [tower]],
  [/\b(Demon|Devil|Horror|Zombie|Imp|Ogre|Troll|Giant|Minotaur|Skeleton|Golem|Construct)\b/, [horror]],
  [/\b(Soldier|Knight|Warrior|Berserker|Rogue)\b/, [warrior]],
  [/\b(Human|Elf|Goblin|Wizard|Cleric|Druid|Shaman|Vampire|Merfolk|Spirit|Planeswalker)\b/, [wanderer]],
  [/\bElemental\b/, [sigil, horror]],
  [/\bCreature\b/, [beast]],
  [/\bLand\b/, [sun, moon]],
  [/\bArtifact\b/, [sigil, tower]],
  [/\bEnchantment\b/, [tower, star, sigil, moon]],
  [/\b(Instant|Sorcery)\b/, [star, moon, comets, bolt, sigil]],
];

export function motifFor(typeLine: string, chance: Chance): Motif {
  return oneOf(BY_WORD.find(([words]) => words.test(typeLine))?.[1] ?? [tower, moon, sun], chance);
}
