/** Choosing the cards that an expedition is drawn from. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { CardSet } from "../generated/types";
import { Art, Button, counted, Form, Problem, TextField, useCall } from "../ui";

export interface World {
  sets: string[];
  theme: string;
}

interface Offered {
  name: string;
  sets: string[];
  cards: number;
}

const FIRST_SHOWN = 10;
/** Smaller sets are found only by searching. */
const WORTH_A_TILE = 150;
const SIGHTS = `castle mountain-road forest volcano lighthouse ancient-ruins village stone-tower waterfall
  mountain-cave galleon obelisk windmill`.split(/\s+/);

function offered(known: CardSet[], query: string): Offered[] {
  const real = known.filter(({ kind }) => kind !== "starter set");
  const blocks = [...new Set(real.map(({ block }) => block))].flatMap((block) => {
    const sets = real.filter((set) => block && set.block === block);
    const cards = sets.reduce((sum, set) => sum + (set.cards ?? 0), 0);
    return sets.length > 1 ? { name: `${block} block`, sets: sets.map(({ code }) => code), cards } : [];
  });
  const hasATile = ({ cards = 0, name = "" }: CardSet) => cards >= WORTH_A_TILE && !/Commander|Jumpstart/.test(name);
  const singles = [...real.filter(hasATile), ...real.filter((set) => query && !hasATile(set))].map(
    ({ code, name, cards = 0 }) => ({ name: name || code, sets: [code], cards }),
  );
  const isFound = ({ name, sets }: Offered) => `${name} ${sets.join(" ")}`.toLowerCase().includes(query);
  return [...blocks.filter(isFound).slice(0, query ? undefined : 4), ...singles.filter(isFound)];
}

export function WorldTile(props: { name: string; about: string; disabled: boolean; onPick: () => void }) {
  const number = [...props.name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0);
  return (
    <button type="button" class="expedition-world" disabled={props.disabled} onClick={props.onPick}>
      <Art
        name={props.name}
        colors={"WUBRG".charAt(number % 5) + "GRBUW".charAt(props.name.length % 5)}
        icon={SIGHTS[number % SIGHTS.length]}
      />
      <b class="serif">{props.name}</b>
      <small>{props.about}</small>
    </button>
  );
}

interface Props {
  /** The key to read the library with. */
  member?: string;
  verb: string;
  busy: boolean;
  onPick: (world: World) => void;
  /** A tile that comes first. */
  first?: ComponentChildren;
}

export function Worlds({ member, verb, busy, onPick, first }: Props) {
  const { data: known = [], error } = useCall("card_sets", {}, { key: member });
  const [query, setQuery] = useState("");
  const [all, setAll] = useState(false);
  const [mix, setMix] = useState<string[]>([]);
  const [theme, setTheme] = useState("");
  const wanted = query.trim().toLowerCase();
  const found = offered(known, wanted);
  const shown = all ? found : found.slice(0, FIRST_SHOWN);
  const nameOf = (code: string) => known.find((set) => set.code === code)?.name || code;
  return (
    <>
      <Problem>{error}</Problem>
      {known.length > 1 && <TextField label="Find a set or block" value={query} onChange={setQuery} />}
      <ul class="expedition-worlds">
        {!wanted && first && <li>{first}</li>}
        {!wanted && (
          <li>
            <WorldTile
              name="The starter set"
              about="Our own cards"
              disabled={busy}
              onPick={() => onPick({ sets: [], theme: "" })}
            />
          </li>
        )}
        {shown.map(({ name, sets, cards }) => {
          const mixed = sets.every((code) => mix.includes(code));
          const others = mix.filter((code) => !sets.includes(code));
          return (
            <li key={sets.join()}>
              <WorldTile
                name={name}
                about={(sets.length > 1 ? `${sets.length} sets · ` : "") + counted(cards, "card")}
                disabled={busy}
                onPick={() => onPick({ sets, theme: "" })}
              />
              <Button
                icon={mixed ? "check" : "plus"}
                label={`Mix in ${name}`}
                aria-pressed={mixed}
                onClick={() => setMix(mixed ? others : [...others, ...sets])}
              />
            </li>
          );
        })}
      </ul>
      {wanted && found.length === 0 && <p class="muted">No set matches. Try part of its name, or its code.</p>}
      {shown.length < found.length && (
        <Button kind="quiet" icon="chevronDown" onClick={() => setAll(true)}>
          Show all {found.length}
        </Button>
      )}
      {known.length === 1 && (
        <p class="muted">
          For Innistrad, Zendikar and the rest, add real cards on <a href="#/">the first page</a>, under Cards.
        </p>
      )}
      <Form class={`panel expedition-mix${mix.length ? " begun" : ""}`} onSubmit={() => onPick({ sets: mix, theme })}>
        <h3>A world of your own</h3>
        {mix.length > 0 && (
          <div class="row wrap">
            {mix.map((code) => (
              <Button key={code} icon="close" onClick={() => setMix(mix.filter((it) => it !== code))}>
                {nameOf(code)}
              </Button>
            ))}
          </div>
        )}
        <div class="form-row">
          <TextField
            label="Theme: a card search that every enemy matches"
            placeholder="t:zombie or t:spirit"
            maxLength={1000}
            value={theme}
            onChange={setTheme}
          />
          <Button kind="primary" type="submit" disabled={busy || !(mix.length || theme.trim())}>
            {verb}
          </Button>
        </div>
        {known.length > 1 && !mix.length && <p class="small muted">Press + on sets to mix them.</p>}
      </Form>
    </>
  );
}
