/** The open choice: its ways, who has picked each, and whom it waits for. */
import type { VoteView } from "../generated/types";
import { isGm, isSpectator, online, seeingId, send, view } from "../table";
import { Button, capitalized, Icon, whenLoaded } from "../ui";
import { presentRoute, story } from "./story";

const seatName = (id: string) => view.value.seats[id]?.name ?? "Someone";

export const votersFor = (way: string, vote: VoteView | null) =>
  Object.keys(vote?.picks ?? {})
    .filter((seat) => vote?.picks[seat] === way)
    .map(seatName);

function standing({ picks, awaited }: VoteView, mayCall: boolean): string {
  const called = (id: string) => seatName(id) + (online.value.includes(id) ? "" : " (away)");
  const names = awaited.map((id) => (id === seeingId.value ? "you" : called(id))).join(", ");
  const cast = Object.keys(picks).length;
  if (isGm.value) {
    const state = names ? `Waiting for ${names}.` : cast ? "A tie." : "";
    return `${state} Press a way to decide it yourself.`;
  }
  if (!names) return mayCall ? "A tie. Change your vote, or draw lots." : "A tie. Votes can still be changed.";
  return awaited.includes(seeingId.value) && !cast ? "The party votes." : `Waiting for ${names}.`;
}

/** `about` says more of a way than its label does. */
export function Vote({ vote, about }: { vote: VoteView; about?: (way: string) => string | undefined }) {
  const call = story.value.offers.find(({ command }) => command.type === "call-vote");
  const mine = vote.picks[seeingId.value];
  const alone = !isGm.value && Object.keys(vote.picks).length === 0 && vote.awaited.join() === seeingId.value;
  return (
    <div class="prep-vote">
      <div class="prep-ballot">
        {vote.ways.map((label) => {
          const voters = votersFor(label, vote);
          const [, deed = label, terms] = (presentRoute.value && /^(.+) \((.+)\)$/.exec(label)) || [];
          const note = about?.(label) ?? terms;
          const wares = Object.hasOwn(vote.wares, label) ? vote.wares[label] : undefined;
          return (
            <Button
              key={label}
              kind={mine || isGm.value || isSpectator.value ? "line" : "primary"}
              class="prep-way"
              aria-pressed={mine ? mine === label : undefined}
              disabled={isSpectator.value}
              onClick={() => send({ type: "choose-way", label })}
            >
              <span>
                {mine === label && <Icon name="check" />} {deed}
                {note && <small>{capitalized(note)}</small>}
                {wares && <small>{wares.map(({ name }) => name).join(" · ")}</small>}
                {voters.length > 0 && (
                  <small>
                    <b class="prep-tally">{voters.length}</b> {voters.join(", ")}
                  </small>
                )}
              </span>
            </Button>
          );
        })}
      </div>
      {Object.keys(vote.wares).length > 0 && (
        <Button
          kind="line"
          icon="cards"
          onClick={() => whenLoaded(import("./Wares"), (it) => it.openWares(vote.wares))}
        >
          Read the cards on sale
        </Button>
      )}
      {!alone && (
        <div class="row">
          <span class="grow small muted" role="status">
            {standing(vote, Boolean(call))}
          </span>
          {call && (
            <Button kind="line" onClick={() => send(call.command)}>
              {call.label}
            </Button>
          )}
        </div>
      )}
    </div>
  );
}
