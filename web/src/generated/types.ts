// Written by scripts/generate_types.py. Change the Python types and run it again.

export interface AbilitySupport {
  text: string;
  status: "assisted" | "automatic" | "manual";
  does: string;
}

/** It is saved, and its `Update` has been sent. */
export interface Ack {
  type: "ack";
  id: string;
}

export interface Activate {
  type: "activate";
  thing: string;
  ability: number;
}

/** Bring in any card from the library by its key, or make one from a line such as "Ogre 3/3 trample" or "Clue". */
export interface AddCard {
  type: "add-card";
  player: string;
  card?: string;
  line?: string | null;
  zone?: "battlefield" | "exile" | "graveyard" | "hand" | "library";
  count?: number;
  token?: boolean;
  hidden?: boolean;
}

export interface AddCounters {
  type: "counters";
  target: string;
  kind: string;
  count?: number;
}

export interface AddMana {
  type: "add-mana";
  player: string;
  mana: string;
  remove?: boolean;
}

export interface AddSeat {
  type: "add-seat";
  seat: string;
  name: string;
  role: "gm" | "player" | "spectator";
}

/** With `seat`, the person takes over a seat that exists, as when a player has lost their link. */
export interface Admission {
  request: string;
  seat?: string | null;
}

/** Each kind of question reads one field; `Manual` reads none. */
export interface Answer {
  picks?: string[];
  piles?: Record<string, string[]>;
  number?: number;
  amounts?: Record<string, number>;
  yes?: boolean;
}

export interface AnswerPrompt {
  type: "answer";
  prompt: string;
  answer: Answer;
}

export type AnyCommand =
  | Activate
  | AddCard
  | AddCounters
  | AddMana
  | AddSeat
  | AnswerPrompt
  | Attach
  | CancelPrompt
  | Cast
  | ChangeLife
  | Configure
  | Counter
  | DealDamage
  | Destroy
  | Discard
  | Draw
  | EndModifier
  | ForceDiscard
  | Hide
  | Mill
  | Modify
  | MoveCards
  | Regenerate
  | RemoveCards
  | RemoveSeat
  | Rename
  | Resolve
  | Reveal
  | RevealTop
  | Roll
  | RuleOnCard
  | Sacrifice
  | Say
  | Scry
  | Search
  | SetNumber
  | SetPlayer
  | Shuffle
  | Tap
  | Transform
  | TurnOver
  | Wait;

/** Put every option into one of the piles, in order. */
export interface Arrange {
  kind: "order";
  options: Option[];
  piles: Pile[];
  player: string;
  title: string;
  text: string[];
  topic: string;
  subject: string;
  rule: string;
  die: number | null;
  default: Answer | null;
  quiet: boolean;
  secret: boolean;
}

/** For the log entries before the one named. */
export interface AskOlder {
  type: "older";
  id: string;
  before: string;
}

/** Answered by `PreviewResult` or `Refusal`. */
export interface AskPreview {
  type: "preview";
  id: string;
  command: AnyCommand;
  answers?: Record<string, Answer>;
  rolls?: number[];
  override?: boolean;
}

/** A question of the command's own. Its answer goes into `Order.answers` under `key`. */
export interface Asked {
  key: string;
  question: Pick | Arrange | Number | Distribute | Confirm | Manual;
}

export interface Attach {
  type: "attach";
  thing: string;
  host?: string;
}

/** `at` is in seconds since 1970, and `size` in bytes. */
export interface Backup {
  id: string;
  at: number;
  occasion: "automatic" | "before-restore" | "by-hand" | "deleted" | "upgrade";
  size: number;
}

export interface CampaignInfo {
  id: string;
  name: string;
  game: string;
  rehearsal: boolean;
}

/** `gm_key` opens it. One that cannot be opened has a `problem` instead. */
export interface CampaignSummary {
  id: string;
  name: string;
  game: string;
  players: string[];
  last_played: number;
  gm_key: string;
  problem: string;
}

