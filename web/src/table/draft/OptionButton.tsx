import type { ButtonHTMLAttributes, Ref } from "preact";
import { classes, Icon, Symbols } from "../../ui";

interface Props extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, "label" | "class"> {
  label: string;
  /** Under the label: what it would come to or, if it is `barred`, why not. */
  note?: string;
  barred?: boolean;
  /** Left out where a tap is the answer, and nothing stays picked. */
  picked?: boolean;
  element?: Ref<HTMLButtonElement>;
}

/** One row of a sheet's `.options`. */
export function OptionButton({ label, note, barred, picked, element, ...rest }: Props) {
  return (
    <button ref={element} type="button" class={classes("option", barred && "barred")} aria-pressed={picked} {...rest}>
      {picked && <Icon name="check" />}
      {barred && <Icon name="lock" />}
      <b>
        <Symbols text={label} />
      </b>
      {note && (
        <small>
          <Symbols text={note} />
        </small>
      )}
    </button>
  );
}
