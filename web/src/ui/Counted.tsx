import { Stepper } from "./fields";

/** A `Stepper` whose label is shown. */
export function Counted({ hint, ...stepper }: Parameters<typeof Stepper>[0] & { hint?: string }) {
  return (
    <div class="form-field">
      <span>
        <span class="label">{stepper.label}</span> <span class="small muted">{hint}</span>
      </span>
      <div>
        <Stepper {...stepper} />
      </div>
    </div>
  );
}
