// Threads that parse slabs of a file. Their results are used in order, so nothing depends on how many there are.

import { availableParallelism } from "node:os";
import { getBackend } from "../engine/backend.js";
import type { SlabPool } from "../io/delimited.js";

/** Below this size, starting threads costs more than they save. */
const WORTHWHILE_BYTES = 2 ** 28;

let pool: Promise<SlabPool> | undefined;

/** Started once, and never in the way of the process ending. */
export async function poolFor(jobs: number | undefined, fileSize = 0): Promise<SlabPool | undefined> {
  const threads = jobs ?? (fileSize >= WORTHWHILE_BYTES ? Math.min(2, availableParallelism()) : 1);
  if (threads > 1) pool ??= start(threads);
  return pool;
}

async function start(threads: number): Promise<SlabPool> {
  const { Tinypool } = await import("tinypool");
  const workers = new Tinypool({
    filename: new URL("./worker.js", import.meta.url).href,
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: 2,
    workerData: getBackend(),
  });
  return { depth: 2 * threads, parse: (slab) => workers.run(slab) };
}
