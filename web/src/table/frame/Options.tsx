import { useState } from "preact/hooks";
import type { CampaignOption } from "../../generated/types";
import { Button, Dialog, Form, openDialog, Select, Stepper, TextField } from "../../ui";
import { send } from "../draft/draft";
import { RuleLink } from "../rules/Rules";
import { isGm, view } from "../store";

const HOLDS = [0, 1, 2, 3, 5, 10, 20];
const A_NUMBER = "a number";

function SettingField({ setting }: { setting: CampaignOption }) {
  const value = view.value.campaign.options[setting.key] ?? setting.default;
  const numeric = !(value in setting.choices);
  const choices = Object.entries(setting.choices).map(([choice, label]): [string, string] => [
    choice,
    choice === setting.default ? `${label} (usual)` : label,
  ]);
  if (setting.number) choices.push([A_NUMBER, setting.number]);
  const set = (chosen: string) =>
    send({ type: "configure", options: { [setting.key]: chosen === A_NUMBER ? "1" : chosen } });
  return (
    <div class="form-row">
      <Select label={setting.label} value={numeric ? A_NUMBER : value} choices={choices} onChange={set} />
      {numeric && (
        <Stepper label={setting.number} value={Number(value)} min={0} onChange={(number) => set(String(number))} />
      )}
    </div>
  );
}

function OptionsDialog({ onClose }: { onClose: () => void }) {
  const { name: savedName, hold, settings } = view.value.campaign;
  const [name, setName] = useState(savedName);
  const holds = [...new Set([...HOLDS, hold])].map(
    (seconds) => [String(seconds), seconds ? `${seconds} s` : "No pause"] as const,
  );
  return (
    <Dialog title="Campaign options" onClose={onClose}>
      {!isGm.value && <p class="muted">Only the GM can change these.</p>}
      <fieldset class="form" disabled={!isGm.value}>
        <Form class="form-row" onSubmit={() => send({ type: "configure", name })}>
          <TextField label="Campaign name" value={name} onChange={setName} maxLength={60} required />
          <Button type="submit" disabled={name === savedName}>
            Rename
          </Button>
        </Form>
        <Select
          label="Time to respond"
          hint="How long a spell or attack waits for “Wait, I respond”."
          value={String(hold)}
          choices={holds}
          onChange={(seconds) => send({ type: "configure", hold: Number(seconds) })}
        />
      </fieldset>
      {settings.map((setting) => (
        <div key={setting.key}>
          <fieldset disabled={!isGm.value}>
            <SettingField setting={setting} />
          </fieldset>
          <RuleLink rule={setting.rule} />
        </div>
      ))}
    </Dialog>
  );
}

export function openOptions(): void {
  openDialog((close) => <OptionsDialog onClose={close} />);
}
