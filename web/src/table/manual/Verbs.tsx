import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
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

const LINGER_MS = 500;

/** For a button that closes its dialog but may be pressed several times over: closes once the presses have stopped. */
export function useLingering(close: () => void): (done: Promise<boolean>) => Promise<void> {
  const presses = useRef(0);
  useEffect(() => () => void presses.current++, []);
  return async (done) => {
    const mine = ++presses.current;
    if (await done) setTimeout(() => presses.current === mine && close(), LINGER_MS);
  };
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

/** A verb that can be pressed several times in quick succession, and acts on every press. */
export function RepeatingVerb({ does, icon, children }: Omit<VerbProps, "stays">) {
  const closeAfter = useLingering(closeDialogs);
  return (
    <Button icon={icon} data-repeats onClick={() => closeAfter(send(does))}>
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
    <details
      class="verbs-more"
      onToggle={({ currentTarget: it }) => it.open && it.scrollIntoView({ block: "nearest" })}
    >
      <summary>{label}</summary>
      <div class="form">{children}</div>
    </details>
  );
}
