// Writing files, so that a failure never costs the user one.

import { fstatSync, type Stats } from "node:fs";
import { access, constants, open, realpath, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { BayesfoldError, counted, fail } from "../errors.js";
import { MAX_MODEL_BYTES } from "../limits.js";
import { advice } from "../messages.js";
import type { AnyModel } from "../models/estimator.js";
import { loadModel } from "../models/file/load.js";
import { fileOf } from "./database/drivers/duckdb.js";
import type { Flags } from "./flags.js";
import { refusal } from "./refusal.js";
import { replaceFile } from "./replace.js";
import { descriptorOf, isClosedPipe, isSameFile, STDOUT, type Write, writeTo } from "./streams.js";
import { notify, print } from "./terminal.js";

const statOf = (path: string): Promise<Stats | undefined> => stat(path).catch(() => undefined);

/** Where a path leads, whether or not a file is there yet. */
function resolved(path: string): Promise<string> {
  return realpath(path)
    .catch(async () => join(await realpath(dirname(path)), basename(path)))
    .catch(refusal("write", path));
}

/** Refuses, before any work is done, outputs that cannot be written or would replace an input or one another. */
export async function checkOutputs(flags: Flags, ...inputs: string[]): Promise<void> {
  const { output, predictions, report, stopWords = [], database = "" } = flags;
  const sources = [...inputs, ...stopWords, fileOf(database)].filter((path) => path !== undefined);
  const read = await Promise.all(sources.map((path) => (path === "-" ? fstatSync(0) : statOf(path))));
  const taken = new Set<string>();
  for (const path of [output, predictions, report].filter((each) => each !== undefined && each !== "-") as string[]) {
    const existing = await statOf(path);
    if (existing?.isDirectory()) fail("INVALID_OPTION", `${path} is a folder. Name a file to write.`);
    if (existing && !existing.isFile()) continue;
    if (existing && read.some((input) => input && isSameFile(input, existing))) {
      fail("INVALID_OPTION", `Writing ${path} would overwrite an input. Choose another name.`);
    }
    if ((await descriptorOf(path)) !== undefined) continue;
    const place = await resolved(path);
    if (taken.has(place)) fail("INVALID_OPTION", `${path} is named for two outputs. Give each its own file.`);
    taken.add(place);
    await access(dirname(place), constants.W_OK).catch(refusal("write", path));
  }
}

/** Writes a file, a pipe or a device. "-" is standard output. */
export async function writeFile<T>(path: string, produce: (write: Write) => Promise<T>): Promise<T> {
  const descriptor = await descriptorOf(path);
  if (descriptor !== undefined)
    return produce(descriptor === STDOUT ? print : (text) => writeTo(descriptor, path, text));
  const existing = await statOf(path);
  if (existing && !existing.isFile()) return writeDevice(path, produce);
  return replaceFile(await resolved(path), existing?.mode, produce, refusal("write", path));
}

/** If a named pipe closes, the command fails, but only once it has written its other outputs. */
async function writeDevice<T>(path: string, produce: (write: Write) => Promise<T>): Promise<T> {
  const refuse = refusal("write", path);
  const handle = await open(path, "w").catch(refuse);
  let taking = true;
  const giveUp = (error: NodeJS.ErrnoException): void => {
    if (!isClosedPipe(error)) refuse(error);
    notify(`error: Cannot write ${path}: its reader has closed it.`);
    process.exitCode = 1;
    taking = false;
  };
  return produce(async (text) => {
    if (taking) await handle.writeFile(text).catch(giveUp);
    return taking;
  }).finally(() => handle.close());
}

/** Opens the model as `predict` would before it saves it, so that no file is replaced by one that is of no use. */
export async function writeModel(path: string, model: AnyModel): Promise<void> {
  const file = model.toJSON();
  try {
    loadModel(file);
    model.fitted.classifier;
  } catch (error) {
    if (!(error instanceof BayesfoldError)) throw error;
    fail(error.code, advice`The model is not saved, because it could not be used. ${error.parts}`, error);
  }
  const text = textOf(file);
  await writeFile(path, async (write) => (await write(text)) && write("\n"));
}

function textOf(file: object): string {
  try {
    const text = JSON.stringify(file);
    if (Buffer.byteLength(text) < MAX_MODEL_BYTES) return text;
  } catch {
    // Only the engine's limit on the length of a string can cause this.
  }
  return fail(
    "LIMIT_EXCEEDED",
    `The model is over ${counted(MAX_MODEL_BYTES, "byte")}. Use fewer features or classes.`,
  );
}
