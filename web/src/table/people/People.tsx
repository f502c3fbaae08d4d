import { useEffect, useState } from "preact/hooks";
import type { Link, SeatLink } from "../../generated/types";
import { HostingSwitch } from "../../home/Hosting";
import { RenameDialog } from "../../home/RenameDialog";
import { hosting } from "../../home/useHosting";
import {
  Button,
  call,
  Dialog,
  Figure,
  Form,
  hostKey,
  MoreButton,
  openDialog,
  Problem,
  remembered,
  TextField,
  Toggle,
  toastError,
  useAction,
  useCall,
} from "../../ui";
import { send } from "../draft/draft";
import { isGm, mySeatId, online, seats, view } from "../store";
import { Knocks } from "./Knocks";
import { LinkCard } from "./LinkCard";
import "./people.css";

const ROLES = { gm: "GM", player: "Player", spectator: "Spectator" };

/** The tunnel's address when the host last saw the invitation. */
export const addressShown = remembered("tunnel-address", "");

function showLink(name: string, link: Link): void {
  openDialog((close) => (
    <Dialog title={`${name}'s personal link`} onClose={close}>
      <p>
        It opens this seat on any device, while the table keeps this address. Whoever has it sees all of the seat's
        secrets.
      </p>
      <LinkCard link={link} label="Personal link" />
    </Dialog>
  ));
}

export function openMyLink(): void {
  const name = seats.value.find(({ id }) => id === mySeatId.value)?.name ?? "This seat";
  call("my_link", {}).then((link) => showLink(name, link), toastError);
}

function RenameSeat({ seat, onClose }: { seat: SeatLink; onClose: () => void }) {
  const save = (name: string) => call("rename_seat", { seat: seat.seat, name });
  return (
    <RenameDialog
      title={`Rename ${seat.name}`}
      label="Name at the table"
      name={seat.name}
      save={save}
      onClose={onClose}
    />
  );
}

function SeatRow({ seat, onChange }: { seat: SeatLink; onChange: () => void }) {
  const { name, role } = seat;
  const mine = seat.seat === mySeatId.value;
  const here = online.value.includes(seat.seat);
  const renew = async () => {
    const { link } = await call("renew_link", { seat: seat.seat });
    // The GM's own old link has just stopped working.
    if (mine) location.replace(`#seat=${link.key}`);
    else showLink(name, link);
    onChange();
  };
  const remove = () => call("remove_seat", { seat: seat.seat }).catch(toastError);
  return (
    <li class="row">
      <Figure name={name} size={32} down={!here} />
      <span class="grow">
        <b>{name}</b>{" "}
        <span class="muted">
          {name !== ROLES[role] && `${ROLES[role]} · `}
          {here ? "here" : "away"}
        </span>
      </span>
      <Button kind="quiet" icon="link" aria-label={`${name}'s link`} onClick={() => showLink(name, seat.link)}>
        Link
      </Button>
      <MoreButton
        about={name}
        items={[
          {
            label: "Rename…",
            icon: "pencil",
            run: () => openDialog((close) => <RenameSeat seat={seat} onClose={close} />),
          },
          {
            label: "Revoke the link…",
            icon: "lock",
            ask: [
              `Revoke ${name}'s link?`,
              "Every device that uses it is signed out, and you get a new link to pass on.",
            ],
            run: () => renew().catch(toastError),
          },
          !mine && {
            label: "Remove from the table…",
            icon: "trash",
            danger: true,
            ask: [`Remove ${name}?`, "Their link stops working. Their character stays, for someone else to play."],
            run: remove,
          },
        ]}
      />
    </li>
  );
}

function AddSeat() {
  const [name, setName] = useState("");
  const add = useAction(() => call("add_seat", { name }).then(() => setName("")));
  return (
    <>
      <Form class="form-row" onSubmit={add.run}>
        <TextField
          label="Seat someone who has no device"
          placeholder="Their name"
          value={name}
          onChange={setName}
          maxLength={40}
          required
        />
        <Button type="submit" icon="plus">
          Add seat
        </Button>
      </Form>
      <Problem>{add.error}</Problem>
    </>
  );
}

function PeopleDialog({ onClose }: { onClose: () => void }) {
  const door = useCall("door", {});
  const invitations = door.data?.invitations ?? [];
  const invitation = invitations.at(-1);
  const change = useAction(async (open: boolean) => {
    for (const { key } of invitations) await call("revoke_invitation", { key });
    if (open) await call("new_invitation", {});
    door.reload();
  });
  const address = hosting.value?.tunnel.url;
  useEffect(door.reload, [seats.value, address]);
  useEffect(() => {
    if (address) addressShown.value = address;
  }, [address]);
  return (
    <Dialog title="Invite players" class="people" onClose={onClose}>
      <Knocks />
      <Problem>{door.error ?? change.error}</Problem>
      {hostKey.value && <HostingSwitch onChange={door.reload} />}
      {invitation && <LinkCard link={invitation} label="Invitation link" />}
      {door.data && (
        <div class="row wrap">
          <span class="grow muted">
            {invitation ? "Anyone with the link can ask to join." : "No invitation is open."}
          </span>
          <Button kind={invitation ? "quiet" : "primary"} onClick={() => change.run(true)}>
            New link
          </Button>
          {invitation && (
            <Button kind="quiet" onClick={() => change.run(false)}>
              Stop inviting
            </Button>
          )}
        </div>
      )}
      {view.value.story.solo && (
        <Toggle
          label="Friends can let people in"
          hint="Also while you are away, and only to a new seat. The links and the seats stay in your hands."
          value={view.value.story.solo.friends_admit}
          onChange={(allowed) => send({ type: "let-friends-admit", allowed })}
        />
      )}
      <h3 class="label">Seats</h3>
      <ul class="col">
        {door.data?.seats.map((seat) => (
          <SeatRow key={seat.seat} seat={seat} onChange={door.reload} />
        ))}
      </ul>
      {isGm.value && <AddSeat />}
    </Dialog>
  );
}

export function openPeople(): void {
  openDialog((close) => <PeopleDialog onClose={close} />);
}
