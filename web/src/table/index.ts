/** What a game's screen is built from. See "A game's screen" in web/README.md. */
export { Lands, ManaPool, Permanents } from "./cards/Battlefield";
export { Everything, openEverything, PlayerArea } from "./cards/Everything";
export { GameObject, Marks, statesOf, Target } from "./cards/GameObject";
export { Hand } from "./cards/Hand";
export { glowOf, openMenu, tap, touchable } from "./cards/touch";
export { openZone, ZonePile, Zones } from "./cards/Zones";
export { onGesture, onUpdate, sendGesture } from "./connection";
export {
  type Asking,
  asking,
  bringForward,
  locators,
  openPick,
  optionFor,
  pickOption,
  putAside,
  type Question,
  questionSheets,
} from "./draft/asking";
export { Changeable, Outcome, remedies, SubjectText } from "./draft/DraftSheet";
export { type Answers, begin, cancelDraft, confirmDraft, draft, frontPrompt, reopen, send, take } from "./draft/draft";
export { OptionButton } from "./draft/OptionButton";
export { DieFace, QuestionFrame } from "./draft/QuestionFrame";
export { PlainQuestionSheet } from "./draft/QuestionSheet";
export { TypedRolls } from "./draft/TypedRolls";
export { usePreview } from "./draft/usePreview";
export { useAttention } from "./frame/attention";
export { openChat } from "./frame/SidePanels";
export { shortcuts } from "./frame/shortcuts";
export { TableFrame } from "./frame/TableFrame";
export { shortened } from "./frame/Waiting";
export { speakAs, voiceOf } from "./log/speaking";
export { NameOrMakeUp, openAddCard, type Wanted } from "./manual/AddCard";
export { cardVerbs, openCard } from "./manual/CardDialog";
export { CounterVerbs, LifeVerbs, NumberVerbs } from "./manual/numbers";
export { openTableVerbs } from "./manual/TableVerbs";
export { More, Verb, VerbMenu, Verbs } from "./manual/Verbs";
export * from "./offers";
export * from "./party";
export { openPeople } from "./people/People";
export { openRules, RuleLink } from "./rules/Rules";
export * from "./store";
