import { useEffect, useState } from "preact/hooks";
import type { CardSource, ImportReport, JobState } from "../generated/types";
import { Button, call, counted, FileButton, Problem, Toggle, useAction, useCall } from "../ui";
import { checkPictures } from "./pictures";

const POLL_MS = 400;
const RETRY_MS = 5000;

function megabytes(bytes: number): string {
  return (bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0);
}

function Progress({ job, onCancel }: { job: Pick<JobState, "doing" | "done" | "total">; onCancel: () => void }) {
  return (
    <div class="row">
      <label class="col grow">
        <span>{job.doing}…</span>
        <progress class="cards-progress" {...(job.total > 0 && { max: job.total, value: job.done })} />
        <span class="small muted">{job.total > 0 && `${megabytes(job.done)} of ${megabytes(job.total)} MB`}</span>
      </label>
      <Button kind="line" onClick={onCancel}>
        Cancel
      </Button>
    </div>
  );
}

function Report({ report }: { report: ImportReport }) {
  return (
    <div role="status">
      Imported {counted(report.cards, "card")} in {counted(report.printings, "printing")}
      {report.tokens > 0 && `, and ${counted(report.tokens, "token")}`}.
      {report.skipped.length > 0 && (
        <details>
          <summary class="muted">{report.skipped.length} skipped</summary>
          <ul class="small muted cards-skipped">
            {report.skipped.map(({ name, reason }, index) => (
              <li key={index}>
                <b>{name || "An entry"}</b>: {reason}
              </li>
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}

/** The host's card data: download or import real cards, and turn pictures on. */
export function DataPanel() {
  const data = useCall("card_data", {});
  const [upload, setUpload] = useState<{ name: string; sending: AbortController }>();
  const change = useAction(async (request: () => Promise<unknown>) => {
    await request();
    data.replace(await call("card_data", {}));
  });
  const unsettled = !data.loading && (data.data?.job.running || data.error);
  useEffect(() => {
    if (!unsettled) return;
    const timer = setTimeout(data.reload, data.error ? RETRY_MS : POLL_MS);
    return () => clearTimeout(timer);
  }, [unsettled, data.data]);
  if (!data.data) return <Problem>{data.error}</Problem>;

  const { counts, job, pictures } = data.data;
  const download = (source: CardSource["source"]) => change.run(() => call("update_cards", { source }));
  const importFile = (file: File) =>
    change.run(async () => {
      const sending = new AbortController();
      setUpload({ name: file.name, sending });
      try {
        await call("import_cards", { name: file.name }, { upload: file, signal: sending.signal });
      } catch (error) {
        if (!sending.signal.aborted) throw error;
      } finally {
        setUpload(undefined);
      }
    });
  const switchPictures = (on: boolean) => change.run(() => call("switch_pictures", { on }).then(checkPictures));

  return (
    <>
      <p>
        {counts.real > 0
          ? `${counted(counts.real, "real card")}, besides the starter set's ${counts.starter}.`
          : `The starter set's ${counted(counts.starter, "card")} are ready to play. Real Magic cards are one download away, about 100 MB.`}
        {counts.custom > 0 && ` You have ${counted(counts.custom, "custom card")}.`}
      </p>
      <Problem>{data.data.problem}</Problem>
      {upload && (
        <Progress
          job={{ doing: `Sending ${upload.name}`, done: 0, total: 0 }}
          onCancel={() => upload.sending.abort()}
        />
      )}
      {job.running && <Progress job={job} onCancel={() => change.run(() => call("cancel_card_job", {}))} />}
      {!upload && !job.running && (
        <>
          {job.report && <Report report={job.report} />}
          <Problem>{change.error ?? job.error}</Problem>
          <div class="row wrap">
            <Button kind={counts.real ? undefined : "primary"} icon="download" onClick={() => download("mtgjson")}>
              {counts.real ? "Update real cards" : "Download real cards"}
            </Button>
            <FileButton onFile={importFile}>Import a file</FileButton>
          </div>
          <p class="small muted">
            The download comes from MTGJSON, or you can{" "}
            <button type="button" class="link" onClick={() => download("scryfall")}>
              use Scryfall instead
            </button>
            . A file can be from either, or a Cockatrice set. Real cards belong to Wizards of the Coast.
          </p>
        </>
      )}
      <Toggle
        label="Show card pictures"
        hint="Fetched from Scryfall as they are needed, and kept for offline play."
        value={pictures}
        onChange={switchPictures}
      />
    </>
  );
}
