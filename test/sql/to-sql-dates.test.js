import { describe, expect, test } from "vitest";
import { BlendNB, NaiveBayes } from "../../src/index.js";
import { MONTH_ENDS, visits } from "../support/dates.js";
import { engines } from "../support/engines.js";
import { expectScores, loadRows, scored } from "../support/scoring.js";

const [X, y] = visits(300);
const ROWS = [...X.slice(0, 40), ...MONTH_ENDS];

describe.each(engines)("$dialect", (engine) => {
  const { dialect } = engine;
  const [zoned, plain] = dialect === "spark" ? ["TIMESTAMP", "TIMESTAMP_NTZ"] : ["TIMESTAMPTZ", "TIMESTAMP"];
  const inZone = (iso) => new Date(Date.parse(iso) + 2 * 36e5).toJSON().replace("Z", "+02:00");

  describe.each([new NaiveBayes(), new BlendNB()])("model %#", (model) => {
    test.each([
      ["text", (iso) => iso, "written"],
      ["text with an offset", inZone, "written"],
      ["a timestamp", (iso) => iso.replace("Z", ""), `CAST(written AS ${plain})`],
      ["a timestamp with a zone", inZone, `CAST(written AS ${zoned})`],
      ["a date", (iso) => iso.slice(0, 10), "CAST(written AS DATE)"],
    ])("scores %s", async (_, spell, cast) => {
      const rows = ROWS.map(({ when, size }) => ({ when: when && spell(when.toJSON()), size }));
      const table = await loadRows(
        engine,
        rows.map(({ when, size }) => ({ written: when, size })),
      );
      const from = `SELECT id, size, ${cast} AS ${dialect === "spark" ? "`when`" : '"when"'} FROM ${table}`;
      expectScores(await scored(engine, model.fit(X, y), from), model, rows);
    });
  });

  test("stops at a date in another spelling", async () => {
    const table = await loadRows(engine, [{ when: "01/02/2004", size: 1 }]);
    await expect(scored(engine, new NaiveBayes().fit(X, y), table)).rejects.toThrow(/takes dates/);
  });
});
