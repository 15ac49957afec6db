import { sharedState } from "../copies.js";
import { setSharing } from "../data/shared.js";
import { fail } from "../errors.js";
import { setThreads } from "../models/chunks.js";
import { checkOption, wholeNumber } from "../options.js";
import { SharedWork } from "./shared-work.js";
import type { Job } from "./tasks.js";
import { WorkerPool } from "./worker-pool.js";

const MAX_THREADS = 256;

const running = /* @__PURE__ */ sharedState<{ workers: WorkerPool<Job> | undefined }>("workers");

/**
 * From now on, large calls on shared rows use `count` threads, the caller's included, and `readTable` makes shared
 * tables. The calls stay synchronous, and give the same answers. Idle threads keep no process alive.
 */
export async function startThreads(count: number): Promise<void> {
  checkOption("The number of threads", count, wholeNumber(1, MAX_THREADS));
  checkPlatform();
  stopThreads();
  const started = new WorkerPool<Job>(count - 1);
  running.workers = started;
  try {
    await started.greet();
  } catch (cause) {
    // Stopping the threads rejects their greeting, which is no failure.
    if (running.workers !== started) return;
    stopThreads();
    fail("THREAD_FAILED", "A thread could not start. Check that thread.js lies beside the library's files.", cause);
  }
  // Another call may have stopped them meanwhile.
  if (running.workers !== started) return;
  setSharing(true);
  if (count > 1) setThreads(new SharedWork(started, stopThreads));
}

/** Ends the threads, if there are any. Shared rows go on working, on one thread. */
export function stopThreads(): void {
  running.workers?.stop();
  running.workers = undefined;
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
