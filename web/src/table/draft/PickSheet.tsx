import { useEffect, useRef, useState } from "preact/hooks";
import type { Option } from "../../generated/types";
import { Button, CardFrame, toast, usePeek } from "../../ui";
import { elementOf } from "../cards/touch";
import { lookOf, nameOf, view, zoneOf } from "../store";
import { type Asking, locators, mayPick, pickOption, type Question } from "./asking";
import { OptionButton } from "./OptionButton";
import { QuestionFrame } from "./QuestionFrame";

const SEARCHABLE_FROM = 12;
/** More doors, walls and objects than this wait behind a button, if there is anything else to choose. */
const MOST_SCENERY = 2;

/** Cards that lie out of sight, in a library or a graveyard, are laid out on the sheet to be read. */
export function laysOutCards(question: Question): boolean {
  if (question.kind !== "pick" && question.kind !== "order") return false;
  const outOfSight = ({ ref }: Option) => lookOf(ref) && !["battlefield", "hand", "stack"].includes(zoneOf(ref) ?? "");
  return question.kind === "order" || question.options.some(outOfSight);
}

interface OptionProps {
  asking: Asking<"pick">;
  option: Option;
}

function choose({ asking, option }: OptionProps): void {
  if (mayPick(option)) pickOption(asking, option);
  else toast(option.why_not, "error");
}

/** A permanent's stats and controller, to tell apart options that share a name. */
function whose({ ref, label }: Option): string {
  const obj = view.value.objects[ref];
  if (obj?.zone !== "battlefield") return "";
  const controller = nameOf(obj.controller);
  return [lookOf(ref)?.stats, controller !== label && controller, obj.tapped && "tapped"].filter(Boolean).join(" · ");
}

function whereabouts({ subject, player }: Question, { ref }: Option) {
  return locators.map((locate) => locate(ref, [subject, player])).find(Boolean);
}

/** Where an option stands on the map, if it is scenery or shares its name with another there. */
function placeOf(question: Asking<"pick">["question"], option: Option): string | undefined {
  const found = whereabouts(question, option);
  const isNamesake = (other: Option) => other !== option && other.label === option.label;
  return found && (found.isScenery || question.options.some(isNamesake)) ? found.place : undefined;
}

/** While a row is under the mouse or in focus, the object it names is outlined on the table. */
function usePointing(ref: string) {
  const row = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const listening = new AbortController();
    const point = (on: boolean) => elementOf(ref)?.toggleAttribute("data-pointed", on);
    for (const type of ["pointerenter", "pointerleave", "focus", "blur"]) {
      row.current?.addEventListener(
        type,
        () => point(row.current?.matches(":hover, :focus-visible") ?? false),
        listening,
      );
    }
    return () => {
      listening.abort();
      point(false);
    };
  }, [ref]);
  return row;
}

function OptionRow({ asking, option }: OptionProps) {
  const picked = asking.partial.picks?.includes(option.id) ?? false;
  const about = option.why_not || option.note || whose(option);
  const note = [about, placeOf(asking.question, option)].filter(Boolean).join(" · ");
  const row = usePointing(option.ref);
  return (
    <OptionButton
      element={row}
      label={option.label}
      note={note}
      barred={Boolean(option.why_not)}
      picked={picked}
      onClick={() => choose({ asking, option })}
      {...usePeek(lookOf(option.ref))}
    />
  );
}

function OptionCard({ asking, option }: OptionProps) {
  const look = lookOf(option.ref);
  if (!look) return <OptionRow asking={asking} option={option} />;
  return (
    <div class="slot">
      <CardFrame
        {...look}
        picked={asking.partial.picks?.includes(option.id)}
        dimmed={Boolean(option.why_not)}
        onClick={() => choose({ asking, option })}
      />
      <span class="note">{option.why_not || option.note}</span>
    </div>
  );
}

function sideOf(ref: string): string {
  const { players, objects } = view.value;
  return players[objects[ref]?.controller ?? ref]?.side ?? ref;
}

/** The likely choices come first: enemies for harm and friends for help. Then scenery, and barred ones last. */
function rank(question: Question, option: Option): number {
  if (whereabouts(question, option)?.isScenery) return 2;
  const friend = sideOf(option.ref) === sideOf(question.player);
  return option.why_not ? 3 : Number(question.topic === (friend ? "target:harm" : "target:help"));
}

export function PickSheet({ asking }: { asking: Asking<"pick"> }) {
  const { least, most, quiet } = asking.question;
  const [query, setQuery] = useState("");
  const picks = (asking.partial.picks ?? []).filter((pick) => asking.question.options.some(({ id }) => id === pick));
  const asCards = laysOutCards(asking.question);
  const Choice = asCards ? OptionCard : OptionRow;
  const [unfolded, setUnfolded] = useState("");
  const scenery = asking.question.options.filter((option) => whereabouts(asking.question, option)?.isScenery);
  const hasOthers = asking.question.options.some((option) => !option.why_not && !scenery.includes(option));
  const folds = scenery.length > MOST_SCENERY && hasOthers && !query && unfolded !== asking.id;
  const folded = folds ? scenery.filter(({ id }) => !picks.includes(id)) : [];
  const options = asking.question.options
    .filter((option) => !folded.includes(option))
    .filter(({ label }) => label.toLowerCase().includes(query.trim().toLowerCase()))
    .toSorted((a, b) => rank(asking.question, a) - rank(asking.question, b));
  const several = most > 1 || quiet;
  return (
    <QuestionFrame asking={asking}>
      {asking.question.options.length - folded.length >= SEARCHABLE_FROM && (
        <input
          class="input"
          type="search"
          aria-label="Filter the choices"
          placeholder="Filter by name"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
      )}
      {options.length === 0 && query && (
        <p class="small muted" role="status">
          No choice matches “{query.trim()}”.
        </p>
      )}
      <div class={asCards ? "card-grid options" : "options"}>
        {options.map((option) => (
          <Choice key={option.id} asking={asking} option={option} />
        ))}
      </div>
      {folded.length > 0 && (
        <Button kind="quiet" icon="chevronDown" onClick={() => setUnfolded(asking.id)}>
          Doors, walls and objects ({folded.length})
        </Button>
      )}
      {(several || least === 0) && (
        <Button
          kind={several ? "primary" : "line"}
          big
          disabled={picks.length < least}
          onClick={() => asking.answer({ picks })}
        >
          {picks.length < least
            ? `Choose ${least - picks.length} more`
            : picks.length
              ? `Done: ${picks.length} chosen`
              : "Choose none"}
        </Button>
      )}
    </QuestionFrame>
  );
}
