import { Button, COLOR_NAMES, Pip } from "../../ui";
import { capitalized } from "../game";

/** One colour, several or none. */
export function TerrainPicker({ value, onChange }: { value: string; onChange: (colors: string) => void }) {
  return (
    <fieldset class="row wrap" aria-label="Terrain">
      {[..."WUBRG"].map((color) => (
        <Button
          key={color}
          label={`${capitalized(COLOR_NAMES[color] ?? color)} terrain`}
          aria-pressed={value.includes(color)}
          onClick={() => onChange(value.includes(color) ? value.replace(color, "") : value + color)}
        >
          <Pip symbol={color} />
        </Button>
      ))}
    </fieldset>
  );
}
