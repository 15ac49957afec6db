import { existsSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { openDatabase, withDatabase } from "../../src/cli/database/database.js";
import { withoutPasswords } from "../../src/cli/database/passwords.js";
import { workspace } from "../support/command.js";
import { ENDLESS, engines } from "../support/engines.js";
import { relay, serve } from "../support/relay.js";

const { path, run, write } = workspace();
const failure = (promise) => promise.then(expect.unreachable, (error) => error);
const ask = (url, sql = "SELECT 1 AS one", access = {}) => withDatabase(url, ({ query }) => query(sql), access);

describe.each(engines)("$dialect", ({ dialect, url, load }) => {
  // DuckDB has no file until it has a table.
  let table;
  beforeAll(async () => {
    table = await load([{ word: "twelve" }]);
  });

  test("a failed query says why in a line, and the next one runs", async () => {
    await withDatabase(url, async ({ query }) => {
      for (const [sql, reason] of [
        ["SELECT * FROM nowhere", "nowhere"],
        [`SELECT absent FROM ${table}`, "absent"],
        [`SELECT CAST(word AS INT) AS n FROM ${table}`, "twelve"],
      ]) {
        const { code, message } = await failure(query(sql));
        expect(code).toBe("DATABASE_FAILED");
        expect(message).toMatch(new RegExp(`^A query failed in ${dialect}\\w*: .*${reason}.*$`, "i"));
        expect(message).not.toMatch(/SELECT|org\.apache|Project/);
      }
      expect(await query("SELECT 1 AS one")).toEqual([{ one: 1 }]);
    });
  });

  test("closing cancels the query that is running, and starts no other", async () => {
    const { query, close } = await openDatabase(url);
    const failures = [query(`SELECT sum(x) FROM (${ENDLESS[dialect]}) AS endless`), query("SELECT 1")].map(failure);
    await new Promise(setImmediate);
    await close();
    const [running, waiting] = await Promise.all(failures);
    expect(running.message).toMatch(/^A query failed.*(interrupted|cancel|stopped)/i);
    expect(waiting.message).toBe("The query was cancelled.");
  });

  test.runIf(dialect !== "duckdb")("a lost connection fails the query that is running, and the next", async () => {
    const between = await relay(url);
    await withDatabase(between.url, async ({ query }) => {
      between.sent("SELECT 42").then(between.cut);
      const pause = dialect === "spark" ? "reflect('java.lang.Thread', 'sleep', 1000L)" : "pg_sleep(1)";
      for (const sql of [`SELECT 42, ${pause}`, "SELECT 1"]) {
        expect((await failure(query(sql))).message).toMatch(/^The connection to \w+ was lost: \w/);
      }
    });
  });

  test("text that looks like a variable is left as it is", async () => {
    const text = `\${spark.master}`;
    expect(await ask(url, `SELECT '${text}' AS text`)).toEqual([{ text }]);
  });

  test.runIf(dialect === "postgres")("doubles keep every digit where the server would round them", async () => {
    const rounding = `${url}?options=-c%20extra_float_digits%3D0`;
    expect(await ask(rounding, "SELECT 0.1::float8 + 0.2::float8 AS x")).toEqual([{ x: 0.1 + 0.2 }]);
  });

  test.runIf(dialect === "postgres")("a wrong password is not quoted, and a missing one is asked for", async () => {
    const withPassword = (password) => Object.assign(new URL(url), { password }).href;
    const wrong = await failure(ask(withPassword("hunter2")));
    expect(wrong.message).toMatch(/^Cannot connect to PostgreSQL: password authentication failed for user "\w+"\.$/);
    expect((await failure(ask(withPassword("")))).message).toContain("Set PGPASSWORD");
  });

  test.runIf(dialect === "postgres")("no result, message or model holds the password", async () => {
    const rows = await load(Array.from({ length: 40 }, (_, i) => ({ x: Math.sin(i) + (i % 2), y: "ab"[i % 2] })));
    const commands = [
      ["train", rows, "-o", "model.json"],
      ["cv", rows, "--folds", "2", "--json"],
      ["evaluate", "model.json", rows],
      ["cv", "nowhere"],
      ["tune", rows],
    ].map((args) => run([...args, `--database=${url}`]));
    expect(commands.map(({ status }) => status)).toEqual([0, 0, 0, 1, 2]);
    const written = [...commands.flatMap(({ stdout, stderr }) => [stdout, stderr]), readFileSync(path("model.json"))];
    expect(written.join()).not.toContain(new URL(url).password);
  });

  test.runIf(dialect === "postgres")("a session that the server ends is a lost connection", async () => {
    const { message } = await failure(ask(url, "SELECT pg_terminate_backend(pg_backend_pid()), pg_sleep(1)"));
    expect(message).toMatch(/^The connection to PostgreSQL was lost: terminating connection/);
  });

  test.runIf(dialect !== "duckdb")("a database that is not there is named", async () => {
    const { message } = await failure(ask(Object.assign(new URL(url), { pathname: "/elsewhere" }).href));
    expect(message).toMatch(/^Cannot connect to .*elsewhere/);
  });
});

describe("a DuckDB file", () => {
  test("is not created by a slip of the finger", async () => {
    const file = path("mistyped.duckdb");
    expect((await failure(ask(`duckdb:${file}`))).message).toBe(`Cannot connect to DuckDB: there is no file ${file}.`);
    await failure(ask(`duckdb:${file}`, "CREATE TABLE t AS FROM absent", { write: true }));
    expect(existsSync(file)).toBe(false);
  });

  test("is opened only for reading, unless a table is to be made", async () => {
    const url = `duckdb:${path("kept.duckdb")}`;
    await ask(url, "CREATE TABLE t AS SELECT 1 AS one", { write: true });
    expect((await failure(ask(url, "DROP TABLE t"))).message).toContain("read-only");
    expect(await ask(url, "FROM t")).toEqual([{ one: 1 }]);
  });

  test("is not a file of data", async () => {
    const { message } = await failure(ask(`duckdb:${path(write("data.csv", "a,b\n1,2\n"))}`));
    expect(message).toContain("data.csv holds data, and is no database. Pass --database duckdb: and");
  });

  test.each(["", ":memory:", path(write("rows.csv", "a,b\n1,2\n"))])("is needed for a new table: %#", async (name) => {
    const { message } = await failure(ask(`duckdb:${name}`, "CREATE TABLE t (x INT)", { write: true }));
    expect(message).toContain("a new table needs a database file");
  });
});

describe("a URL", () => {
  test.each(["postgres", "spark"])("of a server that hangs up fails at once: %s", async (scheme) => {
    const port = await serve((socket) => socket.resume().end());
    const { message } = await failure(ask(`${scheme}://me:hunter2@127.0.0.1:${port}`));
    expect(message).toMatch(/^Cannot connect to \w+: .*(closed|terminated)/);
  });

  test.each([
    ["mysql://me:hunter2@127.0.0.1:PORT", "takes duckdb:"],
    ["duckdb://hunter2.duckdb", "duckdb:FILE, with no //"],
    ["postgres://127.0.0.1:PORT/hunter2@127.0.0.1", "write / as %2F"],
    ["postgres://127.0.0.1:PORT#hunter2@127.0.0.1", "# as %23"],
    ["postgres://me:hunter2@127.0.0.1:PORTx", "not a valid URL"],
    ["spark://me:hunter2%@127.0.0.1:PORT", "% as %25"],
    ["spark://me:hunter2@127.0.0.1:PORT?ssl=true", 'the setting "ssl"'],
    ["spark://me:hunter2@127.0.0.1:PORT/default;ssl=true", "no semicolon"],
  ])("%s is refused, and its password is neither sent nor shown", async (url, advice) => {
    let connections = 0;
    const port = await serve((socket) => {
      connections++;
      socket.destroy();
    });
    const { code, message, cause } = await failure(ask(url.replace("PORT", port)));
    expect({ code, cause, connections }).toEqual({ code: "INVALID_OPTION", cause: undefined, connections: 0 });
    expect(message).toContain(advice);
    expect(message).not.toContain("hunter2");
  });

  test.each([
    ["--database=postgres://me:hunter2@db:5432/x", "--database=postgres://me:***@db:5432/x"],
    ["postgres://me:a@b /c:#d@db/x", "postgres://me:***@db/x"],
    ["postgres://me@corp:hunter2@db/x", "postgres://me@corp:***@db/x"],
    [
      "postgres://db:5432/x?password=a@b&sslpassword=c&user=me",
      "postgres://db:5432/x?password=***&sslpassword=***&user=me",
    ],
    ["postgres_scan('host=db password=hunter2', 'a', 'b')", "postgres_scan('host=db password=***', 'a', 'b')"],
    ["spark://me@db:10000", "spark://me@db:10000"],
    ["--type password=text", "--type password=text"],
  ])("%s is shown as %s", (text, shown) => expect(withoutPasswords(text)).toBe(shown));
});
