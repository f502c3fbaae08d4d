/** Choosing a page by typing part of its title, or making one of that title. */
import { useState } from "preact/hooks";
import { saveNew, titleOf } from "../binder";
import type { PageEntry } from "../generated/types";
import { isGm } from "../table";
import { call, Dialog, Form, openDialog, randomId, toast, toastError } from "../ui";
import { heldPages, mayWrite, named, type PageKind, usePages } from "./pages";
import { PageRow, Row, stepThroughRows } from "./Row";

const MOST = 30;

interface Options {
  kind?: PageKind;
  fit?: (page: PageEntry) => boolean;
  /** The title of the new page that is offered before anything is typed. */
  suggested?: string;
}

type Props = Options & { title: string; onChosen: (id: string) => void; onClose: () => void };

function Chooser({ title, kind = "note", fit = () => true, suggested, onChosen, onClose }: Props) {
  const [typed, setTyped] = useState("");
  const [newId] = useState(randomId);
  const pages = usePages();
  const found = named(pages?.filter(fit) ?? [], typed).slice(0, MOST);
  const wanted = typed.trim() || suggested;
  const isNew = pages && wanted && !found.some((it) => it.title.toLowerCase() === wanted.toLowerCase());
  function choose(id: string) {
    onClose();
    onChosen(id);
  }
  const make = () => saveNew(newId, { type: "page", kind, title: wanted }).then(() => choose(newId), toastError);
  return (
    <Dialog title={title} onClose={onClose}>
      <div class="journal-rows" role="none" onKeyDown={stepThroughRows}>
        <Form onSubmit={() => (found[0] ? choose(found[0].id) : isNew && make())}>
          <input
            class="input"
            type="search"
            aria-label="A page's title"
            placeholder="Find a page, or name a new one"
            autofocus
            maxLength={200}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </Form>
        {found.map((page) => (
          <PageRow key={page.id} page={page} onClick={() => choose(page.id)} />
        ))}
        {isNew && <Row icon="plus" title={`New page: ${wanted}`} onClick={make} />}
      </div>
    </Dialog>
  );
}

export function openChooser(title: string, options: Options, onChosen: (id: string) => void): void {
  openDialog((close) => <Chooser title={title} {...options} onChosen={onChosen} onClose={close} />);
}

export function choosePageForLine(entry: string, line: number): void {
  openChooser("Pin this line to a page", { fit: mayWrite, suggested: isGm.value ? "Clues" : "My notes" }, (id) =>
    call("pin_line", { id, entry, line }).then(({ secret }) => {
      const page = heldPages()?.find((it) => it.id === id);
      toast(`Pinned${page ? ` to “${titleOf(page)}”` : ""}${secret ? ", as a secret part" : ""}`);
    }, toastError),
  );
}
