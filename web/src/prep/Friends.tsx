/** With no GM: a way past whoever holds the others up, and a way back for them. */
import { useEffect, useState } from "preact/hooks";
import type { PlayerView } from "../generated/types";
import { campaign, lookOf, myPlayers, online, party, revision, send, useAttention, view } from "../table";
import { mayAdmit, requests } from "../table/store";
import { Button, Icon } from "../ui";
import { story } from "./story";

/** How long the table may stand still before someone who is connected counts as away too. */
const PATIENCE_MS = 60_000;

function useHasStoodStill(): boolean {
  const [stillAt, setStillAt] = useState<number>();
  const now = revision.value;
  useEffect(() => {
    const timer = setTimeout(() => setStillAt(now), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [now]);
  return stillAt === now;
}

const lead = (player: PlayerView) => () => send({ type: "lead-companion", player: player.id, lead: true });

/** A SPARKS character is a card, which says more than their name does. */
function introduction({ name, body }: PlayerView): string {
  const look = campaign.value.game === "sparks" && lookOf(body);
  return look ? `${name} is ${look.card.faces[0]?.name}, ${look.stats}.` : "";
}

/** For a friend who cannot let anyone in, but can fetch the one who does. */
function AtTheDoor({ starter }: { starter: string }) {
  const [noted, setNoted] = useState<string>();
  const latest = requests.value.at(-1);
  if (!latest || latest.id === noted || mayAdmit.value) return null;
  const keeper = `${view.value.seats[starter]?.name}${online.value.includes(starter) ? "" : ", who is away,"}`;
  return (
    <div class="loot-notice row" role="status">
      <Icon name="door" />
      <span class="grow">
        {latest.name} is waiting for {keeper} to let them in.
      </span>
      <Button kind="quiet" icon="close" label="Hide this notice" onClick={() => setNoted(latest.id)} />
    </div>
  );
}

export function Friends() {
  const { solo, vote } = story.value;
  const { waiting, seats, paused_by: pausedBy } = view.value;
  const stoodStill = useHasStoodStill();
  const isCompanion = ({ id }: PlayerView) => solo?.companions.includes(id);
  const holdsUp = ({ id, seat }: PlayerView) =>
    waiting.includes(id) || vote?.awaited.includes(seat) || pausedBy.includes(seat);
  const isAway = (it: PlayerView) => !online.value.includes(it.seat) || (stoodStill && holdsUp(it));
  const plays = myPlayers.value.some((it) => !isCompanion(it));
  const absent = party.value.filter((it) => plays && !it.mine && !it.bot && isAway(it));
  const mine = myPlayers.value.filter(isCompanion);
  const free = myPlayers.value.length ? [] : party.value.filter(({ seat }) => !seats[seat]);
  const notice = useAttention<HTMLDivElement>(absent.map(({ id }) => id).join());
  if (solo?.ended) return null;
  return (
    <>
      {solo && <AtTheDoor starter={solo.starter} />}
      {absent.map(({ id, name, seat }) => (
        <div key={id} ref={notice} class="loot-notice row wrap" role="status">
          <Icon name="clock" />
          <span class="grow">
            {seats[seat]?.name ?? name} {online.value.includes(seat) ? "has not moved for a minute" : "is away"}.
          </span>
          <Button kind="line" onClick={() => send({ type: "stand-in", player: id })}>
            Let the table play {name}
          </Button>
        </div>
      ))}
      {mine.map((player) => (
        <div key={player.id} class="loot-notice row wrap" role="status">
          <span class="grow">The table is playing {player.name} for you.</span>
          <Button kind="primary" onClick={lead(player)}>
            I am back
          </Button>
        </div>
      ))}
      {free.length > 0 && (
        <div class="loot-notice row wrap">
          <span class="grow prep-companions">Take over a companion? {free.map(introduction).join(" ")}</span>
          {free.map((player) => (
            <Button key={player.id} kind="primary" onClick={lead(player)}>
              Play {player.name}
            </Button>
          ))}
        </div>
      )}
    </>
  );
}
