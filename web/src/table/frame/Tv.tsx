/** What a screen needs that is watched from across the room and never touched. */
import { useEffect } from "preact/hooks";
import { Button, toastError } from "../../ui";
import "./tv.css";

/** Keeps the screen awake. Browsers allow it only on HTTPS or localhost, and release it whenever the page is hidden. */
function useWakeLock(): void {
  useEffect(() => {
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    const hold = () => {
      if (!document.hidden) lock = navigator.wakeLock?.request().catch(() => undefined);
    };
    hold();
    document.addEventListener("visibilitychange", hold);
    return () => {
      document.removeEventListener("visibilitychange", hold);
      void lock?.then((held) => held?.release());
    };
  }, []);
}

function toggleFullScreen(): void {
  (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(
    toastError,
  );
}

/** A button for full screen. It also keeps the screen awake for as long as it is drawn. */
export function FullScreenButton() {
  useWakeLock();
  return document.fullscreenEnabled ? (
    <Button kind="quiet" icon="screen" label="Full screen" onClick={toggleFullScreen} />
  ) : null;
}
