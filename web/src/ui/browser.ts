/** Small services of the browser. */
import { signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { toast } from "./toast";

export function mediaSignal(query: string) {
  const media = matchMedia(query);
  const matches = signal(media.matches);
  media.addEventListener("change", () => {
    matches.value = media.matches;
  });
  return matches;
}

/** The same width as the styles' `@media (max-width: 760px)`. */
export const isPhone = mediaSignal("(max-width: 760px)");
export const reducedMotion = mediaSignal("(prefers-reduced-motion: reduce)");

/** A random id. It avoids `crypto.randomUUID`, which is missing on a plain-HTTP LAN address. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function saveFile(name: string, contents: Blob | string): void {
  const link = document.createElement("a");
  // Told a file's type, Safari may add that type's extension to its name, and unpacks a zip.
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function copyText(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // The clipboard API is missing on a plain-HTTP LAN address, and a modal dialog makes the rest of the page inert.
    const box = document.createElement("textarea");
    // iOS would raise its keyboard for a box that can be typed in.
    Object.assign(box, { value: text, readOnly: true });
    ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(box);
    box.select();
    box.setSelectionRange(0, text.length);
    const copied = document.execCommand("copy");
    box.remove();
    if (!copied) return toast("This browser would not copy it. Select the text and copy it yourself.", "error");
  }
  toast("Copied");
}

/** `value`, once it has stopped changing: for searching as someone types. */
export function useDebounced<Value>(value: Value, delay = 180): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), delay);
    return () => clearTimeout(timer);
  }, [value, delay]);
  return settled;
}

/** A function that calls `callback` as it was last drawn: for a dialog or an upload, which answers after things have changed. */
export function useLatest<Args extends unknown[]>(callback: (...args: Args) => void): (...args: Args) => void {
  const latest = useRef(callback);
  latest.current = callback;
  return (...args) => latest.current(...args);
}
