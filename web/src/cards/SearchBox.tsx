import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { QueryMistake } from "../generated/types";
import { Button, Icon, isPhone, Problem, useCall, useDebounced } from "../ui";

interface Props {
  value: string;
  onChange: (query: string) => void;
  onEnter?: () => void;
  mistake?: QueryMistake | null;
  /** Only names that match this query are offered as completions. */
  within?: string;
  label?: string;
  autofocus?: boolean;
}

const EXAMPLES = [
  ["t:creature", "type line"],
  ['o:"draw a card"', "rules text"],
  ["kw:flying", "keyword"],
  ["c:r", "at least red"],
  ["id:wu", "fits white and blue"],
  ["mv<=3", "mana value"],
  ["m:GG", "in the cost"],
  ["pow>=4", "power; also tou"],
  ["r:common", "rarity"],
  ["s:mts", "set; b: for a block"],
  ["-t:land", "leave out"],
  ["(t:elf or t:bird)", "either"],
  ["is:token", "tokens"],
  ["is:custom", "your own cards"],
] as const;

const IS_SYNTAX = /[:=<>!"“(]|(^|\s)-/;

function Completions({ value, within, onChange }: Pick<Props, "value" | "within" | "onChange">) {
  const prefix = useDebounced(value.trim(), 120);
  const names = useCall("complete_card_name", { prefix, within });
  return (
    <>
      {names.data?.map((name) => (
        <button key={name} type="button" class="chip" onClick={() => onChange(exactly(name))}>
          {name}
        </button>
      ))}
    </>
  );
}

function exactly(name: string): string {
  return `!"${name.replaceAll('"', "")}"`;
}

/** The box of every card search: Scryfall's syntax, name completion, examples, and a pointer at any mistake. */
export function SearchBox({ value, onChange, onEnter, mistake, within, label = "Search cards", autofocus }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const [helping, setHelping] = useState(false);
  const mistakeId = useId();
  // A dialog takes the focus as it opens, so this comes later. On a phone the keyboard would hide the cards.
  useEffect(() => {
    if (autofocus && !isPhone.value) input.current?.focus();
  }, []);
  const choose = (query: string) => {
    onChange(query);
    if (!isPhone.value) input.current?.focus();
  };
  return (
    <div class="col">
      <div class="row">
        <span class="cards-box grow">
          <Icon name="search" />
          <input
            ref={input}
            class="input"
            type="search"
            aria-label={label}
            aria-invalid={Boolean(mistake)}
            aria-describedby={mistake ? mistakeId : undefined}
            placeholder="A name, or t:elf mv<=2"
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
            value={value}
            onInput={(event) => onChange(event.currentTarget.value)}
            onKeyDown={(event) => {
              if (event.key !== "Enter" || event.isComposing) return;
              event.preventDefault();
              onEnter?.();
            }}
          />
        </span>
        <Button
          kind="quiet"
          icon="help"
          label="Search examples"
          aria-pressed={helping}
          onClick={() => setHelping(!helping)}
        />
      </div>
      {helping && (
        <div class="cards-examples">
          {EXAMPLES.map(([example, meaning]) => (
            <button key={example} type="button" onClick={() => choose(`${value.trim()} ${example}`.trim())}>
              <code>{example}</code> <span class="muted">{meaning}</span>
            </button>
          ))}
        </div>
      )}
      {value.trim().length > 1 && !IS_SYNTAX.test(value) && (
        <fieldset class="cards-completions" aria-label="Card names">
          <Completions value={value} within={within} onChange={choose} />
        </fieldset>
      )}
      {mistake && (
        <Problem>
          <span id={mistakeId}>{mistake.reason}</span>
          <code class="cards-mistake">
            {mistake.before}
            <mark>{mistake.wrong}</mark>
            {mistake.after}
          </code>
        </Problem>
      )}
    </div>
  );
}
