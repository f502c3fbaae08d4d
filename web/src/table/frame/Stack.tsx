import type { StackView } from "../../generated/types";
import { Button, Icon, MenuButton, Symbols } from "../../ui";
import { Thing } from "../cards/Thing";
import { send } from "../draft/draft";
import { isGm, isSpectator, nameOf, view } from "../store";

function Item({ item, top }: { item: StackView; top: boolean }) {
  const source = view.value.things[item.source];
  const targets = item.targets.map(nameOf).filter(Boolean).join(", ");
  return (
    <li class="hold-item">
      {source?.zone === "stack" ? (
        <Thing thing={source} shape="strip" />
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
      {top && isGm.value && <Button onClick={() => send({ type: "resolve", item: item.id })}>Resolve now</Button>}
      {!isSpectator.value && (
        <MenuButton
          kind="quiet"
          icon="more"
          label={`More for ${item.label}`}
          items={[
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
  if (stack.length === 0) return null;
  return (
    <section class="hold" aria-label="The stack">
      <ol class="col">
        {stack.toReversed().map((item, index) => (
          <Item key={item.id} item={item} top={index === 0} />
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
