// Scoring in an engine, beside the model's own answers.

import { expect } from "vitest";
import { toSql } from "../../src/targets/sql/index.js";

/** Rows of any model as records, under the names that its SQL reads. */
export function recordsOf(X) {
  const cellsOf = (row) => (Array.isArray(row) ? row : [row]).map((cell, j) => [`x${j}`, cell]);
  return X.map((row) => (row?.constructor === Object ? row : Object.fromEntries(cellsOf(row))));
}

/** A table of the rows, with their positions in `id`. */
export function loadRows(engine, X, types) {
  const records = recordsOf(X);
  const blank = Object.fromEntries(records.flatMap(Object.keys).map((name) => [name, null]));
  return engine.load(
    records.map((record, id) => ({ id, ...blank, ...record })),
    types,
  );
}

export async function scored({ dialect, query }, model, from) {
  return (await query(toSql(model, { dialect, from }))).sort((a, b) => a.id - b.id);
}

export function expectScores(rows, model, X) {
  const expected = model.predictProba(X);
  expect(rows).toHaveLength(X.length);
  const errors = rows.flatMap((row, r) =>
    model.classes.map((label, c) =>
      Math.abs((row[`proba_${label}`] ?? Number.NaN) - expected.data[r * expected.cols + c]),
    ),
  );
  expect(errors.reduce((a, b) => Math.max(a, b))).toBeLessThan(1e-9);
  expect(rows.map((row) => row.predicted)).toEqual(model.decide(X));
}

/** Gives the engine's rows, once they have matched the model's answers. */
export async function expectAgreement(engine, model, X, types) {
  const rows = await scored(engine, model, await loadRows(engine, X, types));
  expectScores(rows, model, X);
  return rows;
}
