/** The GM's view of the scene being played, and of those to come. */
import { useState } from "preact/hooks";
import type { AnyPart, GmStory, PartView } from "../generated/types";
import { PageLink } from "../journal";
import { nameOf, send } from "../table";
import { Button, classes, Dialog, Icon, openDialog, Select } from "../ui";
import { effectsOf, type Titles, useTitles } from "./effects";
import { tuningNote } from "./fights";
import { Onward } from "./Onward";
import { Prose, Secret } from "./parts";
import { useFinishedScenes } from "./scenes";
import { openPaths, openPreparation } from "./screens";
import { foeName, outcomesOf, PART_ICONS, type PreparedEnemy, story } from "./story";
import { votersFor } from "./Vote";

const VERBS = { passage: "Read it out", choice: "Ask the party", check: "Call it", task: "Set it", fight: "Start it" };

interface PartProps {
  part: AnyPart;
  state: PartView;
  next: boolean;
  gm: GmStory;
  titles: Titles;
}

function Part({ part, state, next, gm, titles }: PartProps) {
  const [who, setWho] = useState("");
  const { title } = part;
  const ended = state.result !== null && !state.begun;
  const outcomes = outcomesOf(part);
  const vote = state.open ? story.value.vote : null;
  const status =
    state.begun || vote ? "Under way" : ended && (outcomes.find(([it]) => it === state.result)?.[1] ?? "Read");
  const makers = Object.entries(state.aptitudes).map(([id, note]) => [id, `${nameOf(id)}: ${note}`] as const);
  return (
    <details
      class={classes("prep-part", (ended || !state.applies) && "aside")}
      open={next || state.begun || state.open}
    >
      <summary>
        <Icon name={PART_ICONS[state.kind]} />
        <span class="grow">
          <b>{title}</b>
          <small>{[state.terms, part.when && `if ${part.when}`, status].filter(Boolean).join(" · ")}</small>
        </span>
      </summary>
      <Prose text={part.text} />
      {"enemies" in part && (
        <p class="gm small">
          {part.enemies
            ?.flatMap((foe: PreparedEnemy) => (foe.reserve ? [] : `${foe.count ?? 1} × ${foeName(foe, gm.cards)}`))
            .join(", ")}
          {Boolean(part.toll) && `. ${tuningNote(part.enemies, gm.cards)}`}
        </p>
      )}
      {!state.begun && makers.length > 1 && (
        <Select label="Who makes it" value={who} onChange={setWho} choices={[["", "Everyone"], ...makers]} />
      )}
      {!(state.begun || vote) && (
        <div class="row wrap">
          <Button
            kind={next ? "primary" : "line"}
            onClick={() => send({ type: "play-part", title, players: who ? [who] : [] })}
          >
            {VERBS[state.kind]}
          </Button>
          {part.text && !["passage", "choice"].includes(state.kind) && (
            <Button kind="quiet" onClick={() => send({ type: "play-part", title, only_read: true })}>
              Only read it out
            </Button>
          )}
        </div>
      )}
      {outcomes.map(([result, label, outcome]) => (
        <div key={result} class="prep-outcome">
          {part.type !== "passage" && (
            <Button
              kind={state.begun && state.result === result ? "primary" : "line"}
              onClick={() => send({ type: "end-part", title, result })}
            >
              {label}
            </Button>
          )}
          {"when" in outcome && <small>if {String(outcome.when)}</small>}
          {votersFor(result, vote).length > 0 && <small>Picked by {votersFor(result, vote).join(", ")}</small>}
          <Prose text={outcome.text} />
          <span class="gm small">{effectsOf(outcome, gm.cards, titles)}</span>
        </div>
      ))}
    </details>
  );
}

function Playing({ gm }: { gm: GmStory }) {
  const scene = gm.playing;
  const titles = useTitles();
  if (!scene) return null;
  const next = gm.parts.find(({ begun, applies, result }) => begun || (applies && result === null && !gm.led));
  return (
    <>
      <h3>{scene.title}</h3>
      <Secret scene={gm.scene} text={scene.notes} />
      {Boolean(scene.pages?.length) && (
        <div class="row wrap">
          {scene.pages?.map((id) => (
            <PageLink key={id} id={id} />
          ))}
        </div>
      )}
      {gm.parts.map((state, index) => {
        const part = scene.parts?.[index];
        return (
          part && (
            <Part key={gm.scene + part.title} part={part} state={state} next={state === next} gm={gm} titles={titles} />
          )
        );
      })}
      {gm.marks.length > 0 && <p class="gm small">Marks so far: {gm.marks.join(", ")}</p>}
    </>
  );
}

export function RunningOrder() {
  const { gm, title } = story.value;
  const scenes = useFinishedScenes();
  if (!gm) return null;
  return (
    <div class="col prep-running">
      <Playing gm={gm} />
      {scenes?.length === 0 && <p class="muted">Write scenes ahead of the evening, or load an adventure.</p>}
      <Onward gm={gm} lit={Boolean(!gm.scene || gm.led)} />
      {Boolean(scenes?.length) && (
        <Button kind="line" icon="shuffle" onClick={openPaths}>
          Paths: go to any scene
        </Button>
      )}
      <Button kind="line" icon="pencil" onClick={openPreparation}>
        Scenes and adventures
      </Button>
      {title && (
        <Button kind="quiet" onClick={() => send({ type: "close-scene" })}>
          Take the scene off the screens
        </Button>
      )}
    </div>
  );
}

export function openRunningOrder(): void {
  openDialog((close) => (
    <Dialog title="Run the scene" onClose={close}>
      <RunningOrder />
    </Dialog>
  ));
}
