import { realKeyOf, rehearseAt, sitDown } from "../app/seats";
import { campaign } from "../table";
import { Button, closeDialogs, seatKey, toastError } from "../ui";

export async function rehearse(): Promise<void> {
  await rehearseAt(seatKey.value);
  closeDialogs();
}

export function RehearsalNotice() {
  if (!campaign.value.rehearsal) return null;
  const realKey = realKeyOf(seatKey.value);
  return (
    <div class="prep-invitation row wrap">
      <span class="grow gm">This is a rehearsal. Play is not kept, but what you write, draw or delete is.</span>
      {realKey && (
        <>
          <Button kind="line" icon="undo" onClick={() => rehearseAt(realKey).catch(toastError)}>
            Start over
          </Button>
          <Button kind="line" icon="back" onClick={() => sitDown(realKey)}>
            Back to the real table
          </Button>
        </>
      )}
    </div>
  );
}
