// Opening data files and model files.

import { readSync } from "node:fs";
import { type FileHandle, open, readFile, stat } from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import { BayesfoldError, counted, fail } from "../errors.js";
import type { Seekable } from "../io/parquet/reader.js";
import { MAX_MODEL_BYTES } from "../limits.js";
import { advice } from "../messages.js";
import type { AnyModel } from "../models/estimator.js";
import { loadModel } from "../models/file/load.js";
import { HOST } from "../workflows/dataset/input.js";
import type { Source } from "../workflows/options/columns.js";
import { COMMAND_OPTIONS, type Flags, type WorkflowOptions } from "./flags.js";
import { documentsIn, isFolder } from "./folder.js";
import { poolFor } from "./parsers.js";
import { refusal } from "./refusal.js";
import { asFlag } from "./remedies.js";
import { readStopWords } from "./stop-words.js";
import { showProgress } from "./terminal.js";

const CHUNK_BYTES = 2 ** 20;

/**
 * Reads through one buffer, so that a large file leaves no garbage behind. Waiting on another thread for each chunk
 * would take longer than reading it, so we only pause for signals and for the workers' results.
 */
async function* chunksOf(path: string): AsyncGenerator<Uint8Array, void, undefined> {
  const handle = await open(path).catch(refusal("read", path));
  const buffer = new Uint8Array(CHUNK_BYTES);
  try {
    for (let length = readSync(handle.fd, buffer); length > 0; length = readSync(handle.fd, buffer)) {
      yield buffer.subarray(0, length);
      await setImmediate();
    }
  } catch (cause) {
    refusal("read", path)(cause as NodeJS.ErrnoException);
  } finally {
    await handle.close();
  }
}

export async function readRange(path: string, start: number, end: number): Promise<ArrayBuffer> {
  const handle: FileHandle = await open(path).catch(refusal("read", path));
  const bytes = new Uint8Array(end - start);
  const { bytesRead } = await handle.read(bytes, 0, bytes.length, start).finally(() => handle.close());
  return bytesRead === bytes.length ? bytes.buffer : bytes.buffer.slice(0, bytesRead);
}

/** The size in bytes, which is known only for a regular file. "-" is standard input. */
export async function sizeOf(path: string): Promise<number | undefined> {
  const stats = path === "-" ? undefined : await stat(path).catch(refusal("read", path));
  return stats?.isFile() ? stats.size : undefined;
}

async function sourceAt(path: string, size: number | undefined): Promise<Source> {
  if (path !== "-" && (await isFolder(path))) {
    const documents = await documentsIn(path);
    // The public type leaves out what only the command can make.
    return (() => documents) as unknown as Source;
  }
  if (size === undefined) return path === "-" ? process.stdin : chunksOf(path);
  return (): AsyncIterable<Uint8Array> & Seekable => ({
    size,
    slice: (start, end = size) => ({ arrayBuffer: () => readRange(path, start, Math.min(end, size)) }),
    [Symbol.asyncIterator]: () => chunksOf(path),
  });
}

/** A command's flags as a workflow takes them. The flags that say what to write stay with the command. */
export async function optionsOf(flags: Flags): Promise<WorkflowOptions> {
  const { type, stopWords, ...others } = flags;
  const shared = Object.fromEntries(Object.entries(others).filter(([name]) => !(name in COMMAND_OPTIONS)));
  return {
    ...shared,
    ...(stopWords && { stopWords: await readStopWords(stopWords[0]) }),
    ...(type && { types: type }),
  };
}

/** A path and a command's flags as a workflow takes them. */
export async function openData(path: string, flags: Flags): Promise<{ source: Source; options: WorkflowOptions }> {
  const size = await sizeOf(path);
  const options = {
    ...(await optionsOf(flags)),
    name: path === "-" ? "standard input" : path,
    onProgress: showProgress,
    wording: asFlag,
    [HOST]: { pool: poolFor(flags.jobs, size) },
  };
  return { source: await sourceAt(path, size), options };
}

export async function readModel(path: string): Promise<AnyModel> {
  const { size } = await stat(path).catch(refusal("read", path));
  if (size > MAX_MODEL_BYTES) {
    fail("LIMIT_EXCEEDED", `${path} is too large for a model, which has at most ${counted(MAX_MODEL_BYTES, "byte")}.`);
  }
  const text = new TextDecoder().decode(await readFile(path).catch(refusal("read", path)));
  try {
    return loadModel(text) as AnyModel;
  } catch (error) {
    if (error instanceof BayesfoldError) fail("INVALID_MODEL", advice`${path}: ${error.parts}`, error);
    throw error;
  }
}
