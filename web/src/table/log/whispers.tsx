/** `/w NAME words`. A whisper is sent to a seat, and only once it is clear which seat was meant. */
import type { SeatView } from "../../generated/types";
import { Button, Dialog, openDialog, toast } from "../../ui";
import { send } from "../draft/draft";
import { seats } from "../store";

interface Reading {
  seat: SeatView;
  text: string;
}

const asTyped = (text: string) => text.normalize("NFKC").toLowerCase();

/** The words after `name`, if they start with it. "Ana (2) hello" does not start with the name "Ana". */
function after(name: string, typed: string): string | undefined {
  const [, start = "", rest] = typed.match(`^((?:\\S+\\s+){${name.split(" ").length}})([^]+)`) ?? [];
  const isNamed = asTyped(start.trim().replace(/\s+/g, " ")) === asTyped(name);
  return isNamed && !/^\(\d+\)(\s|$)/.test(rest ?? "") ? rest : undefined;
}

function readings(typed: string): Reading[] {
  return seats.value.flatMap((seat) => {
    const text = after(seat.name, typed) ?? (seat.role === "gm" ? after("GM", typed) : undefined);
    return text ? [{ seat, text }] : [];
  });
}

function askWhich(choices: Reading[]): Promise<Reading | undefined> {
  return new Promise((resolve) =>
    openDialog((close) => {
      const answer = (choice?: Reading) => {
        close();
        resolve(choice);
      };
      return (
        <Dialog title="Whisper to whom?" onClose={() => answer()}>
          {choices.map((choice) => (
            <Button key={choice.seat.id} kind="line" onClick={() => answer(choice)}>
              <span class="clip">
                To {choice.seat.name}: {choice.text}
              </span>
            </Button>
          ))}
        </Dialog>
      );
    }),
  );
}

/** Sends a whisper, asking first if the name is ambiguous: "Bo Peep at the map" could be for Bo or for Bo Peep. */
export async function whisper(typed: string): Promise<boolean> {
  const choices = readings(typed);
  if (choices.length === 0) {
    const names = seats.value.map(({ name }) => name).join(", ");
    toast(`Whisper with /w NAME and your words. At the table: ${names}.`, "error");
  }
  const meant = choices.length > 1 ? await askWhich(choices) : choices[0];
  return meant ? send({ type: "say", text: meant.text, to: [meant.seat.id] }) : false;
}
