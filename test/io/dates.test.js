import { readFileSync } from "node:fs";
import { DurationMicrosecond, makeData, makeVector, Table, TimeMillisecond, vectorFromArray } from "apache-arrow";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { NaiveBayes } from "../../src/index.js";
import { readTable } from "../../src/io/index.js";
import { clockSeconds, DATE_ORDERS, dateSeconds } from "../../src/io/times/spellings.js";
import { inspect, predict, train } from "../../src/workflows/index.js";
import { times } from "../support/data.js";

const csv = (cells) => new Blob([`when,kind\n${cells.map((cell, r) => `"${cell}",${"ab"[r % 2]}\n`).join("")}`]);
const read = (cells, options) => readTable(csv(cells), { header: true, ...options });

describe("dates", () => {
  test.each([
    ["2004-05-27", "2004-05-27"],
    ["2004/5/27", "2004-05-27"],
    ["27.05.2004", "2004-05-27"],
    ["27. 5. 2004", "2004-05-27"],
    ["5/27/04", "2004-05-27"],
    ["5/27/68", "2068-05-27"],
    ["5/27/69", "1969-05-27"],
    ["27-May-04", "2004-05-27"],
    ["September 7, 2004", "2004-09-07"],
    ["0099-02-28", "0099-02-28"],
    ["2000-02-29 23:59:59.9999", "2000-02-29T23:59:59.999Z"],
    ["2004-05-27T01:30:00+02:00", "2004-05-26T23:30:00.000Z"],
    ["2004-05-27 01:30:00 -0330", "2004-05-27T05:00:00.000Z"],
    ["5/27/2004 12:05 AM", "2004-05-27T00:05:00.000Z"],
    ["5/27/2004, 12:05:09 pm", "2004-05-27T12:05:09.000Z"],
  ])("reads %s", async (cell, iso) => {
    const table = await read([cell, "NA", ""]);
    expect([table.types[0], table.column("when")]).toEqual(["date", [iso, null, null]]);
  });

  test.each([
    "1900-02-29",
    "2004-04-31",
    "2004-05-27 24:00",
    "1.2.10",
    "27 05 2004",
    "555-12-3456",
    "27/05-2004",
    "3 big 20",
  ])("takes %s for no date", async (cell) => {
    expect((await read([cell, cell])).types[0]).toBe("categorical");
  });

  test("keeps categories, with a warning, until an option or a cell settles the order", async () => {
    const cells = ["01/02/2004", "03/04/2004"];
    const open = await read(cells);
    expect([open.types[0], open.source.notes]).toEqual(["categorical", [expect.stringMatching(/"when".*dates/)]]);
    expect((await read(cells, { types: { when: "categorical" } })).source.notes).toEqual([]);
    expect((await read(cells, { dates: "mdy" })).column("when")[0]).toBe("2004-01-02");
    const settled = await read([...cells, "13/04/2004"], { dates: "mdy" });
    expect([settled.column("when")[0], settled.source.dates]).toEqual(["2004-02-01", "dmy"]);
    await expect(read(cells, { types: { when: "date" } })).rejects.toThrow(/line 2, column "when".*dates/);
  });

  test.each([
    ["27/05/2004", "05/27/2004", /order dmy/],
    ["2004-05-27", "01/02/2004", /which of its numbers/],
    ["2004-05-27", "soon", /not a date/],
    ["1:02:03", "59:30", /hours:minutes:seconds/],
  ])("after many of %s, refuses %s by its line", async (usual, odd, problem) => {
    const reading = read([...times(90_000, () => usual), odd]);
    await expect(reading).rejects.toThrow(/line 90002, column "when"/);
    await expect(reading).rejects.toThrow(problem);
  });

  test("reads a later file in the order of the training file", async () => {
    const { model } = await train(csv(["13/01/2004", "14/01/2004"]), { model: "naive", target: "kind" });
    const explained = [];
    for await (const batch of predict(model, csv(["01/02/2004"]))) explained.push(batch.explain(0));
    expect(explained[0].features.map(({ value }) => value)).toEqual([Date.UTC(2004, 1, 1) / 1000, "Feb", "Sun"]);
  });

  test("are kept as they were written, though the model reads them", async () => {
    const { model } = await train(csv(["27.05.2004", "28.05.2004"]), { target: "kind" });
    const kept = [];
    for await (const batch of predict(model, csv(["1.6.2004"]), { keep: ["when"] })) kept.push(batch.kept.row(0));
    expect(kept).toEqual([{ when: "1.6.2004" }]);
  });

  test("may be eight digits, if the column is given the type", async () => {
    expect((await read(["20040527"])).column("when")).toEqual([20040527]);
    expect((await read(["20040527"], { types: { when: "date" } })).column("when")).toEqual(["2004-05-27"]);
  });

  test("stay categories for a model that learned them so", async () => {
    const model = new NaiveBayes().fit([{ when: "27.05.2004" }], ["a"]);
    expect((await read(["27.05.2004"], { model })).column("when")).toEqual(["27.05.2004"]);
  });

  test("follow the format that ARFF declares", async () => {
    const table = await readTable(new Blob(['@relation r\n@attribute d date "MM/dd/yyyy"\n@data\n01/02/2004\n']));
    expect(table.column("d")).toEqual(["2004-01-02"]);
  });

  test("are summed up by their range", async () => {
    const { columns } = await inspect(csv(["2004-05-27", "1999-01-01"]), { target: "kind" });
    expect(columns[0]).toMatchObject({ type: "date", first: "1999-01-01", last: "2004-05-27", bits: 0 });
  });
});

