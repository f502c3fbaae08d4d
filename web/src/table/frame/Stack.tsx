import { useState } from "preact/hooks";
import type { StackView } from "../../generated/types";
import { Button, Icon, isPhone, MoreButton, Symbols } from "../../ui";
import { GameObject } from "../cards/GameObject";
import { send } from "../draft/draft";
import { isGm, isSpectator, nameOf, view } from "../store";
import "./stack.css";

function Item({ item, top, onFold }: { item: StackView; top: boolean; onFold: () => void }) {
  const source = view.value.objects[item.source];
  const targets = item.targets
    .map((id) => item.called[id] ?? nameOf(id))
    .filter(Boolean)
    .join(", ");
  return (
    <li class="hold-item">
      {source?.zone === "stack" ? (
        <GameObject obj={source} shape="strip" />
      ) : (
        <Icon name={item.kind === "attack" ? "sword" : "spark"} />
      )}
      <span class="grow">
        <b>{nameOf(item.player)}</b>
        {source?.zone !== "stack" && (
          <>
            : <Symbols text={item.label} />
          </>
        )}
        {targets && (
          <>
            {" "}
            <Icon name="arrow" /> <span class="sr-only">at</span> <b>{targets}</b>
          </>
        )}
      </span>
      {top && isGm.value && (
        <Button
          kind="line"
          icon={isPhone.value ? "play" : undefined}
          label="Resolve now"
          onClick={() => send({ type: "resolve", item: item.id })}
        >
          {!isPhone.value && "Resolve now"}
        </Button>
      )}
      {!isSpectator.value && (
        <MoreButton
          about={item.label}
          items={[
            { label: "Fold the stack away", icon: "chevronUp", run: onFold },
            { label: "Counter it by hand", icon: "close", run: () => send({ type: "counter-spell", item: item.id }) },
          ]}
        />
      )}
    </li>
  );
}

/** What has been announced and waits for responses, the next to resolve first. */
export function Stack() {
  const { stack, held, campaign } = view.value;
  const [foldedAt, setFoldedAt] = useState<string>();
  const top = stack.at(-1);
  if (!top) return null;
  // It lies over the table, and may hide a target. Anything new on it unfolds it.
  if (foldedAt === top.id) {
    return (
      <Button class="hold-folded" icon="chevronDown" onClick={() => setFoldedAt(undefined)}>
        {stack.length} on the stack
      </Button>
    );
  }
  return (
    <section class="hold" aria-label="The stack">
      <ol class="col">
        {stack.toReversed().map((item, index) => (
          <Item key={item.id} item={item} top={index === 0} onFold={() => setFoldedAt(top.id)} />
        ))}
      </ol>
      {held && (
        <div key={held} class="meter">
          <i style={{ animationDuration: `${campaign.hold}s` }} />
        </div>
      )}
    </section>
  );
}
