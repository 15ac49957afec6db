// Writing files, so that a failure never costs the user one.

import { fstatSync, rmSync, type Stats } from "node:fs";
import { access, constants, open, realpath, rename, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { counted, fail } from "../errors.js";
import { MAX_MODEL_BYTES } from "../limits.js";
import type { AnyModel } from "../models/estimator.js";
import type { Flags } from "./flags.js";
import { refusal } from "./input.js";
import { print } from "./terminal.js";

export type Write = (text: string) => Promise<void>;

const statOf = (path: string): Promise<Stats | undefined> => stat(path).catch(() => undefined);

/** Where a path leads, whether or not a file is there yet. */
function resolved(path: string): Promise<string> {
  return realpath(path)
    .catch(async () => join(await realpath(dirname(path)), basename(path)))
    .catch(refusal("write", path));
}

/** Refuses, before any work is done, outputs that cannot be written or would replace an input or one another. */
export async function checkOutputs({ output, predictions, report }: Flags, ...inputs: string[]): Promise<void> {
  const read = await Promise.all(inputs.map((path) => (path === "-" ? fstatSync(0) : statOf(path))));
  const taken = new Set<string>();
  for (const path of [output, predictions, report].filter((each) => each !== undefined && each !== "-") as string[]) {
    const existing = await statOf(path);
    if (existing?.isDirectory()) fail("INVALID_OPTION", `${path} is a folder. Name a file to write.`);
    if (existing && !existing.isFile()) continue;
    if (existing && read.some((input) => input?.ino === existing.ino && input.dev === existing.dev)) {
      fail("INVALID_OPTION", `Writing ${path} would overwrite an input. Choose another name.`);
    }
    const place = await resolved(path);
    if (taken.has(place)) fail("INVALID_OPTION", `${path} is named for two outputs. Give each its own file.`);
    taken.add(place);
    await access(dirname(place), constants.W_OK).catch(refusal("write", path));
  }
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Writes a temporary file and renames it, so the old one stays whole until the new one is. "-" is standard output. */
export async function writeFile<T>(path: string, produce: (write: Write) => Promise<T>): Promise<T> {
  if (path === "-") return produce(print);
  const refuse = refusal("write", path);
  const existing = await statOf(path);
  const direct = existing !== undefined && !existing.isFile();
  const place = direct ? path : await resolved(path);
  const temporary = join(dirname(place), `.bayesfold-${process.pid}-${Date.now()}.tmp`);
  const discard = (): void => rmSync(temporary, { force: true });
  const interrupt = (signal: NodeJS.Signals): void => {
    discard();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, interrupt);
  try {
    const handle = await open(direct ? path : temporary, direct ? "w" : "wx", existing?.mode).catch(refuse);
    const result = await produce((text) => handle.writeFile(text).catch(refuse))
      .finally(() => direct || handle.datasync().catch(refuse))
      .finally(() => handle.close());
    if (!direct) await rename(temporary, place).catch(refuse);
    return result;
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
    if (!direct) discard();
  }
}

export function writeModel(path: string, model: AnyModel): Promise<void> {
  const tooLarge = (): never =>
    fail("LIMIT_EXCEEDED", `The model is over ${counted(MAX_MODEL_BYTES, "byte")}. Use fewer features or classes.`);
  const file = model.toJSON();
  let text: string;
  try {
    text = JSON.stringify(file);
  } catch {
    // Only the engine's limit on the length of a string can cause this.
    return tooLarge();
  }
  return Buffer.byteLength(text) >= MAX_MODEL_BYTES ? tooLarge() : writeFile(path, (write) => write(`${text}\n`));
}
