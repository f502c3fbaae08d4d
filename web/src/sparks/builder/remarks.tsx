/** What a shelf says of a card: a note under it, and a sheet beside it when taking it needs a second thought. */
import type { SparksCardListing } from "../../generated/types";
import { isGm, RuleLink, send } from "../../table";
import { Button, Icon, toast } from "../../ui";
import { openJudgement } from "../scene/World";

export function warningsOf({ advice }: SparksCardListing) {
  return advice.filter(({ warning }) => warning);
}

export function Note({ listing }: { listing: SparksCardListing }) {
  const [concern] = warningsOf(listing);
  if (listing.problems.length > 0) return <span class="note">{listing.problems[0]?.text}</span>;
  const price = listing.price > 0 && (
    <span class="note">
      <b class="go">{listing.price} XP</b> {listing.step}
    </span>
  );
  if (!concern) return price || <span class="note">{listing.advice[0]?.label}</span>;
  return (
    <>
      {price}
      <span class="chip warn">
        <Icon name="warning" /> {concern.label}
      </span>
    </>
  );
}

function reveal(sheet: HTMLElement | null): void {
  sheet?.scrollIntoView({ block: "nearest" });
}

interface DoubtProps {
  listing: SparksCardListing;
  onTake: () => void;
  onClose: () => void;
}

/** `held` says that the card would go to a hand, from which it can be discarded. */
export function Doubt({ listing, held, onTake, onClose }: DoubtProps & { held: boolean }) {
  const { card, problems, cost, pays } = listing;
  const concerns = warningsOf(listing);
  const lines = problems.length > 0 ? problems : concerns.map(({ detail, rule }) => ({ text: detail, rule }));
  const title = problems.length > 0 ? "Not legal here" : (concerns[0]?.label ?? "");
  const ask = () =>
    send({ type: "say", text: `May I take ${card.name}?` }, { onDone: () => toast("Asked in the chat") });
  return (
    <section class="sheet sparks-doubt" aria-label={title} ref={reveal}>
      <h2>
        <Icon name={problems.length > 0 ? "lock" : "warning"} /> {title}
      </h2>
      {lines.map(({ text, rule }) => (
        <p key={text}>
          {text} <RuleLink rule={rule} />
        </p>
      ))}
      {problems.length === 0 && held && (
        <p class="small muted">
          Still legal, and useful to discard: it pays {pays} toward a check ({pays * 2} if aligned), or gives +{cost}{" "}
          with Rage.
        </p>
      )}
      <div class="sheet-buttons">
        <Button kind="primary" onClick={onClose}>
          Pick another
        </Button>
        {problems.length === 0 || isGm.value ? (
          <Button onClick={onTake}>Take it anyway</Button>
        ) : (
          <Button onClick={ask}>Ask the GM</Button>
        )}
        {isGm.value && problems.length > 0 && <Button onClick={() => openJudgement(card)}>Rule on it…</Button>}
      </div>
    </section>
  );
}

export function Chosen({ listing, onTake, onPutBack }: Omit<DoubtProps, "onClose"> & { onPutBack: () => void }) {
  return (
    <section class="sheet sparks-doubt" aria-label="In your hand" ref={reveal}>
      <h3>{listing.card.name} is in your hand</h3>
      <p>
        A second copy is allowed. <RuleLink rule="support-cards" />
      </p>
      <div class="sheet-buttons">
        <Button kind="primary" onClick={onPutBack}>
          Put it back
        </Button>
        <Button onClick={onTake}>Take another</Button>
      </div>
    </section>
  );
}
