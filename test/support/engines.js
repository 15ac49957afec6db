// The engines that test/sql runs on: those whose URLs are in TEST_DATABASES, or else DuckDB.

import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { openDatabase, withDatabase } from "../../src/cli/database/database.js";

const doubled = (mark) => (text) => mark + text.replaceAll(mark, mark + mark) + mark;
const unit = (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`;

// Written apart from the product's quoting, so that a fault there cannot cancel out.
const SYNTAX = {
  duckdb: { name: doubled('"'), text: doubled("'"), types: {} },
  postgres: { name: doubled('"'), text: doubled("'"), types: { double: "double precision", float: "real" } },
  spark: {
    name: doubled("`"),
    text: (text) => `'${text.replace(/[^\w .+-]/g, unit)}'`,
    types: { text: "string" },
  },
};
const TYPE_OF = { number: "double", bigint: "bigint", boolean: "boolean", string: "text" };

function inferredTypes(rows) {
  const typeOf = (name) => TYPE_OF[typeof rows.find((row) => row[name] != null)?.[name]] ?? "text";
  return Object.fromEntries(Object.keys(rows[0] ?? {}).map((name) => [name, typeOf(name)]));
}

/** Every cell is written as text and cast, which is exact for doubles. */
function selectOf(rows, types, syntax) {
  const names = Object.keys(types);
  const cell = (value) => (value == null ? "NULL" : syntax.text(Object.is(value, -0) ? "-0" : String(value)));
  const values = (rows.length > 0 ? rows : [{}]).map((row) => `(${names.map((name) => cell(row[name]))})`);
  const casts = names.map(
    (name, j) => `CAST(c${j} AS ${syntax.types[types[name]] ?? types[name]}) AS ${syntax.name(name)}`,
  );
  const source = `(VALUES ${values}) AS cells(${names.map((_, j) => `c${j}`)})`;
  return `SELECT ${casts} FROM ${source}${rows.length > 0 ? "" : " WHERE 1 = 0"}`;
}

/** Holds its file only during a query, so that the command can open it in between. */
function embedded() {
  const folder = mkdtempSync(join(tmpdir(), "bayesfold-"));
  const url = `duckdb:${join(folder, "test.duckdb")}`;
  let last = Promise.resolve();
  function query(sql) {
    const rows = last.then(() => withDatabase(url, (database) => database.query(sql), { write: true }));
    last = rows.catch(() => {});
    return rows;
  }
  return { dialect: "duckdb", url, query, close: () => rmSync(folder, { recursive: true }) };
}

async function served(url, tables) {
  const { dialect, query, close } = await openDatabase(url, { write: true });
  // The library's SQL has to hold under Spark's default, which the command turns off.
  if (dialect === "spark") await query("SET spark.sql.variable.substitute = true");
  async function dropAndClose() {
    for (const table of tables) await query(`DROP TABLE IF EXISTS ${table}`);
    await close();
  }
  return { dialect, url, query, close: dropAndClose };
}

async function engineAt(address) {
  const tables = [];
  const { dialect, url, query, close } = address === "duckdb:" ? embedded() : await served(address, tables);
  function newName() {
    tables.push(`t_${randomBytes(6).toString("hex")}`);
    return tables.at(-1);
  }
  async function load(rows, types = {}) {
    const table = newName();
    await query(`CREATE TABLE ${table} AS ${selectOf(rows, { ...inferredTypes(rows), ...types }, SYNTAX[dialect])}`);
    return table;
  }
  afterAll(close);
  return { dialect, url, query, load, newName };
}

/**
 * For `describe.each(engines)("$dialect", ...)`. Each has:
 * - `dialect` and `query`, as the library takes them, and `url`, as --database does.
 * - `load(rows, types)`, which makes a table of an array of objects and gives its name. A column is a double, bigint,
 *   boolean or text by its values, unless `types` names one of those, `float`, or a type in SQL.
 * - `newName()`, a name for a table. All tables are dropped after the test file.
 */
export const engines = await Promise.all((process.env.TEST_DATABASES || "duckdb:").trim().split(/\s+/).map(engineAt));

/** Rows with a double `x`, which would take the engine longer than a test may. */
export const ENDLESS = {
  duckdb: "SELECT random() AS x FROM range(1000000000000)",
  postgres: "SELECT random() AS x FROM generate_series(1, 20000) AS i WHERE pg_sleep(0.01 + 0 * i) IS NOT NULL",
  spark: "SELECT rand() AS x FROM range(0, 20000, 1, 1) WHERE reflect('java.lang.Thread', 'sleep', 10L) IS NOT NULL",
};