export interface CampaignView {
  name: string;
  game: string;
  hold: number;
  options: Record<string, string>;
  settings: Setting[];
}

/** Pass over the step that asked. The rest of its task still runs. */
export interface CancelPrompt {
  type: "cancel-prompt";
  prompt: string;
}

/** A card in one of its printings. */
export interface Card {
  key: string;
  name: string;
  faces: Face[];
  layout?: string;
  printing?: Printing;
  origin?: "custom" | "real" | "stand-in" | "starter";
  token?: boolean;
}

export interface CardData {
  counts: LibraryCounts;
  job: JobState;
  pictures: boolean;
}

export interface CardDraft {
  faces: FaceDraft[];
  layout?: "adventure" | "aftermath" | "flip" | "modal_dfc" | "normal" | "split" | "transform";
  rarity?: "bonus" | "common" | "mythic" | "rare" | "special" | "uncommon";
  set_code?: string;
  token?: boolean;
}

export interface CardFile {
  name?: string;
}

export interface CardPreview {
  card: Card;
  unread: string[];
}

export interface CardSearch {
  query?: string;
  within?: string;
  limit?: number;
  offset?: number;
}

export interface CardSet {
  code: string;
  name: string;
  released: string;
  kind: string;
  block: string;
  cards: number;
}

export interface CardSource {
  source?: "mtgjson" | "scryfall";
}

export interface CardView {
  card: Card;
  support: Support;
  manual: boolean;
  ruling: string;
  tags: Record<string, boolean>;
}

export interface CardsFound {
  total: number;
  cards: Card[];
  mistake: QueryMistake | null;
}

/** Cast a spell or play a land. */
export interface Cast {
  type: "cast";
  player: string;
  thing: string;
  face?: number;
  way?: string;
}

/** Gain life or, if negative, lose it, with all that follows. `SetNumber` only corrects it. */
export interface ChangeLife {
  type: "life";
  target: string;
  amount: number;
}

export interface Configure {
  type: "configure";
  name?: string | null;
  hold?: number | null;
  options?: Record<string, string>;
}

export interface Confirm {
  kind: "confirm";
  yes: string;
  no: string;
  player: string;
  title: string;
  text: string[];
  topic: string;
  subject: string;
  rule: string;
  die: number | null;
  default: Answer | null;
  quiet: boolean;
  secret: boolean;
}

/** Counter an item by hand. */
export interface Counter {
  type: "counter-spell";
  item: string;
}

export interface CustomCardEdit {
  draft: CardDraft;
  key?: string;
}

export interface CustomCardKey {
  key: string;
}

export interface DealDamage {
  type: "damage";
  target: string;
  amount: number;
  source?: string;
}

export interface Deck {
  name: string;
  main: DeckEntry[];
  sideboard: DeckEntry[];
  commander: DeckEntry[];
  problems: DeckProblem[];
  notes: DeckNote[];
}

export interface DeckByKeys {
  lines: DeckLine[];
  name?: string;
}

export interface DeckEntry {
  card: Card;
  count: number;
}

export interface DeckFigures {
  profile: NorDeckProfile;
  curve: number[];
  likely: LikelyStats;
}

export interface DeckLine {
  card: string;
  count: number;
  board?: "commander" | "main" | "sideboard";
}

/** A decision that the reader took, and that its user may want to know of. */
export interface DeckNote {
  line: number;
  message: string;
}

/** A line that was meant as a card and is not in the deck, with all that is needed to put it there. */
export interface DeckProblem {
  line: number;
  text: string;
  reason: string;
  name: string;
  count: number;
  board: "commander" | "main" | "sideboard";
  matches: Card[];
}

export interface DeckToExport {
  lines: DeckLine[];
  name?: string;
  style?: "arena" | "text";
}

export interface Destroy {
  type: "destroy";
  things: string[];
}

/** By field: a dictionary changes by `put` and `drop`, a list by `splice` (start, how many go, what comes), and an object by a diff `within` it. Anything else is in `replace`. */
export interface Diff {
  put?: Record<string, Record<string, unknown>>;
  drop?: Record<string, string[]>;
  splice?: Record<string, [number, number, unknown[]]>;
  within?: Record<string, Diff>;
  replace?: Record<string, unknown>;
}

