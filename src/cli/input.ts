// Opening data files and model files.

import { readSync } from "node:fs";
import { type FileHandle, open, readFile, stat } from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import { getSystemErrorMap } from "node:util";
import { BayesfoldError, counted, fail } from "../errors.js";
import { type OpenTable, openTable } from "../io/open.js";
import type { Progress } from "../io/options.js";
import type { Seekable } from "../io/parquet.js";
import { MAX_MODEL_BYTES } from "../limits.js";
import type { AnyModel } from "../models/estimator.js";
import { loadModel } from "../models/file/load.js";
import type { Flags } from "./flags.js";
import { poolFor } from "./pool.js";
import { showProgress } from "./terminal.js";

const CHUNK_BYTES = 2 ** 20;

/** Turns the system's refusal into a message. */
export function refusal(verb: string, path: string): (cause: NodeJS.ErrnoException) => never {
  return (cause) => {
    const reason = cause.code === "EISDIR" ? "it is a folder" : getSystemErrorMap().get(cause.errno ?? 0)?.[1];
    return fail("INVALID_FILE", `Cannot ${verb} ${path}: ${reason ?? cause.message}.`, cause);
  };
}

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

/** A path to data, or "-" for standard input. */
export class DataFile {
  readonly name: string;
  /** Known only for a regular file, which can also be read again. */
  readonly size: number | undefined;
  readonly #path: string;
  readonly #flags: Flags;
  #bytesRead = 0;
  #reads = 0;

  private constructor(path: string, flags: Flags, size: number | undefined) {
    this.name = path === "-" ? "standard input" : path;
    this.size = size;
    this.#path = path;
    this.#flags = flags;
  }

  static async at(path: string, flags: Flags): Promise<DataFile> {
    const stats = path === "-" ? undefined : await stat(path).catch(refusal("read", path));
    return new DataFile(path, flags, stats?.isFile() ? stats.size : undefined);
  }

  shareRead(): number | undefined {
    return this.size && this.#bytesRead / this.size;
  }

  async open(model?: AnyModel): Promise<OpenTable> {
    const { encoding, separator, quotes, header, skipLines, decimal, thousands, na, jobs } = this.#flags;
    const task = this.#reads++ === 0 ? "Reading" : `Pass ${this.#reads}`;
    const onProgress = (progress: Progress): void => {
      this.#bytesRead = progress.bytes;
      showProgress(task, progress);
    };
    const options = { encoding, separator, quotes, header, skipLines, decimal, thousands, na, model, onProgress };
    return openTable(this.#source(), { ...options, name: this.name }, await poolFor(jobs, this.size));
  }

  #source(): AsyncIterable<Uint8Array> & Partial<Seekable> {
    const { size } = this;
    if (size === undefined) return this.#path === "-" ? process.stdin : chunksOf(this.#path);
    return {
      size,
      slice: (start, end = size) => ({ arrayBuffer: () => readRange(this.#path, start, Math.min(end, size)) }),
      [Symbol.asyncIterator]: () => chunksOf(this.#path),
    };
  }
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
    if (error instanceof BayesfoldError) fail("INVALID_MODEL", `${path}: ${error.message}`, error);
    throw error;
  }
}
