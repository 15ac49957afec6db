import { sharedState } from "../copies.js";
import { setSharing } from "../data/shared.js";
import { fail } from "../errors.js";
import { setThreads } from "../models/chunks.js";
import { checkOption, wholeNumber } from "../options.js";
import { spawn, type WorkerHandle } from "./platform.js";
import { Pool } from "./pool.js";

const MAX_THREADS = 256;

const running = /* @__PURE__ */ sharedState<{ workers: readonly WorkerHandle[] }>("workers");

/**
 * From now on, large calls on shared rows use `count` threads, the caller's included, and `readTable` makes shared
 * tables. The calls stay synchronous, and give the same answers. Idle threads keep no process alive.
 */
export async function startThreads(count: number): Promise<void> {
  checkOption("The number of threads", count, wholeNumber(1, MAX_THREADS));
  checkPlatform();
  stopThreads();
  const started = Array.from({ length: count - 1 }, spawn);
  running.workers = started;
  try {
    await Promise.all(started.map(({ ready }) => ready));
  } catch (cause) {
    if (running.workers === started) stopThreads();
    fail("THREAD_FAILED", "A thread could not start. Check that thread.js lies beside the library's files.", cause);
  }
  // Another call may have stopped them meanwhile.
  if (running.workers !== started) return;
  setSharing(true);
  if (count > 1) setThreads(new Pool(started, stopThreads));
}

/** Ends the threads, if there are any. Shared rows go on working, on one thread. */
export function stopThreads(): void {
  for (const worker of running.workers ?? []) worker.stop();
  running.workers = [];
  setSharing(false);
  setThreads(undefined);
}

function checkPlatform(): void {
  if (typeof SharedArrayBuffer === "undefined") {
    const headers = "Cross-Origin-Opener-Policy: same-origin and Cross-Origin-Embedder-Policy: require-corp";
    fail("BACKEND_UNAVAILABLE", `Threads need shared memory, which is missing here. Serve the page with ${headers}.`);
  }
  try {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 1);
  } catch (cause) {
    fail(
      "BACKEND_UNAVAILABLE",
      "A page's main thread may not wait for others. Call startThreads in a Web Worker.",
      cause,
    );
  }
}
