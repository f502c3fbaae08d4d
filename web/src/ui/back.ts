/**
 * Back closes the open dialog instead of leaving the page. A dialog adds one entry to the history, at the same
 * address. Removing that entry as the dialog closes would race with whatever opens next, so Back skips it instead.
 */
const onExtraEntry = () => history.state?.dialog === true;

let extraAt: string | undefined;

export function catchBack(): void {
  if (!onExtraEntry()) history.pushState({ dialog: true }, "");
  extraAt = location.href;
}

/** `closeTop` closes the topmost dialog, and says whether there was one. */
export function watchBack(closeTop: () => boolean): void {
  if (onExtraEntry()) extraAt = location.href;
  addEventListener("popstate", () => {
    const left = extraAt === location.href && !onExtraEntry();
    extraAt = onExtraEntry() ? location.href : undefined;
    if (!left) return;
    if (closeTop()) catchBack();
    else history.back();
  });
}
