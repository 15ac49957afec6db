// Node's workers and the web's, behind one interface.

/** Asking for it this way keeps `node:` out of the sight of bundlers. */
const node = (): typeof import("node:worker_threads") | undefined =>
  globalThis.process?.getBuiltinModule?.("node:worker_threads");

export interface PlatformWorker {
  postMessage(message: unknown): void;
  terminate(): unknown;
  /** Under Node, whether the worker keeps the process alive. */
  ref?(): void;
  unref?(): void;
}

/** The worker runs thread.js. Under Node, it may run another `script`. */
export function startWorker(
  script: URL | undefined,
  onReply: (reply: unknown) => void,
  onDeath: (cause: Error) => void,
): PlatformWorker {
  const NodeWorker = node()?.Worker;
  if (!NodeWorker) {
    // Bundlers look for exactly this form.
    const worker = new Worker(new URL("./thread.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => onReply(data);
    worker.onerror = (event) => onDeath(new Error(event.message ?? "Its script could not be loaded."));
    return worker;
  }
  // The program's own flags, such as --input-type, need not suit a worker.
  return new NodeWorker(script ?? new URL("./thread.js", import.meta.url), { execArgv: [] })
    .on("message", onReply)
    .on("messageerror", onDeath)
    .on("error", onDeath)
    .on("exit", (code) => onDeath(new Error(`exit code ${code}`)));
}

/** Sends a reply. The buffers in `transfer` are handed over, not copied. */
type Reply = (reply: unknown, transfer?: ArrayBuffer[]) => void;

/** In a worker: answers the pool's greeting, which is null, and handles every other message. */
export function listen<Message>(handle: (message: Message, reply: Reply) => void): void {
  const port = node()?.parentPort;
  const reply: Reply = (value, transfer = []) =>
    port ? port.postMessage(value, transfer) : postMessage(value, { transfer });
  const receive = (message: Message | null): void => (message ? handle(message, reply) : reply("ready"));
  if (port) port.on("message", receive);
  else addEventListener("message", ({ data }) => receive(data));
}
