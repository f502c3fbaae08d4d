import { toast } from "./toast";

/** Refuses input that is too long for a field, and names the limit. A browser would cut it short silently. */
export function refuseTooMuchText(event: InputEvent): void {
  const field = event.target;
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) || field.maxLength < 0) return;
  const coming = event.data?.replaceAll("\r\n", "\n").length ?? 0;
  const length = field.value.length - ((field.selectionEnd ?? 0) - (field.selectionStart ?? 0)) + coming;
  if (!coming || event.isComposing || length <= field.maxLength) return;
  event.preventDefault();
  const [most, wanted] = [field.maxLength, length].map((number) => number.toLocaleString("en"));
  toast(`This field holds at most ${most} characters, and that would make ${wanted}.`, "error");
}
