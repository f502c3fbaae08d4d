/** Putting cards into piles, in order: scry, surveil, the order of triggers. By drag, by two taps, or by arrow keys. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Option, Pile } from "../../generated/types";
import { ARROWS, Button, beginDrag, CardFrame, CardStrip, classes, isPhone, Symbols } from "../../ui";
import { lookOf } from "../store";
import type { Asking } from "./asking";
import { QuestionFrame } from "./QuestionFrame";

type Piles = Record<string, string[]>;

const UNSORTED: Pile = { id: "", label: "Still to place", most: Number.POSITIVE_INFINITY, accepts: null };

function moved(piles: Piles, id: string, pile: string, place: number): Piles {
  const without = Object.fromEntries(
    Object.entries(piles).map(([name, ids]) => [name, ids.filter((other) => other !== id)]),
  );
  return { ...without, [pile]: (without[pile] ?? []).toSpliced(Math.max(0, place), 0, id) };
}

function Item({ option, ...handlers }: { option: Option; picked: boolean; onClick: () => void }) {
  const look = lookOf(option.ref);
  if (look) return isPhone.value ? <CardStrip {...look} {...handlers} /> : <CardFrame {...look} {...handlers} />;
  const { picked, ...rest } = handlers;
  return (
    <button type="button" class="option" aria-pressed={picked} {...rest}>
      <Symbols text={option.label} />
    </button>
  );
}

export function Sorter({ asking }: { asking: Asking<"order"> }) {
  const { options } = asking.question;
  const [held, setHeld] = useState<string>();
  const element = useRef<HTMLDivElement>(null);
  const keyed = useRef<string | undefined>(undefined);
  const placed = asking.partial.piles ?? {};
  const loose = options
    .map(({ id }) => id)
    .filter((id) => !asking.question.piles.some((pile) => placed[pile.id]?.includes(id)));
  const contents: Piles = { ...placed, [UNSORTED.id]: loose };
  const piles = loose.length ? [UNSORTED, ...asking.question.piles] : asking.question.piles;

  // A card that changes pile is drawn anew, and would otherwise lose the keyboard's focus.
  useLayoutEffect(() => {
    if (keyed.current)
      element.current?.querySelector<HTMLElement>(`[data-option="${CSS.escape(keyed.current)}"]`)?.focus();
    keyed.current = undefined;
  });

  function put(id: string, pile: string, place = options.length) {
    const { [UNSORTED.id]: _, ...sorted } = moved(contents, id, pile, place);
    asking.edit({ piles: sorted });
    setHeld(undefined);
  }
  const fits = (pile: Pile, id: string) =>
    (pile.accepts?.includes(id) ?? true) && (contents[pile.id]?.length ?? 0) < pile.most;

  function handlers(id: string, pile: Pile, place: number) {
    return {
      "data-option": id,
      "data-pile": pile.id,
      "data-place": place,
      picked: held === id,
      onClick: () => (held && held !== id ? put(held, pile.id, place) : setHeld(held ? undefined : id)),
      onPointerDown: (event: PointerEvent) =>
        beginDrag(event, {
          targets: "[data-pile]",
          onDrop: ({ target }) =>
            target && put(id, target.dataset.pile ?? "", Number(target.dataset.place ?? options.length)),
        }),
      onKeyDown(event: KeyboardEvent) {
        const [along, across] = ARROWS[event.key] ?? [0, 0];
        const next = piles[piles.indexOf(pile) + across];
        if (!(along || across)) return;
        event.preventDefault();
        if (!next) return;
        keyed.current = id;
        put(id, next.id, across ? undefined : place + along);
      },
    };
  }

  return (
    <QuestionFrame asking={asking}>
      <p class="small muted">
        Drag a card, or tap it and then its new place. <span class="wide-only">Arrow keys move it too.</span>
      </p>
      <div ref={element} class={classes("options sorter", piles.length > 3 && "many")}>
        {piles.map((pile) => {
          const ids = contents[pile.id] ?? [];
          return (
            <section key={pile.id} class="sorter-pile" data-pile={pile.id} aria-label={pile.label}>
              <header class="row between">
                <h3 class="label">
                  {pile.label} · {pile.most < options.length ? `${ids.length} of ${pile.most}` : ids.length}
                </h3>
                {held && !ids.includes(held) && (
                  <Button
                    kind={fits(pile, held) ? "primary" : "quiet"}
                    aria-label={`Put here: ${pile.label}`}
                    onClick={() => put(held, pile.id)}
                  >
                    Put here
                  </Button>
                )}
              </header>
              <ol>
                {ids
                  .flatMap((id) => options.filter((option) => option.id === id))
                  .map((option, place) => (
                    <li key={option.id}>
                      <span class="sorter-place">{place + 1}</span>
                      <Item option={option} {...handlers(option.id, pile, place)} />
                    </li>
                  ))}
              </ol>
            </section>
          );
        })}
      </div>
      <Button kind="primary" big disabled={loose.length > 0} onClick={() => asking.answer({ piles: placed })}>
        {loose.length ? `Place ${loose.length} more` : "Done"}
      </Button>
    </QuestionFrame>
  );
}
