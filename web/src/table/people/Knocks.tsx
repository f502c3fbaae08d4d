import type { JoinRequest } from "../../generated/types";
import { Button, call, Figure, Icon, MenuButton, toastError } from "../../ui";
import { online, requests, seats } from "../store";

function Knock({ request }: { request: JoinRequest }) {
  const admit = (seat?: string) => call("admit", { request: request.id, seat }).catch(toastError);
  const vacant = seats.value.filter(({ id, role }) => role === "player" && !online.value.includes(id));
  return (
    <li class="knock">
      <Figure name={request.name} size={32} />
      <span class="grow">
        <b>{request.name}</b> asks to {request.spectator ? "watch" : "join"}
      </span>
      <Button kind="primary" aria-label={`Admit ${request.name}`} onClick={() => admit()}>
        Admit
      </Button>
      {vacant.length > 0 && (
        <MenuButton
          items={vacant.map((seat) => ({ label: `Give them ${seat.name}'s seat`, run: () => admit(seat.id) }))}
        >
          As… <Icon name="chevronDown" />
        </MenuButton>
      )}
      <Button
        kind="quiet"
        icon="close"
        label={`Decline ${request.name}`}
        onClick={() => call("decline", { request: request.id }).catch(toastError)}
      />
    </li>
  );
}

/** Everyone who is waiting for the GM to let them in. */
export function Knocks({ floating }: { floating?: boolean }) {
  return (
    <ul class={floating ? "knocks floating" : "knocks"} aria-live="polite" aria-label="Asking to join">
      {requests.value.map((request) => (
        <Knock key={request.id} request={request} />
      ))}
    </ul>
  );
}
