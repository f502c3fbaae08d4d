import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Card, CardsFound } from "../generated/types";
import { call, messageOf } from "../ui";

const PAGE = 30;
const TYPING_MS = 140;
/** A half-typed term such as "t:" is a mistake too, so a complaint waits longer than a result. */
const MISTAKE_MS = 500;

interface Results extends CardsFound {
  /** The query that these results answer. */
  query?: string;
  error?: string;
}

/** Searches as the query changes, keeping the last cards on screen until there are better ones. */
export function useCardSearch(query: string, within: string, version: unknown) {
  const [results, setResults] = useState<Results>({ total: 0, cards: [], mistake: null });
  const latest = useRef(0);

  const load = async (shown: Card[]): Promise<Card[]> => {
    const turn = ++latest.current;
    const settle = (change: Partial<Results>) => {
      if (turn === latest.current) setResults((old) => ({ ...old, error: undefined, query, ...change }));
    };
    try {
      const found = await call("search_cards", { query, within, limit: PAGE, offset: shown.length });
      if (found.mistake) setTimeout(() => settle({ mistake: found.mistake }), MISTAKE_MS);
      else settle({ ...found, cards: [...shown, ...found.cards] });
      return turn === latest.current ? found.cards : [];
    } catch (error) {
      settle({ error: messageOf(error) });
      return [];
    }
  };

  const timer = useRef<number | undefined>(undefined);
  // A plain effect waits for a frame, and would then call off the search that a quick Enter had begun.
  useLayoutEffect(() => {
    timer.current = setTimeout(() => load([]), results.query === undefined ? 0 : TYPING_MS);
    return () => {
      clearTimeout(timer.current);
      latest.current++;
    };
  }, [query, within, version]);

  return {
    ...results,
    /** Whether the cards shown answer what is in the box. */
    current: results.query === query && !results.mistake && !results.error,
    more: () => load(results.cards),
    /** Searches without waiting for the typing to stop. */
    now: () => {
      clearTimeout(timer.current);
      return load([]);
    },
  };
}
