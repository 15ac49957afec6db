// PostgreSQL as it may be set up: in another encoding, or with one connection for a user.

import { randomBytes } from "node:crypto";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { openDatabase, withDatabase } from "../../src/cli/database/database.js";
import { TextNB } from "../../src/index.js";
import { fitSql, toSql } from "../../src/targets/sql/index.js";
import { ENDLESS, engines } from "../support/engines.js";

const { url, query } = engines.find(({ dialect }) => dialect === "postgres") ?? {};

describe.runIf(url)("PostgreSQL", () => {
  const newName = () => `n_${randomBytes(6).toString("hex")}`;

  test.each([
    ["LATIN1", ["Café crème, très bon", "ÜBER naïve café", "mauvais goût", "über mauvais; l'été"]],
    ["WIN1251", ["Хорошая ЦЕНА", "очень хорошая", "плохая цена", "Очень, очень плохая"]],
  ])("text is counted and scored in %s", async (encoding, texts) => {
    const name = newName();
    await query(`CREATE DATABASE ${name} ENCODING '${encoding}' LOCALE 'C' TEMPLATE template0`);
    onTestFinished(() => query(`DROP DATABASE ${name} WITH (FORCE)`));
    const labels = ["a", "a", "b", "b"];
    const values = texts.map((text, r) => `('${text.replaceAll("'", "''")}', '${labels[r]}')`);
    const expected = new TextNB()
      .fit(texts, labels)
      .predictProba(texts)
      .toArray()
      .map(([a]) => expect.closeTo(a, 9));
    await withDatabase(Object.assign(new URL(url), { pathname: name }).href, async (database) => {
      const from = `SELECT * FROM (VALUES ${values}) AS cells(x0, y)`;
      const model = await fitSql(new TextNB(), { query: database.query, dialect: "postgres", from, target: "y" });
      expect((await database.query(toSql(model, { dialect: "postgres", from }))).map((row) => row.proba_a)).toEqual(
        expected,
      );
    });
  });

  test("a query is cancelled though its user may have no second connection", async () => {
    const name = newName();
    await query(`CREATE ROLE ${name} LOGIN PASSWORD 'secret' CONNECTION LIMIT 1`);
    onTestFinished(() => query(`DROP ROLE ${name}`));
    const sessions = async () =>
      (await query(`SELECT query FROM pg_stat_activity WHERE usename = '${name}'`)).map((row) => row.query);
    const limited = await openDatabase(Object.assign(new URL(url), { username: name, password: "secret" }).href);
    const outcome = limited
      .query(`SELECT sum(x) FROM (${ENDLESS.postgres}) AS endless`)
      .catch((error) => error.message);
    await vi.waitUntil(async () => (await sessions()).join().includes("endless"), { timeout: 20_000 });
    await limited.close();
    expect(await outcome).toMatch(/canceling statement/);
    await expect.poll(sessions, { timeout: 20_000 }).toEqual([]);
  });
});
