import { useState } from "preact/hooks";
import type { HostingChange } from "../generated/types";
import { Button, call, Form, Problem, TextField, Toggle, toast, useAction, useCall } from "../ui";

/** The host's switch for the local network, and the address that invitations carry. */
export function HostingSwitch({ onChange }: { onChange?: () => void }) {
  const hosting = useCall("hosting", {});
  const [address, setAddress] = useState<string>();
  const change = useAction(async (wanted: HostingChange) => {
    hosting.replace(await call("change_hosting", wanted));
    if (wanted.public_url !== undefined) toast("Address saved");
    setAddress(undefined);
    onChange?.();
  });
  if (!hosting.data) return <Problem>{hosting.error}</Problem>;
  const { friends_may_join: open, lan_urls: addresses, public_url: publicUrl } = hosting.data;
  const opened = addresses.length
    ? `Open on your network at ${addresses[0]}`
    : "Open, but this computer is on no network.";
  const closed = `Only this computer${publicUrl && ", or a tunnel or proxy on it,"} can reach the table.`;
  return (
    <div class="col">
      <Problem>{hosting.data.notice}</Problem>
      <Toggle
        label="Let friends join"
        hint={open ? opened : closed}
        value={open}
        onChange={(value) => change.run({ friends_may_join: value })}
      />
      <details open={Boolean(publicUrl)}>
        <summary class="muted">Using a VPN, a tunnel or a proxy?</summary>
        <Form onSubmit={() => change.run({ public_url: address ?? publicUrl })}>
          <TextField
            label="Public address"
            hint="Invitations will use it. Leave it empty for the local network."
            placeholder="https://table.example.org"
            value={address ?? publicUrl}
            onChange={setAddress}
          />
          <Button type="submit" disabled={address === undefined}>
            Save address
          </Button>
          {addresses
            .slice(1)
            .filter((other) => other !== publicUrl)
            .map((other) => (
              <Button key={other} kind="line" onClick={() => change.run({ public_url: other })}>
                Use {other}
              </Button>
            ))}
        </Form>
      </details>
      <Problem>{change.error}</Problem>
    </div>
  );
}

export function HostingPanel() {
  return (
    <section class="panel">
      <h2>Friends</h2>
      <HostingSwitch />
    </section>
  );
}
