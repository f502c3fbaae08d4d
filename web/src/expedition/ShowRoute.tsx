import { story } from "../prep/story";
import { send } from "../table";
import { Toggle } from "../ui";

export function ShowRoute() {
  return (
    <Toggle
      label="Players see this map"
      hint="While one of its stops is being played. It has each stop's name and kind, and nothing else."
      value={!story.value.gm?.withholds_route}
      onChange={(shown) => send({ type: "withhold-route", withheld: !shown })}
    />
  );
}