export interface Discard {
  type: "discard";
  things: string[];
}

export interface Distribute {
  kind: "distribute";
  options: Option[];
  total: number;
  least_each: number;
  player: string;
  title: string;
  text: string[];
  topic: string;
  subject: string;
  rule: string;
  die: number | null;
  default: Answer | null;
  quiet: boolean;
  secret: boolean;
}

/** Everyone who may come in, or is asking to. */
export interface Door {
  invitations: Link[];
  requests: JoinRequest[];
  seats: SeatLink[];
}

export interface Draw {
  type: "draw";
  target: string;
  count?: number;
}

export interface EndModifier {
  type: "end-modifier";
  modifier: string;
}

export interface Face {
  name: string;
  cost?: string;
  supertypes?: string[];
  types?: string[];
  subtypes?: string[];
  text?: string;
  power?: string | null;
  toughness?: string | null;
  loyalty?: string | null;
  defense?: string | null;
  colors?: string;
}

export interface FaceDraft {
  name?: string;
  cost?: string;
  type_line?: string;
  text?: string;
  stats?: string;
  colors?: string | null;
}

export interface ForceDiscard {
  type: "force-discard";
  target: string;
  count?: number | null;
  at_random?: boolean;
}

/** A game's part of a view. Subclass it, tagged with the game's name. */
export type GameView = never;

export interface Gesture {
  type: "gesture";
  seat: string;
  kind: "drag" | "drop" | "measure" | "ping";
  points: [number, number][];
  subject: string;
}

/** Show the reason, and do not reconnect unasked. */
export interface Goodbye {
  type: "goodbye";
  reason: string;
}

/** Echoed. */
export interface Heartbeat {
  type: "heartbeat";
}

export interface Hello {
  type: "hello";
  key: string;
}

/** Hide a permanent or one of the GM's characters from the players, or bring it out. */
export interface Hide {
  type: "hide";
  target: string;
  hidden?: boolean;
}

export interface Hosting {
  friends_may_join: boolean;
  lan_urls: string[];
  public_url: string;
  data_folder: string;
}

export interface HostingChange {
  friends_may_join?: boolean | null;
  public_url?: string | null;
}

/** What a key opens. */
export interface Identity {
  status: "host" | "invited" | "seated" | "unknown" | "waiting";
  campaign: CampaignInfo | null;
  seat: string | null;
  name: string;
}

/** What the files held, whether or not the library had it already. */
export interface ImportReport {
  cards: number;
  printings: number;
  tokens: number;
  skipped: Skipped[];
}

export interface JobState {
  running: boolean;
  doing: string;
  done: number;
  total: number;
  report: ImportReport | null;
  error: string;
}

export interface JoinRequest {
  id: string;
  name: string;
  spectator: boolean;
}

/** Tokens are left out. */
export interface LibraryCounts {
  real: number;
  starter: number;
  custom: number;
}

export interface LikelyStat {
  stat: "ARC" | "BOD" | "CHA" | "KNO" | "REF" | "TCH";
  even: number;
  cards: number;
}

export interface LikelyStats {
  stats: LikelyStat[];
  whole_deals: number;
  deals: number;
}

export interface Line {
  spans: Span[];
  kind: "chat" | "heading" | "override" | "play" | "reminder" | "undo" | "warning" | "whisper";
  sums: string[];
  rule: string;
  house: boolean;
  die: number | null;
  typed: boolean;
}

/** `qr` is a picture's data: address. A link that is `local` only works on the host's computer. */
export interface Link {
  key: string;
  url: string;
  qr: string;
  local: boolean;
}

/** What one seat may read of one command. `at` is in seconds since 1970. */
export interface LogEntry {
  id: string;
  at: number;
  lines: Line[];
  undone?: boolean;
}

