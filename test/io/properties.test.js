import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { BayesfoldError, setBackend } from "../../src/index.js";
import { readTable } from "../../src/io/index.js";
import { generator, times } from "../support/data.js";
import { bytesOf, caught, chunked, contentsOf, read } from "../support/files.js";

const seeds = (holds, factor = 1) =>
  fc.assert(
    fc.asyncProperty(fc.noShrink(fc.nat()), (seed) => holds(generator(seed))),
    { numRuns: factor * fc.readConfigureGlobal().numRuns },
  );

test("a table written in any dialect reads back at any chunk size", () =>
  seeds(async ({ pick, below, normal }) => {
    const delimiter = pick([",", ";", "\t", "|", " "]);
    const comma = delimiter !== "," && below(2) === 0;
    const words = ["red", "a, b", 'say "hi"', "two\nlines", "x;y|z", "日本", "é"].slice(0, 2 + below(6));
    const makers = [() => Number((100 * normal()).toFixed(2)), normal, () => below(1000), () => pick(words)];
    const columns = [makers[0], ...times(1 + below(4), () => pick(makers))];
    const rows = times(30 + below(30), () =>
      columns.map((make, j) => (j > 0 && below(15) === 0 ? null : (make() ?? 0))),
    );
    const names = columns.map((_, j) => `name${j}`);
    const header = below(4) > 0;
    const gap = pick(delimiter === " " ? ["NA", "?"] : ["", "NA", "?"]);
    const cell = (value) => (typeof value === "number" && comma ? String(value).replace(".", ",") : (value ?? gap));
    const text = stringify([...(header ? [names] : []), ...rows.map((row) => row.map(cell))], {
      delimiter,
      record_delimiter: pick(["\n", "\r\n", "\r"]),
      quoted: below(4) === 0,
      quoted_match: /\n/,
      bom: below(4) === 0,
      eof: below(2) === 0,
    });
    const source = chunked(below(5) === 0 ? gzipSync(text) : text, pick([1, 7, 64, 4096]));
    const table = await readTable(source, {
      name: JSON.stringify(text.slice(0, 200)),
      header: header ? undefined : false,
    });
    if (header) expect(table.names).toEqual(names);
    expect(contentsOf(table).columns).toEqual(columns.map((_, j) => rows.map((row) => (row[j] === 0 ? 0 : row[j]))));
  }, 3));

test("numbers equal Number(text), bit for bit", () =>
  seeds(async ({ pick, below, normal, uniform }) => {
    const digits = (most) => times(1 + below(most), () => below(10)).join("");
    const cells = times(400, () =>
      pick([
        () => String(normal() * 10 ** (below(60) - 30)),
        () => normal().toFixed(below(17)),
        () => `${pick(["", "-", "+"])}${digits(12)}.${digits(12)}`,
        () => `${digits(19)}e${below(560) - 300}`,
        () => `${2n ** 53n + BigInt(below(9))}`,
        () => ((1 + uniform()) * 2 ** 52).toFixed(0).concat(".5"),
        () => pick(["-0", "0.", ".5", "5e-324", "1.7976931348623157E+308", "2.2250738585072011e-308", "1e23"]),
      ])(),
    );
    const table = await read(`x,y\n${cells.map((cell) => `${cell},${cell}\n`).join("")}`);
    expect(contentsOf(table).columns).toEqual([cells.map(Number), cells.map(Number)]);
  }));

const outcomeOf = async (bytes, options) => {
  const result = await caught(read(bytes, options));
  if (result instanceof Error && !(result instanceof BayesfoldError)) throw result;
  return result instanceof Error ? result.message : contentsOf(result);
};

const PIECES = [...'",;|\t\n\r .-+e0159xé\u00a0\u3000\f\v\ufeff', '""', "\r\n", "NA", '"a"', "  ", ",,"];

test("the kernel and the library give the same tables and the same errors", () =>
  seeds(async ({ pick, below, normal }) => {
    const separator = pick([",", ";", "\t", " "]);
    const cells = [
      () => normal().toFixed(below(4)),
      () => pick(["a", "b", '"c d"', '"e""f"', "ü"]),
      () => below(99),
      () => pick(["x", "y"]),
    ];
    const width = 1 + below(4);
    const body = times(4 + below(20), () =>
      cells
        .slice(0, width)
        .map((make) => make())
        .join(separator),
    ).join(pick(["\n", "\r\n"]));
    let text = body;
    for (let edits = below(4); edits >= 0; edits--) {
      const at = below(text.length + 1);
      text = text.slice(0, at) + times(below(3), () => pick(PIECES)).join("") + text.slice(at + below(2));
    }
    const options = pick([{}, { separator, header: false, skipLines: 0 }, { separator, quotes: false }]);
    setBackend("reference");
    const expected = await outcomeOf(text, options);
    setBackend("wasm");
    expect(await outcomeOf(text, options), JSON.stringify([text, options])).toEqual(expected);
  }, 10));

test("quoted line ends may fall across any boundary of a large file", async () => {
  const notes = times(30_000, (r) => `note ${r}\nhas "several"\r\nlines of text in it${"\n".repeat(r % 5)}.`);
  const table = await read(stringify([["n", "note"], ...notes.map((note, r) => [r / 2, note])]));
  expect(table.column("note")).toEqual(notes);
});

const csv = readFileSync("examples/data/penguins.csv").subarray(0, 1500);
test.each([
  ["CSV", csv],
  ["gzip", gzipSync(csv)],
  ["JSON", bytesOf(JSON.stringify(times(20, (r) => ({ n: r / 4, tag: "ab"[r % 2], inner: { on: r > 3 } }))))],
  ["Parquet", readFileSync("test/fixtures/files/pandas.parquet")],
])("mutated %s gives a table or a BayesfoldError", (_, original) =>
  seeds(async ({ below }) => {
    const bytes = Uint8Array.from(original.subarray(0, below(4) === 0 ? below(original.length) : undefined));
    for (let edits = below(4); edits >= 0; edits--) bytes[below(bytes.length)] = below(below(4) === 0 ? 256 : 128);
    expect(await outcomeOf(bytes)).toBeDefined();
  }),
);
