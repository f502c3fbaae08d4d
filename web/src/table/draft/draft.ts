/**
 * Pick, aim, confirm. A draft is a command that this page is still putting together: the server previews it, and
 * replies with a refusal, the next question, or the outcome. Nobody else knows of it until it is confirmed.
 */
import { signal } from "@preact/signals";
import type { Answer, AnyCommand, Asked, Offer, Preview, Refusal } from "../../generated/types";
import { capitalized, closeDialogs, randomId, toast } from "../../ui";
import { FRESH_MS, type Reply, request } from "../outbox";
import { keptWhileSeated } from "../sitting";
import { isGm, myPrompts, sameFigure, view } from "../store";

export type Answers = Record<string, Answer>;

export interface DraftOptions {
  title?: string;
  /** The object or player that the sheet stands beside. */
  subject?: string;
  answers?: Answers;
  /** Answers the first question that offers this object or player, as dropping a card on it does. */
  aim?: string;
  /** Show the sheet even when there is no sum, roll or payment to look at. */
  confirm?: boolean;
  /** Called once the table has accepted the command. */
  onDone?: () => void;
}

export interface Draft extends DraftOptions {
  id: string;
  command: AnyCommand;
  answers: Answers;
  /** The keys of the answers given on sheets, oldest first, for going back. */
  steps: string[];
  /** The last thing or player aimed at. */
  target?: string;
  /** The labels of the chosen targets, by their questions' keys. */
  aimedAt?: Record<string, string[]>;
  override: boolean;
  /** Waiting for the server. */
  busy: boolean;
  /** The draft is confirmed, and the outbox is responsible for delivering it. */
  sent?: boolean;
  /** The real dice that it was confirmed with. */
  rolls?: number[];
  asked?: Asked;
  preview?: Preview;
  refusal?: Refusal;
}

export const draft = keptWhileSeated<Draft | undefined>("draft", undefined);
// After a reload, only what was chosen still holds. The first view previews it afresh.
draft.value = draft.value && !draft.value.sent ? settled(draft.value, {}) : undefined;

/** The object or player whose several offers are being chosen between. */
export const choosingFor = signal<string | undefined>(undefined);

/** The prompt that comes before the others: one that was asked for, or that this seat's own command raised. */
export const frontPrompt = signal("");

export function cancelDraft(): void {
  draft.value = undefined;
  choosingFor.value = undefined;
}

function fresh(command: AnyCommand, options: DraftOptions): Draft {
  return {
    ...options,
    id: randomId(),
    command,
    answers: options.answers ?? {},
    steps: [],
    override: false,
    busy: false,
  };
}

function settled(current: Draft, outcome: Pick<Draft, "asked" | "preview" | "refusal">): Draft {
  return { ...current, busy: false, sent: false, asked: undefined, preview: undefined, refusal: undefined, ...outcome };
}

function order({ command, answers, override }: Draft) {
  return { id: randomId(), command, answers, override };
}

function titleOf({ title, command }: Draft): string {
  return title || capitalized(command.type.replace(/^\w+\./, "").replaceAll("-", " "));
}

async function carryOut(sent: Draft, rolls?: number[]): Promise<Reply> {
  const earlier = view.value.prompts;
  const reply = await request({ type: "order", ...order(sent), rolls }, titleOf(sent));
  const raised = myPrompts.value.find(({ id }) => !earlier[id]);
  if (raised) frontPrompt.value = raised.id;
  return reply;
}

function answerFromAim({ aim }: Draft, { question }: Asked): Answer | undefined {
  if (!aim || question.kind !== "pick" || question.most !== 1) return undefined;
  const option = question.options.find(({ ref }) => sameFigure(ref, aim));
  return option && { picks: [option.id] };
}

/** Previews `next`. A quiet refresh leaves the sheet as it is meanwhile, and never sends the command by itself. */
async function advance(next: Draft, refreshing = false): Promise<void> {
  const current = { ...next, busy: !refreshing };
  draft.value = current;
  const askedAt = Date.now();
  const reply = await request({ type: "preview", ...order(current) });
  if (draft.value !== current) return;
  if (reply.type === "refusal") draft.value = settled(current, { refusal: reply });
  if (reply.type !== "preview") return;

  const { asked, panels, dice, changeable } = reply.preview;
  // A tap made before a long silence must not be carried out unseen at some later turn.
  const late = Date.now() - askedAt > FRESH_MS;
  const aimed = asked && !refreshing && !late && answerFromAim(current, asked);
  const worthALook = current.confirm || late || panels.length + dice.length + changeable.length > 0;
  if (asked && aimed) answerDraft(asked, aimed);
  else if (asked) draft.value = settled(current, { asked });
  else if (worthALook || refreshing) draft.value = settled(current, { preview: reply.preview });
  else await commit(current, []);
}