/** People carry out the text with the manual verbs, and say when they are done. */
export interface Manual {
  kind: "manual";
  player: string;
  title: string;
  text: string[];
  topic: string;
  subject: string;
  rule: string;
  die: number | null;
  default: Answer | null;
  quiet: boolean;
  secret: boolean;
}

export interface Mill {
  type: "mill";
  target: string;
  count?: number;
}

export interface ModifierView {
  id: string;
  text: string;
}

export interface Modify {
  type: "modify";
  target: string;
  power?: number;
  toughness?: number;
  gains?: string[];
  loses?: string[];
  until?: "end of scene" | "end of turn" | "forever" | "next untap" | "your next turn";
}

export interface MoveCards {
  type: "move";
  things: string[];
  zone: "battlefield" | "exile" | "graveyard" | "hand" | "library";
  index?: number | null;
  controller?: string;
  face_down?: boolean;
  tapped?: boolean;
}

export interface NamePrefix {
  prefix: string;
  within?: string;
}

export interface NewCampaign {
  name: string;
  game: string;
  gm_name?: string;
}

export interface NewCampaignName {
  campaign: string;
  name: string;
}

export interface Newcomer {
  name: string;
  spectator?: boolean;
}

export interface NorDeckProfile {
  hp: number;
  act: number;
  colors: string;
  size: number;
  lands: number;
  types: string[];
  warnings: string[];
}

export interface Number {
  kind: "number";
  least: number;
  most: number;
  player: string;
  title: string;
  text: string[];
  topic: string;
  subject: string;
  rule: string;
  die: number | null;
  default: Answer | null;
  quiet: boolean;
  secret: boolean;
}

/** Something a seat may do now, or the reason it may not. Targets and other choices come as questions. */
export interface Offer {
  label: string;
  kind: string;
  command: AnyCommand;
  player: string;
  subject: string;
  note: string;
  why_not: Reason | null;
}

export interface OfferedDeck {
  deck: Deck;
  pitch: string;
  profile: NorDeckProfile;
}

export interface OfferedPrecon {
  name: string;
  file_name: string;
  set_code: string;
  kind: string;
  released: string;
}

export interface OlderLog {
  type: "older";
  id: string;
  log: LogEntry[];
  more_log: boolean;
}

export interface Option {
  id: string;
  label: string;
  ref: string;
  note: string;
  why_not: string;
}

/** Nothing changed. Send the order again, with the answer in `answers` under `key`. */
export interface OrderQuestion {
  type: "question";
  id: string;
  key: string;
  question: Pick | Arrange | Number | Distribute | Confirm | Manual;
}

/** One side of a preview: "You deal", 2, "4 − 3 + 1 = 2", "Health 2 → 0: unconscious". */
export interface Panel {
  label: string;
  amount: number | null;
  sum: string;
  outcome: string;
  harmful: boolean;
}

export interface Pick {
  kind: "pick";
  options: Option[];
  least: number;
  most: number;
  player: string;
  title: string;
  text: string[];
  topic: string;
  subject: string;
  rule: string;
  die: number | null;
  default: Answer | null;
  quiet: boolean;
  secret: boolean;
}

export interface PictureAccess {
  ticket: string;
}

export interface PictureRequest {
  ticket: string;
  scryfall_id: string;
  side?: "back" | "front";
}

export interface PictureSwitch {
  on: boolean;
}

export interface Pile {
  id: string;
  label: string;
  most: number;
  accepts: string[] | null;
}

export interface PlayerView {
  id: string;
  name: string;
  side: "enemy" | "party";
  seat: string;
  mine: boolean;
  body: string;
  life: number;
  pool: string[];
  counters: Record<string, number>;
  numbers: Record<string, number>;
  zones: Record<string, string[]>;
  counts: Record<string, number>;
  hidden: boolean;
  paper: boolean;
  types_rolls: boolean;
  bot: boolean;
}

export interface Presence {
  type: "presence";
  online: string[];
}

export interface Preview {
  asked: Asked | null;
  changeable: Asked[];
  panels: Panel[];
  lines: Line[];
  dice: number[];
}

