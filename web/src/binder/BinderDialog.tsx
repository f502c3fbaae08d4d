/** Every document in one list: search, history and the trash. */
import { useEffect, useState } from "preact/hooks";
import { documentKinds } from "../app/registry";
import type { Head } from "../generated/types";
import {
  Button,
  call,
  confirmFirst,
  counted,
  Dialog,
  EmptyState,
  Icon,
  MoreButton,
  openDialog,
  Problem,
  Segmented,
  TextField,
  toast,
  useAction,
  useCall,
  useDebounced,
} from "../ui";
import { binderChanges, type Home, keyFor, readAgain, titleOf } from "./documents";
import { moment, openHistory } from "./History";
import { setTrashed } from "./trash";

const MOST_SHOWN = 200;

const isUsedForm = (head: Head) => documentKinds[head.kind]?.form && head.finished === head.revision;

function Row({ head, home }: { head: Head; home: Home }) {
  const kind = documentKinds[head.kind];
  const title = titleOf(head);
  const facts = [
    kind?.label,
    head.trashed ? `deleted ${moment(head.trashed)}` : moment(head.at),
    head.revision !== head.finished && "Draft",
    head.rival > 0 && "Two versions",
    !head.writable && "Shared with you",
  ];
  return (
    <li class="listed binder-row">
      <Icon name={kind?.icon ?? "book"} />
      <span class="grow">
        <b>{title}</b>
        <small>{facts.filter(Boolean).join(" · ")}</small>
      </span>
      {head.writable && (
        <MoreButton
          about={title}
          items={[
            { label: "History", icon: "clock", run: () => openHistory(head, home) },
            !head.trashed && {
              label: "Delete",
              icon: "trash",
              run: () => (kind?.remove ? kind.remove(head.id, title) : setTrashed(head, true, home)),
            },
          ]}
        />
      )}
      {head.trashed ? (
        <Button kind="line" aria-label={`Bring back ${title}`} onClick={() => setTrashed(head, false, home)}>
          Bring back
        </Button>
      ) : (
        kind?.open && (
          <Button kind="line" aria-label={`Open ${title}`} onClick={() => kind.open?.(head.id, home)}>
            Open
          </Button>
        )
      )}
    </li>
  );
}

function Binder({ home, trash, onClose }: { home: Home; trash: boolean; onClose: () => void }) {
  const [typed, setTyped] = useState("");
  const [part, setPart] = useState(trash ? "trash" : "documents");
  const search = useDebounced(typed);
  const options = { key: keyFor(home) };
  const { data, error, reload } = useCall("search_binder", { home, search }, options);
  const changes = useDebounced(binderChanges.value, 50);
  useEffect(reload, [changes]);
  const trashed = data?.filter((head) => head.trashed && !isUsedForm(head)) ?? [];
  const listed = part === "trash" ? trashed : (data?.filter((head) => !head.trashed) ?? []);
  const empty = useAction(async () => {
    await call("empty_trash", { home }, options);
    readAgain(home);
    toast("The trash is empty");
  });
  const askToEmpty = () =>
    confirmFirst(
      `Delete ${counted(trashed.length, "document")} for good?`,
      "Their history and pictures go with them. After that, only an earlier backup can bring them back.",
      "Empty the trash",
      empty.run,
    );
  const nothing = search ? "Nothing has those words" : part === "trash" ? "The trash is empty" : "Nothing here yet";
  return (
    <Dialog
      title={home === "shelf" ? "The shelf" : "The binder"}
      class="binder-dialog"
      onClose={onClose}
      footer={
        part === "trash" && (
          <Button
            kind="danger"
            icon="trash"
            disabled={!trashed.length || Boolean(typed) || empty.busy}
            onClick={askToEmpty}
          >
            Empty the trash
          </Button>
        )
      }
    >
      <TextField label="Search" placeholder="Any words, or a card’s name" value={typed} onChange={setTyped} />
      <Segmented
        label="Show"
        value={part}
        onChange={setPart}
        choices={[
          ["documents", "Documents"],
          ["trash", trashed.length ? `Trash (${trashed.length})` : "Trash"],
        ]}
      />
      <Problem>{error ?? empty.error}</Problem>
      {data && listed.length === 0 && (
        <EmptyState title={nothing}>
          {!search && part !== "trash" && <p>Whatever you write is kept here as you type, with its history.</p>}
        </EmptyState>
      )}
      <ul class="col">
        {listed.slice(0, MOST_SHOWN).map((head) => (
          <Row key={head.id} head={head} home={home} />
        ))}
      </ul>
      {listed.length > MOST_SHOWN && <p class="small muted">Search to find the other {listed.length - MOST_SHOWN}.</p>}
    </Dialog>
  );
}

export function openBinder(home: Home = "campaign", part: "documents" | "trash" = "documents"): void {
  openDialog((close) => <Binder home={home} trash={part === "trash"} onClose={close} />);
}
