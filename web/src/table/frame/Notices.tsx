import { Button, Icon } from "../../ui";
import { seeAs, socket } from "../connection";
import { mySeatId, seeingId, view } from "../store";

export function LostConnection() {
  if (!socket.value?.lost.value) return null;
  return (
    <p class="notice lost" role="alert">
      <Icon name="warning" /> Connection lost. What you do now is sent when it returns.
      <Button kind="line" onClick={() => socket.value?.wake()}>
        Try now
      </Button>
    </p>
  );
}

/** Strips under the bar, for states that must not be missed. */
export function Notices() {
  return (
    <div class="notices">
      <LostConnection />
      {seeingId.value !== mySeatId.value && (
        <p class="notice">
          <Icon name="eye" /> You see what {view.value.seat.name} sees.
          <Button kind="line" onClick={() => seeAs()}>
            Back to the GM's view
          </Button>
        </p>
      )}
    </div>
  );
}
