import { sidePanels, tableInserts, tools } from "../app/registry";
import { cardVerbs, isGm } from "../table";
import { Dialog, openDialog } from "../ui";
import { BotStrip, BotsPanel, BotVerbs } from "./Bots";

const forGm = () => isGm.value;

sidePanels.push({ label: "Bots", Panel: BotsPanel, when: forGm });
tableInserts.push({ place: "aside", Insert: BotStrip });
cardVerbs.push(BotVerbs);
tools.push({
  label: "Bots",
  icon: "bolt",
  when: forGm,
  open: () =>
    openDialog((close) => (
      <Dialog title="Bots" onClose={close}>
        <BotsPanel />
      </Dialog>
    )),
});
