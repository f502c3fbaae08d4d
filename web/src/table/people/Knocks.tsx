import type { JoinRequest } from "../../generated/types";
import { Button, call, Figure, Icon, MenuButton, toastError } from "../../ui";
import { isOwner, mySeatId, online, requests, seats } from "../store";

/** More than these would cover the table. */
const FLOATING = 3;

const decline = (request: JoinRequest) => call("decline", { request: request.id }).catch(toastError);

function Knock({ request }: { request: JoinRequest }) {
  const { name, spectator } = request;
  const admit = (seat?: string) => call("admit", { request: request.id, seat }).catch(toastError);
  const alike = seats.value.filter(({ role }) => role === (spectator ? "spectator" : "player"));
  const named = alike.find((seat) => seat.name.toLowerCase() === name.toLowerCase());
  const inUse = named && online.value.includes(named.id);
  // Anyone may give any name, so a seat that someone is sitting in is not handed over with one tap.
  const returning = inUse || !isOwner.value ? undefined : named;
  const others = (isOwner.value ? alike : [])
    .filter(
      (seat) => seat !== returning && seat.id !== mySeatId.value && (seat === named || !online.value.includes(seat.id)),
    )
    .map((seat) => ({ label: `Give them ${seat.name}'s seat`, run: () => admit(seat.id) }));
  const choices = returning ? [{ label: "Give them a new seat", run: () => admit() }, ...others] : others;
  return (
    <li class="knock">
      <Figure name={name} size={32} />
      <span class="grow">
        {returning ? (
          <>
            Someone says they are <b>{name}</b>
            {!spectator && (
              <small class="muted knock-grants">Check first: they get {name}'s cards and private notes.</small>
            )}
          </>
        ) : (
          <>
            <b>{name}</b> asks to {spectator ? "watch" : "join"}
            {inUse && `, but ${named.name} is already here`}
            {named && !inUse && (
              <small class="muted knock-grants">Only whoever started the game can give {named.name}'s seat back.</small>
            )}
          </>
        )}
      </span>
      <Button
        kind="primary"
        aria-label={returning ? `Give seat back to ${name}` : `Admit ${named ? "as new: " : ""}${name}`}
        onClick={() => admit(returning?.id)}
      >
        {returning ? "Give seat back" : named ? "Admit as new" : "Admit"}
      </Button>
      {choices.length > 0 && (
        <MenuButton items={choices}>
          As… <Icon name="chevronDown" />
        </MenuButton>
      )}
      <Button kind="quiet" icon="close" label={`Decline ${name}`} onClick={() => decline(request)} />
    </li>
  );
}

/** Everyone who is waiting to be let in. */
export function Knocks({ floating }: { floating?: boolean }) {
  const all = requests.value;
  return (
    <ul class={floating ? "knocks floating" : "knocks"} aria-live="polite" aria-label="Asking to join">
      {(floating ? all.slice(0, FLOATING) : all).map((request) => (
        <Knock key={request.id} request={request} />
      ))}
      {all.length > FLOATING && (
        <li class="knock">
          <span class="grow">{all.length} people are waiting</span>
          <Button kind="line" onClick={() => all.forEach(decline)}>
            Decline all
          </Button>
        </li>
      )}
    </ul>
  );
}
