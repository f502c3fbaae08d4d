/** The last page of an expedition, won or lost, and the ways on from it. */
import { navigate } from "../app/route";
import { sitDown } from "../app/seats";
import { useStatuses } from "../cards";
import type { ExpeditionEnd } from "../generated/types";
import { isSparks, game as sparks } from "../sparks/game";
import { isOwner, isSpectator, myPlayers, party } from "../table";
import { Button, CardFrame, call, capitalized, copyText, download, GameIcon, hostKey, Problem, useAction } from "../ui";
import { RouteMap } from "./RouteMap";
import { noteSeed } from "./Settings";
import { codeOf } from "./seeds";
import { DIFFICULTIES, type Difficulty } from "./words";

function WaysOn({ end: { recipe, shelved, has_sequel: hasSequel, closing } }: { end: ExpeditionEnd }) {
  const action = useAction((work: () => Promise<unknown>) => work());
  const [hero] = myPlayers.value;
  const xp = (hero && isSparks() && sparks.value.sheets[hero.id]?.xp) || 0;
  const level = DIFFICULTIES.findIndex(([it]) => it === (recipe.difficulty ?? "fair"));
  const won = closing.result === "won";
  const [same, other] = [DIFFICULTIES[level], DIFFICULTIES[level + (won ? 1 : -1)]];
  const again = (difficulty?: Difficulty) => () =>
    action.run(async () => {
      const { key } = await call("set_out_again", { difficulty });
      noteSeed((recipe.seed ?? 0) + 1);
      sitDown(key);
    });
  const follow = () => action.run(async () => sitDown((await call("follow_expedition", {})).key));
  const kept = shelved
    ? `${hero?.name} is on the shelf with all that they won, for another run or a GM's campaign.`
    : "";
  const friends = `Save ${hero?.name} as a file to take them to any table. If the host sets out again, you can come along.`;
  return (
    <div class="col">
      {hero && <p role="status">{isOwner.value ? kept : hasSequel ? "The party has set out again." : friends}</p>}
      {xp > 0 && <p class="muted">There is {xp} XP left, to spend as the next adventure begins.</p>}
      <div class="row wrap expedition-ways-on">
        {hasSequel && (
          <Button
            kind="primary"
            big
            icon="arrow"
            disabled={action.busy}
            onClick={isOwner.value ? again(same?.[0]) : follow}
          >
            Go to the next expedition
          </Button>
        )}
        {isOwner.value && !hasSequel && (
          <>
            <Button kind="primary" big icon="map" disabled={action.busy} onClick={again(same?.[0])}>
              Set out again
            </Button>
            {other && (
              <Button kind="line" big disabled={action.busy} onClick={again(other[0])}>
                {won ? "A harder run" : "An easier run"}: {other[1]}
              </Button>
            )}
          </>
        )}
        {isOwner.value && hostKey.value && (
          <Button kind="line" big onClick={() => navigate(`expedition/${recipe.game}`)}>
            Another world
          </Button>
        )}
        {hero && (
          <Button
            kind="line"
            big
            icon="download"
            onClick={() => action.run(() => download("character_file", { player: hero.id }))}
          >
            Save {hero.name} as a file
          </Button>
        )}
      </div>
      <Problem>{action.error}</Problem>
    </div>
  );
}

export function Ending({ end }: { end: ExpeditionEnd }) {
  const { result, route, deeds, spoils } = end.closing;
  const status = useStatuses(spoils.map(({ card }) => card));
  const code = codeOf(end.recipe);
  const winners = new Set(spoils.map(({ hero }) => hero));
  const names = [...new Set(party.value.map(({ name }) => name))];
  const stops = Math.max(...route.stops.map(({ depth }) => depth)) + 1;
  const facts = [
    names.join(", "),
    capitalized(end.recipe.difficulty ?? "fair"),
    `${route.taken.length} of ${stops} stops`,
  ];
  return (
    <section class={`expedition-end ${result}`} aria-label="The end">
      <header class="row">
        <GameIcon name={result === "won" ? "laurels-trophy" : "tombstone"} />
        <div>
          <h2>{result === "won" ? "The expedition is won" : "The expedition is lost"}</h2>
          <p class="muted">{facts.join(" · ")}</p>
        </div>
      </header>
      {!isSpectator.value && <WaysOn end={end} />}
      <RouteMap route={route} over />
      {deeds.length > 0 && <h3>Deeds</h3>}
      <ol class="expedition-deeds">
        {deeds.map((deed, place) => (
          <li key={place}>{deed}</li>
        ))}
      </ol>
      <h3>Share this run</h3>
      <div class="row">
        <input
          class="input"
          readOnly
          aria-label="Seed"
          value={code}
          onFocus={(event) => event.currentTarget.select()}
        />
        <Button icon="copy" onClick={() => copyText(code)}>
          Copy
        </Button>
      </div>
      <p class="small muted">Pasted under Seed, it gives the same run to anyone who has the same cards.</p>
      {spoils.length > 0 && <h3>Cards won</h3>}
      {names
        .filter((name) => winners.has(name))
        .map((name) => (
          <div key={name} class="col">
            <span class="label">{name}</span>
            <div class="expedition-spoils">
              {spoils.map(
                ({ hero, card }, place) => hero === name && <CardFrame key={place} card={card} status={status(card)} />,
              )}
            </div>
          </div>
        ))}
    </section>
  );
}
