// `predict --database --into`, through the built command.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, statSync } from "node:fs";
import { text } from "node:stream/consumers";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { NaiveBayes } from "../../src/index.js";
import { CLI, workspace } from "../support/command.js";
import { ENDLESS, engines } from "../support/engines.js";
import { relay, serve } from "../support/relay.js";

const { folder, path, write } = workspace();

const LABELS = ["it's; --", 'a "b", `c`', "back\\slash"];
const rows = Array.from({ length: 30 }, (_, id) => ({
  id,
  x: id === 4 ? null : (id % 3) + Math.sin(id),
  kind: ["two\nlines", "plain", null, "é"][id % 4],
}));
const features = rows.map(({ id, ...row }) => row);
const model = new NaiveBayes().fit(
  features,
  rows.map(({ id }) => LABELS[id % 3]),
);
write("model.json", JSON.stringify(model));

function start(args, cli = CLI) {
  const child = spawn(process.execPath, [cli, ...args], { cwd: folder });
  onTestFinished(() => child.kill("SIGKILL"));
  const ended = Promise.all([once(child, "exit"), text(child.stdout), text(child.stderr)]);
  return { child, ended: ended.then(([[status, signal], stdout, stderr]) => ({ status, signal, stdout, stderr })) };
}
const into = (url, from, table, ...flags) => [
  "predict",
  "model.json",
  from,
  "--database",
  url,
  "--into",
  table,
  ...flags,
];
const run = (args, cli) => start(args, cli).ended;
const refusal = (status, words) => ({ status, stdout: "", stderr: expect.stringContaining(words) });
const endless = (dialect) => `SELECT x, 'plain' AS kind FROM (${ENDLESS[dialect]}) AS endless`;

describe.each(engines)("$dialect", ({ dialect, url, query, load, newName }) => {
  let source;
  beforeAll(async () => {
    source = await load(rows);
  });
  const expectNoTable = (table) => expect(query(`SELECT * FROM ${table}`)).rejects.toThrow(/not exist|NOT_FOUND/);

  test("writes each row with the model's own answers, under the flags that decide", async () => {
    const table = newName();
    const flags = ["--min-confidence", "0.6", "--threshold", `${LABELS[2]}=0.1`];
    expect(await run(into(url, source, table, ...flags))).toMatchObject({
      status: 0,
      stdout: "",
      stderr: `Wrote 30 rows to the new table ${table}.\n`,
    });
    const predicted = model.withDecision({ minConfidence: 0.6, threshold: { [LABELS[2]]: 0.1 } }).decide(features);
    expect(predicted).not.toEqual(model.decide(features));
    const probabilities = model.predictProba(features);
    const probaOf = (i) =>
      model.classes.map((label, c) => [`proba_${label}`, expect.closeTo(probabilities.row(i)[c], 10)]);
    expect(await query(`SELECT * FROM ${table} ORDER BY id`)).toEqual(
      rows.map((row, i) => ({ ...row, predicted: predicted[i], ...Object.fromEntries(probaOf(i)) })),
    );
  });

  test.each(["naive", "blend"])("warns, as evaluate does, only of values that are new: %s", async (kind) => {
    const records = ["007", "1.5", "007", "1.5"].map((code, i) => ({ code, flag: ["True", "False"][i % 2], y: i % 2 }));
    const name = `${dialect}-${kind}.json`;
    await run([
      "train",
      write("codes.json", JSON.stringify(records)),
      "--type",
      "code=categorical",
      "--model",
      kind,
      "-o",
      name,
    ]);
    const cells = [7, 1.5, null, 8].map((code, i) => ({ code, flag: i % 2 === 0, y: i % 2 }));
    const from = await load(cells);
    const warning = 'Column "code" has values that the model never saw and skips, in 1 row: "8".';
    expect((await run(into(url, from, newName()).with(1, name))).stderr).toMatch(`warning: ${warning}\nWrote 4 rows`);
    const { stdout } = await run(["evaluate", name, from, "--database", url, "--json"]);
    expect(JSON.parse(stdout).warnings.filter((each) => each.includes("never saw"))).toEqual([warning]);
  });

  test("never replaces a table", async () => {
    expect(await run(into(url, source, source))).toMatchObject(refusal(1, "already exists"));
    expect(await query(`SELECT * FROM ${source} ORDER BY id`)).toEqual(rows);
  });

  test("a bad cell in the last row leaves no table, and its name free", async () => {
    const table = newName();
    const bad = await load([...rows, { id: 30, x: Infinity, kind: "plain" }]);
    expect(await run(into(url, bad, table))).toMatchObject(refusal(1, 'Column "x" takes finite numbers'));
    await expectNoTable(table);
    expect(await run(into(url, `SELECT * FROM ${bad} WHERE id < 30`, table))).toMatchObject({ status: 0 });
  });

  test.each([
    ["x", 'lacks 1 column that the model needs: "kind"'],
    ["x, kind, 1 AS predicted", 'two columns named "predicted"'],
  ])("refuses the columns %s", async (columns, words) => {
    expect(await run(into(url, `SELECT ${columns} FROM ${source}`, newName()))).toMatchObject(refusal(1, words));
  });

  test("takes a name and nothing more", async () => {
    for (const name of [`a (x INT); DROP TABLE ${source}; --`, `IF NOT EXISTS ${source}`, "a..b", '"a" "b"', ""]) {
      expect(await run(into(url, source, name))).toMatchObject(refusal(2, "--into takes the name of a table"));
    }
  });

  test("takes a quoted name in a schema", async () => {
    const quoted = {
      duckdb: 'main."May; ""x"""',
      postgres: `public."${newName()}"`,
      spark: `default.\`${newName()}\``,
    };
    expect(await run(into(url, source, quoted[dialect]))).toMatchObject({ status: 0 });
    expect(await query(`SELECT id FROM ${quoted[dialect]}`)).toHaveLength(30);
  });

  test.runIf(dialect === "postgres")("refuses a name that the engine would cut", async () => {
    expect(await run(into(url, source, "é".repeat(32)))).toMatchObject(refusal(2, "to 63 bytes"));
  });

  test.runIf(dialect !== "duckdb")("Ctrl-C cancels the query, and leaves no table", async () => {
    const [table, between] = [newName(), await relay(url)];
    const { child, ended } = start(into(between.url, endless(dialect), table));
    await between.sent("CREATE TABLE");
    child.kill("SIGINT");
    expect(await ended).toMatchObject({ signal: "SIGINT", stderr: "" });
    await expectNoTable(table);
    if (dialect === "postgres") {
      const running = `state = 'active' AND pid <> pg_backend_pid() AND query LIKE '%${table}%'`;
      expect(await query(`SELECT pid FROM pg_stat_activity WHERE ${running}`)).toEqual([]);
    }
  });

  test.runIf(dialect !== "duckdb")("a lost connection is an error without the password", async () => {
    const between = await relay(url);
    between.sent("CREATE TABLE").then(between.cut);
    const address = new URL(between.url);
    address.password ||= "hunter2";
    const result = await run(into(address.href, source, newName()));
    expect(result).toMatchObject(refusal(1, "was lost"));
    expect(result.stderr).not.toContain(address.password);
  });
});

