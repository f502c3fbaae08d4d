import type { Backup, CampaignSummary, DeletedCampaign } from "../generated/types";
import { Button, call, confirmFirst, counted, Dialog, Problem, toast, useAction, useCall } from "../ui";

const OCCASIONS: Record<Backup["occasion"], string> = {
  automatic: "Automatic",
  "by-hand": "Made by hand",
  upgrade: "Before an upgrade",
  "before-restore": "Before a restore",
  deleted: "Before deleting",
};

export function when(seconds: number): string {
  return new Date(seconds * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

interface ListProps {
  backups: Backup[];
  busy: boolean;
  onRestore: (backup: Backup) => void;
}

export function BackupList({ backups, busy, onRestore }: ListProps) {
  return (
    <ul class="col">
      {backups.map((backup) => (
        <li key={backup.id} class="row">
          <span class="grow">
            <b>{when(backup.at)}</b> <span class="muted">{OCCASIONS[backup.occasion]}</span>
          </span>
          <Button kind="line" disabled={busy} onClick={() => onRestore(backup)}>
            Restore
          </Button>
        </li>
      ))}
    </ul>
  );
}

export function BackupsDialog({ campaign, onClose }: { campaign: CampaignSummary; onClose: () => void }) {
  const which = { campaign: campaign.id };
  const backups = useCall("list_backups", which);
  const backUp = useAction(() => call("make_backup", which).then(backups.reload));
  const restore = useAction(async (backup: Backup) => {
    await call("restore_backup", { ...which, backup: backup.id });
    toast(`Restored ${campaign.name}`);
    onClose();
  });
  const askToRestore = (backup: Backup) =>
    confirmFirst(
      `Go back to ${when(backup.at)}?`,
      "The table returns to that moment for everyone. The campaign as it is now is kept.",
      "Restore",
      () => restore.run(backup),
    );
  return (
    <Dialog
      title={`Backups of ${campaign.name}`}
      onClose={onClose}
      footer={
        !campaign.problem && (
          <Button onClick={() => backUp.run()} disabled={backUp.busy}>
            Back up now
          </Button>
        )
      }
    >
      <Problem>{backups.error ?? restore.error ?? backUp.error}</Problem>
      {backups.data?.length === 0 && <p class="muted">None yet. The table makes them by itself as you play.</p>}
      <BackupList backups={backups.data ?? []} busy={restore.busy} onRestore={askToRestore} />
    </Dialog>
  );
}

/** Lists the deleted campaigns that can be restored, if there are any. */
export function DeletedCampaigns({ deleted, onChange }: { deleted: DeletedCampaign[]; onChange: () => void }) {
  const restore = useAction(({ id, backup }: DeletedCampaign) =>
    call("restore_backup", { campaign: id, backup: backup.id }).then(onChange),
  );
  if (deleted.length === 0) return null;
  return (
    <details>
      <summary class="muted">{counted(deleted.length, "deleted campaign")}</summary>
      <Problem>{restore.error}</Problem>
      <ul class="col">
        {deleted.map((campaign) => (
          <li key={campaign.id} class="listed">
            <span class="grow">
              <b>{campaign.name}</b> <span class="muted">deleted {when(campaign.backup.at)}</span>
            </span>
            <Button
              kind="line"
              aria-label={`Bring back ${campaign.name}`}
              disabled={restore.busy}
              onClick={() => restore.run(campaign)}
            >
              Bring back
            </Button>
          </li>
        ))}
      </ul>
    </details>
  );
}
