// Written by scripts/generate_types.py. Change the Python types and run it again.

export interface AbilitySupport {
  text: string;
  status: "assisted" | "automatic" | "manual";
  does: string;
}

/** Everyone who may come in, or is asking to. */
export interface AccessView {
  invitations: Link[];
  requests: JoinRequest[];
  seats: SeatLink[];
}

/** The request's change is saved, and its `Update` has been sent. */
export interface Ack {
  type: "ack";
  id: string;
}

export interface Activate {
  type: "activate";
  obj: string;
  ability: number;
  player?: string;
}

export interface Actor {
  name: string;
  actions: number;
}

/** Bring in any card from the library by its key, or make one from a line such as "Ogre 3/3 trample" or "Clue". */
export interface AddCard {
  type: "add-card";
  player: string;
  card?: string;
  line?: string | null;
  zone?: "battlefield" | "command" | "exile" | "graveyard" | "hand" | "library";
  count?: number;
  token?: boolean;
  hidden?: boolean;
  name?: string | null;
  portrait?: string;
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

/** An answer to any question. Each kind of question reads one field; `Manual` reads `picks` and `text`. */
export interface Answer {
  picks?: string[];
  piles?: Record<string, string[]>;
  number?: number;
  amounts?: Record<string, number>;
  yes?: boolean;
  text?: string;
}

export interface AnswerPrompt {
  type: "answer";
  prompt: string;
  answer: Answer;
}

/** What a document says. Its tag is the document's kind. */
export type AnyBody =
  | ArrivingHero
  | Cover
  | CustomCard
  | HeroDocument
  | KeptDeck
  | NorCharacterDraft
  | NorMapDocument
  | NorNumbersDraft
  | Page
  | SceneDocument
  | ShelvedHero
  | SparksBuildDraft
  | SparksEncounterDocument;

export type AnyCommand =
  | Activate
  | AddCard
  | AddCounters
  | AddMana
  | AddSeat
  | AnswerPrompt
  | Attach
  | BeginSolo
  | CallVote
  | CancelPrompt
  | Cast
  | ChangeLife
  | ChooseWay
  | CloseScene
  | Configure
  | Counter
  | DealDamage
  | Destroy
  | Discard
  | Draw
  | EndEvening
  | EndModifier
  | EndPart
  | ForceDiscard
  | GiveLoot
  | GiveUpLoot
  | GoOn
  | HandLoot
  | HandOver
  | Hide
  | LeadCompanion
  | LeaveStage
  | LetFriendsAdmit
  | Mill
  | Modify
  | MoveCards
  | NorAccept
  | NorAddEnemy
  | NorAddMap
  | NorAttack
  | NorBuild
  | NorCallChallenge
  | NorChangeDeck
  | NorCloseIn
  | NorCreateCharacter
  | NorCreatePaperCharacter
  | NorDecideFate
  | NorDigRoom
  | NorDone
  | NorDropAspect
  | NorEditFeature
  | NorEditMap
  | NorEditPaperCharacter
  | NorEditRoom
  | NorEndFight
  | NorErase
  | NorGiveDeck
  | NorGiveHoard
  | NorGiveSpell
  | NorHideFigure
  | NorHitObject
  | NorHoldPoints
  | NorImprovise
  | NorInteract
  | NorLayFloor
  | NorMove
  | NorNewSession
  | NorNextPhase
  | NorNextTurn
  | NorNumberRoom
  | NorPass
  | NorPassTurn
  | NorPlaceFigure
  | NorPlaceLoot
  | NorPlayPaper
  | NorPrepareMap
  | NorRemoveCharacter
  | NorRemoveMap
  | NorRevealArea
  | NorRevealRoom
  | NorSearchCreature
  | NorSetFog
  | NorSetHabits
  | NorShowMap
  | NorSoloSession
  | NorSpendAP
  | NorSpendMana
  | NorStartFight
  | NorStashCard
  | NorStayPassive
  | NorStock
  | NorSwitchLight
  | NorUseDoor
  | NorWake
  | NorWalkUp
  | OpenEvening
  | PlayByHand
  | PlayOn
  | PlayPart
  | PutLessonsAway
  | PutOnStage
  | Regenerate
  | RemoveCards
  | RemoveSeat
  | Rename
  | RenameSeat
  | Resolve
  | Reveal
  | RevealTop
  | Roll
  | RuleOnCard
  | RuleOnSteps
  | Sacrifice
  | Say
  | Scry
  | Search
  | SetBots
  | SetFigurePortrait
  | SetNumber
  | SetPace
  | SetPlace
  | SetPlayer
  | SetPortrait
  | SetTemperament
  | SettleLoot
  | Shuffle
  | SparksAccelerate
  | SparksAddEnemy
  | SparksAttackWith
  | SparksAttemptCheck
  | SparksAward
  | SparksBuyCard
  | SparksCallCheck
  | SparksCascade
  | SparksCreateCharacter
  | SparksDiscardForInitiative
  | SparksEndFight
  | SparksEndScene
  | SparksFailCheck
  | SparksGiveMana
  | SparksGoFirst
  | SparksGrantAction
  | SparksJudgeCard
  | SparksJudgeCheck
  | SparksLetThrough
  | SparksMinorAction
  | SparksMove
  | SparksNameCard
  | SparksNamePet
  | SparksPass
  | SparksPlaceCharacter
  | SparksRage
  | SparksRefund
  | SparksRemoveCharacter
  | SparksReplace
  | SparksResolveRound
  | SparksSearchForLand
  | SparksSetDowned
  | SparksSetScene
  | SparksSetSurprised
  | SparksSetTerrain
  | SparksSetWorld
  | SparksSpendOnPaper
  | SparksStartFight
  | SparksSwapLoot
  | SparksTakeBack
  | SparksUpgradeBonus
  | SparksUseHexproof
  | SparksWithdrawCheck
  | Speak
  | StandIn
  | StartScene
  | TakeHero
  | TakeLoot
  | Tap
  | Transform
  | TurnOver
  | UseLoot
  | Wait
  | WithholdRoute;

/** A character apart from any campaign: ready-made, on the shelf or in a file. */
export type AnyHero =
  | NorHero
  | SparksHero;

/** One thing that happens in a scene. It is introduced, begun, and ends in one of its outcomes. */
export type AnyPart =
  | Choice
  | NorPreparedCheck
  | NorPreparedFight
  | NorPreparedTask
  | Passage
  | SparksPreparedCheck
  | SparksPreparedFight;

export interface AppraisalRequest {
  encounter: SparksEncounter;
}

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
  house: boolean;
  die: number | null;
  default: Answer | null;
  quiet: boolean;
  secret: boolean;
}

/** A hero that someone has brought as a file. It is no part of play until the GM admits it. */
export interface ArrivingHero {
  type: "arriving-hero";
  hero: AnyHero;
}

/** Ask for the log entries older than `before`. Answered by `OlderLog`. */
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

/** Ask for the stretches of undone play, latest first, older than `before`. For the GM; answered by `SetAside`. */
export interface AskSetAside {
  type: "set_aside";
  id: string;
  before?: string | null;
  undos?: boolean;
}

/** Ask what an `Undo`, a `Rewind` or a `Return` would do. For the GM; answered by `WhatGoes`. Undo ignores `to`. */
export interface AskWhatGoes {
  type: "what_goes";
  id: string;
  by: "return" | "rewind" | "undo";
  to: string;
}

/** A question of the command's own. Its answer goes into `Order.answers` under `key`. */
export interface Asked {
  key: string;
  question: Pick | Arrange | Number | Distribute | Confirm | Manual;
}

export interface Attach {
  type: "attach";
  obj: string;
  host?: string;
}

/** `at` is in seconds since 1970, and `size` in bytes. */
export interface Backup {
  id: string;
  at: number;
  occasion: "automatic" | "before-restore" | "by-hand" | "deleted" | "upgrade";
  size: number;
}

export interface Bar {
  value: number;
  fights: number;
}

/** Give a seat one of the loaded heroes, with the next few as companions, and start the first scene. */
export interface BeginSolo {
  type: "begin-solo";
  seat: string;
  hero: string;
  scenes: string[];
  party?: number;
}

export interface BelongingView {
  prize: PrizeView;
  place: string;
  moves: Offer[];
}

/** Documents that this seat may read have changed, or are gone. After a `Welcome`, a page reads them afresh. */
export interface BinderNews {
  type: "binder";
  home: "campaign" | "shelf";
  changed: Head[];
  gone: string[];
}

export interface BinderSearch {
  kind?: string;
  search?: string;
  drafts?: boolean;
  home?: "campaign" | "shelf";
}

export interface BonusInfo {
  ability: "evasion" | "prayer" | "rage" | "savant" | "wilder";
  levels: string[];
  slots: ("pet" | "prayer" | "savant" | "support")[];
}

export interface Booster {
  set?: string;
}

export interface BotSettings {
  enemies: boolean;
  conduct: boolean;
  stepwise: boolean;
}

/** End the vote as it stands. A tie is broken by lot. */
export interface CallVote {
  type: "call-vote";
}

export interface CampaignInfo {
  id: string;
  name: string;
  game: string;
  rehearsal: boolean;
}

/** A campaign option. Read it with `Table.option`. */
export interface CampaignOption {
  key: string;
  label: string;
  choices: Record<string, string>;
  default: string;
  rule: string;
  number: string;
}

/** `gm_key` opens it; in a solo game that is the player's key. One that cannot be opened has a `problem`. */
export interface CampaignSummary {
  id: string;
  name: string;
  game: string;
  players: string[];
  last_played: number;
  gm_key: string;
  problem: string;
  solo: boolean;
  warning: string;
}

export interface CampaignView {
  name: string;
  game: string;
  hold: number;
  options: Record<string, string>;
  settings: CampaignOption[];
  bots: BotSettings;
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
  portrait?: string;
}

export interface CardData {
  counts: LibraryCounts;
  job: JobState;
  pictures: boolean;
  problem: string;
}

export interface CardFile {
  name?: string;
}

export interface CardJudgement {
  ruled: SparksJudgement;
  guessed: SparksJudgement;
}

export interface CardPortrait {
  picture: string;
}

export interface CardPreview {
  card: Card;
  unread: string[];
}

export interface CardRequest {
  card: string;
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
  ruled_steps: Record<string, string[]>;
  last_steps: Record<string, string[]>;
}

