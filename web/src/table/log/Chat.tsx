import { Form, Icon, MenuButton, toast } from "../../ui";
import { send } from "../draft/draft";
import { openDice, rollDice } from "../manual/Dice";
import { keptWhileSeated } from "../sitting";
import { isSpectator, mySeatId, seats } from "../store";
import { whisper } from "./whispers";

const text = keptWhileSeated("chat", "");
const whisperTo = keptWhileSeated("whisper", "");

const HELP = "Try /roll 2d6+1, /roll d20 = 14 for a real die, /secret d20, or /w NAME and your words.";

function say(line: string): Promise<boolean> | false {
  const [, verb, rest = ""] = line.match(/^\/(\S*)\s*(.*)$/s) ?? [];
  if (verb === undefined && whisperTo.value && !seats.value.some(({ id }) => id === whisperTo.value)) {
    whisperTo.value = "";
    toast("They have left the table, so nothing was sent. The chat speaks to everyone again.", "error");
    return false;
  }
  if (verb === undefined) return send({ type: "say", text: line, to: whisperTo.value ? [whisperTo.value] : [] });
  const command = verb.toLowerCase();
  if (["w", "whisper"].includes(command)) return whisper(rest);
  const [dice = "", typed = ""] = rest.split("=");
  if (["r", "roll", "secret"].includes(command)) return rollDice(dice.trim() || "d20", command === "secret", typed);
  toast(HELP, "error");
  return false;
}

async function submit(): Promise<void> {
  const line = text.value.trim();
  text.value = "";
  if (line && !(await say(line))) text.value ||= line;
}

export function Chat() {
  const others = seats.value.filter(({ id }) => id !== mySeatId.value);
  const listener = others.find(({ id }) => id === whisperTo.value);
  const speakTo = (id: string) => () => {
    whisperTo.value = id;
    document.querySelector<HTMLElement>(".chat-box input")?.focus();
  };
  return (
    <Form class="chat-box" onSubmit={submit}>
      <input
        class="input"
        // Sending empties the box, so the same words twice were typed twice and are no double press.
        data-repeats
        aria-label={listener ? `Whisper to ${listener.name}` : "Chat"}
        autocomplete="off"
        enterKeyHint="send"
        maxLength={2000}
        placeholder={listener ? `Whisper to ${listener.name}…` : "Say or /roll something…"}
        value={text.value}
        onInput={(event) => {
          text.value = event.currentTarget.value;
        }}
      />
      <MenuButton
        kind="quiet"
        class="icon-only"
        label="Whisper or roll"
        items={[
          !isSpectator.value && { label: "Roll dice…", icon: "die", run: openDice },
          { label: "Speak to everyone", icon: "chat", run: speakTo("") },
          ...others.map(({ id, name }) => ({ label: `Whisper to ${name}`, icon: "lock" as const, run: speakTo(id) })),
        ]}
      >
        <Icon name={listener ? "lock" : "more"} />
      </MenuButton>
    </Form>
  );
}
