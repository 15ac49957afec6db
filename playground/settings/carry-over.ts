// Which reading options a new file keeps.

import type { Inspection } from "bayesfold/workflows";
import { orNothing, run } from "../worker/runner.js";
import type { Reading } from "./reading.js";

function peek(file: File, reading: Reading): Promise<Inspection | undefined> {
  return orNothing(run("inspect", file, { ...reading, peek: true }));
}

/**
 * All of them, if the file has the same columns as the last. Otherwise the place of the table is no longer known, but
 * the way of writing cells stays, as long as the file can be opened with it.
 */
export async function stillApplying(file: File, reading: Reading, lastNames?: readonly string[]): Promise<Reading> {
  if (Object.keys(reading).length === 0) return reading;
  const names = (await peek(file, reading))?.names;
  if (names && JSON.stringify(names) === JSON.stringify(lastNames ?? names)) return reading;
  const { sheet, firstIndex, header, skipLines, ...notation } = reading;
  const opened = await peek(file, notation);
  return opened && opened.names.length > 1 ? notation : {};
}
