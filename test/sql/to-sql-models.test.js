import { describe, expect, test } from "vitest";
import { calibrate } from "../../src/index.js";
import { parametersOf } from "../../src/targets/parameters.js";
import { DIALECTS } from "../../src/targets/sql/dialects/dialects.js";
import { scoreQuery } from "../../src/targets/sql/export/scores.js";
import { FITTED_BLENDS } from "../support/blends.js";
import { engines } from "../support/engines.js";
import { expectAgreement, loadRows } from "../support/scoring.js";
import { BLENDS, WORD_CHOICES, ZOO } from "../support/zoo.js";

const MODELS = [...ZOO, ...BLENDS, ...WORD_CHOICES].filter(({ name }) => !name.includes('"bayes"'));
const named = (start) => MODELS.find(({ name }) => name.startsWith(start));

describe.each(engines)("$dialect", (engine) => {
  test.each(MODELS)("scores new rows as $name does", async ({ create, sample }) => {
    const { X, y } = sample(1, 60);
    await expectAgreement(engine, create().fit(X, y), sample(2, 80).X);
  });

  const blends = FITTED_BLENDS.filter(({ isLarge }) => !isLarge || engine.dialect === "duckdb");
  test.each(blends)("scores as a blend does: $name", async ({ create }) => {
    const { model, rows } = create();
    await expectAgreement(engine, model, rows);
  });

  test.each(["NaiveBayes", 'BernoulliNB {"alpha":0}'].map(named))("keeps the calibration of $name", async (entry) => {
    const { X, y } = entry.sample(3, 90);
    await expectAgreement(
      engine,
      calibrate(entry.create(), X.slice(0, -1), y.slice(0, -1), { cv: 3 }),
      entry.sample(4).X,
    );
  });

  test.each(["NaiveBayes", "BlendNB {}"].map(named))("scores each row by its own fold's $type", async (entry) => {
    // The folds differ in their classes, categories, bins and words.
    const models = [12, 40, 25].map((rows, fold) => {
      const { X, y } = entry.sample(5 + fold, rows);
      return fold === 1 ? entry.create().fit(X, y) : entry.create().fit(X.slice(0, -1), y.slice(0, -1));
    });
    const { classes } = models[1];
    const { X } = entry.sample(9);
    const from = await loadRows(engine, X, { id: "integer" });
    const dialect = DIALECTS[engine.dialect];
    const sql = scoreQuery({
      dialect,
      from,
      models: models.map((model) => parametersOf(model)),
      classes,
      fold: "source.id % 3",
      keep: { id: "source.id" },
    });
    const rows = await engine.query(sql);
    expect(rows).toHaveLength(X.length);
    for (const row of rows) {
      const model = models[row.id % 3];
      const logs = model.predictLogProba([X[row.id]]).data;
      expect(classes[row.best]).toBe(model.predictOne(X[row.id]));
      for (const [c, label] of classes.entries()) {
        const expected = logs[model.classes.indexOf(label)] ?? -Infinity;
        expect(row[`log_${c}`]).toBeCloseTo(expected, 8);
        expect(row[`proba_${c}`]).toBeCloseTo(Math.exp(expected), 9);
      }
    }
  });
});
