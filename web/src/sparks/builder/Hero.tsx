import type { BonusInfo } from "../../generated/types";
import { PlayedBy } from "../../table";
import { Button, CardFrame, CardStrip, capitalized, colorWords, Icon, isPhone, Pips } from "../../ui";
import { build, edit, nameFor } from "./build";

/** The character so far. `onChange` goes back to a step. */
export function Hero({ bonus, onChange }: { bonus?: BonusInfo; onChange: (step: number) => void }) {
  const { character, name = "", seat = "" } = build.value;
  const Shape = isPhone.value ? CardStrip : CardFrame;
  return (
    <div class="sparks-hero">
      <label>
        <span class="label">Character's name</span>
        <span class="row">
          <input
            class="serif grow"
            value={name}
            placeholder={nameFor(build.value)}
            maxLength={60}
            onInput={(event) => edit({ name: event.currentTarget.value })}
          />
          <Icon name="pencil" />
        </span>
      </label>
      <PlayedBy value={seat} onChange={(chosen) => edit({ seat: chosen })} />
      {character ? (
        <div class="sparks-chosen">
          <Shape
            card={character.card}
            status={character.status}
            title="Choose another character"
            onClick={() => onChange(0)}
          />
          <Button kind="quiet" label="Change the character card" onClick={() => onChange(0)}>
            Change
          </Button>
          <dl>
            <dt>Colour identity</dt>
            <dd>
              <Pips cost={character.identity || "C"} /> {capitalized(colorWords(character.identity))}
            </dd>
            <dt>Starting mana</dt>
            <dd>
              <Pips cost={`{${[...(character.identity || "C")].join("/")}}`.repeat(character.starting_mana)} />
            </dd>
          </dl>
        </div>
      ) : (
        <div class="empty wide-only">Your character card goes here</div>
      )}
      {bonus && (
        <div class="sparks-ability">
          <div class="row between">
            <h2>{capitalized(bonus.ability)}</h2>
            <Button kind="quiet" label="Change the bonus ability" onClick={() => onChange(1)}>
              Change
            </Button>
          </div>
          <p>{bonus.levels[0]}</p>
        </div>
      )}
    </div>
  );
}
