import type { ComponentChildren } from "preact";
import type { AnyCommand } from "../../generated/types";
import { Button, closeDialogs, Icon, type IconName, MenuButton } from "../../ui";
import { send } from "../draft/draft";

/** A labelled row of verbs. */
export function Verbs({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <fieldset class="verbs">
      <legend class="label">{label}</legend>
      <div class="row wrap">{children}</div>
    </fieldset>
  );
}

interface VerbProps {
  does: AnyCommand;
  icon?: IconName;
  /** Leave the dialog open, for a verb that is often used several times over. */
  stays?: boolean;
  children: ComponentChildren;
}

export function Verb({ does, icon, stays, children }: VerbProps) {
  return (
    <Button icon={icon} onClick={() => send(does, { onDone: stays ? undefined : closeDialogs })}>
      {children}
    </Button>
  );
}

/** A verb that needs one more choice, such as whom to give a card to. */
export function VerbMenu({
  choices,
  children,
}: {
  choices: [label: string, does: AnyCommand][];
  children: ComponentChildren;
}) {
  if (choices.length === 0) return null;
  return (
    <MenuButton items={choices.map(([label, does]) => ({ label, run: () => send(does, { onDone: closeDialogs }) }))}>
      {children} <Icon name="chevronDown" />
    </MenuButton>
  );
}

/** A part of the menu that is folded away until wanted. */
export function More({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <details class="verbs-more">
      <summary>{label}</summary>
      <div class="form">{children}</div>
    </details>
  );
}
