// Threads that parse blocks of a file. Their results are used in order, so nothing depends on how many there are.

import { availableParallelism } from "node:os";
import { type Backend, getBackend } from "../engine/backend.js";
import { fail } from "../errors.js";
import type { Block, ParsedBlock } from "../io/delimited/block.js";
import type { BlockPool } from "../io/delimited/reader.js";
import { WorkerPool } from "../threads/worker-pool.js";

/** Below this size, starting threads costs more than they save. */
const WORTHWHILE_BYTES = 2 ** 26;
/** The main thread reads every block and uses every batch, so it cannot keep many others busy. */
const MOST_BY_DEFAULT = 4;
/** Enough to keep a worker busy while the main thread parses a block of its own. */
const BLOCKS_EACH = 3;

export interface ParseJob {
  readonly backend: Backend;
  readonly block: Block;
}

/** `jobs` counts the main thread, which parses whatever the others have no time for. */
export function poolFor(jobs: number | undefined, fileSize = 0): BlockPool | undefined {
  const threads = jobs ?? (fileSize >= WORTHWHILE_BYTES ? Math.min(MOST_BY_DEFAULT, availableParallelism()) : 1);
  return threads > 1 ? new Parsers(threads - 1, new URL("./worker.js", import.meta.url)) : undefined;
}

export class Parsers implements BlockPool {
  readonly depth: number;
  readonly #size: number;
  readonly #script: URL;
  readonly #ring: Uint8Array[] = [];
  #workers: WorkerPool<ParseJob, ParsedBlock> | undefined;
  #turn = 0;

  constructor(workers: number, script: URL) {
    // The main thread needs blocks of its own to get on with, or it would wait for the workers' oldest.
    this.depth = BLOCKS_EACH * workers + 4;
    this.#size = workers;
    this.#script = script;
  }

  start(): void {
    this.#workers ??= new WorkerPool(this.#size, this.#script);
  }

  share(bytes: Uint8Array): Uint8Array {
    const ring = this.#ring;
    const turn = this.#turn++ % (this.depth + 1);
    if (!(ring[turn]?.length >= bytes.length)) ring[turn] = new Uint8Array(new SharedArrayBuffer(2 * bytes.length));
    ring[turn].set(bytes);
    return ring[turn].subarray(0, bytes.length);
  }

  parse(block: Block): Promise<ParsedBlock> | undefined {
    return this.#workers?.ask({ backend: getBackend(), block }, BLOCKS_EACH)?.catch(failStopped);
  }
}

function failStopped({ message }: Error): never {
  return fail("BACKEND_UNAVAILABLE", `A thread stopped while reading the file (${message}). Run again with --jobs 1.`);
}