test("Ctrl-C while DuckDB writes a new file leaves no file", async () => {
  const { child, ended } = start(into("duckdb:new.duckdb", endless("duckdb"), "scores"));
  await vi.waitUntil(() => statSync(path("new.duckdb"), { throwIfNoEntry: false })?.size > 2 ** 20, 60_000);
  // As under npx, which passes on the signal that the terminal has sent to both.
  child.kill("SIGINT");
  setImmediate(() => child.kill("SIGINT"));
  expect(await ended).toMatchObject({ signal: "SIGINT", stderr: "" });
  expect(readdirSync(folder).filter((name) => name.startsWith("new."))).toEqual([]);
});

test.each([
  [["--into", "t"], "needs --database"],
  [["--database", "duckdb:a.duckdb"], "Name it with --into"],
  [
    ["--database", "duckdb:a.duckdb", "--into", "t", "--top", "2", "--no-header", "-o", "out.csv"],
    "--top, --no-header, --output cannot go with --database",
  ],
  [["--databse=postgres://me:hunter2@127.0.0.1/db"], "postgres://me:***@127.0.0.1/db"],
])("refuses %j before it opens anything", async (flags, words) => {
  expect(await run(["predict", "model.json", "t", ...flags])).toMatchObject(refusal(2, words));
  expect(existsSync(path("a.duckdb"))).toBe(false);
});

test("a URL given as the data is not quoted with its password", async () => {
  const result = await run(["predict", "model.json", "postgres://me:hunter2@127.0.0.1/db"]);
  expect(result).toMatchObject(refusal(1, "postgres://me:***@127.0.0.1/db"));
});

test("a driver that is not installed is named", async () => {
  cpSync("dist", path("alone/dist"), { recursive: true });
  cpSync("package.json", path("alone/package.json"));
  const port = await serve((socket) => socket.destroy());
  for (const [url, driver] of [
    ["duckdb:a.duckdb", "@duckdb/node-api"],
    [`postgres://127.0.0.1:${port}`, "pg"],
    [`spark://127.0.0.1:${port}`, "hive-driver"],
  ]) {
    expect(await run(into(url, "t", "u"), path("alone/dist/cli.js"))).toMatchObject(
      refusal(1, `npm install ${driver}\n`),
    );
  }
});
