import { expect, test } from "vitest";
import { delimitedKernels } from "../../src/engine/delimited/kernels.js";
import { readTable } from "../../src/io/index.js";
import { times } from "../support/data.js";
import { call, floats, ints, shapes } from "../support/kernels.js";

test("listWords and codeWords number a column's words", () => {
  for (const { rows, random } of shapes({ rows: [0, 1, 7, 100] })) {
    const words = times(rows, () => random.below(12));
    const cells = floats(words);
    const { result, list, metBy } = call(delimitedKernels().listWords, {
      cells,
      rows,
      column: 2,
      metBy: { out: ints(times(12, (word) => (word % 3) - 1)) },
      list: { out: new Int32Array(rows) },
    });
    expect([...list.subarray(0, result)]).toEqual([...new Set(words)]);
    expect([...metBy]).toEqual(times(12, (word) => (words.includes(word) ? 2 : (word % 3) - 1)));

    const codeOf = ints(times(12, (word) => 3 * word - 1));
    const { codes } = call(delimitedKernels().codeWords, { cells, rows, codeOf, codes: { out: new Int32Array(rows) } });
    expect([...codes]).toEqual(words.map((word) => 3 * word - 1));
  }
});

test.each([",", ", ", ",  ", " ,", "\t", " "])("words that differ in one byte stay apart, between %j", async (gap) => {
  const words = times(50, (n) =>
    times(n + 2, (at) => `${"a".repeat(n + 1)}`.replace(new RegExp(`(?<=^.{${at}}).`), "b")),
  );
  const cells = words.flat();
  const text = `x${gap}n${gap}y\n${cells.map((cell, i) => [cell, i, cell].join(gap)).join("\n")}`;
  const types = { x: "categorical", y: "categorical" };
  const table = await readTable(new Blob([text]), { types, header: true, separator: gap.trim() || gap });
  expect(["x", "n", "y"].map((name) => table.column(name))).toEqual([cells, [...cells.keys()], cells]);
});
