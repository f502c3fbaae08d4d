/** The one question in front of this seat: its draft's, or else a saved prompt. Both are answered the same way. */
import { computed, signal } from "@preact/signals";
import type { ComponentType } from "preact";
import type { Answer, Asked, Option } from "../../generated/types";
import { wearerOf } from "../cards/worn";
import { changes } from "../outbox";
import { keptWhileSeated } from "../sitting";
import { isGm, myPrompts, prompts, sameFigure } from "../store";
import { answerDraft, cancelDraft, choosingFor, draft, frontPrompt, send } from "./draft";

export type Question = Asked["question"];

export interface Asking<Kind extends Question["kind"] = Question["kind"]> {
  /** Stays the same while the table changes around the question. */
  id: string;
  question: Question & { kind: Kind };
  /** The saved prompt's id, if it is one. */
  prompt?: string;
  /** The answer so far. */
  partial: Answer;
  /** Keeps a half-made answer. */
  edit: (partial: Answer) => void;
  /** `rolls` are typed results for dice that the answer sets rolling. */
  answer: (answer: Answer, rolls?: number[]) => void;
}

/** A game's own sheet for a question, by its `topic`. It draws a `<QuestionFrame>`, or null if the screen answers it. */
export const questionSheets: Record<string, ComponentType<{ asking: Asking }>> = {};

export interface Whereabouts {
  /** Where it stands, seen from whoever chooses. */
  place: string;
  /** It is a door, wall or object, which is seldom what is meant. */
  isScenery: boolean;
}

/** A game with a map says here where an option's `ref` is, seen from the first of `from` that stands on it. */
export const locators: ((ref: string, from: string[]) => Whereabouts | undefined)[] = [];

/** Prompts that were folded away, to look at the table first. */
export const setAside = signal<string[]>([]);

export function bringForward(prompt: string): void {
  cancelDraft();
  frontPrompt.value = prompt;
}

export function putAside(): void {
  frontPrompt.value = "";
  setAside.value = myPrompts.value.map(({ id }) => id);
}

const PARTIALS_KEPT = 20;
const partials = keptWhileSeated<Record<string, Answer>>("partials", {});

function isBeingAnswered(prompt: string): boolean {
  return changes.value.some(
    ({ request }) => request.type === "order" && request.command.type === "answer" && request.command.prompt === prompt,
  );
}

function withPartial(id: string, question: Question, start: Answer | undefined | null) {
  const edit = (partial: Answer) => {
    partials.value = { ...Object.fromEntries(Object.entries(partials.value).slice(-PARTIALS_KEPT)), [id]: partial };
  };
  return { id, question, edit, partial: partials.value[id] ?? start ?? {} };
}

/** The answer that a sheet opens with: the default, except for targets, whose default is only a bot's guess. */
function startingAnswer(question: Question): Answer | undefined | null {
  return question.kind === "pick" && !question.quiet ? undefined : question.default;
}

export const asking = computed((): Asking | undefined => {
  const current = draft.value;
  if (current?.asked) {
    const { key, question } = current.asked;
    const answer = (given: Answer) => current.busy || answerDraft({ key, question }, given);
    return {
      ...withPartial(`${current.id}:${key}`, question, current.answers[key] ?? startingAnswer(question)),
      answer,
    };
  }
  if (current || choosingFor.value) return undefined;
  const prompt =
    prompts.value.find(({ id }) => id === frontPrompt.value) ??
    myPrompts.value.find(({ id }) => !setAside.value.includes(id));
  if (!prompt) return undefined;
  async function answer(given: Answer, rolls?: number[]) {
    // A double tap must not be refused as an answer to a prompt that has gone.
    if (!prompt || isBeingAnswered(prompt.id)) return;
    await send({ type: "answer", prompt: prompt.id, answer: given }, { rolls, title: prompt.question.title });
  }
  const id = `${prompt.id}:${prompt.question.title}`;
  return { ...withPartial(id, prompt.question, startingAnswer(prompt.question)), prompt: prompt.id, answer };
});

/** The pick that is open. */
export function openPick(): Asking<"pick"> | undefined {
  return asking.value?.question.kind === "pick" ? (asking.value as Asking<"pick">) : undefined;
}

/** The option of the open pick that stands for this object or player. */
export function optionFor(ref: string): Option | undefined {
  const options = openPick()?.question.options;
  const figure = wearerOf(ref)?.id ?? ref;
  return options?.find((option) => option.ref === ref) ?? options?.find((option) => sameFigure(option.ref, figure));
}

export function mayPick(option: Option): boolean {
  return !option.why_not || isGm.value;
}

/** A single pick is answered at once; among several, the option is switched on or off. */
export function pickOption({ question, partial, edit, answer }: Asking<"pick">, option: Option): void {
  const picks = partial.picks ?? [];
  if (question.most === 1 && !question.quiet) answer({ picks: [option.id] });
  else if (picks.includes(option.id)) edit({ picks: picks.filter((id) => id !== option.id) });
  else edit({ picks: [...picks, option.id].slice(-question.most) });
}