async function commit(next: Draft, rolls: number[]): Promise<void> {
  const current = { ...next, busy: true, sent: true, rolls };
  draft.value = current;
  const reply = await carryOut(current, rolls);
  if (draft.value !== current) {
    if (reply.type === "refusal") toast(reply.reason, "error");
  } else if (reply.type === "refusal") {
    draft.value = settled(current, { refusal: reply });
  } else if (reply.type === "question") {
    draft.value = settled(current, { asked: reply });
  } else {
    draft.value = undefined;
  }
  if (reply.type === "ack") current.onDone?.();
}

/** Starts the flow for any command. With nothing to ask or show, the command is simply carried out. */
export function begin(command: AnyCommand, options: DraftOptions = {}): void {
  cancelDraft();
  closeDialogs();
  void advance(fresh(command, options));
}

/** Starts the flow for an offer. One that is not allowed shows why, and lets the GM override. */
export function take(offer: Offer, options: DraftOptions = {}): void {
  begin(offer.command, { title: offer.label, subject: offer.subject || undefined, ...options });
}

export function answerDraft({ key, question }: Asked, answer: Answer): void {
  const current = draft.value;
  if (!current) return;
  const answers = { ...current.answers, [key]: answer };
  // A real die has been rolled already, so send the command without a step to confirm it.
  if (question.topic === "roll") return void commit({ ...current, answers }, current.rolls ?? []);
  const options = question.kind === "pick" && !question.quiet ? question.options : [];
  const aimed = options.filter(({ id, ref }) => ref && answer.picks?.includes(id));
  void advance({
    ...current,
    ...(aimed[0] && { aim: undefined, target: aimed[0].ref }),
    aimedAt: { ...current.aimedAt, [key]: aimed.map(({ label }) => label) },
    answers,
    steps: [...current.steps.filter((step) => step !== key), key],
  });
}

/** Asks again a question that the table answered for the player, such as the payment. */
export function reopen(asked: Asked): void {
  if (draft.value) draft.value = { ...draft.value, asked };
}

export function stepBack(): void {
  const current = draft.value;
  if (!current) return;
  const last = current.asked?.question.quiet ? undefined : current.steps.at(-1);
  const answers = Object.fromEntries(Object.entries(current.answers).filter(([key]) => key !== last));
  void advance({
    ...current,
    answers,
    steps: current.steps.filter((key) => key !== last),
    target: undefined,
    confirm: true,
  });
}

export function overrideDraft(): void {
  if (draft.value) void advance({ ...draft.value, override: true });
}

/** `rolls` are typed results for the dice that the preview listed. */
export function confirmDraft(rolls: number[] = []): void {
  if (draft.value && !draft.value.busy) void commit(draft.value, rolls);
}

/** The table has changed under the draft, so its sums and targets may have too. */
export function refreshDraft(): void {
  const current = draft.value;
  if (current && !current.busy && !current.asked?.question.quiet) void advance(current, true);
}

/**
 * Sends a command at once, without a preview, and says whether it went through. A refusal is shown; a question, or a
 * refusal that this GM could override, carries on as a draft. Otherwise an open draft is left alone.
 */
export async function send(command: AnyCommand, options: DraftOptions & Pick<Draft, "rolls"> = {}): Promise<boolean> {
  const sent = fresh(command, options);
  const reply = await carryOut(sent, options.rolls);
  if (reply.type === "question" || (reply.type === "refusal" && reply.overridable && isGm.value)) {
    closeDialogs();
    draft.value = settled(sent, reply.type === "question" ? { asked: reply } : { refusal: reply });
  } else if (reply.type === "refusal") {
    toast(reply.reason, "error");
  } else {
    options.onDone?.();
  }
  return reply.type === "ack";
}
