import { sitDown } from "../app/seats";
import { campaign } from "../table";
import { Button, call, closeDialogs, remembered, seatKey } from "../ui";

/** The GM's key to the campaign that was last rehearsed. */
const realTable = remembered("rehearsed-from", "");

export async function rehearse(): Promise<void> {
  const { key } = await call("rehearse", {});
  realTable.value = seatKey.value;
  closeDialogs();
  sitDown(key);
}

export function RehearsalNotice() {
  if (!campaign.value.rehearsal) return null;
  return (
    <div class="prep-invitation row wrap">
      <span class="grow gm">This is a rehearsal. Nothing here is kept, not even changes to scenes.</span>
      {realTable.value && (
        <Button kind="line" icon="back" onClick={() => sitDown(realTable.value)}>
          Back to the real table
        </Button>
      )}
    </div>
  );
}
