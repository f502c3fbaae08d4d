/** Character, bonus ability, support cards. */
import { useState } from "preact/hooks";
import { SaveNotices } from "../../binder";
import type { BonusInfo, SparksCardListing } from "../../generated/types";
import { TableFrame } from "../../table";
import {
  Button,
  CardFrame,
  CardStrip,
  call,
  capitalized,
  colorWords,
  counted,
  isPhone,
  Problem,
  toast,
  useAction,
  useCall,
} from "../../ui";
import { build, building, edit, finish, nameFor, useBuild } from "./build";
import { Hero } from "./Hero";
import { openPaperCharacter } from "./PaperCharacter";
import { Shelf } from "./Shelf";

type Slot = BonusInfo["slots"][number];

const EXTRAS: Partial<Record<Slot, string>> = {
  savant: "an instant or sorcery",
  prayer: "an enchantment",
  pet: "a pet",
};

function Abilities({ bonuses, onPick }: { bonuses: BonusInfo[]; onPick: (bonus: BonusInfo) => void }) {
  return (
    <section class="sparks-shelf" aria-label="Bonus abilities">
      <header>
        <div>
          <h2>Choose a bonus ability</h2>
          <p class="muted">You keep it for good, and can upgrade it twice with experience.</p>
        </div>
      </header>
      <div class="sparks-abilities">
        {bonuses.map((bonus) => (
          <button
            key={bonus.ability}
            type="button"
            aria-pressed={build.value.ability === bonus.ability}
            onClick={() => onPick(bonus)}
          >
            <b class="serif">{capitalized(bonus.ability)}</b>
            <span>{bonus.levels[0]}</span>
            {bonus.levels.slice(1).map((level, index) => (
              <small key={level}>
                <b>{index + 1} XP</b> {level}
              </small>
            ))}
          </button>
        ))}
      </div>
    </section>
  );
}

function Slots({ slots, support }: { slots: Slot[]; support: (SparksCardListing | null)[] }) {
  const Shape = isPhone.value ? CardStrip : CardFrame;
  const remove = (place: number) => edit({ support: support.with(place, null) });
  return (
    <section class="sparks-slots" aria-label="Chosen cards">
      {slots.map((slot, place) => {
        const listing = support[place];
        return listing ? (
          <Shape
            key={place}
            card={listing.card}
            status={listing.status}
            title="Put it back"
            onClick={() => remove(place)}
          />
        ) : (
          <div key={place} class={place === support.indexOf(null) ? "empty next" : "empty"}>
            <b>{place + 1}</b>
            {capitalized(EXTRAS[slot] ?? (place === support.indexOf(null) ? "tap a card" : ""))}
          </div>
        );
      })}
    </section>
  );
}

function supportShelf(slots: Slot[], support: (SparksCardListing | null)[], identity: string) {
  const place = support.indexOf(null);
  const slot = slots[place] ?? "support";
  const open = support.filter((listing, index) => !listing && slots[index] === "support").length;
  const colors = identity ? `${colorWords(identity, "or")} or colourless` : "colourless";
  return (
    <Shelf
      key={slot}
      request={{ purpose: slot, identity }}
      title={
        place < 0
          ? "Your hand is full"
          : `Choose ${EXTRAS[slot] ?? counted(open, open < 6 ? "more support card" : "support card")}`
      }
      limits={`legal: common, non-heroic, cost 3 or less, ${colors}`}
      taken={support.flatMap((listing) => listing?.card.key ?? [])}
      onPick={(listing) =>
        place >= 0
          ? edit({ support: support.with(place, listing) })
          : toast("Your hand is full. Tap a card in it to put it back.")
      }
      onPutBack={({ card }) =>
        edit({
          support: support.with(
            support.findLastIndex((it) => it?.card.key === card.key),
            null,
          ),
        })
      }
    />
  );
}

export function Builder() {
  const { editing, retry } = useBuild();
  const { character, ability } = build.value;
  const bonuses = useCall("sparks_world", {}).data?.bonuses ?? [];
  const [revisited, setRevisited] = useState<number>();
  const bonus = bonuses.find((one) => one.ability === ability);
  const slots = bonus?.slots ?? [];
  const support = slots.map((_, place) => build.value.support?.[place] ?? null);
  const missing = support.filter((listing) => !listing).length;
  const step = revisited ?? (character ? (ability ? 2 : 1) : 0);
  const steps = [
    "1. Character",
    "2. Bonus ability",
    `3. Support cards${bonus ? `, ${slots.length - missing} of ${slots.length}` : ""}`,
  ];

  const surprise = useAction(async () => {
    const kept = support.map((listing) => listing?.card.key ?? "");
    const made = await call("sparks_surprise", { character: character?.card.key, ability, support: kept });
    setRevisited(undefined);
    if (character) edit(made);
    else await finish({ ...build.value, ...made });
  });
  function pickCharacter(listing: SparksCardListing) {
    edit({ character: listing, support: listing.identity === character?.identity ? support : [] });
    setRevisited(undefined);
  }
  function pickAbility(picked: BonusInfo) {
    edit({ ability: picked.ability, support: support.filter((_, place) => picked.slots[place] === slots[place]) });
    setRevisited(undefined);
  }
  const starters = (
    <div class="row wrap">
      {!(character && bonus && missing === 0) && (
        <Button
          kind={character ? undefined : "primary"}
          icon="shuffle"
          aria-busy={surprise.busy}
          onClick={surprise.run}
        >
          {character ? "Choose the rest for me" : "Surprise me"}
        </Button>
      )}
      {step < 2 && (
        <Button icon="cards" onClick={openPaperCharacter}>
          I have real cards
        </Button>
      )}
      <Button kind="quiet" icon="back" label="Back to the table" onClick={() => (building.value = false)}>
        {isPhone.value ? undefined : "Back to the table"}
      </Button>
    </div>
  );
  return (
    <TableFrame
      wide
      class="sparks sparks-building"
      subtitle={`New character, step ${step + 1}`}
      steps={steps}
      step={steps[step]}
      left={editing.loaded && <Hero bonus={bonus} onChange={setRevisited} />}
      dock={bonus && character && <Slots slots={slots} support={support} />}
      primary={
        bonus &&
        character && (
          <>
            <h3 class="wide-only clip">{nameFor(build.value)}'s hand</h3>
            <Button
              kind={missing ? "line" : "primary"}
              big
              disabled={missing > 0}
              onClick={() => finish({ ...build.value, support })}
            >
              {missing ? `${missing} more to finish` : "Join the party"}
            </Button>
          </>
        )
      }
    >
      <SaveNotices editing={editing} />
      {retry && <Button onClick={retry}>Try again</Button>}
      {editing.loaded && starters}
      <Problem>{surprise.error}</Problem>
      {editing.loaded && step === 0 && (
        <Shelf
          request={{ purpose: "character" }}
          title="Choose your character"
          limits="legal: common, humanoid, non-heroic, cost 3 or less"
          onPick={pickCharacter}
        />
      )}
      {step === 1 && <Abilities bonuses={bonuses} onPick={pickAbility} />}
      {step === 2 && character && bonus && supportShelf(slots, support, character.identity)}
    </TableFrame>
  );
}
