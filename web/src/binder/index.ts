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
  textOf,
  titleOf,
  useDocument,
  useDocuments,
} from "./documents";
export { SaveNotices, SaveStatus, Unread } from "./Editing";
export { openHistory } from "./History";
export { leftInBrowser, moveToBinder } from "./moving";
export { ownDraft } from "./ownDraft";
export { flush, saveCopy, saveNew, saveNow } from "./saving";
export { setTrashed } from "./trash";
export { type Editing, useEditing } from "./useEditing";
