/** Sheets for a real table. */
import type { PlayerView, SparksAppraisal, SparksEncounter } from "../generated/types";
import { lookOf, view } from "../table";
import { CardFrame, capitalized, colorWords, counted, Pips, printOut } from "../ui";
import { game } from "./game";

export function Boxes({ label, count }: { label: string; count: number }) {
  return (
    <p class="sparks-boxes">
      <b>{label}</b>
      {Array.from({ length: count }, (_, index) => (
        <i key={index}>{count - index}</i>
      ))}
    </p>
  );
}

function CharacterSheet({ player }: { player: PlayerView }) {
  const sheet = game.value.sheets[player.id];
  if (!sheet) return null;
  const objects = Object.values(view.value.objects).filter(({ owner, token }) => owner === player.id && !token);
  return (
    <section class="sparks-print">
      <h1>{player.name}</h1>
      <p>
        Colour identity <Pips cost={sheet.identity || "C"} /> {colorWords(sheet.identity)} · starts a fight with{" "}
        {sheet.starting_mana} mana · {sheet.xp} XP to spend
      </p>
      <p>
        <b>{capitalized(sheet.bonus)}.</b> {sheet.levels.slice(0, sheet.level + 1).join(" ")}
      </p>
      <div class="sparks-print-cards">
        {objects
          .toSorted((a, b) => Number(b.id === player.body) - Number(a.id === player.body))
          .map(({ id }) => {
            const card = lookOf(id)?.card;
            return card && <CardFrame key={id} card={card} full showRarity />;
          })}
      </div>
      <Boxes label="Party Health" count={20} />
      {sheet.ledger.length > 0 && (
        <p>{sheet.ledger.map(({ text, xp }) => `${text} (${xp > 0 ? "+" : "−"}${Math.abs(xp)})`).join(" · ")}</p>
      )}
    </section>
  );
}

export function printCharacters(players: PlayerView[]): void {
  printOut(players.map((player) => <CharacterSheet key={player.id} player={player} />));
}

export function printEncounter(encounter: SparksEncounter, appraisal: SparksAppraisal): void {
  const facts = [
    capitalized(encounter.challenge ?? "standard"),
    `enemies cost ${appraisal.spent}`,
    `worth ${appraisal.xp} XP`,
    encounter.terrain ? `${colorWords(encounter.terrain)} terrain` : "plain terrain",
    encounter.in_melee ? "starts in melee" : "starts at range",
    encounter.party_surprised && "the party is surprised",
  ];
  printOut(
    <section class="sparks-print">
      <h1>{encounter.name}</h1>
      <p>{facts.filter(Boolean).join(" · ")}</p>
      <Boxes label="Enemy Health" count={appraisal.health} />
      {appraisal.enemies.map(({ card, spells, extra_toughness: extra, slots }, place) => {
        const { count = 1, name, group, hidden, surprised } = encounter.enemies[place] ?? {};
        const notes = [
          extra > 0 && `leader, +${extra} toughness`,
          counted(slots, "spell"),
          group,
          hidden && "hidden",
          surprised && "surprised",
        ];
        return (
          <div key={place} class="panel">
            <p>
              <b>
                {count} × {name || card.name}
              </b>{" "}
              {notes.filter(Boolean).join(" · ")}
            </p>
            <div class="sparks-print-cards">
              {[card, ...spells].map((one, index) => (
                <CardFrame key={index} card={one} full showRarity />
              ))}
            </div>
          </div>
        );
      })}
    </section>,
  );
}
