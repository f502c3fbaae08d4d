/** The list of prepared scenes, and whole adventures in and out. */
import {
  moveDocument,
  openBinder,
  openHistory,
  saveCopy,
  setTrashed,
  textOf,
  titleOf,
  useDocument,
  useDocuments,
} from "../../binder";
import { openMakeAdventure, usePreparedRoute } from "../../expedition/MakeAdventure";
import { RouteMap } from "../../expedition/RouteMap";
import { ShowRoute } from "../../expedition/ShowRoute";
import { STOPS } from "../../expedition/words";
import type { Doubt, GmStory, Scene } from "../../generated/types";
import { campaign } from "../../table";
import {
  Button,
  call,
  closeDialogs,
  confirmFirst,
  counted,
  Dialog,
  download,
  EmptyState,
  FileButton,
  MoreButton,
  openDialog,
  Problem,
  toast,
  toastError,
  useAction,
  useCall,
} from "../../ui";
import { type Titles, useTitles } from "../effects";
import { openHeroes } from "../Heroes";
import { SceneArt } from "../parts";
import { openPaths } from "../paths/Paths";
import { rehearse } from "../Rehearsal";
import { printScenes, readScenes } from "../SceneSheet";
import { type SceneDocument, useFinishedScenes } from "../scenes";
import { lacksItsMap, MissingMap, startScene } from "../starting";
import { outcomesOf, story } from "../story";
import { openCover } from "./CoverEditor";
import { Doubts, useDoubts } from "./Doubts";
import { openSceneEditor } from "./SceneEditor";

interface RowProps {
  document: SceneDocument;
  place: number;
  last: boolean;
  gm: GmStory;
  doubts?: Doubt[];
  titles: Titles;
  /** Whether it is a generated stop that can be drawn again. */
  drawn: boolean;
}

function leadsTo(scene: Scene): string[] {
  const outcomes = scene.parts?.flatMap(outcomesOf).map(([, , outcome]) => outcome) ?? [];
  return [scene, ...outcomes].flatMap(({ next }) => next || []);
}

function SceneRow({ document, place, last, gm, doubts, titles, drawn }: RowProps) {
  const { head, body, draft, cards } = document;
  const { id } = head;
  const { scene } = textOf(document);
  const title = titleOf(head);
  const facts = [
    gm.scene === id ? "Being played" : gm.played.includes(id) && "Played",
    scene.stop && STOPS.find(([kind]) => kind === scene.stop)?.[1],
    counted(scene.parts?.length ?? 0, "part"),
    gm.maps[scene.map ?? ""],
    draft && (body ? "Has changes in a draft" : "Draft"),
    head.rival > 0 && "Two versions",
  ];
  const move = (to: number) => () => moveDocument(head, to);
  const redraw = () =>
    call("redraw_stop", { scene: id }).then(
      () => toast(`${title} is drawn again. Its history has the old one.`),
      toastError,
    );
  return (
    <li class="listed prep-scene">
      <SceneArt {...scene} />
      <span class="grow">
        <b class="serif">
          {place + 1}. {title}
        </b>
        <small>{facts.filter(Boolean).join(" · ")}</small>
        <Doubts doubts={doubts} />
        <MissingMap scene={scene} />
      </span>
      {body && <Button kind="quiet" icon="pencil" label={`Edit ${title}`} onClick={() => openSceneEditor(id)} />}
      <MoreButton
        about={title}
        items={[
          drawn && { label: "Draw this stop again", icon: "shuffle", run: redraw },
          place > 0 && { label: "Move up", icon: "chevronUp", run: move(place - 1) },
          !last && { label: "Move down", icon: "chevronDown", run: move(place + 1) },
          {
            label: "Make a copy",
            icon: "copy",
            run: () => saveCopy(id, textOf(document), { draft: Boolean(draft) }).catch(toastError),
          },
          body !== null && {
            label: "Print",
            icon: "print",
            run: () => printScenes([{ id, scene: body.scene, cards }], gm.maps, titles).catch(toastError),
          },
          { label: "History", icon: "clock", run: () => openHistory(head) },
          { label: "Delete", icon: "trash", run: () => setTrashed(head, true) },
        ]}
      />
      {body ? (
        <Button kind="line" icon="play" aria-label={`Start ${title}`} onClick={() => startScene(id, closeDialogs)}>
          Start
        </Button>
      ) : (
        <Button kind="line" icon="pencil" aria-label={`Finish ${title}`} onClick={() => openSceneEditor(id)}>
          Finish
        </Button>
      )}
    </li>
  );
}

