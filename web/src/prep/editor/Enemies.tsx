/** The enemies of a prepared fight, and where they stand on its map. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useDocuments } from "../../binder";
import { pickCard, useStatuses } from "../../cards";
import type { AnyPart, SparksEnemyAppraisal } from "../../generated/types";
import { TemperamentField } from "../../sim";
import { ChooseEnemy } from "../../sparks/encounters/ChooseEnemy";
import { chooseSpell } from "../../sparks/encounters/EnemyRow";
import { StatLineProblem } from "../../table/manual/StatLine";
import {
  Button,
  type Card,
  CardStrip,
  Counted,
  Dialog,
  openDialog,
  Segmented,
  TextField,
  Toggle,
  useCall,
  useLatest,
} from "../../ui";
import { foeName, type PreparedEnemy } from "../story";
import { Budget, useAppraisal } from "./Budget";
import { FightOdds } from "./FightOdds";
import { type Editing, MarkField, withItem } from "./fields";
import { Placing } from "./Placing";

type Fight = Extract<AnyPart, { type: "nor.fight" | "sparks.fight" }>;

const PARTY = -1;

type Cards = Record<string, Card>;

/** Looks up the enemies' cards: in the saved scenes, or in the library for one that no saved draft names yet. */
function useCards(enemies: PreparedEnemy[]): Cards {
  const { documents = [] } = useDocuments("scene");
  const known: Cards = Object.assign({}, ...documents.map(({ cards }) => cards));
  const keys = new Set(enemies.flatMap(({ card, cards = [] }) => (card ? [card, ...cards] : cards)));
  const lines = [...keys].filter((key) => !known[key]).map((card) => ({ card, count: 1 }));
  const found = useCall("open_deck", lines.length ? { name: "", lines } : undefined).data?.main ?? [];
  return { ...Object.fromEntries(found.map(({ card }) => [card.key, card])), ...known };
}

function pick(title: string, within: string, onPick: (key: string) => void): void {
  pickCard(title, ({ key }) => onPick(key), { within });
}

/** SPARKS offers the creatures of the campaign's world first, as its encounter builder does. */
function pickEnemy(fight: Fight, onPick: (foe: PreparedEnemy) => void): void {
  if (fight.type === "nor.fight") {
    pick("Add an enemy", "t:creature", (card) => onPick({ card }));
    return;
  }
  openDialog((close) => (
    <Dialog title="Add an enemy" wide class="sparks-dialog" onClose={close}>
      <ChooseEnemy
        onPick={({ card, line }) => {
          close();
          onPick({ card, line });
        }}
      />
    </Dialog>
  ));
}

interface FoeProps extends Editing<PreparedEnemy> {
  cards: Cards;
  /** In SPARKS, once the host has looked at it. */
  appraisal?: SparksEnemyAppraisal;
  sparks: boolean;
  /** The fight has a toll, and this enemy does not lead it. */
  tunable: boolean;
  /** It has just been added, so its first field takes the focus. */
  fresh: boolean;
  onRemove: () => void;
}

