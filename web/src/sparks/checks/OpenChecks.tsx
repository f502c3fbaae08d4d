/** The checks that are under way, and the GM's say on each motivation. */
import type { SparksCheckView } from "../../generated/types";
import { isGm, nameOf, send, view } from "../../table";
import { Button, classes, Icon, MenuButton } from "../../ui";
import { game } from "../game";
import { bodyOf, Face } from "../parts";
import { openedCheck } from "./CheckScreen";
import { Wheel } from "./Wheel";

function progress({ state, motivation, wheel, payment, on_paper: onPaper }: SparksCheckView): string {
  if (state === "open") return "is choosing a motivation.";
  if (state === "ruled") return `must pay for ${motivation}.`;
  const cards = [...payment.map(nameOf), onPaper > 0 && `real cards worth ${onPaper}`].filter(Boolean).join(", ");
  const sum = ` ${wheel[motivation]?.sum}${cards ? `, paid with ${cards}` : ""}.`;
  return `acts out of ${motivation}.${sum}${isGm.value ? "" : " Waiting for the GM to agree."}`;
}

function OpenCheck({ check }: { check: SparksCheckView }) {
  const judge = (motivation: string) => send({ type: "sparks.judge-check", check: check.id, motivation });
  const name = nameOf(check.player);
  const proposed = check.state === "proposed";
  const others = Object.entries(check.wheel).filter(([motivation]) => motivation !== check.motivation);
  return (
    <li class={classes("sparks-open-check", proposed && isGm.value && "asks")}>
      <Face obj={bodyOf(check.player)} size={32} />
      <p class="grow">
        <b>{check.title}</b> <span class="muted">({check.difficulty})</span>
        <br />
        {name} {progress(check)}
      </p>
      {proposed && isGm.value && (
        <Button kind="primary" icon="check" label={`Agree with ${name}`} onClick={() => judge(check.motivation)}>
          Agree
        </Button>
      )}
      {!proposed && view.value.players[check.player]?.mine && (
        <Button kind={isGm.value ? undefined : "primary"} onClick={() => (openedCheck.value = check.id)}>
          {isGm.value ? `Make it for ${name}` : "Make the check"}
        </Button>
      )}
      {isGm.value && (
        <MenuButton
          label={`Rule otherwise for ${name}`}
          items={[
            ...others.map(([motivation, { cost }]) => ({
              label: `It is ${motivation}`,
              hint: `costs ${cost}`,
              run: () => judge(motivation),
            })),
            "-",
            { label: "It fails", run: () => send({ type: "sparks.fail-check", check: check.id }) },
            { label: "Withdraw the check", run: () => send({ type: "sparks.withdraw-check", check: check.id }) },
          ]}
        >
          Rule otherwise <Icon name="chevronDown" />
        </MenuButton>
      )}
    </li>
  );
}

export function OpenChecks() {
  const { checks } = game.value;
  if (checks.length === 0) return null;
  return (
    <ul class="col" aria-label="Open checks">
      {checks.map((check) => (
        <OpenCheck key={check.id} check={check} />
      ))}
    </ul>
  );
}

/** The shared screen shows the wheel, for a table that talks the motivation over. */
export function WatchedCheck({ check }: { check: SparksCheckView }) {
  return (
    <div class="sparks-check">
      <Wheel wheel={check.wheel} chosen={check.motivation} allowed={check.allowed} onPick={() => {}} />
      <h2>Why does {nameOf(check.player)} do it?</h2>
    </div>
  );
}
