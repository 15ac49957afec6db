// The same rows as a file and as a table. Wherever a model is trained and however it is run, the answers are the file's.

import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { loadModel } from "../../src/index.js";
import { toJavaScript } from "../../src/targets/js/index.js";
import { toOnnx } from "../../src/targets/onnx/index.js";
import { workspace } from "../support/command.js";
import { generator, times } from "../support/data.js";
import { engines } from "../support/engines.js";
import { importSource } from "../support/modules.js";
import { openOnnx } from "../support/onnx.js";

const { json, path, run, succeed, write } = workspace();
const two = (n) => String(n).padStart(2, "0");

/** From a level between 0 and 3, which follows the class: a cell in the file, its type in the table, and its value there. */
const CELLS = {
  paid: (k) => [k > 1 ? "Yes" : "No", "boolean", k > 1],
  flag: (k) => [k > 0 ? "t" : "f", "boolean", k > 0],
  job: (k) => [[" clerk", " cook", " ?", " nurse"][k], "text"],
  code: (k) => [["a   ", "bb  ", "ccc ", "dddd"][k], "char(4)"],
  zone: (k) => [`${k}.0`, "integer", k],
  acid: (k, r) => [`${k}.${r % 10}`, "float"],
  size: (k, r) => [r % 7 === 0 ? "NA" : ` ${k + (r % 5)}`, "text"],
  price: (k, r) => [`$${k + 1},${two(r % 90)}5.50`, "text"],
  share: (k, r) => [`${3 * k + (r % 4)}.5%`, "text"],
  lap: (k, r) => [`${k}:${two(r % 60)}:30`, "text"],
  seen: (k, r) => [`2021-0${1 + k}-${two(1 + (r % 28))} ${two(6 * k + (r % 2))}:30:00+02:00`, "timestamptz"],
  day: (k, r) => [`2020-${two(3 * k + 1)}-${two(1 + (r % 9))}`, "date"],
  due: (k, r) => [`${13 + (r % 9)}/${two(1 + k)}/2019`, "text"],
};
const random = generator(3);
const rows = times(240, (r) => {
  const level = () => (random.uniform() < 0.5 ? 3 * (r % 2) : Math.floor(4 * random.uniform()));
  return {
    ...Object.fromEntries(Object.entries(CELLS).map(([name, cell]) => [name, cell(level(), r)])),
    n: [r, "integer"],
    y: ["ab"[r % 2], "text"],
  };
});
const quoted = (text) => (String(text).includes(",") ? `"${text}"` : text);
write(
  "rows.csv",
  `${Object.keys(rows[0])}\n${rows.map((row) => Object.values(row).map(([text]) => quoted(text))).join("\n")}\n`,
);

const ROLES = ["--target", "y", "--ignore", "n", "--type", "zone=categorical"];
const MODELS = [
  ["--model", "blend"],
  ["--model", "naive"],
  ["--numeric", "binned"],
];
const onFile = (model) =>
  succeed("predict", model, "rows.csv", "--proba", "--json")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).proba_b);
const near = (shares, digits = 6) => shares.map((share) => expect.closeTo(share, digits));

/** Settings under which a time, a date and a float are all written in another way. */
const ELSEWHERE = {
  duckdb: ["SET TimeZone = 'Pacific/Auckland'"],
  postgres: ["SET TimeZone = 'Pacific/Auckland'", "SET DateStyle = 'SQL, DMY'"],
  spark: ["SET TIME ZONE 'Pacific/Auckland'"],
};
const env = { ...process.env, TZ: "America/Lima", PGTZ: "America/Lima", PGDATESTYLE: "German" };