function Preparation({ gm, onClose }: { gm: GmStory; onClose: () => void }) {
  const action = useAction((work: () => Promise<unknown>) => work());
  const ours = useCall("starter_adventures", {}).data?.find(({ game }) => game === campaign.value.game);
  const { documents, problem } = useDocuments("scene");
  const finished = useFinishedScenes() ?? [];
  const adventure = useDocument<"adventure">("adventure").document?.body?.title;
  const printAll = () => action.run(() => printScenes(finished, gm.maps, titles));
  const readAll = () => action.run(() => readScenes(adventure ?? campaign.value.name, finished, gm.maps, titles));
  const found = useDoubts().data;
  const titles = useTitles();
  const { route, scenes: stops = [] } = usePreparedRoute() ?? {};
  function exportOrAsk() {
    const run = () => action.run(() => download("export_adventure", {}));
    const mapless = finished.filter(({ scene }) => lacksItsMap(scene)).map(({ scene }) => `“${scene.title}”`);
    const held = new Set(finished.map(({ id }) => id));
    const cut = finished.filter(({ scene }) => leadsTo(scene).some((id) => !held.has(id)));
    const lacks = [
      mapless.length > 0 && `The file will have no map for ${mapless.join(", ")}, since it was deleted.`,
      cut.length > 0 &&
        `It will lack the links from ${cut.map(({ scene }) => `“${scene.title}”`).join(", ")} to scenes that are deleted or unfinished.`,
    ].filter(Boolean);
    if (lacks.length === 0) run();
    else
      confirmFirst(mapless.length ? "Export without a map?" : "Export without a link?", lacks.join(" "), "Export", run);
  }
  return (
    <Dialog
      title="Scenes and adventures"
      wide
      onClose={onClose}
      footer={
        <div class="row wrap grow">
          <FileButton
            kind="line"
            disabled={action.busy}
            onFile={(upload) => action.run(() => call("import_adventure", {}, { upload }))}
          >
            Import
          </FileButton>
          <Button kind="line" icon="download" disabled={finished.length === 0} onClick={exportOrAsk}>
            Export
          </Button>
          <Button kind="line" icon="print" disabled={finished.length === 0} onClick={printAll}>
            Print all
          </Button>
          {!campaign.value.rehearsal && (
            <Button kind="line" icon="copy" title="Play in a throw-away copy" onClick={() => action.run(rehearse)}>
              Rehearse
            </Button>
          )}
          <Button kind="primary" icon="plus" class="end" onClick={() => openSceneEditor()}>
            New scene
          </Button>
        </div>
      }
    >
      <Problem>{action.error ?? problem}</Problem>
      {documents?.length === 0 && (
        <EmptyState title="No scenes yet">
          <p>
            A scene holds your notes, text to read aloud, checks, a map and enemies. Players see none of it until you
            start it.
          </p>
        </EmptyState>
      )}
      <div class="row wrap">
        <Button kind={documents?.length ? "line" : "primary"} icon="map" onClick={openMakeAdventure}>
          Make me an adventure
        </Button>
        {finished.length > 0 && (
          <Button kind="line" icon="book" disabled={action.busy} onClick={readAll}>
            Read it through
          </Button>
        )}
        {Boolean(documents?.length) && (
          <Button kind="line" icon="shuffle" onClick={openPaths}>
            See the story’s paths
          </Button>
        )}
      </div>
      {route && stops.length > 0 && (
        <>
          <RouteMap route={route} onPick={(stop) => openSceneEditor(stops[stop])} />
          <ShowRoute />
        </>
      )}
      <ol class="col">
        {documents?.map((it, place) => (
          <SceneRow
            key={it.head.id}
            document={it}
            place={place}
            last={place === documents.length - 1}
            gm={gm}
            drawn={stops.slice(1, -1).includes(it.head.id)}
            titles={titles}
            doubts={found?.doubts[it.head.id]}
          />
        ))}
      </ol>
      <div class="row wrap">
        {ours && documents && !(documents.length > 0 && adventure === ours.title) && (
          <Button
            kind={documents.length ? "quiet" : "line"}
            icon="book"
            disabled={action.busy}
            onClick={() => action.run(() => call("load_starter_adventure", {}))}
          >
            Load “{ours.title}”
          </Button>
        )}
        {story.value.heroes.length > 0 && (
          <Button kind="quiet" icon="people" onClick={openHeroes}>
            Ready-made characters
          </Button>
        )}
        {finished.length > 0 && (
          <Button kind="quiet" icon="pencil" onClick={openCover}>
            Title and pitch
          </Button>
        )}
        <Button kind="quiet" icon="trash" onClick={() => openBinder("campaign", "trash")}>
          Trash
        </Button>
      </div>
    </Dialog>
  );
}

export function openPreparation(): void {
  openDialog((close) => story.value.gm && <Preparation gm={story.value.gm} onClose={close} />);
}