export interface CardsFound {
  total: number;
  cards: Card[];
  mistake: QueryMistake | null;
}

export interface CardsInGame {
  game: string;
  keys: string[];
}

/** Cast a spell or play a land. */
export interface Cast {
  type: "cast";
  player: string;
  obj: string;
  face?: number;
  way?: string;
}

export interface Casualty {
  name: string;
  fights: number;
}

export interface Caution {
  label: string;
  detail: string;
  rule: string;
}

/** Gain life or, if negative, lose it, with all that follows. `SetNumber` only corrects it. */
export interface ChangeLife {
  type: "life";
  target: string;
  amount: number;
}

export interface Checkup {
  running: boolean;
  ok: boolean;
  checks: DoctorCheck[];
}

export interface Choice {
  type: "choice";
  ways: Way[];
  title: string;
  text?: string;
  when?: string;
  at_once?: boolean;
}

/** Vote in the open choice, or change your vote. The last vote ends it unless it is tied. The GM's decides it. */
export interface ChooseWay {
  type: "choose-way";
  label: string;
}

/** Take the scene's text off the screens. Play goes on as it stands. */
export interface CloseScene {
  type: "close-scene";
}

export interface Closing {
  result: "lost" | "won";
  route: Route;
  deeds: string[];
  spoils: Spoil[];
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
  house: boolean;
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

/** The title, pitch and solo party size of an exported adventure. */
export interface Cover {
  type: "adventure";
  title: string;
  pitch?: string;
  solo_party?: number;
  pages?: string[];
  recipe?: Recipe | null;
}

export interface CustomCard {
  type: "custom-card";
  design: Design;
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
  unsettled?: UnsettledLine[];
  home?: "campaign" | "shelf";
  id?: string;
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
  readings: LineReading[];
  doubt: string;
}

export interface DeckToCopy {
  id: string;
  to: "campaign" | "shelf";
  seat_key: string;
}

export interface DeckToExport {
  lines: DeckLine[];
  name?: string;
  unsettled?: UnsettledLine[];
  home?: "campaign" | "shelf";
  id?: string;
  style?: "arena" | "text";
}

/** Restoring `backup` brings it back as it was when it was deleted. */
export interface DeletedCampaign {
  id: string;
  name: string;
  backup: Backup;
}

export interface Design {
  faces: FaceDraft[];
  layout?: "adventure" | "aftermath" | "flip" | "modal_dfc" | "normal" | "split" | "transform";
  rarity?: "bonus" | "common" | "mythic" | "rare" | "special" | "uncommon";
  set_code?: string;
  token?: boolean;
  secret?: boolean;
  set_name?: string;
  exact?: Card | null;
  portrait?: string;
}

export interface Destroy {
  type: "destroy";
  objects: string[];
}

/** Changes by field name. */
export interface Diff {
  put?: Record<string, Record<string, unknown>>;
  drop?: Record<string, string[]>;
  splice?: Record<string, [number, number, unknown[]]>;
  within?: Record<string, Diff>;
  replace?: Record<string, unknown>;
}

export interface Discard {
  type: "discard";
  objects: string[];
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
  house: boolean;
  die: number | null;
  default: Answer | null;
  quiet: boolean;
  secret: boolean;
}

/** A `note` is no fault, but may be the reason. `command` is a line to run in a terminal. */
export interface DoctorCheck {
  name: "address" | "card library" | "data folder" | "port" | "tunnel" | "websockets";
  status: "note" | "ok" | "problem";
  found: string;
  advice: string;
  command: string;
}

export interface Document {
  head: Head;
  body: AnyBody | null;
  draft: unknown | null;
  rival: unknown | null;
  cards: Record<string, Card>;
}

export interface DocumentMove {
  id: string;
  to: number;
  home?: "campaign" | "shelf";
}

/** `base` is the revision that the text was made from: 0 for a new document, whose id the page chooses. */
export interface DocumentSave {
  id: string;
  body: Record<string, unknown>;
  base: number;
  draft?: boolean;
  stamp?: Stamp;
  settle?: boolean;
  copy_of?: string;
  as_copy?: boolean;
  home?: "campaign" | "shelf";
}

export interface DocumentSharing {
  id: string;
  audience: string[];
  home?: "campaign" | "shelf";
}

export interface DocumentTrashing {
  id: string;
  trashed?: boolean;
  home?: "campaign" | "shelf";
}

export interface Doubt {
  part: number;
  text: string;
}

export interface Draw {
  type: "draw";
  target: string;
  count?: number;
}

export interface DungeonOffered {
  plan: MapPlan;
  theme: string;
}

export interface DungeonWanted {
  seed: number;
  size?: "large" | "medium" | "small" | "tiny";
  style?: "crypt" | "keep" | "mine" | "temple" | null;
}

/** Offer everyone their page to take home. The table stays as it is. */
export interface EndEvening {
  type: "end-evening";
}

export interface EndModifier {
  type: "end-modifier";
  modifier: string;
}

/** The GM gives a part its result, whether or not it was played. */
export interface EndPart {
  type: "end-part";
  title: string;
  result: string;
}

export interface EveningDraft {
  page: string;
  text: string;
  facts: Record<string, Fact[]>;
}

export interface EveningDue {
  due: boolean;
}

export interface EveningView {
  number: number;
  page: string;
  state: "ended" | "opening" | "playing";
}

export interface ExpeditionEnd {
  closing: Closing;
  recipe: Recipe;
  shelved: boolean;
  has_sequel: boolean;
}

export interface ExpeditionView {
  route: Route;
  difficulty: "deadly" | "easy" | "fair" | "tough";
  end: ExpeditionEnd | null;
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

export interface Fact {
  subject: string;
  detail: string;
  page: string;
}

export interface FightInScene {
  id: string;
  scene: Scene;
  title: string;
  marks?: Record<string, boolean>;
}

export interface FightWanted {
  theme: string;
  chance: number;
  fight?: FightInScene | null;
  against?: PartyWanted;
  party?: "casual" | "sharp";
  challenge?: "hard" | "standard";
  budgeted?: boolean;
  terrain?: string;
  seed?: number;
}

export interface Findings {
  words: string;
  pages: FoundPage[];
  documents: Head[];
  cards: Card[];
  lines: FoundLine[];
}

export interface FoeFacts {
  card: Card;
  health: number | null;
}

export interface ForceDiscard {
  type: "force-discard";
  target: string;
  count?: number | null;
  at_random?: boolean;
}

export interface FoundLine {
  entry: string;
  line: number;
  at: number;
  text: string;
}

export interface FoundPage {
  id: string;
  excerpt: string;
}

export interface GameObjectView {
  id: string;
  name: string;
  card: string;
  owner: string;
  controller: string;
  zone: "aside" | "battlefield" | "command" | "exile" | "graveyard" | "hand" | "library" | "stack";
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
  bot?: boolean;
  portrait?: string;
}

/** A game's part of a view. Subclass it, tagged with the game's name. */
export type GameView =
  | NorView
  | SparksView;

export interface Gesture {
  type: "gesture";
  seat: string;
  kind: "drag" | "drop" | "measure" | "ping";
  points: [number, number][];
  subject: string;
}

export interface GiveLoot {
  type: "give-loot";
  loot: Loot;
  players?: string[];
  why?: string;
  secret?: boolean;
}

/** Spend, use up or throw away something from a stash. */
export interface GiveUpLoot {
  type: "give-up-loot";
  belonging: string;
  count?: number | null;
}

export interface GmStory {
  scene: string;
  playing: Scene | null;
  cards: Record<string, Card>;
  maps: Record<string, string>;
  parts: PartView[];
  played: string[];
  marks: string[];
  trail: string[];
  led: Outcome | null;
  withholds_route: boolean;
}

/** Take the story one step further, in one of the ways that `offers` lists. */
export interface GoOn {
  type: "go-on";
  move: "again" | "begin" | "hand over" | "lost" | "next scene" | "ready" | "won";
  player?: string;
}

/** Show the reason, and do not reconnect unasked. */
export interface Goodbye {
  type: "goodbye";
  reason: string;
}

/** A map's size in units and how it is ruled. */
export interface Grid {
  kind: "hex" | "hex-flat" | "none" | "square";
  width: number;
  height: number;
}

/** Hand something from one stash to another. Only the two players and the GM are told what it is. */
export interface HandLoot {
  type: "hand-loot";
  belonging: string;
  to: string;
  count?: number | null;
}

/** Give one of the GM's creatures to a bot, or take it back. */
export interface HandOver {
  type: "hand-over";
  obj: string;
  bot?: boolean;
}

export interface HaulView {
  player: string;
  why: string;
  picks: number;
  prizes: Record<string, PrizeView>;
  takers: string[];
  may_settle: boolean;
}

/** What a list shows of a document. Times are in seconds since 1970. */
export interface Head {
  id: string;
  kind: string;
  owner: string;
  audience: string[];
  title: string;
  place: number;
  revision: number;
  finished: number;
  rival: number;
  at: number;
  trashed: number;
  writable: boolean;
}

/** Checks that the connection is alive. The server sends it straight back. */
export interface Heartbeat {
  type: "heartbeat";
}

export interface HeldCards {
  title: string;
  cards: [Card, number][];
}

export interface Hello {
  type: "hello";
  key: string;
}

export interface HeroAdmission {
  id: string;
  revision: number;
  seat?: string;
  home?: "campaign" | "shelf";
}

/** A ready-made character. It is on offer for as long as it is not in the trash. */
export interface HeroDocument {
  type: "hero";
  hero: AnyHero;
}

export interface HeroOnShelf {
  game: string;
  hero: HeroView;
  campaign: string;
}

export interface HeroSheet {
  hero: HeroView;
  game: string;
  held: HeldCards[];
  items: Stowed[];
  brought: Card[];
  problems: string[];
  advantages: string[];
}

export interface HeroToSee {
  id: string;
  here?: boolean;
  home?: "campaign" | "shelf";
}

export interface HeroUpload {
  game?: string;
  home?: "campaign" | "shelf";
}

export interface HeroView {
  id: string;
  name: string;
  pitch: string;
  colors: string;
  summary: string;
  portrait: string;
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
  notice: string;
  tunnel: TunnelState;
}

export interface HostingChange {
  friends_may_join?: boolean | null;
  internet?: boolean | null;
  public_url?: string | null;
}

export interface IconSearch {
  query?: string;
}

/** What a key opens. */
export interface Identity {
  status: "host" | "invited" | "seated" | "unknown" | "waiting";
  campaign: CampaignInfo | null;
  seat: string | null;
  name: string;
  names: KnownName[];
}

/** What the files held, whether or not the library had it already. */
export interface ImportReport {
  cards: number;
  printings: number;
  tokens: number;
  skipped: Skipped[];
}

export interface InBinder {
  home?: "campaign" | "shelf";
}

/** Something that is not a card, such as a key or 30 crowns. No rule reads it. */
export interface Item {
  name: string;
  count?: number;
  text?: string;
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

export interface KeptDeck {
  type: "deck";
  name?: string;
  lines?: DeckLine[];
  unsettled?: UnsettledLine[];
  typed?: string;
}

/** A seat that someone who has played here before can ask for by name. */
export interface KnownName {
  name: string;
  spectator: boolean;
}

/** Play a companion yourself, or leave them to the table. */
export interface LeadCompanion {
  type: "lead-companion";
  player: string;
  lead: boolean;
}

export interface LeaveStage {
  type: "leave-stage";
  page: string;
}

export interface Lesson {
  title: string;
  text: string;
}

export interface LetFriendsAdmit {
  type: "let-friends-admit";
  allowed: boolean;
}

/** How many cards the library has of each origin, not counting tokens. */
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

export interface Likeness {
  page: string;
  name: string;
  portrait?: string;
}

export interface Line {
  spans: Span[];
  kind: "chat" | "deed" | "heading" | "journal" | "override" | "play" | "reminder" | "speech" | "story" | "undo" | "warning" | "whisper";
  sums: string[];
  rule: string;
  house: boolean;
  die: number | null;
  typed: boolean;
  blow: ShownBlow | null;
}

export interface LinePin {
  id: string;
  entry: string;
  line: number;
}

/** One way to understand a line. The set and the number are only hints. Kept decks save it. */
export interface LineReading {
  name: string;
  count?: number | null;
  set_code?: string;
  number?: string;
}

/** `qr` is a picture's data: address. A link that is `local` only works on the host's computer. */
export interface Link {
  key: string;
  url: string;
  qr: string;
  local: boolean;
}

export interface ListedPerson {
  likeness: Likeness;
  hint: string;
  card: string;
  stats: string;
}

export interface ListingsRequest {
  card: string;
  cards: string[];
}

/** What one seat may read of one command. `at` is in seconds since 1970. */
export interface LogEntry {
  id: string;
  at: number;
  lines: Line[];
  undone?: boolean;
  reversal?: string;
  edits?: boolean;
  stays?: boolean;
}

/** What the GM or an outcome gives. It is false if it holds nothing. */
export interface Loot {
  cards?: string[];
  items?: Item[];
  pick?: number;
  to?: "each" | "party";
  at_once?: boolean;
  to_deck?: boolean;
  suited?: number;
}

export interface LootDraw {
  query?: string;
  count?: number;
  suiting?: string[] | null;
  in_world?: boolean;
}

export interface LootView {
  hauls: Record<string, HaulView>;
  stashes: Record<string, StashView>;
}

export interface MadeUpPerson {
  name: string;
  trait: string;
  wants: string;
}

/** People carry out the text with the manual verbs, and say when they are done, with an empty answer. */
export interface Manual {
  kind: "manual";
  steps: Option[];
  taken: string[];
  player: string;
  title: string;
  text: string[];
  topic: string;
  subject: string;
  rule: string;
  house: boolean;
  die: number | null;
  default: Answer | null;
  quiet: boolean;
  secret: boolean;
}

export interface MapFile {
  filename?: string;
}

/** An uploaded picture: the key it is kept under, its pixels, and its corner and size on the map in units. */
export interface MapPicture {
  key: string;
  pixels: [number, number];
  corner: [number, number];
  size: [number, number];
}

export interface MapPin {
  map: string;
  at: [number, number];
  hidden?: boolean;
}

/** A whole map. A `sketch` sets its size and draws its rooms, one character a unit: */
export interface MapPlan {
  name?: string;
  grid?: "hex" | "hex-flat" | "none" | "square";
  width?: number;
  height?: number;
  sketch?: string[];
  pieces?: PlanPiece[];
  lights?: [number, number][];
  start?: [number, number] | null;
  fog?: boolean;
  floor?: string[];
  rooms?: NumberedRoom[];
}

export interface MapTile {
  map: string;
  column: number;
  row: number;
}

export interface Measured {
  fights: number;
  party_wins: number;
  interval: [number, number];
  party: "casual" | "sharp";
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
  objects: string[];
  zone: "battlefield" | "command" | "exile" | "graveyard" | "hand" | "library";
  index?: number | null;
  controller?: string;
  face_down?: boolean;
  tapped?: boolean;
}

export interface NamePrefix {
  prefix: string;
  within?: string;
}

/** Something that has been read aloud. */
export interface Narration {
  text: string;
  heading: string;
  tone: "" | "failure" | "lost" | "success" | "won";
}

export interface NewCampaign {
  name: string;
  game: string;
  gm_name?: string;
  preset?: string;
}

export interface NewCampaignName {
  campaign: string;
  name: string;
}

/** With no hero, the player makes one at the table. */
export interface NewExpedition {
  recipe: Recipe;
  hero?: string;
  shelved?: string;
  deck?: NorDeckList | null;
  suited?: boolean;
}

/** `left`, `top` and `side` crop a portrait, as `pictures.Crop` says. A `side` of 0 leaves it to the table. */
export interface NewPicture {
  use?: "picture" | "portrait";
  home?: "campaign" | "shelf";
  left?: number;
  top?: number;
  side?: number;
}

/** Made of a character at the table, or else of a hero on the shelf. */
export interface NewReadyMade {
  name: string;
  pitch?: string;
  player?: string;
  shelved?: string;
}

export interface NewSeatName {
  seat: string;
  name: string;
}

export interface NewSolo {
  game: string;
  hero?: string;
  shelved?: string;
  deck?: NorDeckList | null;
}

export interface Newcomer {
  name: string;
  spectator?: boolean;
}

export interface NextExpedition {
  difficulty?: "deadly" | "easy" | "fair" | "tough";
}

/** Set who may hit this permanent without rolling. The default is "allies". */
export interface NorAccept {
  type: "nor.accept";
  obj: string;
  whom: "allies" | "anyone" | "nobody";
}

export interface NorAddEnemy {
  type: "nor.add-enemy";
  card?: string;
  line?: string;
  count?: number;
  hidden?: boolean;
  spells?: string[];
  name?: string | null;
  map?: string;
  temperament?: "cunning" | "guarding" | "reckless" | null;
  portrait?: string;
}

/** Add a map. Unless `show` is set, only the GM sees it, so that fog and enemies can be prepared first. */
export interface NorAddMap {
  type: "nor.add-map";
  plan: MapPlan;
  picture?: MapPicture | null;
  show?: boolean;
}

export interface NorAttack {
  type: "nor.attack";
  attacker: string;
}

export interface NorBoardView {
  id: string;
  grid: Grid;
  columns: number;
  rows: number;
  lattice: number;
  picture: MapPicture | null;
  tile: number;
  floor: string[] | null;
  fog: string[] | null;
  lights: [number, number][];
  features: NorFeatureView[];
  figures: NorFigureView[];
  rooms: NorRoomView[];
}

/** Draw on a map, in place of any wall along the same line. With no map, put objects in the scene. */
export interface NorBuild {
  type: "nor.build";
  map: string;
  pieces: PlanPiece[];
}

export interface NorCallChallenge {
  type: "nor.challenge";
  players: string[];
  stat: "ARC" | "BOD" | "CHA" | "KNO" | "REF" | "TCH";
  against?: number;
  opposed?: boolean;
  about?: string;
}

/** Hand in the deck for the next game session. */
export interface NorChangeDeck {
  type: "nor.change-deck";
  player: string;
  deck: NorDeckList;
}

export interface NorCharacterDraft {
  type: "nor.character-draft";
  name: string;
  seat: string;
  deck_id: string;
  paper: boolean;
  real_dice: boolean;
  hp: number;
  act: number;
  colors: string;
  scores: Record<string, number>;
}

export interface NorCharacterView {
  hp: number;
  act: number;
  ap: number;
  level: number;
  colors: string;
  scores: Record<string, number>;
  condition: "dead" | "passed out" | "standing" | "unconscious";
  aspect: string;
  charge: number;
  passed: "" | "charge" | "scry";
  leak: number;
  spent: number;
  burns: number[];
  piles: Record<string, string[]>;
}

/** Move a figure to within reach of another or, if its points fall short, as near as they take it. */
export interface NorCloseIn {
  type: "nor.close-in";
  figure: string;
  target: string;
}

export interface NorCreateCharacter {
  type: "nor.create-character";
  name: string;
  deck: NorDeckList;
  seat?: string;
}

export interface NorCreatePaperCharacter {
  type: "nor.create-paper-character";
  name: string;
  hp: number;
  act: number;
  colors: string;
  scores: Record<string, number>;
  seat?: string;
  types_rolls?: boolean;
}

/** Only the GM decides that a character is dead, or is not (N8). */
export interface NorDecideFate {
  type: "nor.decide-fate";
  player: string;
  dead: boolean;
}

export interface NorDeckList {
  name: string;
  cards: NorDeckListEntry[];
  commanders?: string[];
}

export interface NorDeckListEntry {
  card: string;
  count?: number;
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

/** Make the box between two points a room, which merges with the floor that it touches. "rock" fills it in. */
export interface NorDigRoom {
  type: "nor.dig-room";
  map: string;
  at: [number, number];
  to: [number, number];
  surface?: "boards" | "carpet" | "earth" | "flagstones" | "grass" | "rock" | "stairs" | "tiles" | "water";
}

/** Declare a player done with this phase or with the whole turn. An empty `until` takes that back. */
export interface NorDone {
  type: "nor.done";
  player: string;
  until?: "" | "phase" | "turn";
}

export interface NorDropAspect {
  type: "nor.drop-aspect";
  player: string;
}

/** Change the fields that are given. A new material or thickness repairs the feature, as `mend` does. */
export interface NorEditFeature {
  type: "nor.edit-feature";
  feature: string;
  name?: string | null;
  material?: "adamant" | "plastic" | "steel" | "stone" | "wood" | null;
  inches?: number | null;
  open?: boolean | null;
  locked?: boolean | null;
  hidden?: boolean | null;
  mend?: boolean;
}

/** Change the fields that are given. */
export interface NorEditMap {
  type: "nor.edit-map";
  map: string;
  name?: string | null;
  grid?: "hex" | "hex-flat" | "none" | "square" | null;
  width?: number | null;
  height?: number | null;
  nudge?: [number, number] | null;
  start?: [number, number] | null;
}

export interface NorEditPaperCharacter {
  type: "nor.edit-paper-character";
  player: string;
  hp: number;
  act: number;
  colors: string;
  scores: Record<string, number>;
}

/** Change the fields that are given, or take the number and its loot off the map. */
export interface NorEditRoom {
  type: "nor.edit-room";
  map: string;
  room: number;
  name?: string | null;
  note?: string | null;
  holds?: "guards" | "leader" | "nothing" | "treasure" | null;
  remove?: boolean;
}

export interface NorEndFight {
  type: "nor.end-fight";
}

export interface NorErase {
  type: "nor.erase";
  features: string[];
}

export interface NorFeatureView {
  id: string;
  kind: "door" | "object" | "wall";
  name: string;
  points: [number, number][];
  material: "adamant" | "plastic" | "steel" | "stone" | "wood";
  inches: number;
  hp: number;
  toughness: number;
  damaged?: boolean;
  open?: boolean;
  locked?: boolean;
  hidden?: boolean;
}

export interface NorFigureView {
  id: string;
  at: [number, number];
  foe: boolean;
  speed: number;
  speed_sum: string;
  left: number | null;
  up: boolean;
  hidden: boolean;
  moves: "freely" | "no" | "points";
  why_not: Reason | null;
  reach: string;
  beside: string[];
  set_out?: NorSetOutView | null;
  a_walk_away?: string[];
  touches?: string[];
}

export interface NorGiveDeck {
  type: "nor.give-gm-deck";
  deck: NorDeckList;
  life?: number;
}

/** Give the party the loot of a room on the map in play. */
export interface NorGiveHoard {
  type: "nor.give-hoard";
  room: number;
}

export interface NorGiveSpell {
  type: "nor.give-spell";
  caster: string;
  card: string;
}

/** What only a player's own seat and the GM are told. */
export interface NorHandView {
  mana: number;
  every_roll: boolean;
  intercepts: boolean;
  gifts: boolean;
  deck: NorDeckList | null;
  next_deck: NorDeckList | null;
}

export interface NorHero {
  type: "nor.hero";
  name: string;
  pitch?: string;
  portrait?: string;
  stash?: Stowed[];
  deck?: Record<string, number>;
  commanders?: string[];
  level?: number;
  paper?: NorPaperNumbers | null;
}

/** Hide or reveal a figure. On a map that is not in play, this takes effect when the map is shown. */
export interface NorHideFigure {
  type: "nor.hide-figure";
  figure: string;
  hidden: boolean;
}

/** Damage dealt by hand, for whatever the table does not play itself. */
export interface NorHitObject {
  type: "nor.hit-object";
  object: string;
  amount: number;
}

/** The loot that lies in a numbered room. Like a `WaitingEnemy`, it holds whole cards. */
export interface NorHoard {
  room: number;
  prizes?: Card[];
  items?: Item[];
}

/** The GM's figures sit out the rest of the party's turn, and move in the GM's own. */
export interface NorHoldPoints {
  type: "nor.hold-points";
}

/** Cast a spell that is only a verb and an amount. It is aimed, paid for and rolled for like any other. */
export interface NorImprovise {
  type: "nor.improvise";
  player: string;
  verb: "damage" | "destroy" | "discard" | "drain" | "draw" | "exile" | "grow" | "hand" | "life" | "mill" | "search" | "shrink";
  amount?: number;
  mana?: number;
  sorcery?: boolean;
}

/** Spend a point on a lever, a chest or a word with someone. */
export interface NorInteract {
  type: "nor.interact";
  figure: string;
}

/** Change the surface of the floor between two points. Rock stays rock, and no wall moves. */
export interface NorLayFloor {
  type: "nor.lay-floor";
  map: string;
  at: [number, number];
  to: [number, number];
  surface: "boards" | "carpet" | "earth" | "flagstones" | "grass" | "rock" | "stairs" | "tiles" | "water";
}

export interface NorMapChoice {
  id: string;
  name: string;
  in_play: boolean;
  start: [number, number] | null;
  fog_lifts: boolean;
}

/** Its id is the map's. The fields are those of `Map`, with the pieces and enemies by their ids. */
export interface NorMapDocument {
  type: "nor.map";
  name: string;
  grid: Grid;
  picture?: MapPicture | null;
  lights?: [number, number][];
  start?: [number, number] | null;
  floor?: string[] | null;
  fog?: boolean;
  lifts?: boolean;
  revealed?: [number, number, string][];
  pieces?: Record<string, PlanPiece>;
  enemies?: Record<string, NorWaitingEnemy>;
  rooms?: NumberedRoom[];
  hoards?: NorHoard[];
}

export interface NorMapView {
  board: NorBoardView | null;
  objects: NorFeatureView[];
  speed: number;
  movers: NorMover[];
  maps: NorMapChoice[];
}

export interface NorMove {
  type: "nor.move";
  figure: string;
  to: [number, number];
}

export interface NorMover {
  player: string;
  name: string;
  figures: string[];
}

export interface NorNewSession {
  type: "nor.new-session";
}

/** Move on without waiting for anyone. */
export interface NorNextPhase {
  type: "nor.next-phase";
}

export interface NorNextTurn {
  type: "nor.next-turn";
}

/** Put the lowest unused number at a point. */
export interface NorNumberRoom {
  type: "nor.number-room";
  map: string;
  at: [number, number];
}

/** Changes to a paper character's numbers that have not been sent to the table. */
export interface NorNumbersDraft {
  type: "nor.numbers-draft";
  player: string;
  name: string;
  hp: number;
  act: number;
  colors: string;
  scores: Record<string, number>;
}

export interface NorPackedMap {
  type: "nor.map";
  name?: string;
  grid?: "hex" | "hex-flat" | "none" | "square";
  width?: number;
  height?: number;
  sketch?: string[];
  pieces?: PlanPiece[];
  lights?: [number, number][];
  start?: [number, number] | null;
  fog?: boolean;
  floor?: string[];
  rooms?: NumberedRoom[];
  picture?: string;
  nudge?: [number, number];
  revealed?: string[];
  lifts?: boolean;
  enemies?: NorWaitingEnemy[];
  hoards?: NorHoard[];
}

/** What the table knows of a character whose player holds real cards. */
export interface NorPaperNumbers {
  hp: number;
  act: number;
  colors: string;
  scores?: Record<string, number>;
}

/** These figures give up their go in this Main Phase and keep their points. From the GM, it skips anyone's. */
export interface NorPass {
  type: "nor.pass-move";
  figures: string[];
}

export interface NorPassTurn {
  type: "nor.pass-turn";
  player: string;
  to: "charge" | "scry";
}

/** Put a figure anywhere on any map, outside the rules of movement. */
export interface NorPlaceFigure {
  type: "nor.place-figure";
  map: string;
  figure: string;
  at: [number, number];
}

/** Put loot in the deck or the stash, from the next game session on. This does not count as a deck change. */
export interface NorPlaceLoot {
  type: "nor.place-loot";
  belonging: string;
  in_deck: boolean;
}

/** A paper player casts a real card, found by name or typed as a line such as "3/3 flying". */
export interface NorPlayPaper {
  type: "nor.play-paper";
  player: string;
  card?: string;
  line?: string;
  mana?: number;
}

/** Open a map for the GM alone. An empty `map` goes back to the one in play. */
export interface NorPrepareMap {
  type: "nor.prepare-map";
  map?: string;
}

export interface NorPreparedCheck {
  type: "nor.check";
  stat?: "ARC" | "BOD" | "CHA" | "KNO" | "REF" | "TCH";
  against?: number;
  opposed?: boolean;
  title: string;
  text?: string;
  when?: string;
  at_once?: boolean;
  success?: Outcome;
  failure?: Outcome;
}

export interface NorPreparedEnemy {
  at?: [number, number] | null;
  card?: string;
  line?: string;
  name?: string;
  count?: number;
  cards?: string[];
  hidden?: boolean;
  temperament?: "cunning" | "guarding" | "reckless" | null;
  when?: string;
  party?: number;
  reserve?: boolean;
}

export interface NorPreparedFight {
  type: "nor.fight";
  enemies?: NorPreparedEnemy[];
  party_at?: [number, number] | null;
  title: string;
  text?: string;
  when?: string;
  at_once?: boolean;
  success?: Outcome;
  failure?: Outcome;
  twists?: Twist[];
  toll?: number;
  once?: boolean;
}

/** Getting to, or through, a named door or object on the map. */
export interface NorPreparedTask {
  type: "nor.task";
  title: string;
  text?: string;
  when?: string;
  at_once?: boolean;
  success?: Outcome;
  failure?: Outcome;
  feature: string;
  goal?: "get past" | "reach";
}

export interface NorReadiedAttack {
  attacker: string;
  target: string;
}

export interface NorRemoveCharacter {
  type: "nor.remove-character";
  player: string;
}

/** Remove a map, moving its document to the trash. */
export interface NorRemoveMap {
  type: "nor.remove-map";
  map: string;
}

/** Reveal or cover the box between two points or, given one point, the room around it. */
export interface NorRevealArea {
  type: "nor.reveal-area";
  map: string;
  at: [number, number];
  to?: [number, number] | null;
  shown?: boolean;
}

/** Bring the hidden enemies of a room on the map in play out of hiding. */
export interface NorRevealRoom {
  type: "nor.reveal-room";
  room: number;
}

export interface NorRoomView {
  room: NumberedRoom;
  enemies: string[];
  loot: string[];
}

/** By hand: search a creature's "library" and take cards out of it. */
export interface NorSearchCreature {
  type: "nor.search-creature";
  target: string;
  count: number;
  place: "exile" | "graveyard";
}

export interface NorSentry {
  card: string;
  spells?: string[];
}

/** Cover the map, take the fog away, or only change whether the party's sight lifts it. */
export interface NorSetFog {
  type: "nor.set-fog";
  map: string;
  cover?: "all" | "keep" | "none";
  lifts?: boolean;
}

export interface NorSetHabits {
  type: "nor.set-habits";
  player: string;
  every_roll: boolean;
  intercepts: boolean;
  gifts: boolean;
}

/** An enemy set out in advance. It is described here because it is not in play, and so not in `View.objects`. */
export interface NorSetOutView {
  name: string;
  colors: string;
  plate: string;
  spells: string[];
  creature: Card;
}

/** Put a map into play, or none. */
export interface NorShowMap {
  type: "nor.show-map";
  map?: string;
}

/** Start the next game session where there is no GM to do so, which brings stashed cards into the deck. */
export interface NorSoloSession {
  type: "nor.solo-session";
}

export interface NorSpendAP {
  type: "nor.spend-ap";
  player: string;
  use: "draw" | "life" | "mana" | "travel";
}

/** Count mana that a paper player spent on something the table did not see. */
export interface NorSpendMana {
  type: "nor.spend-mana";
  player: string;
  amount: number;
}

export interface NorStartFight {
  type: "nor.start-fight";
}

/** Move one of the deck's own cards to the stash, from the next game session on. It is not a deck change either. */
export interface NorStashCard {
  type: "nor.stash-card";
  player: string;
  card: string;
}

export interface NorStayPassive {
  type: "nor.stay-passive";
}

/** Hide enemies and loot in rooms, in place of the map's loot and of the enemies that wait in those rooms. */
export interface NorStock {
  type: "nor.stock";
  map: string;
  rooms: NorStocked[];
}

export interface NorStocked {
  room: number;
  guards?: NorSentry[];
  loot?: Loot;
}

/** Put a light at a point, or take away the one that is there. */
export interface NorSwitchLight {
  type: "nor.switch-light";
  map: string;
  at: [number, number];
}

export interface NorUseDoor {
  type: "nor.use-door";
  door: string;
  figure: string;
  open: boolean;
}

export interface NorView {
  game: "nor";
  mode: "active" | "passive";
  side: "gm" | "party";
  phase: "combat" | "draw" | "end" | "main1" | "main2";
  turn: number;
  session: number;
  opposition: string;
  characters: Record<string, NorCharacterView>;
  hands: Record<string, NorHandView>;
  done: Record<string, "" | "phase" | "turn">;
  figures: Record<string, NorVitals>;
  readied: NorReadiedAttack[];
  triggers: string[];
  map: NorMapView;
}

export interface NorVitals {
  health: number;
  most: number;
  unconscious: boolean;
  speed: number;
}

/** An enemy set out on a map. It holds whole cards, not keys, since a rewind may remove the campaign's copies. */
export interface NorWaitingEnemy {
  creature: Card;
  at: [number, number];
  label?: string;
  health?: number | null;
  spells?: Card[];
  hidden?: boolean;
  temperament?: "cunning" | "guarding" | "reckless" | null;
}

/** Wake a player who passed out on an empty library. Their graveyard becomes their library (N30). */
export interface NorWake {
  type: "nor.wake";
  player: string;
}

/** Move a figure to the nearest place from which it can touch a door, wall or object. */
export interface NorWalkUp {
  type: "nor.walk-up";
  figure: string;
  feature: string;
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
  house: boolean;
  die: number | null;
  default: Answer | null;
  quiet: boolean;
  secret: boolean;
}

/** A number on the map, with a note. Only the GM sees either. */
export interface NumberedRoom {
  number: number;
  at: [number, number];
  name?: string;
  note?: string;
  holds?: "guards" | "leader" | "nothing" | "treasure";
}

/** With neither an encounter nor a scene's fight, the fight is the one on the table. */
export interface OddsWanted {
  encounter?: SparksEncounter | null;
  fight?: FightInScene | null;
  against?: PartyWanted;
  within?: number;
  fights?: number;
  seed?: number;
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

/** Begin the next evening, with the GM's page on the last one on every screen. A solo player needs no page. */
export interface OpenEvening {
  type: "open-evening";
  page?: string;
}

export interface OpenPart {
  kind: "check" | "choice" | "fight" | "passage" | "task";
  terms: string;
  begun: boolean;
  runs_on: boolean;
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

export interface Outcome {
  text?: string;
  life?: number;
  heal?: number;
  xp?: number;
  mark?: string;
  next?: string;
  ends?: boolean;
  loot?: Loot[];
  reveal?: Revelation[];
  deed?: string;
}

export interface Page {
  type: "page";
  title?: string;
  kind?: "handout" | "note" | "person" | "place" | "quest";
  text?: string;
  portrait?: string;
  state?: "done" | "failed" | "open";
  steps?: QuestStep[];
  card?: string;
  stats?: string;
  aliases?: string[];
  folder?: string;
  properties?: string;
  pins?: MapPin[];
}

/** What a list shows of a page. */
export interface PageEntry {
  id: string;
  title: string;
  kind: "handout" | "note" | "person" | "place" | "quest";
  at: number;
  portrait?: string;
  state?: "done" | "failed" | "open";
  folder?: string;
  aliases?: string[];
  mine?: boolean;
  by?: string;
  audience?: string[];
  told?: boolean;
  draft?: boolean;
  revealed?: number;
}

export interface PageListing {
  only?: string;
}

/** One piece of a page. */
export interface PageNode {
  tag: "blockquote" | "br" | "code" | "em" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "hr" | "li" | "mark" | "ol" | "p" | "pre" | "s" | "strong" | "table" | "tbody" | "td" | "th" | "thead" | "tr" | "ul" | "address" | "callout" | "card" | "comment" | "embed" | "link" | "page" | "picture" | "revealed" | "secret" | "task" | "text" | "whole-card";
  text?: string;
  ref?: string;
  children?: PageNode[];
  line?: number;
}

export interface PageReading {
  entry: PageEntry;
  page: Page;
  nodes: PageNode[];
  cards: Record<string, Card>;
  backlinks: string[];
}

export interface PageRenaming {
  id: string;
  was: string;
}

export interface PageRequest {
  id: string;
  as_player?: boolean;
}

export interface PageSharing {
  id: string;
  audience: string[];
}

/** One side of a preview: "You deal", 2, "4 − 3 + 1 = 2", "Health 2 → 0: unconscious". */
export interface Panel {
  label: string;
  amount: number | null;
  sum: string;
  outcome: string;
  harmful: boolean;
}

export interface PartView {
  title: string;
  kind: "check" | "choice" | "fight" | "passage" | "task";
  terms: string;
  applies: boolean;
  open: boolean;
  begun: boolean;
  result: string | null;
  aptitudes: Record<string, string>;
}

export interface PartyWanted {
  size?: number;
  ready_made?: boolean;
}

export interface Passage {
  type: "passage";
  then?: Outcome;
  title: string;
  text?: string;
  when?: string;
  at_once?: boolean;
}

export interface PeopleView {
  stage: Likeness[];
  portraits: Record<string, string>;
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
  house: boolean;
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
  version?: "art_crop" | "normal";
}

export interface PictureShowing {
  picture: string;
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

export interface PinChange {
  page: string;
  pin: MapPin;
  remove?: boolean;
}

export interface PinOnMap {
  page: string;
  at: [number, number];
  hidden: boolean;
}

export interface PinnedLine {
  secret: boolean;
}

export interface PinnedMap {
  map: string;
  seeing?: string;
}

export interface PlaceView {
  title: string;
  terrain: ("cave" | "coast" | "crypt" | "forest" | "mountain" | "plains" | "ruin" | "swamp" | "town")[];
  colors: string;
  drawing: number;
  picture: string;
  sound: string;
}

/** A wall (a line of any length), a door (its two ends) or an object (one point, or none with no map). */
export interface PlanPiece {
  kind: "door" | "object" | "wall";
  points?: [number, number][];
  name?: string;
  material?: "adamant" | "plastic" | "steel" | "stone" | "wood" | null;
  inches?: number | null;
  open?: boolean;
  locked?: boolean;
  hidden?: boolean;
}

/** Open the prompt for an ability that the table cannot tell the time of, such as a trigger that it cannot read. */
export interface PlayByHand {
  type: "play-by-hand";
  obj: string;
  text: string;
}

/** Take "Last time", or the end of the evening, off the screens. */
export interface PlayOn {
  type: "play-on";
}

export interface PlayPart {
  type: "play-part";
  title: string;
  players?: string[];
  only_read?: boolean;
}

/** A summary of some log entries. `first` and `last` are their first and last lines, or empty if there are none. */
export interface PlaySummary {
  actions: number;
  actors: Actor[];
  since: number;
  until: number;
  first: string;
  last: string;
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
  portrait: string;
}

export interface PreparedEncounter {
  scene: string;
  encounter: SparksEncounter;
}

export interface PreparedFoes {
  foes: NorPreparedEnemy[];
  scene?: string | null;
}

export interface PreparedRoute {
  route: Route;
  scenes: string[];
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

export interface PrizeView {
  name: string;
  card: Card | null;
  count: number;
  text: string;
  misfits: Record<string, string>;
}

export interface PromptView {
  id: string;
  question: Pick | Arrange | Number | Distribute | Confirm | Manual;
}

export interface Proposal {
  enemies: SimulatedEnemy[];
  cost: number;
  chance: number;
  measured: Measured | null;
  missed: "easier" | "harder" | null;
  fight: AnyPart | null;
}

export interface PutLessonsAway {
  type: "put-lessons-away";
  rules: string[];
}

/** Show everyone a person's name and portrait, or the new ones of a person who is there already. */
export interface PutOnStage {
  type: "put-on-stage";
  person: Likeness;
}

export interface QueryMistake {
  reason: string;
  before: string;
  wrong: string;
  after: string;
}

export interface QuestChange {
  id: string;
  state?: "done" | "failed" | "open" | null;
  step?: string | null;
  done?: boolean | null;
  hidden?: boolean | null;
}

export interface QuestStep {
  text?: string;
  done?: boolean;
  hidden?: boolean;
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

/** What an expedition is made from. The same recipe gives the same adventure from the same cards. */
export interface Recipe {
  game: string;
  seed?: number;
  sets?: string[];
  theme?: string;
  difficulty?: "deadly" | "easy" | "fair" | "tough";
  party?: number;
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
  obj: string;
}

/** Take cards out of the game altogether. */
export interface RemoveCards {
  type: "remove-cards";
  objects: string[];
}

/** Remove a seat. Its characters stay, for the GM to play or give to another seat. */
export interface RemoveSeat {
  type: "remove-seat";
  seat: string;
}

export interface Rename {
  type: "rename";
  obj: string;
  label: string;
}

export interface RenameSeat {
  type: "rename-seat";
  seat: string;
  name: string;
}

export interface Report {
  fights: number;
  party_wins: number;
  enemy_wins: number;
  draws: number;
  interval: [number, number];
  rounds: Bar[];
  health: Bar[];
  starting_health: number;
  down: Casualty[];
  unplayed: string[];
  in_part: string[];
  unused: string[];
  on_paper: string[];
  party: "casual" | "sharp";
}

/** For the GM or, with no GM, the players: everyone who is waiting to be admitted. */
export interface Requests {
  type: "requests";
  requests: JoinRequest[];
}

/** End the hold on the top item. The GM may do so at any time, whoever is waiting. */
export interface Resolve {
  type: "resolve";
  item: string;
}

/** Ask for the whole view afresh. Answered by `Welcome`. */
export interface Resync {
  type: "resync";
}

/** Put the table as it was just before the undo, rewind or return `to`. */
export interface Return {
  type: "return";
  id: string;
  to: string;
}

export interface Reveal {
  type: "reveal";
  objects: string[];
  to?: string[];
}

export interface RevealTop {
  type: "reveal-top";
  player: string;
  count?: number;
}

/** Shows a page of the journal to everyone, and whatever else is named here. */
export interface Revelation {
  page: string;
  secret?: string;
  step?: string;
  state?: "done" | "failed" | "open" | null;
}

export interface Revision {
  number: number;
  at: number;
  seat: string;
  title: string;
  draft: boolean;
  refused: boolean;
  writer: string;
}

export interface RevisionText {
  body: unknown;
  cards: Record<string, Card>;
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

export interface Route {
  stops: Stop[];
  taken: number[];
  ways: Record<string, number>;
}

/** Switch every copy of a card to manual, keep a ruling on it, or set the game's tags on it. */
export interface RuleOnCard {
  type: "rule-on-card";
  card: string;
  manual?: boolean | null;
  ruling?: string | null;
  tags?: Record<string, boolean>;
}

/** Make the steps last taken for an ability its ruling, or with `keep` false remove its ruling. */
export interface RuleOnSteps {
  type: "rule-on-steps";
  card: string;
  text: string;
  keep?: boolean;
}

export interface Sacrifice {
  type: "sacrifice";
  objects: string[];
}

/** The result of a save. If it was `stale`, the text that was sent has become `document`'s rival. */
export interface Saved {
  document: Document;
  stale: boolean;
  problem: string;
}

export interface SavedHero {
  id: string;
  name: string;
}

export interface Say {
  type: "say";
  text: string;
  to?: string[];
}

export interface Scene {
  title: string;
  text?: string;
  notes?: string;
  colors?: string;
  picture?: string;
  map?: string;
  rest?: boolean;
  parts?: AnyPart[];
  next?: string;
  ends?: boolean;
  begins?: boolean;
  pages?: string[];
  reveal?: Revelation[];
  terrain?: ("cave" | "coast" | "crypt" | "forest" | "mountain" | "plains" | "ruin" | "swamp" | "town")[];
  drawing?: number;
  sound?: string;
  stop?: "" | "boss" | "dungeon" | "elite" | "event" | "fight" | "lost" | "rest" | "start" | "trader" | "treasure" | "won";
  runs_on?: boolean;
}

export interface SceneDocument {
  type: "scene";
  scene: Scene;
}

export interface SceneDoubts {
  doubts: Record<string, Doubt[]>;
  marks: string[];
  links: SceneLink[];
  unreachable: string[];
}

export interface SceneLink {
  scene: string;
  to: string;
  label: string;
  tone: "" | "failure" | "success" | "way";
  possible: boolean;
}

export interface SceneNotes {
  nodes: PageNode[];
  cards: Record<string, Card>;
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

export interface SeatKey {
  key: string;
}

/** A spectator's seat also has `tv`, which opens it in large type. */
export interface SeatLink {
  seat: string;
  name: string;
  role: "gm" | "player" | "spectator";
  link: Link;
  tv: Link | null;
}

export interface SeatView {
  id: string;
  name: string;
  role: "gm" | "player" | "spectator";
}

export interface SecretSwitch {
  id: string;
  secret: string;
  revealed?: boolean;
}

/** The GM looks through another seat's eyes, and still acts as the GM. Answered by `Welcome`. */
export interface SeeAs {
  type: "see_as";
  seat?: string | null;
}

export interface Seeking {
  words?: string;
  most?: number;
}

export interface SeenHero {
  sheet: HeroSheet;
  revision: number;
  owner: string;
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

export interface SetAside {
  type: "set_aside";
  id: string;
  stretches: Stretch[];
  more: boolean;
}

export interface SetBots {
  type: "set-bots";
  enemies?: boolean | null;
  conduct?: boolean | null;
  stepwise?: boolean | null;
}

export interface SetFigurePortrait {
  type: "set-figure-portrait";
  obj: string;
  picture: string;
}

export interface SetNumber {
  type: "set-number";
  target: string;
  label: string;
  value: number;
}

export interface SetPace {
  type: "set-pace";
  hold: number;
}

/** The fields are a scene's. */
export interface SetPlace {
  type: "set-place";
  terrain?: ("cave" | "coast" | "crypt" | "forest" | "mountain" | "plains" | "ruin" | "swamp" | "town")[];
  colors?: string;
  drawing?: number;
  picture?: string;
  sound?: string;
}

/** Rename a character, choose typed rolls, or hand it to a bot. Only the GM may also give it to another seat. */
export interface SetPlayer {
  type: "set-player";
  player: string;
  name?: string | null;
  seat?: string | null;
  types_rolls?: boolean | null;
  bot?: boolean | null;
}

export interface SetPortrait {
  type: "set-portrait";
  player: string;
  picture: string;
}

export interface SetTemperament {
  type: "set-temperament";
  obj: string;
  temperament?: "cunning" | "guarding" | "reckless" | null;
}

/** Have the table share out or pick from what is left, or leave it behind. */
export interface SettleLoot {
  type: "settle-loot";
  haul: string;
  leave?: boolean;
}

export interface ShelfRequest {
  purpose: "buy" | "character" | "enemy" | "pet" | "prayer" | "replace" | "savant" | "spell" | "support" | "upgrade";
  identity?: string;
  subject?: string;
  query?: string;
  kind?: "all" | "gear" | "spells" | "summons";
  color?: "" | "B" | "C" | "G" | "R" | "U" | "W";
  limit?: number;
}

export interface ShelfState {
  problems: string[];
  backups: Backup[];
}

export interface ShelvedHero {
  type: "shelved-hero";
  hero: AnyHero;
  character?: string;
  campaign?: string;
}

/** The GM puts this page of the journal on the seat's screen. */
export interface Showing {
  type: "showing";
  page: string;
}

/** The damage that a line tells of, for the page to draw. */
export interface ShownBlow {
  target: string;
  amount: number;
  combat: boolean;
  source: string;
}

export interface Shuffle {
  type: "shuffle";
  player: string;
}

export interface SimId {
  id: string;
}

export interface SimProgress {
  id: string;
  running: boolean;
  share_done: number;
  reports: Report[];
  marks: Record<string, boolean>;
  proposals: Proposal[];
  problem: string;
}

/** An enemy line with whole cards in place of keys, because a worker process has no library. */
export interface SimulatedEnemy {
  card: Card;
  count: number;
  spells: Card[];
  leader: boolean;
  temperament: "cunning" | "guarding" | "reckless" | null;
}

export interface Skipped {
  file: string;
  name: string;
  reason: string;
}

export interface SoloStory {
  scene: number;
  ended: boolean;
  hint: string;
  lessons: Record<string, Lesson>;
  topics: string[];
  owner: boolean;
  starter: string;
  friends_admit: boolean;
  companions: string[];
}

export interface Span {
  text: string;
  ref: string;
}

/** Have a card in play add this mana at the end of each turn in which its character does not attack. */
export interface SparksAccelerate {
  type: "sparks.accelerate";
  obj: string;
  mana: string;
}

export interface SparksAddEnemy {
  type: "sparks.add-enemy";
  enemy: SparksEnemy;
}

export interface SparksAdvice {
  label: string;
  detail: string;
  rule: "campaign-options" | "the-world" | "character-card" | "support-cards" | "bonus-abilities" | "rage" | "evasion" | "wilder" | "the-cost-of-a-check" | "paying-for-a-check" | "scenes-and-discards" | "spells-outside-a-fight" | "initiative" | "surprise" | "the-round" | "health" | "mana" | "actions" | "melee-and-range" | "attacks-and-blocks" | "downed" | "tapped" | "summons" | "equipment" | "cascade" | "destroy-exile-and-bounce" | "hexproof-and-shroud" | "lands" | "library-and-graveyard" | "experience" | "spending-experience" | "loot" | "building-encounters" | "hidden-enemies" | "playing-with-real-cards";
  warning: boolean;
}

export interface SparksAppraisal {
  budget: SparksBudget;
  spent: number;
  verdict: "over" | "under" | "within";
  health: number;
  xp: number;
  enemies: SparksEnemyAppraisal[];
  advice: string[];
}

export interface SparksAttackView {
  attacker: string;
  target: string;
  blockers: string[];
}

/** Attack with a character, or order a summon to. It asks for the "target". */
export interface SparksAttackWith {
  type: "sparks.attack-with";
  attacker: string;
}

/** Propose a motivation and a payment. Nothing is discarded until the GM agrees with the motivation. */
export interface SparksAttemptCheck {
  type: "sparks.attempt-check";
  check: string;
  motivation: string;
  objects?: string[];
  on_paper?: number;
}

export interface SparksAward {
  type: "sparks.award";
  occasion?: "hard" | "major" | "minor" | "standard";
  xp?: number | null;
  why?: string | null;
  players?: string[];
}

export interface SparksBudget {
  party_costs: number[];
  standard: [number, number];
  hard: number;
}

export interface SparksBuild {
  character: SparksCardListing;
  ability: "evasion" | "prayer" | "rage" | "savant" | "wilder";
  support: SparksCardListing[];
}

export interface SparksBuildDraft {
  type: "sparks.character-draft";
  name: string;
  seat: string;
  replaces: string;
  card: string;
  ability: "evasion" | "prayer" | "rage" | "savant" | "wilder" | null;
  cards: string[];
  paper: SparksPaperCard | null;
}

export interface SparksBuyCard {
  type: "sparks.buy-card";
  player: string;
  card: string;
}

/** Each of these characters makes the check alone. */
export interface SparksCallCheck {
  type: "sparks.call-check";
  players: string[];
  title: string;
  difficulty: "average" | "extreme" | "hard";
}

export interface SparksCardListing {
  card: Card;
  status: "assisted" | "automatic" | "manual";
  cost: number;
  identity: string;
  starting_mana: number;
  pays: number;
  advice: SparksAdvice[];
  problems: Reason[];
  price: number;
  step: string;
}

export interface SparksCascade {
  type: "sparks.cascade";
  player: string;
  below: number;
}

export interface SparksCheckView {
  id: string;
  player: string;
  title: string;
  difficulty: "average" | "extreme" | "hard";
  motivation: string;
  state: "open" | "proposed" | "ruled";
  payment: string[];
  on_paper: number;
  allowed: string[];
  wheel: Record<string, SparksMotivationView>;
}

export interface SparksCreateCharacter {
  type: "sparks.create-character";
  name: string;
  bonus: "evasion" | "prayer" | "rage" | "savant" | "wilder";
  card?: string;
  support?: string[];
  seat?: string;
  paper?: boolean;
  line?: string;
  replaces?: string;
}

export interface SparksDiscardForInitiative {
  type: "sparks.hurry";
  player: string;
  obj?: string;
}

export interface SparksEncounter {
  name: string;
  enemies: SparksEnemy[];
  challenge?: "hard" | "standard";
  terrain?: string;
  in_melee?: boolean;
  party_surprised?: boolean;
}

export interface SparksEncounterDocument {
  type: "sparks.encounter";
  encounter: SparksEncounter;
}

/** End the fight and remove the enemies. The scene goes on. */
export interface SparksEndFight {
  type: "sparks.end-fight";
}

/** Close the scene, with any fight in it, and open the next. */
export interface SparksEndScene {
  type: "sparks.end-scene";
  xp?: number;
  new_day?: boolean;
  title?: string;
}

/** An enemy line of an encounter. */
export interface SparksEnemy {
  card?: string;
  line?: string;
  name?: string;
  count?: number;
  cards?: string[];
  hidden?: boolean;
  temperament?: "cunning" | "guarding" | "reckless" | null;
  leader?: boolean;
  group?: string;
  surprised?: boolean;
  portrait?: string;
}

export interface SparksEnemyAppraisal {
  card: Card;
  identity: string;
  spells: Card[];
  cost: number;
  slots: number;
  extra_toughness: number;
}

export interface SparksFailCheck {
  type: "sparks.fail-check";
  check: string;
}

export interface SparksFightView {
  round: number;
  phase: "declare" | "over" | "resolve";
  declares_first: boolean;
  terrain: string;
  turn: string;
  winner: "enemy" | "party" | null;
  stalled: "enemy" | "party" | null;
  order: SparksFighterView[];
  groups: SparksGroupView[];
  attack: SparksAttackView | null;
  downed: string[];
  ranged: string[];
}

export interface SparksFighterView {
  player: string;
  initiative: SparksInitiative;
  leader: boolean;
  surprised: boolean;
  plan: SparksIntentView[];
  declared: boolean;
  idle: string;
  choosing: boolean;
  done: boolean;
}

/** Give mana to another character. It asks for the "target": who receives it. */
export interface SparksGiveMana {
  type: "sparks.give";
  player: string;
  kinds: string;
}

export interface SparksGmView {
  budget: SparksBudget;
  earned: number;
  awards: Record<string, number>;
  fight_name: string;
  challenge: "hard" | "standard" | null;
  roster: SparksRosterLine[];
}

/** Move ahead of the allies with whom this character ties. */
export interface SparksGoFirst {
  type: "sparks.go-first";
  player: string;
}

export interface SparksGrantAction {
  type: "sparks.extra-action";
  player: string;
}

export interface SparksGroupView {
  name: string;
  melee: boolean;
  members: string[];
}

export interface SparksHealthView {
  now: number;
  start: number;
  poison: number;
}

export interface SparksHero {
  type: "sparks.hero";
  name: string;
  pitch?: string;
  portrait?: string;
  stash?: Stowed[];
  card: string;
  bonus: "evasion" | "prayer" | "rage" | "savant" | "wilder";
  cards?: string[];
  slots?: ("pet" | "prayer" | "savant" | "support")[];
  level?: number;
  xp?: number;
  spent?: number;
  paper?: boolean;
}

export interface SparksInitiative {
  strikes_first: boolean;
  score: number;
  terms: string[];
}

export interface SparksIntentView {
  kind: string;
  text: string;
  source: string;
  targets: string[];
}

export interface SparksJudgeCard {
  type: "sparks.judge-card";
  card: string;
  judgement: SparksJudgement;
}

/** Agree with the motivation that was given, or rule that it is another, for which the player pays afresh. */
export interface SparksJudgeCheck {
  type: "sparks.judge-check";
  check: string;
  motivation: string;
}

/** What the GM has decided about one card. None leaves the default. */
export interface SparksJudgement {
  humanoid?: boolean | null;
  portable?: boolean | null;
  ranged?: boolean | null;
  waived?: boolean;
}

/** An award, or a purchase with enough to reverse it. */
export interface SparksLedgerLine {
  text: string;
  xp: number;
  scene: number;
  thing: string;
  old_card: string;
  upgrade: boolean;
}

/** Decline for every defender who has not answered yet. */
export interface SparksLetThrough {
  type: "sparks.let-through";
}

export interface SparksMinorAction {
  type: "sparks.minor";
  player: string;
  text: string;
}

export interface SparksMotivationView {
  colors: string;
  cost: number;
  modifier: number;
  sum: string;
  why: string;
  house: boolean;
  pays: Record<string, number>;
  aligned: string[];
  cheapest: string[] | null;
}

/** Move a character. It asks for the "target": a character whose group to join, or "away". */
export interface SparksMove {
  type: "sparks.move";
  player: string;
}

/** Tell the table of a real card in a hand, so that it can be cast: by its key, or by its name, cost and type. */
export interface SparksNameCard {
  type: "sparks.name-card";
  player: string;
  card?: string;
  name?: string;
  cost?: string;
  kind?: "Artifact" | "Creature" | "Enchantment" | "Instant" | "Sorcery";
}

/** Tell the table which real card is a Wilder's pet, in place of any that it knew of. */
export interface SparksNamePet {
  type: "sparks.name-pet";
  player: string;
  card?: string;
  line?: string;
}

/** The character card of someone who holds real cards: found by name, or typed as a line. */
export interface SparksPaperCard {
  card: string;
  line: string;
}

/** Do nothing more this round. */
export interface SparksPass {
  type: "sparks.pass";
  player: string;
}

/** Put a character beside another, or apart, at any time and for nothing. */
export interface SparksPlaceCharacter {
  type: "sparks.place";
  player: string;
  beside?: string;
}

export interface SparksPreparedCheck {
  type: "sparks.check";
  difficulty?: "average" | "extreme" | "hard";
  motivations?: string[];
  title: string;
  text?: string;
  when?: string;
  at_once?: boolean;
  success?: Outcome;
  failure?: Outcome;
}

export interface SparksPreparedEnemy {
  leader?: boolean;
  group?: string;
  surprised?: string;
  card?: string;
  line?: string;
  name?: string;
  count?: number;
  cards?: string[];
  hidden?: boolean;
  temperament?: "cunning" | "guarding" | "reckless" | null;
  when?: string;
  party?: number;
  reserve?: boolean;
}

export interface SparksPreparedFight {
  type: "sparks.fight";
  enemies?: SparksPreparedEnemy[];
  challenge?: "hard" | "standard";
  terrain?: string;
  in_melee?: boolean;
  party_surprised?: string;
  second_wind?: number;
  title: string;
  text?: string;
  when?: string;
  at_once?: boolean;
  success?: Outcome;
  failure?: Outcome;
  twists?: Twist[];
  toll?: number;
  once?: boolean;
}

export interface SparksRage {
  type: "sparks.rage";
  player: string;
  obj?: string;
}

/** Undo the latest purchase. A player may undo only those made since the last scene; the GM may undo any. */
export interface SparksRefund {
  type: "sparks.refund";
  player: string;
}

/** Retire a player character, or let an enemy flee. */
export interface SparksRemoveCharacter {
  type: "sparks.remove-character";
  player: string;
}

/** Replace a support card or the character's own card, at the lowest price that allows it. */
export interface SparksReplace {
  type: "sparks.replace";
  obj: string;
  card: string;
}

/** End the declarations. Anyone who has not declared chooses on their turn. */
export interface SparksResolveRound {
  type: "sparks.resolve-round";
}

export interface SparksRosterLine {
  player: string;
  cost: number;
}

export interface SparksSceneView {
  number: number;
  day: number;
  title: string;
  no_mana: boolean;
  most_x: number;
}

export interface SparksSearchForLand {
  type: "sparks.land-search";
  player: string;
  mana: string;
}

export interface SparksSetDowned {
  type: "sparks.set-downed";
  obj: string;
  downed: boolean;
}

export interface SparksSetScene {
  type: "sparks.set-scene";
  title?: string | null;
  no_mana?: boolean | null;
  most_x?: number | null;
}

export interface SparksSetSurprised {
  type: "sparks.surprise";
  player: string;
  surprised: boolean;
}

export interface SparksSetTerrain {
  type: "sparks.set-terrain";
  terrain: string;
}

export interface SparksSetWorld {
  type: "sparks.set-world";
  sets?: string[] | null;
  humanoid?: string[] | null;
  monster_only?: string[] | null;
}

export interface SparksSheetView {
  bonus: "evasion" | "prayer" | "rage" | "savant" | "wilder";
  level: number;
  levels: string[];
  identity: string;
  starting_mana: number;
  xp: number;
  slots: Record<string, "pet" | "prayer" | "savant" | "support">;
  ledger: SparksLedgerLine[];
  refundable: number | null;
  upgrade_price: number | null;
  why_not_shop: string;
}

export interface SparksShelf {
  total: number;
  legal: SparksCardListing[];
  illegal: SparksCardListing[];
}

/** A purchase made in real cards. The table takes the XP, and leaves the limits to the people who hold them. */
export interface SparksSpendOnPaper {
  type: "sparks.spend-on-paper";
  player: string;
  purchase: "extra card" | "improve card" | "improve character" | "swap card" | "swap character";
  card?: string;
  line?: string;
}

export interface SparksStartFight {
  type: "sparks.start-fight";
  encounter: SparksEncounter;
}

export interface SparksSwapLoot {
  type: "sparks.swap-loot";
  belonging: string;
  obj: string;
}

/** Withdraw a character's declarations. */
export interface SparksTakeBack {
  type: "sparks.take-back";
  player: string;
}

export interface SparksUpgradeBonus {
  type: "sparks.upgrade-bonus";
  player: string;
  card?: string;
}

/** Cancel the topmost spell that targets this creature. With none on the stack, only note the use. */
export interface SparksUseHexproof {
  type: "sparks.hexproof";
  obj: string;
}

export interface SparksView {
  game: "sparks";
  sets: string[];
  scene: SparksSceneView;
  health: Record<string, SparksHealthView>;
  sheets: Record<string, SparksSheetView>;
  checks: SparksCheckView[];
  fight: SparksFightView | null;
  gm: SparksGmView | null;
}

export interface SparksWithdrawCheck {
  type: "sparks.withdraw-check";
  check: string;
}

export interface SparksWorld {
  sets?: string[];
  humanoid?: string[];
  monster_only?: string[];
  judgements?: Record<string, SparksJudgement>;
}

/** Speak or act as one's own character or, for the GM, as a person. With neither, the seat itself does. */
export interface Speak {
  type: "speak";
  text: string;
  player?: string;
  person?: Likeness | null;
  deed?: boolean;
  to?: string[];
}

export interface Spoil {
  hero: string;
  card: Card;
}

export interface StackView {
  id: string;
  kind: string;
  player: string;
  source: string;
  label: string;
  targets: string[];
  called: Record<string, string>;
}

/** Which page made a save, and that page's count of saves, so that a save sent twice is stored once. */
export interface Stamp {
  writer?: string;
  serial?: number;
}

/** Let the table play the character of someone who is away, until they take it back with `LeadCompanion`. */
export interface StandIn {
  type: "stand-in";
  player: string;
}

export interface StartScene {
  type: "start-scene";
  id: string;
  onward?: boolean;
}

export interface StarterAdventure {
  game: string;
  title: string;
  pitch: string;
  scenes: number;
  solo_party: number;
  heroes: HeroView[];
}

export interface StashView {
  belongings: Record<string, BelongingView>;
  offers: Offer[];
}

export interface StockWanted {
  map: string;
  theme?: string;
  chance?: number;
  seed?: number;
}

export interface Stop {
  title: string;
  kind: "" | "boss" | "dungeon" | "elite" | "event" | "fight" | "lost" | "rest" | "start" | "trader" | "treasure" | "won";
  colors: string;
  next: number[];
  depth: number;
}

export interface StoryView {
  title: string;
  place: PlaceView;
  told: Narration[];
  fresh: number;
  part: OpenPart | null;
  offers: Offer[];
  heroes: HeroView[];
  gm: GmStory | null;
  solo: SoloStory | null;
  vote: VoteView | null;
  expedition: ExpeditionView | null;
  route: Route | null;
}

/** A card or an item in the stash of a hero who is in no campaign. */
export interface Stowed {
  card?: string;
  name?: string;
  count?: number;
  text?: string;
  in_deck?: boolean;
  carried?: boolean;
}

/** Play that is set aside. `id`, `reversal`, `by` and `at` are of the undo, rewind or return that did it. */
export interface Stretch {
  id: string;
  reversal: string;
  by: string;
  at: number;
  play: PlaySummary;
}

/** A card's face or, with no type line, a person. */
export interface Subject {
  name: string;
  type_line?: string;
  text?: string;
  colors?: string;
}

export interface Subjects {
  subjects: Subject[];
}

export interface Support {
  status: "assisted" | "automatic" | "manual";
  abilities: AbilitySupport[];
}

/** The parts of a character that are chosen already. An empty key is a slot for "Surprise me" to fill. */
export interface SurpriseRequest {
  character?: string;
  ability?: "evasion" | "prayer" | "rage" | "savant" | "wilder" | null;
  support?: string[];
}

/** Play a ready-made character. */
export interface TakeHero {
  type: "take-hero";
  hero: string;
  seat?: string;
}

/** Take one prize for a character. The GM may do so for anyone, so an absent player holds nobody up. */
export interface TakeLoot {
  type: "take-loot";
  haul: string;
  prize: string;
  player: string;
  count?: number | null;
}

export interface Tap {
  type: "tap";
  objects: string[];
  tapped?: boolean;
}

export interface TaskTick {
  id: string;
  line: number;
  words: string;
  done: boolean;
}

export interface TemperamentView {
  chosen: "cunning" | "guarding" | "reckless" | null;
  from_the_card: "cunning" | "guarding" | "reckless";
}

/** Turn a permanent to its next face. */
export interface Transform {
  type: "transform";
  obj: string;
}

export interface TunnelState {
  status: "failed" | "missing" | "off" | "open" | "opening";
  url: string;
  problem: string;
  install: string;
}

/** Turn a permanent face down, or face up again. */
export interface TurnOver {
  type: "turn-over";
  obj: string;
}

/** A change to some of those in a fight, for as long as it lasts. */
export interface Twist {
  name: string;
  change: string;
  on?: "enemies" | "followers" | "leader" | "party";
  when?: string;
}

export interface Undo {
  type: "undo";
  id: string;
}

/** A line of a deck list that has no card yet, kept so that it can be looked up again once the library grows. */
export interface UnsettledLine {
  line: number;
  text: string;
  board: "commander" | "main" | "sideboard";
  readings: LineReading[];
  doubt?: string;
}

/** `n` is one more than the last `Welcome` or `Update` had. `undone` marks and unmarks earlier log entries. */
export interface Update {
  type: "update";
  n: number;
  diff: Diff;
  log?: LogEntry[];
  undone?: Record<string, boolean>;
  log_from?: string;
}

export interface UploadedPicture {
  picture: string;
}

export interface UploadedSound {
  sound: string;
}

/** Put a stashed card on the Token in NoR, or make it an extra card in SPARKS. */
export interface UseLoot {
  type: "use-loot";
  belonging: string;
}

export interface VaultFile {
  name?: string;
}

export interface VaultImport {
  added: number;
  changed: number;
  drafts: number;
  unchanged: number;
  problems: string[];
}

export interface View {
  seat: SeatView;
  campaign: CampaignView;
  seats: Record<string, SeatView>;
  players: Record<string, PlayerView>;
  objects: Record<string, GameObjectView>;
  cards: Record<string, CardView>;
  stack: StackView[];
  held: string;
  paused_by: string[];
  prompts: Record<string, PromptView>;
  waiting: string[];
  offers: Offer[];
  game: GameView;
  story: StoryView;
  people: PeopleView;
  evening: EveningView;
  loot: LootView;
  temperaments: Record<string, TemperamentView>;
}

export interface VoteView {
  ways: string[];
  picks: Record<string, string>;
  awaited: string[];
  wares: Record<string, Card[]>;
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
  attended: boolean;
}

export interface WantedAdventure {
  recipe: Recipe;
}

export interface WantedCard {
  creature?: boolean;
}

export interface WantedPrecon {
  file_name: string;
}

export interface WantedStandIns {
  names: string[];
  card_type?: string;
}

export interface Way {
  text?: string;
  life?: number;
  heal?: number;
  xp?: number;
  mark?: string;
  next?: string;
  ends?: boolean;
  loot?: Loot[];
  reveal?: Revelation[];
  deed?: string;
  label: string;
  when?: string;
  price?: Item | null;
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

export interface WhatGoes {
  type: "what_goes";
  id: string;
  going: PlaySummary | null;
  coming: PlaySummary | null;
}

export interface WhichBackup {
  campaign: string;
  backup: string;
}

export interface WhichCampaign {
  campaign: string;
}

export interface WhichCard {
  key: string;
}

export interface WhichCharacter {
  player: string;
}

export interface WhichDocument {
  id: string;
  home?: "campaign" | "shelf";
}

export interface WhichHero {
  id: string;
  home?: "campaign" | "shelf";
}

export interface WhichInvitation {
  key: string;
}

export interface WhichKind {
  kind: string;
  home?: "campaign" | "shelf";
}

export interface WhichMap {
  map: string;
}

export interface WhichPage {
  id: string;
}

export interface WhichPicture {
  picture: string;
  home?: "campaign" | "shelf";
}

export interface WhichRequest {
  request: string;
}

export interface WhichRevision {
  id: string;
  number: number;
  home?: "campaign" | "shelf";
}

export interface WhichSeat {
  seat: string;
}

export interface WhichShelfBackup {
  backup: string;
}

export interface WhichStop {
  scene: string;
}

export interface WithholdRoute {
  type: "withhold-route";
  withheld: boolean;
}

export interface WorldInfo {
  world: SparksWorld;
  usual_humanoid: string[];
  usual_monster_only: string[];
  bonuses: BonusInfo[];
}

export type ClientMessage =
  | AskOlder
  | AskPreview
  | AskSetAside
  | AskWhatGoes
  | Heartbeat
  | Hello
  | Redo
  | Resync
  | Return
  | Rewind
  | SeeAs
  | SendGesture
  | SendOrder
  | Undo;

export type ServerMessage =
  | Ack
  | BinderNews
  | Gesture
  | Goodbye
  | Heartbeat
  | OlderLog
  | OrderQuestion
  | Presence
  | PreviewResult
  | Refusal
  | Requests
  | SetAside
  | Showing
  | Update
  | Waiting
  | Welcome
  | WhatGoes;