function FoeFields({ value: foe, change, cards, appraisal, sparks, tunable, fresh, onRemove }: FoeProps) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (fresh) element.current?.querySelector("input")?.focus();
  }, []);
  const spells = foe.cards ?? [];
  const card = cards[foe.card ?? ""];
  const statusOf = useStatuses(card ? [card] : []);
  const cardName = (key: string) => cards[key]?.name ?? "A card";
  const addSpell = useLatest((key: string) => change({ cards: [...spells, key] }));
  const pickSpell = () =>
    sparks
      ? chooseSpell(foeName(foe, cards), appraisal?.identity, addSpell)
      : pick(`A spell for ${foeName(foe, cards)}`, "-t:land", addSpell);
  return (
    <div ref={element} class="prep-inset col">
      {card && <CardStrip card={card} status={statusOf(card)} typed tabIndex={0} />}
      <div class="prep-fields">
        {foe.card ? (
          <TextField
            label="Called"
            placeholder={cardName(foe.card)}
            maxLength={200}
            value={foe.name ?? ""}
            onChange={(name) => change({ name })}
          />
        ) : (
          <TextField
            label="Stat line"
            placeholder="Ogre 3/3 trample"
            maxLength={200}
            value={foe.line ?? ""}
            onChange={(line) => change({ line })}
          />
        )}
        <Counted label="How many" min={1} max={40} value={foe.count ?? 1} onChange={(count) => change({ count })} />
        <Counted
          label="Least party size"
          min={1}
          max={16}
          value={foe.party ?? 1}
          onChange={(party) => change({ party })}
        />
        <TemperamentField value={foe.temperament} onChange={(temperament) => change({ temperament })} />
        <MarkField label="Only if" value={foe.when} onChange={(when) => change({ when })} />
        {sparks && (
          <MarkField label="Surprised if" value={foe.surprised} onChange={(surprised) => change({ surprised })} />
        )}
      </div>
      {!foe.card && !sparks && <StatLineProblem line={foe.line} />}
      <div class="row wrap">
        <Toggle label="Stays hidden" value={foe.hidden ?? false} onChange={(hidden) => change({ hidden })} />
        {(tunable || foe.reserve) && (
          <Toggle
            label="In reserve, for tuning"
            value={foe.reserve ?? false}
            onChange={(reserve) => change({ reserve })}
          />
        )}
        {sparks && (
          <Toggle
            label={appraisal?.extra_toughness ? `Leader: +${appraisal.extra_toughness} toughness` : "Leader"}
            value={foe.leader ?? false}
            onChange={(leader) => change({ leader })}
          />
        )}
        {spells.map((key, index) => (
          <Button
            key={index}
            kind="line"
            icon="close"
            aria-label={`Take away ${cardName(key)}`}
            onClick={() => change({ cards: spells.toSpliced(index, 1) })}
          >
            {cardName(key)}
          </Button>
        ))}
        <Button kind="quiet" icon="plus" onClick={pickSpell}>
          Spell
        </Button>
        <Button kind="quiet" icon="trash" class="end" label={`Remove ${foeName(foe, cards)}`} onClick={onRemove} />
      </div>
    </div>
  );
}

export function Enemies({ value: fight, change, scene, map }: Editing<Fight> & { scene: string; map: string }) {
  const [placing, setPlacing] = useState(0);
  const enemies: PreparedEnemy[] = fight.enemies ?? [];
  const cards = useCards(enemies);
  const appraised = useAppraisal(fight.type === "sparks.fight" ? fight : undefined, scene);
  const add = useLatest((foe: PreparedEnemy) => change({ enemies: [...enemies, foe] }));
  const typing = useRef<number>(undefined);
  function addLine() {
    typing.current = enemies.length;
    add({ line: "" });
  }
  const chosen = placing < enemies.length ? placing : PARTY;
  return (
    <>
      {enemies.map((foe, index) => (
        <FoeFields
          key={index}
          value={foe}
          cards={cards}
          fresh={index === typing.current}
          appraisal={appraised?.enemyAt(index)}
          sparks={fight.type === "sparks.fight"}
          tunable={Boolean(fight.toll) && index > 0}
          change={(fields) => change({ enemies: withItem(enemies, index, fields) })}
          onRemove={() => change({ enemies: enemies.toSpliced(index, 1) })}
        />
      ))}
      <div class="row wrap">
        <Button kind="line" icon="search" onClick={() => pickEnemy(fight, add)}>
          Enemy from a card
        </Button>
        <Button kind="line" icon="pencil" onClick={addLine}>
          Enemy from a stat line
        </Button>
        <FightOdds value={fight} change={change} id={scene} />
      </div>
      {appraised && enemies.length > 0 && <Budget {...appraised} />}
      {map && fight.type === "nor.fight" && (
        <>
          <Segmented
            label="Whom to place"
            value={chosen}
            onChange={setPlacing}
            choices={[
              [PARTY, "The party"],
              ...enemies.map((foe, index) => [index, `${index + 1}. ${foeName(foe, cards)}`] as const),
            ]}
          />
          <Placing
            map={map}
            markers={[
              { label: "P", at: fight.party_at, chosen: chosen === PARTY },
              ...enemies.map(({ at }, index) => ({
                label: String(index + 1),
                at,
                chosen: chosen === index,
                foe: true,
              })),
            ]}
            onPlace={(at) =>
              change(chosen === PARTY ? { party_at: at } : { enemies: withItem(enemies, chosen, { at }) })
            }
          />
        </>
      )}
    </>
  );
}
