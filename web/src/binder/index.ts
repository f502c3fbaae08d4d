/** What an editor is built from. See "A kind of document" in web/README.md. */
export { openBinder } from "./BinderDialog";
export {
  type BodyOf,
  binderChanges,
  type DocumentOf,
  type Home,
  heldDocument,
  keyFor,
  listDocuments,
  moveDocument,
  readAgain,
  setTrashed,
  textOf,
  titleOf,
  useDocument,
  useDocuments,
} from "./documents";
export { SaveNotices, SaveStatus, Unread } from "./Editing";
export { openHistory } from "./History";
export { leftInBrowser, moveToBinder } from "./moving";
export { ownDraft } from "./ownDraft";
export { saveCopy, saveNow } from "./saving";
export { type Editing, useEditing } from "./useEditing";
