// Which reading options a new file keeps.

import type { Inspection } from "bayesfold/workflows";
import { OPTIONS } from "../../src/cli/shared/words.js";
import { orNothing, run } from "../worker/runner.js";
import type { Reading } from "./reading.js";

function peek(file: File, reading: Reading): Promise<Inspection | undefined> {
  return orNothing(run("inspect", file, { ...reading, peek: true }));
}

/**
 * Returns all the options if the file has the same columns as the last one. Otherwise it drops those that locate the
 * table in one file, and keeps the rest as long as the new file can be opened with them.
 */
export async function stillApplying(file: File, reading: Reading, lastNames?: readonly string[]): Promise<Reading> {
  if (Object.keys(reading).length === 0) return reading;
  const names = (await peek(file, reading))?.names;
  if (names && JSON.stringify(names) === JSON.stringify(lastNames ?? names)) return reading;
  const notation = Object.fromEntries(Object.entries(reading).filter(([name]) => !OPTIONS[name].perFile));
  const opened = await peek(file, notation);
  return opened && opened.names.length > 1 ? notation : {};
}