describe("times and durations", () => {
  test.each([
    ["09:30", 34_200],
    ["12:00:01 AM", 1],
    ["9:30 PM", 77_400],
    ["33:00:05.5", 118_805.5],
    ["-0:30", -1800],
    ["-1 days +23:00:00", -3600],
    ["2 days, 0:00:01", 172_801],
  ])("reads %s as seconds", async (cell, seconds) => {
    expect((await read([cell, ""])).column("when")).toEqual([seconds, null]);
  });

  test("reads Arrow's as seconds", async () => {
    const took = makeVector(makeData({ type: new DurationMicrosecond(), data: BigInt64Array.of(1_500_000n) }));
    const table = await readTable(new Table({ at: vectorFromArray([34_200_500], new TimeMillisecond()), took }));
    expect(table.row(0)).toEqual({ at: 34_200.5, took: 1.5 });
  });

  // DuckDB wrote the file, from TIME '09:30:00.5' and NULL.
  test("reads Parquet's as seconds, but as ticks for a model that learned those", async () => {
    const file = readFileSync("test/fixtures/files/time.parquet");
    expect((await readTable(file)).column("at")).toEqual([34_200.5, null]);
    const model = new NaiveBayes().fit([{ at: 1 }], ["a"]);
    model.source = { target: "kind", columns: ["at", "kind"], header: true, ticks: true };
    expect((await readTable(file, { model })).column("at")).toEqual([34_200_500_000, null]);
  });
});

describe("the parsers", () => {
  test("read back what Intl and Date write", () => {
    const spellings = [
      ["en-US", "mdy", "numeric"],
      ["en-US", "dmy", "short"],
      ["en-GB", "dmy", "numeric"],
      ["de-DE", "dmy", "numeric"],
      ["ja-JP", "mdy", "numeric"],
    ].map(([locale, order, month]) => {
      const [year, day, hour, minute, second] = times(5, () => "numeric");
      return [new Intl.DateTimeFormat(locale, { timeZone: "UTC", year, month, day, hour, minute, second }), order];
    });
    fc.assert(
      fc.property(fc.integer({ min: -2e10, max: 2e11 }), (seconds) => {
        const date = new Date(1000 * seconds);
        expect(dateSeconds(date.toJSON(), undefined)).toBe(seconds);
        for (const [format, order] of spellings) expect(dateSeconds(format.format(date), order)).toBe(seconds);
      }),
    );
  });

  test("accept the days that the calendar has, and no others", () => {
    for (const year of [1900, 2000, 2023, 2024]) {
      for (let i = 0; i < 14 * 33; i++) {
        const [month, day] = [i % 14, Math.floor(i / 14)];
        const date = new Date(Date.UTC(year, month - 1, day));
        const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
        expect(dateSeconds(`${day}/${month}/${year}`, "dmy")).toBe(exists ? date / 1000 : Number.NaN);
      }
    }
  });

  test("give a damaged cell a date of the four-digit years, or none", () => {
    const cells = fc.constantFrom("2004-05-27T09:30:00.5+02:00", "May 27, 2004 9:30 PM", "27.05.04", "1 day, 2:03:04");
    const edits = fc.array(fc.tuple(fc.nat(26), fc.constantFrom(..."0139-/.:, TZ+aé", "")), { maxLength: 4 });
    fc.assert(
      fc.property(cells, edits, fc.constantFrom(...DATE_ORDERS), (cell, changes, order) => {
        const text = changes.reduce((each, [at, mark]) => each.slice(0, at) + mark + each.slice(at + 1), cell);
        for (const seconds of [dateSeconds(text, order), clockSeconds(text)]) {
          expect(Number.isNaN(seconds) || Math.abs(seconds) < 2.54e11).toBe(true);
        }
      }),
    );
  });
});
