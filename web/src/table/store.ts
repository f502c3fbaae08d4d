/** What this seat knows. Only `connection.ts` writes the view; everything else reads it and sends commands. */
import { computed, signal } from "@preact/signals";
import type {
  CampaignInfo,
  GameObjectView,
  JoinRequest,
  Line,
  LogEntry,
  Offer,
  PlayerView,
  View,
} from "../generated/types";
import type { CardLook } from "../ui";
import { keptWhileSeated } from "./sitting";

export type Zone = GameObjectView["zone"];

/** This seat's view of the table. It is empty at first, but nothing that reads it is drawn until it has arrived. */
export const view = signal({} as View);
/** The view before the latest update, for as long as that update's blows are in the air. */
export const beforeTheBlows = signal<View | undefined>(undefined);
/** A number of life or Health as it is to be drawn: the earlier one, until the blows that change it have landed. */
export function onceStruck(now: number, earlier: (before: View) => number | undefined): number {
  return (beforeTheBlows.value && earlier(beforeTheBlows.value)) ?? now;
}
/** Counts changes to the view. */
export const revision = signal(0);
export const campaign = signal<CampaignInfo>({ id: "", name: "", game: "", rehearsal: false });
export const mySeatId = signal("");
/** The seat whose view this is. It differs from `mySeatId` while the GM sees as a player. */
export const seeingId = signal("");
export const log = signal<LogEntry[]>([]);
export const isTalk = ({ kind }: Line) => ["chat", "speech", "deed", "whisper", "journal"].includes(kind);
/** The latest entry that is more than talk. */
export const lastPlay = () => log.value.findLast(({ lines }) => !lines.every(isTalk));
export const moreLog = signal(false);
/** The seats that are connected. */
export const online = signal<string[]>([]);
export const requests = signal<JoinRequest[]>([]);
export const onTv = signal(false);

const seatsById = computed(() => view.value.seats);
export const seats = computed(() => Object.values(seatsById.value));
export const isGm = computed(() => view.value.seat.role === "gm");
/** Whether this seat holds the links and seats: the GM's or, with no GM, that of whoever started the game. */
export const isOwner = computed(() => isGm.value || Boolean(view.value.story.solo?.owner));
export const mayAdmit = computed(() => isOwner.value || Boolean(view.value.story.solo?.friends_admit));
export const isSpectator = computed(() => view.value.seat.role === "spectator");
/** All the players, this seat's own first. The GM may act for all, so for the GM they keep the table's order. */
export const players = computed(() =>
  Object.values(view.value.players).toSorted((one, other) => Number(other.mine) - Number(one.mine)),
);
/** The players that this seat may act for: all of them, for the GM. */
export const myPlayers = computed(() => players.value.filter(({ mine }) => mine));

/** The id of the player that this seat has chosen to hold, among `myPlayers`. See `me`. */
export const playing = keptWhileSeated("playing", "");

/** Whether this seat is the one to play a player. For the GM, that means that no other seat plays them. */
export function isLeftToMe(player: PlayerView): boolean {
  return player.mine && (!isGm.value || player.seat === seeingId.value || !seatsById.value[player.seat]);
}

/** The player whose cards this seat is holding. */
export const me = computed(
  () => myPlayers.value.find(({ id }) => id === playing.value) ?? myPlayers.value.find(isLeftToMe),
);

export const prompts = computed(() => Object.values(view.value.prompts));

/** The prompts that open by themselves. The GM gets other seats' only while holding their cards, or while they are away. */
export const myPrompts = computed(() =>
  prompts.value.filter(({ question }) => {
    const player = view.value.players[question.player];
    // A bot answers in a moment, but leaves by-hand work to people unless it conducts the fight too.
    if (player?.bot && (question.kind !== "manual" || view.value.campaign.bots.conduct)) return false;
    return !player || player.id === playing.value || isLeftToMe(player) || !online.value.includes(player.seat);
  }),
);

const offersBySubject = computed(() => {
  const grouped = new Map<string, Offer[]>();
  for (const offer of view.value.offers)
    grouped.set(offer.subject ?? "", [...(grouped.get(offer.subject ?? "") ?? []), offer]);
  return grouped;
});

/** What tapping an object can do. With "", the offers that are buttons. */
export function offersFor(subject: string): Offer[] {
  return offersBySubject.value.get(subject) ?? [];
}

export function objectsIn(player: PlayerView, zone: Zone): GameObjectView[] {
  return (player.zones[zone] ?? []).flatMap((id) => view.value.objects[id] ?? []);
}

/** The name of an object or a player. A `ref` is the id of either. */
export function nameOf(ref: string): string {
  return (view.value.objects[ref] ?? view.value.players[ref])?.name ?? "";
}

export function zoneOf(ref: string): Zone | undefined {
  return view.value.objects[ref]?.zone;
}

/** Whether an object is a player's body: the permanent that stands for them on the battlefield. */
export function isBody(obj: GameObjectView): boolean {
  return view.value.players[obj.owner]?.body === obj.id;
}

/** Whether two refs are the same, or are a player and that player's body. */
export function sameFigure(one: string, other: string): boolean {
  const { players: all } = view.value;
  return Boolean(one && other) && (one === other || all[one]?.body === other || all[other]?.body === one);
}

/** What `<CardFrame>` needs to draw an object, if this seat can read its card. */
export function lookOf(ref: string): CardLook | undefined {
  const obj = view.value.objects[ref];
  const kept = obj && view.value.cards[obj.card];
  if (!kept) return undefined;
  const stats = obj.power == null ? undefined : `${obj.power}/${obj.toughness}`;
  return { card: kept.card, face: obj.face, status: kept.support.status, stats };
}
