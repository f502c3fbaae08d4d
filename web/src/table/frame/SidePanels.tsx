/** The log, the chat and the tabs beside them: a column on a desktop, a dialog elsewhere. */
import { useState } from "preact/hooks";
import { sidePanels } from "../../app/registry";
import { Dialog, openDialog, Segmented } from "../../ui";
import { Chat } from "../log/Chat";
import { Announcer, Log } from "../log/Log";
import { Ticker } from "../log/Ticker";
import { onTv } from "../store";

export function SidePanels() {
  const [chosen, setChosen] = useState("Log");
  const panels = sidePanels.filter(({ when }) => when?.() ?? true);
  const Panel = panels.find(({ label }) => label === chosen)?.Panel;
  const tabs = ["Log", ...panels.map(({ label }) => label)].map((label) => [label, label] as const);
  return (
    <div class="side-panels">
      {panels.length > 0 && (
        <Segmented label="Side panel" value={Panel ? chosen : "Log"} onChange={setChosen} choices={tabs} />
      )}
      {Panel ? (
        <div class="side-panel">
          <Panel />
        </div>
      ) : (
        <Log />
      )}
      {Panel ? <Ticker onOpen={() => setChosen("Log")} /> : !onTv.value && <Chat />}
    </div>
  );
}

export function openLog(): void {
  openDialog((close) => (
    <Dialog title="Log and chat" class="log-dialog" onClose={close}>
      <SidePanels />
      <Announcer />
    </Dialog>
  ));
}
