// Node's workers and the web's, behind one face.

import type { Job } from "./tasks.js";

/** Asking for it this way keeps `node:` out of the sight of bundlers. */
const node = (): typeof import("node:worker_threads") | undefined =>
  globalThis.process?.getBuiltinModule?.("node:worker_threads");

export interface WorkerHandle {
  /** Settles when it has loaded, or failed to. */
  readonly ready: Promise<void>;
  /** Why it stopped, once that is known. */
  death?: unknown;
  post(job: Job): void;
  stop(): void;
}

export function spawn(): WorkerHandle {
  let [succeed, refuse] = [(): void => {}, (_cause: unknown): void => {}];
  const ready = new Promise<void>((resolve, reject) => {
    [succeed, refuse] = [resolve, reject];
  });
  const die = (cause: unknown): void => {
    handle.death ??= cause;
    refuse(cause);
  };
  const worker = startWorker(succeed, die);
  // Chromium holds messages back until the parent has heard, through its event loop, that the worker has loaded. A blocked
  // parent would never hear. Once a greeting has been answered, they pass straight through.
  worker.postMessage(null);
  const handle: WorkerHandle = {
    ready,
    post: (job) => worker.postMessage(job),
    stop() {
      worker.terminate();
      succeed();
    },
  };
  return handle;
}

function startWorker(
  onReady: () => void,
  onDeath: (cause: unknown) => void,
): { postMessage(job: Job | null): void; terminate(): unknown } {
  const NodeWorker = node()?.Worker;
  if (!NodeWorker) {
    // Bundlers look for exactly this form.
    const worker = new Worker(new URL("./thread.js", import.meta.url), { type: "module" });
    worker.onmessage = onReady;
    worker.onerror = (event) => onDeath(new Error(event.message ?? "Its script could not be loaded."));
    return worker;
  }
  // The program's own flags, such as --input-type, need not suit a worker.
  const worker = new NodeWorker(new URL("./thread.js", import.meta.url), { execArgv: [] });
  worker.once("message", () => {
    worker.unref();
    onReady();
  });
  worker.on("error", onDeath).on("exit", (code) => onDeath(new Error(`It exited with code ${code}.`)));
  return worker;
}

/** In a worker: answers the greeting, and handles each job. */
export function listen(handle: (job: Job) => void): void {
  const port = node()?.parentPort;
  const receive = (job: Job | null): void => (job ? handle(job) : (port ?? globalThis).postMessage("ready"));
  if (port) port.on("message", receive);
  else addEventListener("message", ({ data }) => receive(data));
}
