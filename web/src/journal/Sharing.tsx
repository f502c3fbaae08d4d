/** Who reads a page, and who writes it. */
import { useEffect, useRef, useState } from "preact/hooks";
import type { PageEntry } from "../generated/types";
import { isGm, mySeatId, seats } from "../table";
import { call, Dialog, openDialog, Problem, Toggle, toggled, useAction } from "../ui";
import { usePages } from "./pages";

function Switches({ page }: { page: PageEntry }) {
  const stored = [...new Set([...(page.audience ?? []), ...(page.told ? ["everyone"] : [])])];
  // A switch builds on the one before it, answered or not. Otherwise it could give a page back to someone just shut out.
  const [asked, setAsked] = useState<string[]>();
  const earlier = useRef<Promise<unknown>>(Promise.resolve());
  const share = useAction((audience: string[]) => {
    setAsked(audience);
    const answer = earlier.current.then(() => call("share_page", { id: page.id, audience }));
    earlier.current = answer.catch(() => setAsked(undefined));
    return answer;
  });
  const arrived = asked?.length === stored.length && asked.every((it) => stored.includes(it));
  useEffect(() => {
    if (arrived && !share.busy) setAsked(undefined);
  }, [arrived, share.busy]);
  const audience = asked ?? stored;
  const everyone = audience.includes("everyone");
  const others = seats.value.filter(({ id, role }) => id !== mySeatId.value && role === "player");
  const readers = [...(isGm.value ? [] : [{ id: "gm", name: "The GM" }]), ...others];
  function flip(name: string) {
    const next = toggled(audience, name);
    void share.run(next.join() === "writers" ? [] : next);
  }
  return (
    <div>
      <Toggle label="Everyone" value={everyone} onChange={() => flip("everyone")} />
      {!everyone &&
        readers.map(({ id, name }) => (
          <Toggle key={id} label={name} value={audience.includes(id)} onChange={() => flip(id)} />
        ))}
      {audience.length > 0 && (
        <Toggle
          label="They write in it too"
          hint="Such a page cannot hold secret parts."
          value={audience.includes("writers")}
          onChange={() => flip("writers")}
        />
      )}
      <Problem>{share.error}</Problem>
    </div>
  );
}

function Sharing({ id, onClose }: { id: string; onClose: () => void }) {
  const page = usePages()?.find((it) => it.id === id);
  return (
    <Dialog title="Who reads this page" onClose={onClose}>
      {page && <Switches page={page} />}
      <p class="small muted">Its secret parts, hidden steps, aliases and folder stay yours.</p>
    </Dialog>
  );
}

export function openSharing(id: string): void {
  openDialog((close) => <Sharing id={id} onClose={close} />);
}
