// Writing to what is already open, so that no text is lost without an error.

import { fstatSync, type Stats, writeFileSync } from "node:fs";
import { readlink, realpath, stat } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { refusal } from "./refusal.js";

/** Resolves once the text is taken, so that a slow reader holds the work back: to false if the reader has gone. */
export type Write = (content: string | Uint8Array) => Promise<boolean>;

export const STDOUT = 1;
const STDERR = 2;
const MOST_LINKS = 40;

/** The descriptor that a path names, as /dev/fd/3 and /dev/stdout do, directly or through links. */
async function namedDescriptor(path: string): Promise<number | undefined> {
  const descriptors = await realpath("/dev/fd");
  for (let links = 0, at = path; links < MOST_LINKS; links++) {
    const folder = await realpath(dirname(at));
    if (folder === descriptors) return Number(basename(at));
    at = resolve(folder, await readlink(at));
  }
  return undefined;
}

/** The descriptor through which to write `path`, if the shell has opened it. Opening it anew would lose what it holds. */
export async function descriptorOf(path: string): Promise<number | undefined> {
  if (path === "-") return STDOUT;
  const file = await stat(path).catch(() => undefined);
  if (!file) return undefined;
  const named = file.isFile() ? await namedDescriptor(path).catch(() => undefined) : undefined;
  return named ?? [STDOUT, STDERR].find((fd) => file.ino !== 0 && isSameFile(fstatSync(fd), file));
}

export function isSameFile(a: Stats, b: Stats): boolean {
  return a.ino === b.ino && a.dev === b.dev;
}

/** A reader such as `head` may close standard output once it has all that it wants, which is no error. */
export async function writeTo(descriptor: number, name: string, text: string | Uint8Array): Promise<boolean> {
  try {
    // Node's own stream for a file ignores a write that comes up short, as the last one on a full disk does.
    if (fstatSync(descriptor).isFile()) writeFileSync(descriptor, text);
    else await writeStream(descriptor === STDOUT ? process.stdout : process.stderr, text);
    return true;
  } catch (cause) {
    return isClosedPipe(cause) ? false : refusal("write", name)(cause as NodeJS.ErrnoException);
  }
}

export function isClosedPipe(error: unknown): boolean {
  return ["EPIPE", "ECONNRESET"].includes((error as NodeJS.ErrnoException).code ?? "");
}

function writeStream(stream: NodeJS.WriteStream, text: string | Uint8Array): Promise<void> {
  return new Promise((done, failed) => stream.write(text, (error) => (error ? failed(error) : done())));
}
