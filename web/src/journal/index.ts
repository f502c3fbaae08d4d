/** What other features use of the journal. See "The journal" in web/README.md. */
import { type ComponentChildren, h } from "preact";
import { lazy } from "../ui";
import { openPage } from "./opening";

export { PageLink } from "./Links";
export { choosePage, openJournal, openPage, pinLine } from "./opening";
export { heldPages, isShared, journalChanges, KINDS, pageExtras, usePages } from "./pages";

const Text = lazy(() => import("./Shown").then((it) => it.TextOfPage));

/** A page's text, to be read only. */
export const PageText = ({ id }: { id: string }) => h(Text, { id, onOpen: openPage });

const Notes = lazy(() => import("./Shown").then((it) => it.TextOfNotes));

/** A scene's GM notes with their Markdown and links. `children` are the plain words. */
export const SceneNotes = (props: { scene: string; children: ComponentChildren }) =>
  h(Notes, { ...props, onOpen: openPage });
