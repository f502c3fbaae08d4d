/** Fetching an uploaded sound, and looping it. */
import { effect } from "@preact/signals";
import { addressOf, seatKey } from "../ui";
import { gainOf, keepAwake } from "./levels";

/** What lets a page make a sound. iOS sends no click for a tap on something that is not a control. */
export const PRESSES = ["click", "touchend", "keydown"];

const PIECE_BYTES = 3 * 2 ** 20;
const RETRY_MS = 4000;
const FADE_SECONDS = 1.2;

let latest: { id: string; sound: Blob } | undefined;

/** An <audio> sends no key, so the page fetches the sound, in ranges: a lost connection then costs one piece. */
async function fetchSound(id: string, signal: AbortSignal): Promise<Blob> {
  if (latest?.id === id) return latest.sound;
  const pieces: Blob[] = [];
  for (let [at, size] = [0, 1]; at < size; ) {
    const headers = { Authorization: `Bearer ${seatKey.peek()}`, Range: `bytes=${at}-${at + PIECE_BYTES - 1}` };
    const response = await fetch(addressOf(`api/sounds/${id}`), { headers, signal }).catch(() => undefined);
    // A full tunnel answers 429, which passes as a lost connection does.
    if (response && !response.ok && response.status < 500 && response.status !== 429)
      throw new Error("The scene's sound is missing.");
    const piece = response?.ok ? await response.blob().catch(() => undefined) : undefined;
    signal.throwIfAborted();
    if (piece) {
      pieces.push(piece);
      at += piece.size;
      size = Number(response?.headers.get("content-range")?.split("/")[1] ?? at);
    } else await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
  latest = { id, sound: new Blob(pieces, { type: pieces[0]?.type }) };
  return latest.sound;
}

interface Listeners {
  /** Hears whether the browser is holding the sound back until the next press. */
  onHeld?: (held: boolean) => void;
  onFault: (message: string) => void;
}

/** Loops a sound at this seat's volume until the returned function is called. It fades in and out. */
export function loop(context: AudioContext, id: string, { onHeld, onFault }: Listeners): () => void {
  const over = new AbortController();
  const player = Object.assign(new Audio(), { loop: true });
  // An iPhone ignores an <audio>'s own volume.
  const fader = new GainNode(context, { gain: 0 });
  context.createMediaElementSource(player).connect(fader).connect(context.destination);
  const fadeTo = (gain: number) => void fader.gain.setTargetAtTime(gain, context.currentTime, FADE_SECONDS / 5);
  const [letSleep, stopFollowing] = [keepAwake(), effect(() => fadeTo(gainOf("music")))];

  function play(): void {
    player.play().then(
      () => {
        for (const press of PRESSES) removeEventListener(press, play, true);
        onHeld?.(false);
      },
      ({ name }: Error) => {
        if (over.signal.aborted) return;
        if (name !== "NotAllowedError") return onFault("This browser cannot play the scene's sound.");
        onHeld?.(true);
        for (const press of PRESSES) addEventListener(press, play, { capture: true, signal: over.signal });
      },
    );
  }

  fetchSound(id, over.signal).then(
    (sound) => {
      if (over.signal.aborted) return;
      player.src = URL.createObjectURL(sound);
      play();
    },
    (error: Error) => over.signal.aborted || onFault(error.message),
  );
  return () => {
    over.abort();
    stopFollowing();
    fadeTo(0);
    letSleep();
    setTimeout(() => {
      player.pause();
      fader.disconnect();
      URL.revokeObjectURL(player.src);
    }, FADE_SECONDS * 1000);
  };
}
