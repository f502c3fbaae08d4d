/** Small pieces that the story's screens share. */
import { useEffect, useState } from "preact/hooks";
import { Art, call, Icon } from "../ui";

export function Prose({ text }: { text?: string }) {
  return (
    <>
      {text?.split(/\n\s*\n/).map((paragraph, index) => (
        <p key={index} class="prep-prose">
          {paragraph}
        </p>
      ))}
    </>
  );
}

export function Secret({ text }: { text?: string }) {
  if (!text) return null;
  return (
    <div class="prep-secret">
      <span class="label gm">
        <Icon name="eyeOff" /> Only you see this
      </span>
      <Prose text={text} />
    </div>
  );
}

function usePicture(picture?: string): string | undefined {
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    setAddress(undefined);
    if (!picture) return;
    const stale = new AbortController();
    let made = "";
    call("scene_picture", { picture }, { signal: stale.signal }).then(
      (blob) => {
        made = URL.createObjectURL(blob);
        setAddress(made);
      },
      // The drawn art stands in for a picture that cannot be had.
      () => {},
    );
    return () => {
      stale.abort();
      URL.revokeObjectURL(made);
    };
  }, [picture]);
  return address;
}

export function SceneArt({ title, colors, picture }: { title: string; colors?: string; picture?: string }) {
  const address = usePicture(picture);
  return address ? (
    <img class="art prep-picture" src={address} alt="" />
  ) : (
    <Art name={title} colors={colors || "U"} typeLine="Wall" />
  );
}
