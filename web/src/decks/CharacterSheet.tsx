/** What a deck makes in NoR. The server does the sums. */
import type { ComponentChildren } from "preact";
import { type Home, keyFor } from "../binder";
import type { Deck, DeckFigures } from "../generated/types";
import { counted, Pips, Problem, useCall, useDebounced } from "../ui";
import { linesOf } from "./draft";

function Basics({ profile }: DeckFigures) {
  const lands = counted(profile.lands, "land");
  return (
    <dl class="deck-basics">
      <div>
        <dt>HP</dt>
        <dd data-figure="hp">{profile.hp}</dd>
        <dd>{profile.hp > profile.lands ? `${lands}, raised to the minimum` : lands}</dd>
      </div>
      <div title={profile.types.join(", ")}>
        <dt>ACT</dt>
        <dd data-figure="act">{profile.act}</dd>
        <dd>{counted(profile.act, "card type")}</dd>
      </div>
      <div>
        <dt>Colours</dt>
        <dd data-figure="colors">
          <Pips cost={profile.colors} />
        </dd>
        <dd>in its costs</dd>
      </div>
    </dl>
  );
}

function Curve({ curve }: DeckFigures) {
  const tallest = Math.max(1, ...curve);
  return (
    <section>
      <h3>Spells by cost</h3>
      <ol class="deck-curve">
        {curve.map((count, cost) => (
          <li key={cost}>
            <b>{count || <span class="sr-only">0</span>}</b>
            <i style={{ height: `${(count / tallest) * 52}px` }} />
            <span>
              <span class="sr-only">at cost </span>
              {cost === curve.length - 1 ? `${cost}+` : cost}
            </span>
          </li>
        ))}
      </ol>
    </section>
  );
}

function LikelyStats({ likely }: DeckFigures) {
  const most = Math.max(1, ...likely.stats.map(({ cards }) => cards));
  const short = Math.round((1 - likely.whole_deals) * 100);
  return (
    <section>
      <h3>Likely stats</h3>
      <dl class="deck-stats">
        {likely.stats.map(({ stat, even, cards }) => (
          <div key={stat}>
            <dt>{stat}</dt>
            <dd>{even.toFixed(1)}</dd>
            <dd>
              <span class="deck-suited" style={{ width: `${(cards / most) * 100}%` }} />
              {cards} suited
            </dd>
          </div>
        ))}
      </dl>
      <p class="deck-fine-print">
        The average of {likely.deals} deals, spread evenly. Lands go in any pile, and you may stack a pile up to 4.
        {short > 0 && ` About ${short}% of deals leave a card with no pile, to be replaced.`}
      </p>
    </section>
  );
}

interface Props {
  deck: Deck;
  /** The id of the deck's document. */
  id: string;
  home: Home;
  children?: ComponentChildren;
}

export function CharacterSheet({ deck, id, home, children }: Props) {
  const lines = JSON.parse(useDebounced(JSON.stringify(linesOf(deck)), 120));
  const { data: figures, error } = useCall("deck_figures", { id, home, lines }, { key: keyFor(home) });
  return (
    <aside class="deck-sheet" aria-label="This deck as a character">
      <header class="row between">
        <h2>As a NoR character</h2>
        {figures && <b data-figure="size">{counted(figures.profile.size, "card")}</b>}
      </header>
      <Problem>{error}</Problem>
      {figures && (
        <>
          <Basics {...figures} />
          {figures.profile.warnings.map((warning) => (
            <p key={warning} class="deck-warning">
              {warning}
            </p>
          ))}
          <LikelyStats {...figures} />
          <Curve {...figures} />
        </>
      )}
      {/* Drawn any sooner, a button would jump from under the finger as the figures arrive. */}
      {(figures || error) && children}
    </aside>
  );
}
