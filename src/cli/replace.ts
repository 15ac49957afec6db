// Replaces a file so that it only ever appears whole. A handler for a signal cannot run until the computation in hand
// ends, so there is none while the content is produced: the signal ends the process at once, and the system frees the
// content, which is in a file that has no name.

import { closeSync, createReadStream, openSync, rmSync, unlinkSync, writeFileSync } from "node:fs";
import { open, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import { SIGNALS } from "./signals.js";
import type { Write } from "./streams.js";

const CHUNK_BYTES = 2 ** 20;

type Refuse = (cause: NodeJS.ErrnoException) => never;

export async function replaceFile<T>(
  path: string,
  mode: number | undefined,
  produce: (write: Write) => Promise<T>,
  refuse: Refuse,
): Promise<T> {
  const temporary = join(dirname(path), `.bayesfold-${process.pid}-${Date.now()}.tmp`);
  const draft = await openNameless(temporary).catch(refuse);
  const append = async (content: string | Uint8Array): Promise<void> => writeFileSync(draft, content);
  try {
    const result = await produce((content) => append(content).then(() => true, refuse));
    await removingAfter(temporary, async () => {
      await copy(draft, temporary, mode);
      await rename(temporary, path);
    }).catch(refuse);
    return result;
  } finally {
    closeSync(draft);
  }
}

/** Nothing is awaited between the two calls, so that the name lasts only microseconds. */
async function openNameless(path: string): Promise<number> {
  const descriptor = openSync(path, "wx+", 0o600);
  unlinkSync(path);
  return descriptor;
}

async function copy(fd: number, path: string, mode: number | undefined): Promise<void> {
  const handle = await open(path, "wx", mode);
  try {
    const chunks = createReadStream("", { fd, start: 0, autoClose: false, highWaterMark: CHUNK_BYTES });
    // A stream that is destroyed closes its descriptor, which belongs to the caller.
    for await (const chunk of chunks.iterator({ destroyOnReturn: false })) await handle.writeFile(chunk);
    await handle.datasync();
  } finally {
    await handle.close();
  }
}

/** Removes `path` when `work` ends, or a signal ends the process. `work` must only wait, and never compute. */
async function removingAfter(path: string, work: () => Promise<void>): Promise<void> {
  function remove(): void {
    rmSync(path, { force: true });
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
  function interrupt(signal: NodeJS.Signals): void {
    remove();
    process.kill(process.pid, signal);
  }
  for (const signal of SIGNALS) process.on(signal, interrupt);
  await work().finally(remove);
}
