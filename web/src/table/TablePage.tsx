import { useEffect, useErrorBoundary, useLayoutEffect } from "preact/hooks";
import { Page, useTitle } from "../app/Page";
import { gameScreens } from "../app/registry";
import { askAgain, type HeldSeat, heldSeats, rehearseAt, sitDown } from "../app/seats";
import { Button, closeDialogs, EmptyState, Figure, lazyDecoration, toast, toastError } from "../ui";
import { connect, standing } from "./connection";
import { cancelDraft, refreshDraft } from "./draft/draft";
import { onTableKey } from "./frame/keys";
import { LostConnection } from "./frame/Notices";
import { awaited } from "./frame/Waiting";
import { PlainTable } from "./PlainTable";
import { socket } from "./socket";
import { campaign, myPrompts, onTv, playing, revision, view } from "./store";
import "./cards/objects.css";

const Effects = lazyDecoration(() => import("../effects/Effects").then((it) => it.Effects));

function Seated() {
  // A fault in one game screen must not end the evening.
  const [fault] = useErrorBoundary((error) => {
    console.error(error);
    toast("That screen could not be drawn, so here is the plain table. Reload to try it again.", "error");
  });
  const Screen = (!fault && gameScreens[campaign.value.game]) || PlainTable;
  return (
    <>
      <Upkeep />
      <Screen />
      <Effects />
    </>
  );
}

function Upkeep() {
  const call = myPrompts.value.length ? "Your decision · " : awaited.value.me ? "Your move · " : "";
  useTitle(call + view.value.campaign.name);
  useEffect(refreshDraft, [revision.value]);
  useLayoutEffect(() => {
    addEventListener("keydown", onTableKey);
    return () => {
      removeEventListener("keydown", onTableKey);
      cancelDraft();
      closeDialogs();
      playing.value = "";
    };
  }, []);
  return null;
}

function RehearsalOver({ realKey }: { realKey: string }) {
  return (
    <EmptyState title="This rehearsal is over">
      <p role="alert">
        A rehearsal lasts until the next one, or until Manatable stops. The real table is as you left it.
      </p>
      <Button kind="primary" onClick={() => sitDown(realKey)}>
        Back to the real table
      </Button>
      <Button kind="line" onClick={() => rehearseAt(realKey).catch(toastError)}>
        Rehearse again
      </Button>
      <a href="#/">Go to the first page</a>
    </EmptyState>
  );
}

function AtTheDoor({ held }: { held: HeldSeat }) {
  const { realKey } = held;
  const now = standing.value;
  const trouble = socket.value?.trouble.value;
  return (
    <Page title={now.kind === "waiting" ? campaign.value.name : "Manatable"}>
      {trouble ? (
        <EmptyState title="The table cannot be opened">
          <p role="alert">{trouble}</p>
          <p class="small">This page keeps trying.</p>
        </EmptyState>
      ) : (
        <LostConnection />
      )}
      {now.kind === "connecting" && !trouble && (
        <p class="empty-state" role="status">
          Opening the table…
        </p>
      )}
      {now.kind === "waiting" && !trouble && (
        <EmptyState title={`Welcome, ${now.name}`}>
          <Figure name={now.name} colors="U" size={76} />
          <p role="status">
            Waiting to be let in. The table opens by itself.
            {!now.attended && (
              <b>
                {" "}
                Whoever lets people in is away from the table, so tell them that you are here. Your request is kept.
              </b>
            )}
          </p>
          {held.invitation && (
            <Button kind="line" onClick={() => askAgain(held).catch(toastError)}>
              Use another name
            </Button>
          )}
        </EmptyState>
      )}
      {now.kind === "sent away" && realKey && <RehearsalOver realKey={realKey} />}
      {now.kind === "sent away" && !realKey && (
        <EmptyState title="This table is not open to you">
          <p role="alert">{now.reason}</p>
          <Button kind="primary" onClick={() => location.reload()}>
            Try again
          </Button>
          <a href="#/">Go to the first page</a>
        </EmptyState>
      )}
    </Page>
  );
}

export function TablePage({ path: [slot = "", mode] }: { path: string[] }) {
  const held = heldSeats.value[slot];
  const key = held?.key;
  useLayoutEffect(() => {
    onTv.value = mode === "tv";
  }, [mode]);
  useLayoutEffect(() => (key ? connect(key) : undefined), [key]);
  if (held) return standing.value.kind === "seated" ? <Seated /> : <AtTheDoor held={held} />;
  return (
    <Page title="Manatable">
      <EmptyState title="This address holds no seat">
        <p>It only works in the browser it came from. Open your personal link, or ask the GM for an invitation.</p>
      </EmptyState>
    </Page>
  );
}
