// Which reading options a new file keeps.

import type { Inspection } from "bayesfold/workflows";
import type { LayoutOptions as Reading } from "../../src/io/options.js";
import { Cancelled, run } from "../worker/runner.js";

/** Nothing, if the file cannot be read so. */
function inspect(file: File, options: Reading & { peek?: boolean }): Promise<Inspection | undefined> {
  return run("inspect", file, options).catch((error) =>
    error instanceof Cancelled ? Promise.reject(error) : undefined,
  );
}

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/**
 * Whether a file has the columns of the last one, and the options read it without harm: they change no column that
 * reads as numbers or dates without them, as a thousands mark would turn 1.005 into 1005.
 */
export async function stillApplies(reading: Reading, file: File, last: File): Promise<boolean> {
  const given = await inspect(file, reading);
  // A file that was mended and chosen again cannot be opened as it was.
  const names = file.name === last.name ? given?.names : (await inspect(last, { ...reading, peek: true }))?.names;
  if (!given || !same(given.names, names)) return false;
  const plain = (await inspect(file, {}))?.columns ?? [];
  const isChanged = (column: Inspection["columns"][number]): boolean =>
    given.columns.some(
      (other) => other.name === column.name && !same({ ...other, missing: 0 }, { ...column, missing: 0 }),
    );
  return !plain.some((column) => (column.type === "number" || column.type === "date") && isChanged(column));
}
