import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { Parsers } from "../../src/cli/parsers.js";
import { openTable } from "../../src/io/open.js";
import { times } from "../support/data.js";

const rows = times(40_000, (r) => `${r / 8},${"word".repeat(50)}${r % 7},c${r % 3}\n`);

async function read(lines, pool) {
  const file = await openTable(new Blob(["x,word,label\n", lines.join("")]), {}, pool);
  const columns = [];
  for await (const batch of file.batches())
    columns.push(...batch.columns.map(({ values, codes, dictionary }) => `${values ?? codes} ${dictionary}`));
  return columns;
}

test.each([1, 3])("%i workers and the main thread read what one thread does", async (workers) => {
  const pool = new Parsers(workers, pathToFileURL("dist/worker.js"));
  // Cells that hold line ends make some blocks start inside a record.
  const lines = rows.map((row, r) => (r > 25_000 ? row.replace(/(word)+\d/, '"$&\n\nx"') : row));
  expect(await read(lines, pool)).toEqual(await read(lines));
});

test.each([
  ["cannot start", 'throw new Error("no room")', "no room"],
  [
    "exits at work",
    'import { parentPort as p } from "node:worker_threads"; p.on("message", () => process.exit(3))',
    "exit code 3",
  ],
])("a worker that %s gives an error", async (_, script, reason) => {
  const pool = new Parsers(1, new URL(`data:text/javascript,${encodeURIComponent(script)}`));
  await expect(read(rows, pool)).rejects.toThrow(`A thread stopped while reading the file (${reason})`);
});
