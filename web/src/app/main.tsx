import { render } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { Button, closeDialogs, EmptyState, messageOf } from "../ui";
import { followArrow } from "../ui/arrows";
import { watchBack } from "../ui/back";
import { closeTopDialog } from "../ui/Dialog";
import { watchPresses } from "../ui/intent";
import { refuseTooMuchText } from "../ui/limits";
import { Overlays } from "../ui/Overlays";
import { followLink } from "./links";
import { Page } from "./Page";
import { pages } from "./registry";
import { route } from "./route";

function Missing() {
  return (
    <Page title="Manatable">
      <EmptyState title="There is no such page">
        <p>Check that the whole link was copied.</p>
        <a class="btn primary" href="#/">
          Go to the first page
        </a>
      </EmptyState>
    </Page>
  );
}

function TooOld() {
  return (
    <EmptyState title="This browser is too old for Manatable">
      <p>It needs iOS or Safari 17, Chrome 114 or Firefox 125, or later. Meanwhile, the GM can play your seat.</p>
    </EmptyState>
  );
}

function App() {
  const [error] = useErrorBoundary((caught) => console.error(caught));
  if (error) {
    return (
      <Page title="Manatable">
        <EmptyState title="This page could not be drawn">
          <p>Your game is saved. {messageOf(error)}</p>
          <Button kind="primary" onClick={() => location.reload()}>
            Reload
          </Button>
        </EmptyState>
      </Page>
    );
  }
  const [name = "", ...path] = route.value;
  const Current = (Object.hasOwn(pages, name) && pages[name]) || Missing;
  return (
    <>
      <Current path={path} />
      <Overlays />
    </>
  );
}

watchPresses();
watchBack(closeTopDialog);
addEventListener("hashchange", () => {
  closeDialogs();
  followLink();
});
addEventListener("keydown", followArrow);
addEventListener("beforeinput", refuseTooMuchText);
followLink();
// Menus and messages need popovers, the newest browser feature that the page uses.
render("popover" in HTMLElement.prototype ? <App /> : <TooOld />, document.getElementById("app") ?? document.body);
