import { tools } from "../app/registry";
import { onBinderNews, onWelcome } from "../table/connection";
import { isGm } from "../table/store";
import { hostKey, whenLoaded } from "../ui";
import { NO_ANSWER } from "../ui/api";
import { openBinder } from "./BinderDialog";
import { type Home, hear, keyFor, readAgain } from "./documents";
import { flushAll, sendLeftovers } from "./saving";
import "./binder.css";

tools.push({ label: "Binder and trash", group: "look", icon: "search", open: () => openBinder() });

async function catchUp(home: Home): Promise<void> {
  const refused = (await sendLeftovers(home)).filter(({ problem }) => problem !== NO_ANSWER);
  readAgain(home);
  if (refused.length) whenLoaded(import("./Leftovers"), (it) => it.showLeftovers(refused));
}

onBinderNews(hear);
onWelcome(() => {
  flushAll();
  catchUp("campaign");
  if (hostKey.value || isGm.value) catchUp("shelf");
});

// Away from a table there is no socket to bring news of the shelf.
addEventListener("focus", () => keyFor("shelf") && readAgain("shelf"));
if (hostKey.value) catchUp("shelf");

// A phone may end a hidden page without warning.
document.addEventListener("visibilitychange", () => document.hidden && flushAll());