describe.each(engines)("$dialect", ({ dialect, url, query, load, newName }) => {
  /** Spark takes seconds to plan each query. */
  const brief = dialect === "spark";
  let table;
  beforeAll(async () => {
    const each = (pick) => (row) => Object.fromEntries(Object.entries(row).map(([name, cell]) => [name, pick(cell)]));
    const types = each(([, type]) => (dialect === "spark" && type === "timestamptz" ? "timestamp" : type))(rows[0]);
    table = await load(rows.map(each(([text, , value = text]) => value)), types);
  });
  function inDatabase(...args) {
    const result = run([...args, "--database", url], { env });
    expect(result.status, result.stderr).toBe(0);
    return result;
  }
  async function exported(model) {
    const sql = `SELECT proba_b FROM (${succeed("export", model, "--to", dialect, "--from", table)}) AS scored ORDER BY n`;
    // A test's DuckDB has a new connection for each query.
    if (dialect !== "duckdb") for (const setting of ELSEWHERE[dialect]) await query(setting);
    return (await query(dialect === "duckdb" ? `${ELSEWHERE.duckdb}; ${sql}` : sql)).map((row) => row.proba_b);
  }

  test.each(brief ? MODELS.slice(2) : MODELS)(
    "%s %s from the file scores the table as it does the file",
    async (...model) => {
      succeed("train", "rows.csv", ...ROLES, ...model, "-o", "file.json");
      const expected = near(onFile("file.json"));
      expect(await exported("file.json")).toEqual(expected);
      const scored = newName();
      expect(inDatabase("predict", "file.json", table, "--into", scored).stderr).not.toContain("warning");
      expect((await query(`SELECT proba_b FROM ${scored} ORDER BY n`)).map((row) => row.proba_b)).toEqual(expected);
    },
  );

  test.each(brief ? MODELS.slice(0, 1) : MODELS)(
    "%s %s from the table is the file's model, on either",
    { timeout: 480_000 },
    async (...model) => {
      succeed("train", "rows.csv", ...ROLES, ...model, "-o", "file.json");
      inDatabase("train", table, ...ROLES, ...model, "-o", "table.json");
      const expected = near(onFile("file.json"), 4);
      expect(onFile("table.json")).toEqual(expected);
      expect(await exported("table.json")).toEqual(expected);
    },
  );

  test("a column is an identifier only if all the table shows it", async () => {
    const days = await load(
      times(4, (day) => ({ day })),
      { day: "integer" },
    );
    const stores = await load(times(1200, (n) => ({ store: `S${n}x`, y: "ab"[Number((n * 7) % 10 < 5)] })));
    const from = `SELECT store, store || '-' || day AS sale, day, y FROM ${stores}, ${days} ORDER BY day, store`;
    const { stderr } = inDatabase("train", from, "--model", "naive", "-o", "stores.json");
    expect(JSON.parse(readFileSync(path("stores.json"))).columns.names).toEqual(["store", "day"]);
    expect(stderr).toContain('"sale" only identifies');
  });

  test("unseen values are counted in all the rows, as in a file", async () => {
    succeed(
      "train",
      write("hues.csv", `hue,y\n${times(40, (r) => (r % 2 ? "red,a" : "blue,b")).join("\n")}\n`),
      "-o",
      "hues.json",
    );
    const later = times(4000, (n) => ({ n, hue: n < 1000 ? ["blue", "red"][n % 2] : "teal", y: "ba"[n % 2] }));
    const from = `SELECT hue, y FROM ${await load(later)} ORDER BY n`;
    const warning = 'Column "hue" has values that the model never saw and skips, in 3,000 rows: "teal".';
    expect(inDatabase("predict", "hues.json", from, "--into", newName()).stderr).toContain(warning);
    expect(JSON.parse(inDatabase("evaluate", "hues.json", from, "--json").stdout).warnings).toContain(warning);
    write("later.csv", `hue,y\n${later.map(({ hue, y }) => `${hue},${y}`).join("\n")}\n`);
    expect(json("evaluate", "hues.json", "later.csv").warnings).toContain(warning);
  });

  test("a column whose unit has changed is named, though the first rows are as they were", async () => {
    const sizes = (rows, scale) =>
      times(rows, (n) => ({ n, size: (5 + (n % 7) + 3 * (n % 2)) * scale(n), y: "ab"[n % 2] }));
    succeed(
      "train",
      write("sizes.json", JSON.stringify(sizes(200, () => 1))),
      "--ignore",
      "n",
      "-o",
      "size-model.json",
    );
    const from = await load(sizes(3000, (n) => (n < 1200 ? 1 : 100)));
    const warning = /Column "size" has drifted: [56]\d% of its values are above/;
    expect(inDatabase("predict", "size-model.json", from, "--into", newName()).stderr).toMatch(warning);
    expect(inDatabase("evaluate", "size-model.json", from).stderr).toMatch(warning);
  });

  test("a column that gives the answer away is named", async () => {
    const leaky = await load(times(400, (r) => ({ x: Math.sin(r), outcome: ["won", "lost"][r % 2], y: "ab"[r % 2] })));
    const { warnings } = JSON.parse(inDatabase("cv", leaky, "--folds", "3", "--json").stdout);
    expect(warnings).toEqual([expect.stringContaining('"outcome"')]);
  });
});

describe("a model of a padded file", () => {
  const records = rows.map(({ job: [job], code: [code], flag: [flag], size: [size], y: [y] }) => ({
    job,
    code,
    flag,
    size: Number(size),
    y,
  }));
  const lines = records.map((record) =>
    Object.values({ ...record, size: record.size || (record.size === 0 ? 0 : -99) }),
  );
  const given = records.map(({ y, size, ...record }) => ({ ...record, size: Number.isNaN(size) ? -99 : size }));

  test.each(MODELS)(
    "%s %s takes the cells as they were written: as records, as a module and in ONNX",
    async (...flags) => {
      write("padded.csv", `${Object.keys(records[0])}\n${lines.join("\n")}\n`);
      succeed("train", "padded.csv", ...flags, "--na", "?,-99", "-o", "padded.json");
      const expected = near(
        succeed("predict", "padded.json", "padded.csv", "--proba", "--json")
          .trim()
          .split("\n")
          .map((line) => JSON.parse(line).proba_b),
        3,
      );
      const model = loadModel(readFileSync(path("padded.json"), "utf8"));
      const module = await importSource(toJavaScript(model));
      const { score } = await openOnnx(toOnnx(model));
      for (const probabilities of [
        model.predictProba(given).toArray(),
        given.map((row) => model.predictProbaOne(row)),
        given.map((row) => module.predictProbaOne(row)),
        (await score(given)).probabilities,
      ]) {
        expect(probabilities.map(([, b]) => b)).toEqual(expected);
      }
    },
  );
});
