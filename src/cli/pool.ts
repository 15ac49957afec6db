// Threads that parse blocks of a file. Their results are used in order, so nothing depends on how many there are.

import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { getBackend } from "../engine/backend.js";
import { BayesfoldError } from "../errors.js";
import type { Block, ParsedBlock } from "../io/delimited/block.js";
import type { BlockPool } from "../io/delimited/reader.js";

/** Below this size, starting threads costs more than they save. */
const WORTHWHILE_BYTES = 2 ** 26;
/** The main thread reads every block and uses every batch, so it cannot keep many others busy. */
const MOST_BY_DEFAULT = 4;
/** Enough to keep a worker busy while the main thread parses a block of its own. */
const BLOCKS_EACH = 3;

/** `jobs` counts the main thread, which parses whatever the others have no time for. */
export function poolFor(jobs: number | undefined, fileSize = 0): BlockPool | undefined {
  const threads = jobs ?? (fileSize >= WORTHWHILE_BYTES ? Math.min(MOST_BY_DEFAULT, availableParallelism()) : 1);
  return threads > 1 ? new ParserPool(threads - 1, new URL("./worker.js", import.meta.url)) : undefined;
}

export class ParserPool implements BlockPool {
  readonly depth: number;
  readonly #size: number;
  readonly #script: URL;
  readonly #parsers: Parser[] = [];
  readonly #ring: Uint8Array[] = [];
  #turn = 0;

  constructor(workers: number, script: URL) {
    // The main thread needs blocks of its own to get on with, or it would wait for the workers' oldest.
    this.depth = BLOCKS_EACH * workers + 4;
    this.#size = workers;
    this.#script = script;
  }

  start(): void {
    while (this.#parsers.length < this.#size) this.#parsers.push(new Parser(this.#script));
  }

  share(bytes: Uint8Array): Uint8Array {
    const ring = this.#ring;
    const turn = this.#turn++ % (this.depth + 1);
    if (!(ring[turn]?.length >= bytes.length)) ring[turn] = new Uint8Array(new SharedArrayBuffer(2 * bytes.length));
    ring[turn].set(bytes);
    return ring[turn].subarray(0, bytes.length);
  }

  parse(block: Block): Promise<ParsedBlock> | undefined {
    const idlest = this.#parsers.reduce((best, parser) => (parser.load < best.load ? parser : best));
    return idlest.load < BLOCKS_EACH ? idlest.parse(block) : undefined;
  }
}

/** One worker. It keeps the process alive only while it has work, and once it has died every block is refused. */
class Parser {
  readonly #worker: Worker;
  readonly #waiting: { resolve(parsed: ParsedBlock): void; reject(error: Error): void }[] = [];
  #failure: Error | undefined;

  constructor(script: URL) {
    this.#worker = new Worker(script, { workerData: getBackend() })
      .on("message", (parsed: ParsedBlock) => {
        this.#waiting.shift()?.resolve(parsed);
        if (this.load === 0) this.#worker.unref();
      })
      .on("messageerror", (error) => this.#fail(error.message))
      .on("error", (error) => this.#fail(error.message))
      .on("exit", (code) => this.#fail(`exit code ${code}`));
    this.#worker.unref();
  }

  get load(): number {
    return this.#waiting.length;
  }

  parse(block: Block): Promise<ParsedBlock> {
    if (this.#failure) return Promise.reject(this.#failure);
    this.#worker.ref();
    this.#worker.postMessage(block);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  #fail(reason: string): void {
    const message = `A thread stopped while reading the file (${reason}). Run again with --jobs 1.`;
    this.#failure ??= new BayesfoldError("BACKEND_UNAVAILABLE", message);
    this.#worker.unref();
    for (const { reject } of this.#waiting.splice(0)) reject(this.#failure);
  }
}
