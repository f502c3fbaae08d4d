/** Everything that can be done by hand to a player: cards, life, mana, tokens, numbers and dice. */
import { useState } from "preact/hooks";
import type { PlayerView } from "../../generated/types";
import {
  Button,
  COLOR_NAMES,
  closeDialogs,
  Dialog,
  EmptyState,
  Form,
  openDialog,
  Pip,
  Select,
  Stepper,
  TextField,
  Toggle,
} from "../../ui";
import { ManaPool } from "../cards/Battlefield";
import { ZonePile } from "../cards/Zones";
import { send } from "../draft/draft";
import { PlayedBy } from "../party";
import { isGm, me, objectsIn, players, view } from "../store";
import { openAddCard } from "./AddCard";
import { CounterVerbs, LifeVerbs, ModifierVerbs, NumberVerbs } from "./numbers";
import { More, RepeatingVerb, Verb, Verbs } from "./Verbs";

/** `owner` adds the verbs that only a library's owner has. */
export function CardFlowVerbs({ target, owner }: { target: string; owner?: boolean }) {
  const [count, setCount] = useState(1);
  return (
    <Verbs label="Cards">
      <Stepper label="How many cards" value={count} min={1} max={1000} onChange={setCount} />
      <RepeatingVerb does={{ type: "draw", target, count }} icon="cards">
        Draw
      </RepeatingVerb>
      <Verb does={{ type: "mill", target, count }}>Mill</Verb>
      {owner && <Verb does={{ type: "scry", player: target, count }}>Scry</Verb>}
      {owner && <Verb does={{ type: "scry", player: target, count, surveil: true }}>Surveil</Verb>}
      {owner && <Verb does={{ type: "reveal-top", player: target, count }}>Reveal the top</Verb>}
      <Verb does={{ type: "force-discard", target, count }}>Discard</Verb>
      <Verb does={{ type: "force-discard", target, count, at_random: true }}>Discard at random</Verb>
    </Verbs>
  );
}

function ManaVerbs({ player }: { player: PlayerView }) {
  const row = (remove: boolean) =>
    Object.entries(COLOR_NAMES)
      .filter(([mana]) => !remove || player.pool.some((kinds) => kinds.includes(mana)))
      .map(([mana, color]) => (
        <Button
          key={mana}
          class="icon-only"
          data-repeats
          label={`${remove ? "Spend" : "Add"} ${color} mana`}
          onClick={() => send({ type: "add-mana", player: player.id, mana, remove })}
        >
          <Pip symbol={mana} />
        </Button>
      ));
  return (
    <>
      <Verbs label="Add mana">
        {row(false)} <ManaPool player={player} />
      </Verbs>
      {player.pool.length > 0 && <Verbs label="Spend mana">{row(true)}</Verbs>}
    </>
  );
}

function OwnVerbs({ player }: { player: PlayerView }) {
  const { id } = player;
  const hand = player.zones.hand ?? [];
  const tapped = objectsIn(player, "battlefield")
    .filter((obj) => obj.tapped)
    .map((obj) => obj.id);
  return (
    <>
      <Verbs label="More">
        <Button icon="plus" onClick={() => openAddCard(id)}>
          Add a card or token…
        </Button>
        <Verb does={{ type: "search", player: id }} icon="search">
          Search the library
        </Verb>
        <Verb does={{ type: "shuffle", player: id }} icon="shuffle">
          Shuffle
        </Verb>
        {hand.length > 0 && (
          <Verb does={{ type: "reveal", objects: hand }} icon="eye">
            Reveal the hand
          </Verb>
        )}
        {hand.length > 0 && <Verb does={{ type: "force-discard", target: id, count: null }}>Discard the hand</Verb>}
        {tapped.length > 0 && (
          <Verb does={{ type: "tap", objects: tapped, tapped: false }} icon="tap">
            Untap everything
          </Verb>
        )}
      </Verbs>
      <ManaVerbs player={player} />
    </>
  );
}

function PlayerSettings({ player }: { player: PlayerView }) {
  const [name, setName] = useState(player.name);
  const change = { type: "set-player", player: player.id } as const;
  const seated = view.value.seats[player.seat]?.role === "player";
  return (
    <More label="Name, dice and who plays them">
      <Form class="form-row" onSubmit={() => send({ ...change, name })}>
        <TextField label="Name" value={name} onChange={setName} maxLength={60} required />
        <Button type="submit" disabled={name === player.name}>
          Save the name
        </Button>
      </Form>
      <Toggle
        label="Rolls real dice"
        hint="The table asks for every result."
        value={player.types_rolls}
        onChange={(value) => send({ ...change, types_rolls: value })}
      />
      <Toggle label="Played by a bot" value={player.bot} onChange={(bot) => send({ ...change, bot })} />
      <PlayedBy value={seated ? player.seat : ""} onChange={(seat) => send({ ...change, seat })} />
      {isGm.value && player.side === "enemy" && (
        <Toggle
          label="Hidden from the players"
          value={player.hidden}
          onChange={(hidden) => send({ type: "hide", target: player.id, hidden })}
        />
      )}
    </More>
  );
}

function TableVerbs({ first, onClose }: { first: string; onClose: () => void }) {
  const [chosen, setChosen] = useState(first);
  const player = view.value.players[chosen] ?? me.value ?? players.value[0];
  return (
    <Dialog title="By hand" class="verbs-dialog" onClose={onClose}>
      {player ? (
        <div key={player.id} class="form">
          <div class="form-row">
            <Select
              label="For"
              value={player.id}
              onChange={setChosen}
              choices={players.value.map(({ id, name, life }) => [id, `${name} (${life} life)`])}
            />
            {(["hand", "graveyard", "exile"] as const).map((zone) => (
              <ZonePile key={zone} player={player} zone={zone} />
            ))}
          </div>
          <LifeVerbs target={player.id} />
          <CardFlowVerbs target={player.id} owner={player.mine} />
          {player.mine && <OwnVerbs player={player} />}
          <div>
            <CounterVerbs target={player.id} counters={player.counters} />
            <ModifierVerbs target={player.body || player.id} modifiers={view.value.objects[player.body]?.modifiers} />
            <NumberVerbs target={player.id} numbers={player.numbers} />
            {player.mine && <PlayerSettings player={player} />}
          </div>
        </div>
      ) : (
        <EmptyState title="There are no characters yet">
          <p>Make one first. Then its cards, life and mana can be changed here.</p>
          <Button onClick={closeDialogs}>Back to the table</Button>
        </EmptyState>
      )}
    </Dialog>
  );
}

export function openTableVerbs(player = ""): void {
  openDialog((close) => <TableVerbs first={player} onClose={close} />);
}
