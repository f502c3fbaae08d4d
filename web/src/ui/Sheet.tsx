import type { ComponentChildren, Ref } from "preact";
import { Button } from "./Button";
import { classes } from "./classes";
import { Symbols } from "./mana";

interface Props {
  title: string;
  /** A small line over the title. */
  kicker?: string;
  onClose?: () => void;
  /** Closing only puts it aside for later. */
  folds?: boolean;
  class?: string;
  ref?: Ref<HTMLElement>;
  children: ComponentChildren;
}

/** A paper-coloured panel for one decision. Buttons and fields inside it take dark ink colours. */
export function Sheet({ title, kicker, onClose, folds, class: name, ref, children }: Props) {
  return (
    <section ref={ref} class={classes("sheet", name)} aria-label={title} tabIndex={-1}>
      <header>
        <div class="grow">
          {kicker && <div class="label">{kicker}</div>}
          <h2 class={classes(title.length > 48 && "long")}>
            <Symbols text={title} />
          </h2>
        </div>
        {onClose && (
          <Button
            kind="quiet"
            icon={folds ? "chevronDown" : "close"}
            label={folds ? "Put aside" : "Cancel"}
            onClick={onClose}
          />
        )}
      </header>
      {children}
    </section>
  );
}
