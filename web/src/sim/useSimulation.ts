/** Following one simulation on the server, from its start to its end. */
import { useEffect, useRef, useState } from "preact/hooks";
import type { SimProgress } from "../generated/types";
import { call, messageOf } from "../ui";

const FIRST_POLL_MS = 120;
const POLL_MS = 400;

interface Following {
  progress?: SimProgress;
  problem?: string;
  /** What is shown belongs to an earlier question, and the new one has no answer yet. */
  stale?: boolean;
}

const pause = (ms: number) => new Promise((done) => setTimeout(done, ms));

/** Runs a simulation and follows it. It restarts when `key` changes, and cancels on an empty key or on unmounting. */
export function useSimulation(key: string, start: () => Promise<SimProgress>) {
  const [state, setState] = useState<Following>({});
  const stop = useRef(() => {});

  useEffect(() => {
    if (!key) {
      setState({});
      return;
    }
    let wanted = true;
    setState(({ progress }) => ({ progress, stale: true }));
    stop.current = () => {
      wanted = false;
      setState(({ progress, stale }) => ({
        progress: progress && !stale ? { ...progress, running: false } : undefined,
      }));
    };

    async function follow() {
      let progress = await start();
      if (wanted && !progress.running) setState({ progress, problem: progress.problem });
      while (wanted && progress.running) {
        await pause(progress.share_done ? POLL_MS : FIRST_POLL_MS);
        if (wanted) progress = await call("sim_progress", { id: progress.id });
        if (wanted && (progress.share_done || !progress.running)) setState({ progress, problem: progress.problem });
      }
      if (progress.running) await call("cancel_sim", { id: progress.id });
    }
    follow().catch((error) => wanted && setState({ problem: messageOf(error) }));
    return () => {
      wanted = false;
    };
  }, [key]);

  return { ...state, running: Boolean(state.stale || state.progress?.running), cancel: () => stop.current() };
}

/** Has the server start its workers, so that the first estimate does not wait for them. */
export function useWarmWorkers(): void {
  useEffect(() => {
    // A failure here shows itself when a simulation is asked for.
    call("prepare_simulator", {}).catch(() => {});
  }, []);
}
