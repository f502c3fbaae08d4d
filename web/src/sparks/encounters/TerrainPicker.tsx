import { Button, Pip } from "../../ui";

/** One colour, several or none. */
export function TerrainPicker({ value, onChange }: { value: string; onChange: (colors: string) => void }) {
  return (
    <fieldset class="row wrap" aria-label="Terrain">
      {[..."WUBRG"].map((color) => (
        <Button
          key={color}
          aria-pressed={value.includes(color)}
          onClick={() => onChange(value.includes(color) ? value.replace(color, "") : value + color)}
        >
          <Pip symbol={color} />
          <span class="sr-only">terrain</span>
        </Button>
      ))}
    </fieldset>
  );
}
