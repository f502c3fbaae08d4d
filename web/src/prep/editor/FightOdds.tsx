/** The simulator beside a prepared fight. It is given the scene as it is being edited, and the host starts it. */
import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import type { FightInScene, NorPreparedFight, Proposal, Scene, SparksPreparedFight } from "../../generated/types";
import { BuildButton, Odds } from "../../sim";
import { Toggle, useLatest } from "../../ui";
import type { PreparedEnemy } from "../story";
import type { Editing } from "./fields";

type Fight = NorPreparedFight | SparksPreparedFight;

export const EditedScene = createContext<Scene>({ title: "" });

/** Leaves out prose and whatever is half written, so that typing neither restarts the simulation nor stops it. */
function asWritten({ text, notes, parts = [], ...scene }: Scene, fight: Fight): Scene {
  const enemies = (fight.enemies ?? []).filter(({ card, line }: PreparedEnemy) => card || line?.trim());
  const tasks = parts
    .slice(0, parts.indexOf(fight))
    .filter((part) => part.type === "nor.task" && part.feature && part.title.trim());
  const played = [...tasks, { ...fight, title: fight.title.trim() ? fight.title : "A fight", enemies }];
  const bare = played.map((part) => ({ ...part, text: undefined, success: undefined, failure: undefined }));
  return { ...scene, title: "A scene", parts: bare };
}

export function FightOdds({ value: fight, change, id }: Editing<Fight> & { id: string }) {
  const [shown, setShown] = useState(false);
  const [marks, setMarks] = useState<Record<string, boolean>>({});
  const scene = asWritten(useContext(EditedScene), fight);
  const written = scene.parts?.at(-1) as Fight;
  const wanted: FightInScene = { id, scene, title: written.title, marks };
  const challenge = fight.type === "sparks.fight" ? fight.challenge : undefined;

  const use = useLatest(({ fight: built }: Proposal) => {
    if (built?.type === "sparks.fight")
      change({ enemies: built.enemies, challenge: built.challenge, toll: built.toll });
    if (built?.type === "nor.fight") change({ enemies: built.enemies, toll: built.toll });
  });
  return (
    <>
      <BuildButton kind="line" fight={wanted} challenge={challenge} verb="Use this" onUse={use} />
      <Toggle label="Show the odds" value={shown} onChange={setShown} />
      {shown && (
        <div class="sim-below">
          {Boolean(fight.toll) && <p class="small muted">These are its odds once it has been tuned to this party.</p>}
          {written.enemies?.length ? (
            <Odds wanted={{ fight: wanted }} onFlip={(mark, on) => setMarks({ ...marks, [mark]: on })} />
          ) : (
            <p class="small muted">Add an enemy, and the party’s chances are shown here.</p>
          )}
        </div>
      )}
    </>
  );
}
