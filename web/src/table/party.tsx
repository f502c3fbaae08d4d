/** The party, and the fields that choose among it. */
import { computed } from "@preact/signals";
import { Button, Select, toggled } from "../ui";
import { isGm, players, seats } from "./store";

export const party = computed(() => players.value.filter(({ side }) => side === "party"));

/** The characters that a form starts with chosen: the only one in a party of one, and otherwise nobody. */
export function loneCharacter(): string[] {
  return party.value.length === 1 ? party.value.map(({ id }) => id) : [];
}

/** Some of the party, by their ids. */
export function WhoOfParty({ value, onChange }: { value: string[]; onChange: (chosen: string[]) => void }) {
  const everyone = party.value.map(({ id }) => id);
  return (
    <fieldset class="form-field">
      <legend class="label">Who</legend>
      <div class="row wrap">
        {party.value.map(({ id, name }) => (
          <Button
            key={id}
            aria-pressed={value.includes(id)}
            icon={value.includes(id) ? "check" : undefined}
            onClick={() => onChange(toggled(value, id))}
          >
            {name}
          </Button>
        ))}
        {everyone.length > 1 && value.length < everyone.length && (
          <Button kind="quiet" onClick={() => onChange(everyone)}>
            Everyone
          </Button>
        )}
      </div>
    </fieldset>
  );
}

/** For the GM, once there are players: the seat that a new character goes to, or "" for the GM's own. */
export function PlayedBy({ value, onChange }: { value: string; onChange: (seat: string) => void }) {
  const guests = seats.value.filter(({ role }) => role === "player").map(({ id, name }) => [id, name] as const);
  if (!isGm.value || guests.length === 0) return null;
  return <Select label="Played by" value={value} onChange={onChange} choices={[["", "The GM"], ...guests]} />;
}
