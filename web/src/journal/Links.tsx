import { titleOf } from "../binder";
import { Button } from "../ui";
import { openPage } from "./opening";
import { KINDS, usePages } from "./pages";

/** A button that opens a page. It is not drawn if the page is gone, or unknown to this seat. */
export function PageLink({ id }: { id: string }) {
  const page = usePages()?.find((it) => it.id === id);
  return page ? (
    <Button kind="line" class="journal-chip" icon={KINDS[page.kind].icon} onClick={() => openPage(id)}>
      <span class="clip">{titleOf(page)}</span>
    </Button>
  ) : null;
}
