import { rememberSeat } from "../../app/seats";
import { call, Dialog, openDialog } from "../../ui";
import { LinkCard } from "./LinkCard";

const NAME = "Shared screen";

/** Opens the link for a shared screen. That is a spectator's seat, made the first time that it is asked for. */
export async function openSharedScreen(): Promise<void> {
  const { seats } = await call("door", {});
  const { link, tv } =
    seats.find(({ name, role }) => role === "spectator" && name === NAME) ??
    (await call("add_seat", { name: NAME, spectator: true }));
  const address = `#/table/${rememberSeat({ key: link.key })}/tv`;
  openDialog((close) => (
    <Dialog title={NAME} onClose={close}>
      <p>
        A spectator's view in large type, with no hands and no secrets. Drag its window to the TV, or open the link
        there.
      </p>
      <a class="btn big" href={address} target="_blank" rel="noopener">
        Open in a new window
      </a>
      <LinkCard link={tv ?? link} label="Shared screen link" />
    </Dialog>
  ));
}
