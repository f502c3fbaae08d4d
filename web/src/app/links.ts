/** Links from the server end in "#host=KEY", "#join=KEY" or "#seat=KEY". */
import { hostKey } from "../ui";
import { navigate } from "./route";
import { rememberSeat } from "./seats";

export function followLink(): void {
  const [, kind, key = "", tv = ""] = location.hash.match(/^#(host|join|seat)=([^/\s]+)(\/tv)?/) ?? [];
  if (kind === "host") {
    hostKey.value = key;
    navigate("", true);
  } else if (kind === "join") {
    navigate(`join/${key}`, true);
  } else if (kind === "seat") {
    navigate(`table/${rememberSeat({ key })}${tv}`, true);
  }
}
