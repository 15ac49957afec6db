// Threads that parse blocks of a file. Their results are used in order, so nothing depends on how many there are.

import { availableParallelism } from "node:os";
import { getBackend } from "../engine/backend.js";
import type { BlockPool } from "../io/delimited/reader.js";

/** Below this size, starting threads costs more than they save. */
const WORTHWHILE_BYTES = 2 ** 30;

let pool: Promise<BlockPool> | undefined;

/** Started once, and never in the way of the process ending. */
export async function poolFor(jobs: number | undefined, fileSize = 0): Promise<BlockPool | undefined> {
  const threads = jobs ?? (fileSize >= WORTHWHILE_BYTES ? Math.min(2, availableParallelism()) : 1);
  if (threads > 1) pool ??= start(threads);
  return pool;
}

async function start(threads: number): Promise<BlockPool> {
  const { Tinypool } = await import("tinypool");
  const workers = new Tinypool({
    filename: new URL("./worker.js", import.meta.url).href,
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: 2,
    workerData: getBackend(),
  });
  const depth = 2 * threads;
  const ring: Uint8Array[] = [];
  let turn = 0;
  return {
    depth,
    share(bytes) {
      turn = (turn + 1) % (depth + 1);
      if (!(ring[turn]?.length >= bytes.length)) ring[turn] = new Uint8Array(new SharedArrayBuffer(2 * bytes.length));
      ring[turn].set(bytes);
      return ring[turn].subarray(0, bytes.length);
    },
    parse: (block) => workers.run(block),
  };
}
