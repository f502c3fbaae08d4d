import { useEffect, useMemo, useState } from "preact/hooks";
import { ARROWS, Button, clamp, Dialog, Field } from "../ui";

/** A square: its left and top as shares of the width and height, and its side as a share of the shorter one. */
export interface Crop {
  left: number;
  top: number;
  side: number;
}

export function CropDialog({
  file,
  onCrop,
  onClose,
}: {
  file: File;
  onCrop: (crop: Crop) => void;
  onClose: () => void;
}) {
  const address = useMemo(() => URL.createObjectURL(file), [file]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  const [shape, setShape] = useState<number>();
  const [zoom, setZoom] = useState(1);
  const [middle, setMiddle] = useState({ x: 0.5, y: 0.35 });
  // The square's width and height, as shares of the picture's.
  const [across, down] = [Math.min(1, 1 / (shape ?? 1)) / zoom, Math.min(1, shape ?? 1) / zoom];
  const [left, top] = [clamp(middle.x - across / 2, 0, 1 - across), clamp(middle.y - down / 2, 0, 1 - down)];
  const move = (x: number, y: number) => setMiddle({ x: left + across * (0.5 + x), y: top + down * (0.5 + y) });
  const [held, setHeld] = useState<{ x: number; y: number }>();
  function finish(crop: Crop) {
    onClose();
    onCrop(crop);
  }
  return (
    <Dialog
      title="Crop the portrait"
      onClose={onClose}
      footer={
        <Button kind="primary" disabled={!shape} onClick={() => finish({ left, top, side: 1 / zoom })}>
          Use this
        </Button>
      }
    >
      <button
        type="button"
        class="picture-crop"
        aria-label="Drag the picture, or move it with the arrow keys"
        data-repeats
        onKeyDown={(event) => {
          const nudge = ARROWS[event.key];
          if (!nudge) return;
          event.preventDefault();
          move(nudge[0] / 20, nudge[1] / 20);
        }}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          setHeld({ x: event.clientX, y: event.clientY });
        }}
        onLostPointerCapture={() => setHeld(undefined)}
        onPointerMove={({ clientX: x, clientY: y, currentTarget: { clientWidth } }) => {
          if (!held) return;
          move((held.x - x) / clientWidth, (held.y - y) / clientWidth);
          setHeld({ x, y });
        }}
      >
        <img
          src={address}
          alt=""
          draggable={false}
          style={{ width: `${100 / across}%`, translate: `${-100 * left}% ${-100 * top}%` }}
          onLoad={({ currentTarget }) => setShape(currentTarget.naturalWidth / currentTarget.naturalHeight)}
          // The table may read what the browser cannot, and otherwise says what is wrong with the file.
          onError={() => finish({ left: 0, top: 0, side: 0 })}
        />
      </button>
      <Field label="Zoom" hint="Drag the picture to put the face in the circle.">
        <input
          class="picture-zoom"
          type="range"
          min={1}
          max={6}
          step={0.05}
          value={zoom}
          onInput={(event) => setZoom(event.currentTarget.valueAsNumber)}
        />
      </Field>
    </Dialog>
  );
}
