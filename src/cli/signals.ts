// Tidying up before a signal ends the process.

import { setTimeout } from "node:timers/promises";
import { notify } from "./terminal.js";

export const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** In milliseconds. */
const PATIENCE = 10_000;

/**
 * Runs `work`. At a signal it runs `stop`, or says `otherwise` if that takes too long. The process then dies of the
 * signal, so that a shell's loop ends too. Further signals change nothing, since under npx one Ctrl-C arrives twice.
 */
export async function interruptible<T>(
  work: () => Promise<T>,
  stop: () => Promise<void>,
  otherwise: string,
): Promise<T> {
  let dying: Promise<void> | undefined;
  function release(): void {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
  function interrupt(signal: NodeJS.Signals): void {
    dying ??= Promise.race([stop(), setTimeout(PATIENCE, otherwise).then(notify)]).finally(() => {
      release();
      process.kill(process.pid, signal);
    });
  }
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    return await work();
  } finally {
    // The failure of work that was interrupted is not to be reported.
    await dying;
    release();
  }
}