export interface PreviewResult {
  type: "preview";
  id: string;
  preview: Preview;
}

export interface Printing {
  set_code?: string;
  number?: string;
  rarity?: "bonus" | "common" | "mythic" | "rare" | "special" | "uncommon";
  scryfall_id?: string;
  artist?: string;
}

export interface PromptView {
  id: string;
  question: Pick | Arrange | Number | Distribute | Confirm | Manual;
}

export interface QueryMistake {
  reason: string;
  before: string;
  wrong: string;
  after: string;
}

/** Why a rule forbids something. */
export interface Reason {
  text: string;
  rule: string;
}

/** Without `secrets`, only what a spectator saw. Without `everything`, only the latest evening. */
export interface RecapChoice {
  secrets?: boolean;
  everything?: boolean;
}

export interface Redo {
  type: "redo";
  id: string;
}

/** Nothing changed. `id` is empty if the message could not be read that far. */
export interface Refusal {
  type: "refusal";
  id: string;
  reason: string;
  rule: string;
  overridable: boolean;
}

export interface Regenerate {
  type: "regenerate";
  thing: string;
}

/** Take cards out of the game altogether. */
export interface RemoveCards {
  type: "remove-cards";
  things: string[];
}

/** Their characters stay, for the GM to play or hand on. */
export interface RemoveSeat {
  type: "remove-seat";
  seat: string;
}

export interface Rename {
  type: "rename";
  thing: string;
  label: string;
}

/** For the GM: everyone who is waiting to be admitted. */
export interface Requests {
  type: "requests";
  requests: JoinRequest[];
}

/** End the hold on the top item. The GM may do so at any time, whoever is waiting. */
export interface Resolve {
  type: "resolve";
  item: string;
}

/** Answered by `Welcome`. */
export interface Resync {
  type: "resync";
}

export interface Reveal {
  type: "reveal";
  things: string[];
  to?: string[];
}

export interface RevealTop {
  type: "reveal-top";
  player: string;
  count?: number;
}

/** Take back the log entry `to` and everything after it. */
export interface Rewind {
  type: "rewind";
  id: string;
  to: string;
}

export interface Roll {
  type: "roll";
  dice: string;
  secret?: boolean;
}

/** Switch every copy of a card to manual, keep a ruling on it, or set the game's tags on it. */
export interface RuleOnCard {
  type: "rule-on-card";
  card: string;
  manual?: boolean | null;
  ruling?: string | null;
  tags?: Record<string, boolean>;
}

export interface Sacrifice {
  type: "sacrifice";
  things: string[];
}

export interface Say {
  type: "say";
  text: string;
  to?: string[];
}

export interface Scry {
  type: "scry";
  player: string;
  count?: number;
  surveil?: boolean;
}

export interface Search {
  type: "search";
  player: string;
}

export interface SeatLink {
  seat: string;
  name: string;
  role: "gm" | "player" | "spectator";
  link: Link;
}

export interface SeatView {
  id: string;
  name: string;
  role: "gm" | "player" | "spectator";
}

/** The GM looks through another seat's eyes, and still acts as the GM. Answered by `Welcome`. */
export interface SeeAs {
  type: "see_as";
  seat?: string | null;
}

/** Passed on to the seats that may see it, and never stored. */
export interface SendGesture {
  type: "gesture";
  kind: "drag" | "drop" | "measure" | "ping";
  points?: [number, number][];
  subject?: string;
}

/** Answered by `Ack`, `Refusal` or `OrderQuestion`. */
export interface SendOrder {
  type: "order";
  id: string;
  command: AnyCommand;
  answers?: Record<string, Answer>;
  rolls?: number[];
  override?: boolean;
}

export interface SetNumber {
  type: "set-number";
  target: string;
  label: string;
  value: number;
}

/** Anyone can rename their character, type their rolls or hand them to a bot. The GM also gives them to a seat. */
export interface SetPlayer {
  type: "set-player";
  player: string;
  name?: string | null;
  seat?: string | null;
  types_rolls?: boolean | null;
  bot?: boolean | null;
}

/** A campaign option. Read it with `Table.option`. */
export interface Setting {
  key: string;
  label: string;
  choices: Record<string, string>;
  default: string;
  rule: string;
  number: string;
}

export interface Shuffle {
  type: "shuffle";
  player: string;
}

export interface Skipped {
  file: string;
  name: string;
  reason: string;
}

export interface Span {
  text: string;
  ref: string;
}

export interface StackView {
  id: string;
  kind: string;
  player: string;
  source: string;
  label: string;
  targets: string[];
}

export interface Support {
  status: "assisted" | "automatic" | "manual";
  abilities: AbilitySupport[];
}

export interface Tap {
  type: "tap";
  things: string[];
  tapped?: boolean;
}

export interface ThingView {
  id: string;
  name: string;
  card: string;
  owner: string;
  controller: string;
  zone: "aside" | "battlefield" | "exile" | "graveyard" | "hand" | "library" | "stack";
  face?: number;
  token?: boolean;
  tapped?: boolean;
  sick?: boolean;
  face_down?: boolean;
  hidden?: boolean;
  revealed?: boolean;
  attached_to?: string;
  counters?: Record<string, number>;
  power?: number | null;
  toughness?: number | null;
  colors?: string;
  types?: string[];
  keywords?: string[];
  numbers?: Record<string, number>;
  modifiers?: ModifierView[];
  badges?: string[];
}

/** Show its next face. */
export interface Transform {
  type: "transform";
  thing: string;
}

/** Face down, or face up again. */
export interface TurnOver {
  type: "turn-over";
  thing: string;
}

export interface Undo {
  type: "undo";
  id: string;
}

/** `n` is one more than the last `Welcome` or `Update` had. `undone` marks and unmarks earlier log entries. */
export interface Update {
  type: "update";
  n: number;
  diff: Diff;
  log?: LogEntry[];
  undone?: Record<string, boolean>;
}

export interface View {
  seat: SeatView;
  campaign: CampaignView;
  seats: Record<string, SeatView>;
  players: Record<string, PlayerView>;
  things: Record<string, ThingView>;
  cards: Record<string, CardView>;
  stack: StackView[];
  held: string;
  paused_by: string[];
  prompts: Record<string, PromptView>;
  waiting: string[];
  offers: Offer[];
  game: GameView;
}

/** The "Wait, I respond" button: stop the clock. With `on` false, let it run again. */
export interface Wait {
  type: "wait";
  on?: boolean;
}

/** The GM has not admitted this key yet. `Welcome` follows when they do. */
export interface Waiting {
  type: "waiting";
  campaign: CampaignInfo;
  name: string;
}

export interface WantedPrecon {
  file_name: string;
}

export interface WantedStandIns {
  names: string[];
  card_type?: string;
}

/** Replaces whatever the page held. `log` is oldest first. `seeing` differs from `seat` after `SeeAs`. */
export interface Welcome {
  type: "welcome";
  n: number;
  campaign: CampaignInfo;
  seat: string;
  seeing: string;
  view: View;
  log: LogEntry[];
  more_log: boolean;
  online: string[];
}

export interface WhichBackup {
  campaign: string;
  backup: string;
}

export interface WhichCampaign {
  campaign: string;
}

export interface WhichInvitation {
  key: string;
}

export interface WhichRequest {
  request: string;
}

export interface WhichSeat {
  seat: string;
}

export type ClientMessage =
  | AskOlder
  | AskPreview
  | Heartbeat
  | Hello
  | Redo
  | Resync
  | Rewind
  | SeeAs
  | SendGesture
  | SendOrder
  | Undo;

export type ServerMessage =
  | Ack
  | Gesture
  | Goodbye
  | Heartbeat
  | OlderLog
  | OrderQuestion
  | Presence
  | PreviewResult
  | Refusal
  | Requests
  | Update
  | Waiting
  | Welcome;
